package local

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb/sqltest"
	"github.com/lore/lore/internal/vectors"
	"github.com/lore/lore/internal/vectors/vectortest"
)

const cacheBytes = 256 << 20

func open(t testing.TB, cacheLimit int) *Store {
	store, err := New(t.Context(), sqltest.SQLite(t), cacheLimit)
	require.NoError(t, err)
	return store
}

func TestConformance(t *testing.T) {
	for name, limit := range map[string]int{"cached": cacheBytes, "evicting": 0} {
		t.Run(name, func(t *testing.T) {
			vectortest.Run(t, func(t *testing.T) vectors.Store { return open(t, limit) })
		})
	}
}

// clustered returns turns that lie as embeddings do: about topics, and all to one side.
func clustered(count, size int) []vectors.Point {
	random := rand.New(rand.NewPCG(3, 4))
	common, topics := vectortest.Unit(random, size), vectortest.Turns(2, count/40, size)
	points := vectortest.Turns(1, count, size)
	for _, p := range points {
		topic := topics[random.IntN(len(topics))].Vector
		for d := range p.Vector {
			p.Vector[d] += 0.7*topic[d] + 2*common[d]
		}
		vectortest.Normalise(p.Vector)
	}
	return points
}

func TestALargeMemoryFindsNearlyWhatExactSearchDoes(t *testing.T) {
	const wanted, queries = 10, 30
	points := clustered(3*exactUpTo, 384+64)
	x := open(t, cacheBytes).Index("model")
	require.NoError(t, x.Upsert(t.Context(), points[:2*exactUpTo]))
	_, err := x.Search(t.Context(), vectortest.Near(points[0], 1))
	require.NoError(t, err)
	// These reach the cached block, whose signs must follow its rows.
	require.NoError(t, x.Upsert(t.Context(), points[2*exactUpTo:]))
	var gone []int64
	for _, p := range points[:2000] {
		gone = append(gone, p.Ref.Pos)
	}
	require.NoError(t, x.Delete(t.Context(), 1, gone))

	found := 0
	for _, query := range points[:queries] {
		scores, err := x.Search(t.Context(), vectortest.Near(query, 2*wanted))
		require.NoError(t, err)
		require.Len(t, scores, 2*wanted)
		var exact []hit
		for _, p := range points[2000:] {
			exact = append(exact, hit{p.Ref, vectortest.Dot(p.Vector, query.Vector)})
		}
		slices.SortFunc(exact, func(a, b hit) int { return cmp.Compare(b.score, a.score) })
		for _, h := range exact[:wanted] {
			if _, ok := scores[h.ref]; ok {
				found++
			}
		}
	}
	assert.GreaterOrEqual(t, float64(found)/(wanted*queries), 0.98)
}

func TestHiddenVectorsDoNotChangeALargeSearch(t *testing.T) {
	const visible, size = exactUpTo + 1000, 64
	points := clustered(3*visible, size)
	copy(points, vectortest.Turns(1, visible, size))
	for i := range points[visible:] {
		points[visible+i].Label = "hidden"
	}
	alone, shared := open(t, cacheBytes).Index("model"), open(t, cacheBytes).Index("model")
	require.NoError(t, alone.Upsert(t.Context(), points[:visible]))
	require.NoError(t, shared.Upsert(t.Context(), points))
	for _, query := range points[:20] {
		want, err := alone.Search(t.Context(), vectortest.Near(query, 50))
		require.NoError(t, err)
		got, err := shared.Search(t.Context(), vectortest.Near(query, 50))
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
}

func TestALargeMemoryIsSearchedAcrossItsLabels(t *testing.T) {
	points, labels := clustered(2*exactUpTo, 384), []string{"few", "some", "most"}
	for i := range points {
		points[i].Label = labels[min(i%20, 1)+min(i%20/4, 1)]
	}
	x := open(t, cacheBytes).Index("model")
	require.NoError(t, x.Upsert(t.Context(), points))
	for _, p := range points[:20] {
		query := vectortest.Near(p, 1)
		query.Labels = labels
		scores, err := x.Search(t.Context(), query)
		require.NoError(t, err)
		assert.Contains(t, scores, p.Ref)
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, count := range []int{1000, exactUpTo, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			points := clustered(count, 384)
			x := open(b, cacheBytes).Index("model")
			require.NoError(b, x.Upsert(b.Context(), points))
			search := func(i int) map[item.Ref]float32 {
				scores, err := x.Search(b.Context(), vectortest.Near(points[i%count], 50))
				require.NoError(b, err)
				return scores
			}
			require.Len(b, search(0), 50)
			for i := 0; b.Loop(); i++ {
				search(i)
			}
		})
	}
}
