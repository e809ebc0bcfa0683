//go:build linux

package soak

import (
	"context"
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"time"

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

// The figures that show that the soak was no empty run.
const (
	acknowledgedWrites = "writes acknowledged"
	checkedReads       = "reads checked"
	forgetsOf          = "forgets of "
)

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
	var lonely *writer
	for i, p := range s.places {
		w := &writer{soak: s, place: p, random: rand.New(rand.NewPCG(*seed, uint64(1+i))), alone: p.user == lonelyUser}
		if w.alone {
			lonely = w
		}
		clients.Go(func() error { return w.run(ctx) })
	}
	for i := range uint64(3) {
		clients.Go(func() error { return s.read(ctx, rand.New(rand.NewPCG(*seed, 100+i))) })
	}

	s.inflict(ctx, t, random)
	s.over.Store(true)
	defer time.AfterFunc(patience, abandon).Stop()
	require.NoError(t, clients.Wait())
	require.Positive(t, s.record.count(checkedReads, 0))
	lonely.forgetInEveryWay(t)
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
