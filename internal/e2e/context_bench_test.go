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

// BenchmarkLongSession asks for context after each exchange of a session of 10,000 turns, with and without a query.
// It reports the share of prompt tokens that repeat the previous call's prefix or are the newest raw turns, and the median
// time of the calls around turn 100 and at the end.
func BenchmarkLongSession(b *testing.B) {
	const turns, budget = 10_000, 4000
	for b.Loop() {
		ana, random := newSpace(b).of("ana"), rand.New(rand.NewPCG(1, 2))
		var plain, queried promptSeries
		for written := 0; written < turns; written += 2 {
			exchange := orderExchange(random, written)
			ana.remember(schemas.RememberRequest{Session: workshop, Turns: exchange, Wait: schemas.WaitFacts})
			plain.ask(ana, "", budget)
			queried.ask(ana, exchange[0].Text, budget)
		}
		plain.report(b, "")
		queried.report(b, "query-")

		covered := 0
		for _, note := range ana.sessionNotes() {
			covered += note.Turns
		}
		raw := strings.Count(rawBlock(ana.sessionPrompt("", budget).Fresh), "order-")
		require.GreaterOrEqual(b, covered+raw, turns, "notes cover every turn that is not raw")
	}
}

// orderExchange makes up a question and its answer. Each names its order once.
func orderExchange(random *rand.Rand, n int) []schemas.NewTurn {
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
	times        []time.Duration
}

func (s *promptSeries) ask(c caller, query string, budget int) {
	start := time.Now()
	reply := c.sessionPrompt(query, budget)
	s.times = append(s.times, time.Since(start))

	whole, same := reply.Stable+reply.Fresh, 0
	beforeRaw := len(whole) - len(rawBlock(whole))
	for same < min(beforeRaw, len(s.previous)) && whole[same] == s.previous[same] {
		same++
	}
	s.cheap += reply.Tokens - tokens.Count(whole[same:beforeRaw])
	s.total, s.previous = s.total+reply.Tokens, whole
}

func (s *promptSeries) report(b *testing.B, prefix string) {
	median := func(times []time.Duration) float64 {
		return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
	}
	b.ReportMetric(100*float64(s.cheap)/float64(s.total), prefix+"%cached-or-raw")
	b.ReportMetric(median(s.times[35:65]), prefix+"ms-at-100")
	b.ReportMetric(median(s.times[len(s.times)-100:]), prefix+"ms-at-end")
}

func rawBlock(prompt string) string {
	return prompt[strings.LastIndex(prompt, "<lore-context turns>"):]
}
