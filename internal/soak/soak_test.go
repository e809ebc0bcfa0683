//go:build linux

package soak

import (
	"context"
	"flag"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/lore/lore/schemas"
)

var (
	seed       = flag.Uint64("seed", 1, "seeds the soak's faults and calls, but not their timing")
	faultCount = flag.Int("faults", 6, "how many faults the soak inflicts")
	stackName  = flag.String("stack", "embedded", "embedded, or full: Postgres, Qdrant, Neo4j and Temporal, started by scripts/services")
)

var (
	stacks = map[string]func(*testing.T, *rand.Rand) *stack{"embedded": embeddedStack, "full": fullStack}
	spaces = []string{"north", "south"}
)

// lonelyUser has one writer, who now and then forgets her.
const lonelyUser = "zoe"

const acknowledgedWrites = "writes acknowledged"

// soak is one run.
type soak struct {
	*stack
	record *record
	places []place
	keys   map[place]string
	over   atomic.Bool
}

// TestSoak inflicts faults among writers, readers and forgetters, and then audits lore against what it acknowledged.
func TestSoak(t *testing.T) {
	require.Contains(t, stacks, *stackName)
	random := rand.New(rand.NewPCG(*seed, 0))
	s := &soak{stack: stacks[*stackName](t, random), record: newRecord(), keys: map[place]string{}}
	s.enrol()
	ctx, abandon := context.WithCancel(t.Context())
	defer abandon()
	clients, ctx := errgroup.WithContext(ctx)
	for i, p := range s.places {
		w := &writer{soak: s, place: p, random: rand.New(rand.NewPCG(*seed, uint64(1+i))), alone: p.user == lonelyUser}
		clients.Go(func() error { return w.run(ctx) })
	}
	for i := range uint64(3) {
		clients.Go(func() error { return s.read(ctx, rand.New(rand.NewPCG(*seed, 100+i))) })
	}

	s.inflict(ctx, t, random)
	s.over.Store(true)
	defer time.AfterFunc(patience, abandon).Stop()
	require.NoError(t, clients.Wait())
	for _, space := range spaces {
		s.server.settle(space)
		s.server.auditIndexes(space)
	}
	s.auditLedger(t)
	s.auditFiles(t)

	s.record.count("model calls spoiled", int(s.models.spoiled.Load()))
	for _, what := range slices.Sorted(maps.Keys(s.record.counts)) {
		t.Logf("%7d %s", s.record.counts[what], what)
	}
}

// enrol makes the same agents and users in each space, so that only the space tells them apart.
func (s *soak) enrol() {
	for _, space := range spaces {
		for _, agent := range []string{"red", "blue"} {
			body := schemas.AgentRequest{Caller: schemas.Caller{Space: space}, ID: agent, Teams: []string{agent}, Role: schemas.Curator}
			s.keys[place{space: space, agent: agent}] = must[schemas.AgentReply](s.server, post("/v1/agents", body)).Key
		}
		s.places = append(s.places, place{space, "ana", "red"}, place{space, "ana", "blue"}, place{space, "", "blue"}, place{space, lonelyUser, "red"})
	}
}

func (s *soak) keyOf(p place) string { return s.keys[place{space: p.space, agent: p.agent}] }

// goesOn pauses a client, and reports whether it should make another call.
func (s *soak) goesOn(ctx context.Context, random *rand.Rand) bool {
	time.Sleep(time.Duration(random.IntN(400)) * time.Millisecond)
	return ctx.Err() == nil && !s.over.Load()
}

// inflict deals the faults from a shuffled pack. It lets some writes through before each, however slow the machine is.
func (s *soak) inflict(ctx context.Context, t *testing.T, random *rand.Rand) {
	letWrite := func() {
		enough := s.record.count(acknowledgedWrites, 0) + 4 + random.IntN(16)
		waitFor(t, "writes to be acknowledged", func() bool { return s.record.count(acknowledgedWrites, 0) >= enough || ctx.Err() != nil })
		for _, lore := range s.lores {
			require.True(t, lore.running(), "%s has ended by itself", lore.name)
		}
	}
	for n := 0; n < *faultCount && ctx.Err() == nil; n++ {
		if n%len(s.faults) == 0 {
			random.Shuffle(len(s.faults), func(i, j int) { s.faults[i], s.faults[j] = s.faults[j], s.faults[i] })
		}
		letWrite()
		fault := s.faults[n%len(s.faults)]
		fault.inflict(func() { time.Sleep(time.Duration(300+random.IntN(1700)) * time.Millisecond) })
		s.record.count("faults: "+fault.name, 1)
	}
	letWrite()
}

// auditIndexes relies on a consolidation, which compares each index with the ledger entry by entry.
func (s *server) auditIndexes(space string) {
	t, report := s.t, must[schemas.ConsolidateReport](s, post("/v1/consolidate", schemas.Caller{Space: space}))
	assert.Empty(t, report.Failures)
	assert.Positive(t, report.Counts[schemas.CountMemories])
	assert.Zero(t, report.Counts[schemas.CountStrays], "index entries that the ledger lacks")
	assert.Zero(t, report.Counts[schemas.CountMissing], "index entries that are missing")
}

// holding is what lore has of one claim.
type holding struct{ turns, facts, current int }

func (s *soak) auditLedger(t *testing.T) {
	for _, p := range s.places {
		held, begun := s.holdings(p), map[*claim]bool{} // by the first claim of each write
		for _, c := range s.record.claims {
			begun[c.first] = begun[c.first] || c.first != nil && held[c.word] != holding{}
		}
		for _, c := range s.record.claims {
			got, want := held[c.word], holding{facts: 1}
			if c.session != "" {
				want.turns = 1
			}
			if !c.replaced {
				want.current = 1
			}
			if c.doomed || !c.seenFrom(p) || !c.acknowledged && got == (holding{}) && !begun[c.first] {
				want = holding{}
			}
			assert.Equal(t, want, got, "%v, read from %v", c, p)
		}
	}
	for _, c := range s.record.claims {
		s.record.count("sentences sent", 1)
		if c.doomed {
			s.record.count("sentences forgotten", 1)
		}
	}
}

// holdings lists all that can be seen from a place, by word.
func (s *soak) holdings(p place) map[string]holding {
	turns, _ := everything(s.server, get("/v1/turns", "user", p.user).with(s.keyOf(p)))
	_, facts := everything(s.server, get("/v1/facts", "user", p.user, "status", "all").with(s.keyOf(p)))
	held := map[string]holding{}
	tally := func(text string, add func(*holding)) {
		for _, c := range s.record.in([]byte(text)) {
			h := held[c.word]
			add(&h)
			held[c.word] = h
		}
	}
	for _, turn := range turns {
		tally(turn.Text, func(h *holding) { h.turns++ })
	}
	for _, fact := range facts {
		tally(fact.Text, func(h *holding) {
			h.facts += max(1, len(fact.Sources)) // A statement made twice reads as one fact.
			if fact.Status == schemas.Current {
				h.current++
			}
		})
	}
	return held
}

// auditFiles kills the server first, so that no orderly stop can tidy up.
func (s *soak) auditFiles(t *testing.T) {
	s.server.stop(syscall.SIGKILL)
	for _, lore := range s.lores {
		assert.Empty(t, s.record.in([]byte(lore.output())), "words in the log of %s", lore.name)
	}
	require.NoError(t, filepath.WalkDir(s.server.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		assert.Empty(t, slices.DeleteFunc(s.record.in(data), func(c *claim) bool { return !c.doomed }), "forgotten words in %s", path)
		return err
	}))
}
