// Package graphtest is the conformance suite that every graph.Graph passes.
package graphtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/lore/lore/internal/graph"
	"github.com/lore/lore/internal/item"
)

var labels = []string{"open", "team", "private"}

// Everything passes all that Statement makes in memory 1.
var Everything = item.Filter{Memories: []int64{1}, Labels: labels}

// Run runs the suite. open returns the graph of a new ledger each time.
func Run(t *testing.T, open func(t testing.TB) graph.Graph) {
	for name, test := range map[string]func(*testing.T, graph.Graph){
		"empty lists do nothing":  emptyListsDoNothing,
		"agrees with brute force": agreesWithBruteForce,
		"takes any name and time": takesAnyNameAndTime,
		"takes large batches":     takesLargeBatches,
		"takes concurrent writes": takesConcurrentWrites,
		"keeps ledgers apart":     func(t *testing.T, g graph.Graph) { apart(t, g, open(t)) },
	} {
		t.Run(name, func(t *testing.T) { test(t, open(t)) })
	}
}

// BenchmarkTouching looks up an entity that 10,000 statements name, and one that a single statement does.
func BenchmarkTouching(b *testing.B, g graph.Graph) {
	require.NoError(b, g.Link(b.Context(), star(10_000)))
	for b.Loop() {
		refs, err := g.Touching(b.Context(), Everything, []string{"hub", "spoke1"}, 20)
		require.NoError(b, err)
		require.Len(b, refs, 21)
	}
}

// Statement returns a statement of memory 1 that names the entities, whose keys are their names.
func Statement(pos int64, names ...string) graph.Statement {
	s := graph.Statement{
		Ref: item.Ref{Memory: 1, Pos: pos}, ID: fmt.Sprint("fact", pos), Space: "acme", Label: labels[0],
		Attribute: "knows", ValidFrom: time.Date(2026, 5, 4, 0, 0, 0, 0, time.UTC),
	}
	for _, name := range names {
		s.Entities = append(s.Entities, graph.Entity{Key: name, Name: name})
	}
	return s
}

func star(count int64) (statements []graph.Statement) {
	for pos := int64(1); pos <= count; pos++ {
		statements = append(statements, Statement(pos, "hub", fmt.Sprint("spoke", pos)))
	}
	return statements
}

func touching(t *testing.T, g graph.Graph, filter item.Filter, perEntity int, keys ...string) []item.Ref {
	t.Helper()
	refs, err := g.Touching(t.Context(), filter, keys, perEntity)
	require.NoError(t, err)
	return refs
}

func count(t *testing.T, g graph.Graph) int {
	t.Helper()
	count, err := g.Count(t.Context())
	require.NoError(t, err)
	return int(count)
}

func emptyListsDoNothing(t *testing.T, g graph.Graph) {
	require.NoError(t, g.Ping(t.Context()))
	require.NoError(t, g.Link(t.Context(), nil))
	require.NoError(t, g.Unlink(t.Context(), 1, []int64{1}))
	assert.Zero(t, count(t, g))
	require.NoError(t, g.Link(t.Context(), star(2)))
	require.NoError(t, g.Unlink(t.Context(), 1, nil))
	assert.Equal(t, 2, count(t, g))
	assert.Empty(t, touching(t, g, Everything, 5))
	assert.Empty(t, touching(t, g, item.Filter{Memories: Everything.Memories}, 5, "hub"))
	assert.Empty(t, touching(t, g, item.Filter{Labels: labels}, 5, "hub"))
}

func agreesWithBruteForce(t *testing.T, g graph.Graph) {
	const lastPos = 25
	random := rand.New(rand.NewPCG(1, 2))
	memories := []int64{1, 2, 1 << 60}
	someKeys := func() (keys []string) {
		for range random.IntN(4) {
			keys = append(keys, fmt.Sprint(random.IntN(6)))
		}
		return keys
	}
	held := map[item.Ref]graph.Statement{}
	for range 60 {
		statements := make([]graph.Statement, random.IntN(8))
		for i := range statements {
			s := Statement(1+random.Int64N(lastPos), someKeys()...)
			s.Ref.Memory, s.Label = memories[random.IntN(3)], labels[random.IntN(3)]
			statements[i], held[s.Ref] = s, s
		}
		require.NoError(t, g.Link(t.Context(), statements))
		gone := item.Ref{Memory: memories[random.IntN(3)], Pos: 1 + random.Int64N(lastPos)}
		require.NoError(t, g.Unlink(t.Context(), gone.Memory, []int64{gone.Pos}))
		delete(held, gone)

		var want []int64
		for ref := range held {
			if ref.Memory == gone.Memory {
				want = append(want, ref.Pos)
			}
		}
		positions, err := g.Positions(t.Context(), gone.Memory)
		require.NoError(t, err)
		require.ElementsMatch(t, want, positions)
		require.IsIncreasing(t, positions)
		require.Len(t, held, count(t, g))

		filter := item.Filter{Memories: memories[random.IntN(3):], Labels: labels[random.IntN(3):]}
		keys, perEntity := someKeys(), random.IntN(5)
		var latest []item.Ref
		for _, memory := range filter.Memories {
			for _, key := range keys {
				for pos, left := int64(lastPos), perEntity; pos > 0 && left > 0; pos-- {
					s := held[item.Ref{Memory: memory, Pos: pos}]
					if slices.Contains(filter.Labels, s.Label) && slices.Contains(s.Entities, graph.Entity{Key: key, Name: key}) {
						if left--; !slices.Contains(latest, s.Ref) {
							latest = append(latest, s.Ref)
						}
					}
				}
			}
		}
		require.ElementsMatch(t, latest, touching(t, g, filter, perEntity, keys...))
	}
}

func takesAnyNameAndTime(t *testing.T, g graph.Graph) {
	texts := []string{"", "'}) DETACH DELETE n; --", "名前 \x00 \xff", strings.Repeat("é", 20_000)}
	times := []time.Time{{}, time.Now(), time.Now().In(time.FixedZone("Nowhere", 19800)), time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)}
	for i, text := range texts {
		s := Statement(int64(i+1), "hub", fmt.Sprint(i))
		s.Entities[1].Name, s.Attribute, s.ValidFrom = text, text, times[i]
		require.NoError(t, g.Link(t.Context(), []graph.Statement{s}))
	}
	assert.Len(t, touching(t, g, Everything, 10, "hub"), len(texts))
}

func takesLargeBatches(t *testing.T, g graph.Graph) {
	const size = 1200
	crowd := Statement(size + 1)
	for _, s := range star(size) {
		crowd.Entities = append(crowd.Entities, s.Entities[1])
	}
	require.NoError(t, g.Link(t.Context(), append(star(size), crowd)))
	assert.Len(t, touching(t, g, Everything, 2*size, "hub", "spoke7"), size+1)
	positions, err := g.Positions(t.Context(), 1)
	require.NoError(t, err)
	require.Len(t, positions, size+1)
	require.NoError(t, g.Unlink(t.Context(), 1, positions))
	assert.Zero(t, count(t, g))
	assert.Empty(t, touching(t, g, Everything, size, "hub", "spoke7"))
}

func takesConcurrentWrites(t *testing.T, g graph.Graph) {
	var group errgroup.Group
	for writer := range int64(8) {
		group.Go(func() error {
			statements := append(star(20), Statement(100+writer, "hub", "passing"))
			if writer%2 == 0 {
				slices.Reverse(statements)
			}
			if err := g.Link(t.Context(), statements); err != nil {
				return err
			}
			return g.Unlink(t.Context(), 1, []int64{100 + writer})
		})
	}
	require.NoError(t, group.Wait())
	assert.Equal(t, 20, count(t, g))
	assert.Len(t, touching(t, g, Everything, 100, "hub", "passing"), 20)
}

func apart(t *testing.T, first, second graph.Graph) {
	require.NoError(t, first.Link(t.Context(), star(2)))
	require.NoError(t, second.Link(t.Context(), star(3)))
	assert.Len(t, touching(t, first, Everything, 10, "hub"), 2)
	require.NoError(t, first.Unlink(t.Context(), 1, []int64{1, 2, 3}))
	assert.Equal(t, 3, count(t, second))
	assert.Len(t, touching(t, second, Everything, 10, "hub"), 3)
}
