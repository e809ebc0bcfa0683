package e2e

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/fence"
	"github.com/lore/lore/internal/tokens"
	"github.com/lore/lore/schemas"
)

// drift is one way to keep a team up to date, and how it has done.
type drift struct {
	// held is the text of each fact as each agent has it, by subject.
	held []map[string]string
	// tokens counts what was sent to agents beyond their own reads.
	tokens, staleActs int
	// bareTokens is tokens for a broadcast of the new facts alone, with no old value and no frame.
	bareTokens int
}

func newDrift(agents int) *drift {
	d := &drift{}
	for range agents {
		d.held = append(d.held, map[string]string{})
	}
	return d
}

// act counts an agent that goes to work while any fact that it holds is stale.
func (d *drift) act(agent int, truth map[string]string) {
	for subject, text := range d.held[agent] {
		if text != truth[subject] {
			d.staleActs++
			return
		}
	}
}

var codeFact = regexp.MustCompile(`The code of (locker \d+) is \d+\.`)

// simulateDrift runs a seeded team through reads and changes, half each. Before each, the agent acts on all that it holds. With no sync
// it is told nothing, with lore it first asks for its context, and with broadcast it gets every change that others made, in
// the words of a correction.
func simulateDrift(t testing.TB, agents, facts, steps int) (unsynced, broadcast, lore *drift) {
	random, space, truth := rand.New(rand.NewPCG(8, 8)), newSpace(t), map[string]string{}
	subject := func(n int) string { return fmt.Sprint("locker ", 100+n) }
	change := func(subject string) schemas.NewFact {
		fact := keyed(subject, "code", fmt.Sprint(1000+random.IntN(9000)), "")
		truth[subject] = fact.Text
		return fact
	}
	var initial schemas.StateRequest
	for n := range facts {
		initial.Facts = append(initial.Facts, change(subject(n)))
	}
	must[schemas.StateReply](space, "POST /v1/facts", initial)
	var team []caller
	for n := range agents {
		team = append(team, space.agent(fmt.Sprint("agent ", n), schemas.Writer, "crew"))
	}

	unsynced, broadcast, lore = newDrift(agents), newDrift(agents), newDrift(agents)
	unread := make([]string, agents)
	for range steps {
		agent, about := random.IntN(agents), subject(random.IntN(facts))
		fresh := team[agent].freshPart(schemas.Reading{}, 2000)
		lore.tokens += tokens.Count(fresh)
		for _, match := range codeFact.FindAllStringSubmatch(fresh, -1) {
			lore.held[agent][match[1]] = match[0]
		}
		if unread[agent] != "" {
			broadcast.tokens, unread[agent] = broadcast.tokens+tokens.Count(fence.Wrap("corrections", unread[agent])), ""
		}
		for _, way := range []*drift{unsynced, broadcast, lore} {
			way.act(agent, truth)
		}
		if random.IntN(2) == 0 {
			read := team[agent].glance(schemas.Reading{}, "code of "+about).Hits[0]
			unsynced.held[agent][read.Subject], broadcast.held[agent][read.Subject], lore.held[agent][read.Subject] = read.Text, read.Text, read.Text
			continue
		}
		was := strings.TrimSuffix(strings.Fields(truth[about])[6], ".")
		team[agent].state(change(about), schemas.Scope{})
		for other := range agents {
			if broadcast.held[other][about] = truth[about]; other != agent {
				unread[other] += fmt.Sprintf("- %s [was %s]\n", truth[about], was)
				broadcast.bareTokens += tokens.Count(truth[about] + "\n")
			}
		}
		if _, holds := unsynced.held[agent][about]; holds {
			unsynced.held[agent][about] = truth[about]
		}
	}
	return unsynced, broadcast, lore
}

func TestCorrectionsStopDriftForAFractionOfABroadcast(t *testing.T) {
	const acts = 1000
	unsynced, broadcast, lore := simulateDrift(t, 10, 200, acts)
	for name, way := range map[string]*drift{"no sync": unsynced, "broadcast": broadcast, "lore": lore} {
		t.Logf("%s: %d of %d acts on a stale fact, %d tokens", name, way.staleActs, acts, way.tokens)
	}
	t.Logf("broadcast of bare facts: %d tokens", broadcast.bareTokens)
	assert.Positive(t, unsynced.staleActs)
	assert.Zero(t, lore.staleActs)
	assert.LessOrEqual(t, lore.tokens, broadcast.tokens/5)
}

// BenchmarkCorrection times one change and its correction, for a reader that has been shown few facts or many.
func BenchmarkCorrection(b *testing.B) {
	for _, shown := range []int{100, 10_000} {
		b.Run(fmt.Sprint(shown, " shown"), func(b *testing.B) {
			reader := newSpace(b).agent("reader", schemas.Writer)
			const batch = 100
			for first := 0; first < shown; first += batch {
				var facts schemas.StateRequest
				for n := range batch {
					facts.Facts = append(facts.Facts, keyed(fmt.Sprintf("row%d seat %d", first, n), "code", "0", ""))
				}
				must[schemas.StateReply](reader, "POST /v1/facts", facts)
				must[schemas.RecallReply](reader, "POST /v1/recall", schemas.RecallRequest{Query: fmt.Sprint("row", first), Limit: batch})
			}
			reader.corrected("")
			for n := 0; b.Loop(); n++ {
				b.StopTimer()
				reader.set(fmt.Sprint("row0 seat ", n%batch), "code", fmt.Sprint(n+1), "")
				b.StartTimer()
				require.Equal(b, 1, strings.Count(reader.freshPart(schemas.Reading{}, 500), "[was "))
			}
		})
	}
}
