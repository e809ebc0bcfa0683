package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/tokens"
	"github.com/lore/lore/schemas"
)

const longSession, longSessionBudget = 10_000, 4000

// BenchmarkLongSessionCaching asks for context after each exchange of a long session, with and without a query. It reports
// the share of prompt tokens that repeat the previous call's prefix or are the newest raw turns.
func BenchmarkLongSessionCaching(b *testing.B) {
	for b.Loop() {
		ana := newSpace(b).of("ana")
		var plain, queried promptSeries
		for written := 0; written < longSession; written += 2 {
			question := ana.orderTurns(written, 2)
			plain.add(ana.sessionPrompt("", longSessionBudget))
			queried.add(ana.sessionPrompt(question, longSessionBudget))
		}
		b.ReportMetric(plain.percent(), "%cached-or-raw")
		b.ReportMetric(queried.percent(), "query-%cached-or-raw")

		covered := strings.Count(rawBlock(plain.previous), "order-")
		for _, note := range ana.sessionNotes() {
			covered += note.Turns
		}
		require.GreaterOrEqual(b, covered, longSession, "notes cover every turn that is not raw")
	}
}

// BenchmarkLongSessionTime reports the median time of context around turn 100 and at the end of a long session.
// The two take turns, so that a busy machine slows both alike.
func BenchmarkLongSessionTime(b *testing.B) {
	const measured = 80
	for b.Loop() {
		space, times := newSpace(b), map[string][]time.Duration{}
		starts := map[string]int{"at-100": 100 - measured/2, "at-end": longSession - measured}
		for user, start := range starts {
			for written := 0; written < start; written += 20 {
				space.of(user).orderTurns(written, 20)
			}
		}
		for step := 0; step < measured; step += 2 {
			for user, start := range starts {
				question := space.of(user).orderTurns(start+step, 2)
				for unit, query := range map[string]string{"ms-": "", "query-ms-": question} {
					began := time.Now()
					space.of(user).sessionPrompt(query, longSessionBudget)
					times[unit+user] = append(times[unit+user], time.Since(began))
				}
			}
		}
		for unit, all := range times {
			slices.Sort(all)
			b.ReportMetric(all[len(all)/2].Seconds()*1000, unit)
		}
	}
}

// orderTurns writes count turns, from number first on, and returns the last question among them.
func (c caller) orderTurns(first, count int) string {
	var turns []schemas.NewTurn
	for n := first; n < first+count; n += 2 {
		turns = append(turns, orderExchange(n)...)
	}
	c.remember(schemas.RememberRequest{Session: workshop, Turns: turns, Wait: schemas.WaitFacts})
	return turns[count-2].Text
}

// orderExchange makes up a question and its answer. Each names its order once.
func orderExchange(n int) []schemas.NewTurn {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	pick := func(words string) string {
		all := strings.Fields(words)
		return all[random.IntN(len(all))]
	}
	goods, town := pick("glaze clay brushes crates tiles moulds pigment shelving"), pick("Ghent Porto Leeds Turku Graz Lyon Brno Cork")
	return []schemas.NewTurn{
		{Role: schemas.UserRole, Text: fmt.Sprintf("Thanks. Could you look up order-%d for me? It should be the %s for the studio in %s.", n, goods, town)},
		{Role: schemas.AssistantRole, Text: fmt.Sprintf("Of course, one moment. I see that order-%d is %s, at %d euros. Is there anything else you need?",
			n, pick("packed shipped delayed delivered cancelled"), 20+random.IntN(900))},
	}
}

// promptSeries follows the calls of one kind through a session.
type promptSeries struct {
	previous     string
	cheap, total int
}

func (s *promptSeries) add(reply schemas.ContextReply) {
	whole, same := reply.Stable+reply.Fresh, 0
	beforeRaw := len(whole) - len(rawBlock(whole))
	for same < min(beforeRaw, len(s.previous)) && whole[same] == s.previous[same] {
		same++
	}
	s.cheap += reply.Tokens - tokens.Count(whole[same:beforeRaw])
	s.total, s.previous = s.total+reply.Tokens, whole
}

func (s *promptSeries) percent() float64 { return 100 * float64(s.cheap) / float64(s.total) }

func rawBlock(prompt string) string {
	return prompt[strings.LastIndex(prompt, "<lore-context turns>"):]
}
