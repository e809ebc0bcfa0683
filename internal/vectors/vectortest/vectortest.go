// Package vectortest is the conformance suite that every vectors.Store passes.
package vectortest

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/vectors"
)

// Space is the space of every point and query that the suite makes.
const Space = "acme"

const (
	dimensions = 64
	// tolerance allows for a byte a dimension.
	tolerance = 0.01
)

var (
	kinds  = []item.Kind{item.Turn, item.Statement}
	labels = []string{"open", "team", "private"}
)

// Run runs the suite. open returns the store of a new ledger each time.
func Run(t *testing.T, open func(t *testing.T) vectors.Store) {
	index := func(t *testing.T, store vectors.Store, model string) vectors.Index {
		x := store.Index(model)
		t.Cleanup(func() { assert.NoError(t, x.Drop(context.Background())) })
		return x
	}
	for name, test := range map[string]func(*testing.T, vectors.Index){
		"reads as empty before its first write and after a drop": emptyAtFirstAndAfterDrop,
		"agrees with brute force":                                agreesWithBruteForce,
		"lists more than a page":                                 listsMoreThanAPage,
		"refuses a vector of another size":                       refusesAnotherSize,
		"scores a zero vector zero":                              scoresAZeroVector,
		"takes concurrent first writes":                          takesConcurrentWrites,
	} {
		t.Run(name, func(t *testing.T) { test(t, index(t, open(t), "model")) })
	}
	t.Run("keeps models and ledgers apart", func(t *testing.T) {
		store := open(t)
		require.NoError(t, store.Ping(t.Context()))
		apart(t, index(t, store, "org/model:1"), index(t, store, "org_model_1"), index(t, open(t), "org/model:1"))
	})
}

// Unit returns a random unit vector.
func Unit(random *rand.Rand, size int) []float32 {
	vector := make([]float32, size)
	for i := range vector {
		vector[i] = float32(random.NormFloat64())
	}
	return Normalise(vector)
}

// Normalise scales a vector to length 1, in place.
func Normalise(vector []float32) []float32 {
	length := float32(math.Sqrt(float64(Dot(vector, vector))))
	for i := range vector {
		vector[i] /= length
	}
	return vector
}

// Dot is the cosine of two unit vectors.
func Dot(a, b []float32) (sum float32) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// Turns returns the first count turns of a memory, the same each time, for anyone to see.
func Turns(memory int64, count, size int) []vectors.Point {
	random := rand.New(rand.NewPCG(uint64(memory), 0))
	points := make([]vectors.Point, count)
	for i := range points {
		ref := item.Ref{Memory: memory, Pos: int64(i + 1)}
		points[i] = vectors.Point{Ref: ref, Kind: item.Turn, Space: Space, Label: labels[0], Vector: Unit(random, size)}
	}
	return points
}

// Near asks for the count turns of a point's memory that are nearest to it.
func Near(p vectors.Point, count int) vectors.Query {
	filter := item.Filter{Memories: []int64{p.Ref.Memory}, Labels: labels}
	return vectors.Query{Filter: filter, Space: Space, Vector: p.Vector, Nearest: map[item.Kind]int{item.Turn: count}}
}

func requireHolds(t *testing.T, x vectors.Index, memory int64, want []int64, total int) {
	t.Helper()
	positions, err := x.Positions(t.Context(), memory)
	require.NoError(t, err)
	require.True(t, slices.Equal(want, positions), "memory %d holds %v, not %v", memory, positions, want)
	count, err := x.Count(t.Context())
	require.NoError(t, err)
	require.EqualValues(t, total, count)
}

func search(t *testing.T, x vectors.Index, q vectors.Query) map[item.Ref]float32 {
	t.Helper()
	scores, err := x.Search(t.Context(), q)
	require.NoError(t, err)
	return scores
}

func upTo(count int) []int64 {
	positions := make([]int64, count)
	for i := range positions {
		positions[i] = int64(i + 1)
	}
	return positions
}

func emptyAtFirstAndAfterDrop(t *testing.T, x vectors.Index) {
	ctx := t.Context()
	for _, size := range []int{dimensions, 7} {
		points := Turns(1, 3, size)
		require.NoError(t, x.Drop(ctx))
		require.NoError(t, x.Upsert(ctx, nil))
		require.NoError(t, x.Delete(ctx, 1, []int64{1}))
		requireHolds(t, x, 1, nil, 0)
		assert.Empty(t, search(t, x, Near(points[0], 5)))

		require.NoError(t, x.Upsert(ctx, points))
		require.NoError(t, x.Delete(ctx, 1, nil))
		requireHolds(t, x, 1, upTo(3), 3)
		assert.Len(t, search(t, x, Near(points[0], 5)), 3)
	}
}

func agreesWithBruteForce(t *testing.T, x vectors.Index) {
	random := rand.New(rand.NewPCG(1, 2))
	memories := []int64{1, 2, 1 << 60}
	anyRef := func() item.Ref { return item.Ref{Memory: memories[random.IntN(3)], Pos: 1 + random.Int64N(40)} }
	held := map[item.Ref]vectors.Point{}
	for range 60 {
		points := make([]vectors.Point, random.IntN(12))
		for i := range points {
			points[i] = vectors.Point{
				Ref: anyRef(), Kind: kinds[random.IntN(2)], Space: Space, Label: labels[random.IntN(3)], Vector: Unit(random, dimensions),
			}
			held[points[i].Ref] = points[i]
		}
		require.NoError(t, x.Upsert(t.Context(), points))

		gone := anyRef()
		require.NoError(t, x.Delete(t.Context(), gone.Memory, []int64{gone.Pos, gone.Pos + 1}))
		delete(held, gone)
		delete(held, item.Ref{Memory: gone.Memory, Pos: gone.Pos + 1})
		var positions []int64
		for ref := range held {
			if ref.Memory == gone.Memory {
				positions = append(positions, ref.Pos)
			}
		}
		slices.Sort(positions)
		requireHolds(t, x, gone.Memory, positions, len(held))

		q := vectors.Query{
			Filter: item.Filter{Memories: memories[random.IntN(4):], Labels: labels[:random.IntN(4)]},
			Space:  Space, Vector: Unit(random, dimensions), Nearest: map[item.Kind]int{},
		}
		for _, kind := range kinds[random.IntN(3):] {
			q.Nearest[kind] = random.IntN(15)
		}
		for range random.IntN(8) {
			q.Also = append(q.Also, anyRef())
		}
		checkAnswer(t, slices.Collect(maps.Values(held)), q, search(t, x, q))
	}
}

// checkAnswer lets rounding decide between points that nearly tie at the cut.
func checkAnswer(t *testing.T, held []vectors.Point, q vectors.Query, scores map[item.Ref]float32) {
	t.Helper()
	slices.SortFunc(held, func(a, b vectors.Point) int { return cmp.Compare(Dot(b.Vector, q.Vector), Dot(a.Vector, q.Vector)) })
	accounted := 0
	for _, kind := range kinds {
		visible := slices.DeleteFunc(slices.Clone(held), func(p vectors.Point) bool {
			return p.Kind != kind || !slices.Contains(q.Memories, p.Ref.Memory) || !slices.Contains(q.Labels, p.Label)
		})
		wanted, cut := min(q.Nearest[kind], len(visible)), float32(2)
		if wanted > 0 {
			cut = Dot(visible[wanted-1].Vector, q.Vector)
		}
		found, unasked := 0, 0
		for _, p := range visible {
			cosine, asked := Dot(p.Vector, q.Vector), slices.Contains(q.Also, p.Ref)
			score, returned := scores[p.Ref]
			if !returned {
				require.False(t, asked || cosine > cut+tolerance, "%v is missing", p.Ref)
				continue
			}
			require.InDelta(t, cosine, score, tolerance)
			found++
			if !asked {
				require.Greater(t, cosine, cut-tolerance, "%v is too far", p.Ref)
				unasked++
			}
		}
		require.GreaterOrEqual(t, found, wanted)
		require.LessOrEqual(t, unasked, wanted)
		accounted += found
	}
	require.Len(t, scores, accounted, "a point fails the filter")
}

func listsMoreThanAPage(t *testing.T, x vectors.Index) {
	const count = 4500
	points := Turns(1, count, 8)
	require.NoError(t, x.Upsert(t.Context(), points))
	requireHolds(t, x, 1, upTo(count), count)
	q := Near(points[0], 0)
	for _, p := range points[:300] {
		q.Also = append(q.Also, p.Ref)
	}
	assert.Len(t, search(t, x, q), 300)
	require.NoError(t, x.Delete(t.Context(), 1, upTo(count)[1:]))
	requireHolds(t, x, 1, upTo(1), 1)
}

func refusesAnotherSize(t *testing.T, x vectors.Index) {
	require.NoError(t, x.Upsert(t.Context(), Turns(1, 1, dimensions)))
	require.Error(t, x.Upsert(t.Context(), Turns(2, 1, dimensions+1)))
	_, err := x.Search(t.Context(), Near(Turns(1, 1, dimensions+1)[0], 1))
	require.Error(t, err)
	requireHolds(t, x, 2, nil, 1)
}

func scoresAZeroVector(t *testing.T, x vectors.Index) {
	points := Turns(1, 2, dimensions)
	clear(points[1].Vector)
	require.NoError(t, x.Upsert(t.Context(), points))
	want := map[item.Ref]float32{points[0].Ref: 1, points[1].Ref: 0}
	assert.InDeltaMapValues(t, want, search(t, x, Near(points[0], 2)), tolerance)
}

func takesConcurrentWrites(t *testing.T, x vectors.Index) {
	const writers, each = 8, 10
	var group errgroup.Group
	for writer := range int64(writers) {
		group.Go(func() error {
			for _, p := range Turns(writer%2, each, dimensions) {
				if err := x.Upsert(t.Context(), []vectors.Point{p}); err != nil {
					return err
				}
				scores, err := x.Search(t.Context(), Near(p, 1))
				if err != nil {
					return err
				}
				assert.Contains(t, scores, p.Ref)
			}
			return nil
		})
	}
	require.NoError(t, group.Wait())
	requireHolds(t, x, 1, upTo(each), 2*each)
}

func apart(t *testing.T, indexes ...vectors.Index) {
	for i, x := range indexes {
		require.NoError(t, x.Upsert(t.Context(), Turns(1, i+2, dimensions)))
	}
	require.NoError(t, indexes[0].Delete(t.Context(), 1, []int64{1}))
	require.NoError(t, indexes[0].Drop(t.Context()))
	for i, x := range indexes[1:] {
		requireHolds(t, x, 1, upTo(i+3), i+3)
		assert.Len(t, search(t, x, Near(Turns(1, 1, dimensions)[0], 10)), i+3)
	}
}
