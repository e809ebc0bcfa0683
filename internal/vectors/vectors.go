// Package vectors declares the vector index. An index holds no text and can be rebuilt from the ledger.
package vectors

import (
	"context"

	"github.com/lore/lore/internal/item"
)

// Point is one item's embedding, with the keys that searches filter by.
type Point struct {
	Ref    item.Ref
	Kind   item.Kind
	Space  string
	Label  string
	Vector []float32
}

// Query asks for the points nearest to a unit vector.
type Query struct {
	item.Filter
	Space  string
	Vector []float32
	// Nearest is how many of the nearest points to return of each kind. A kind that is absent gets none.
	Nearest map[item.Kind]int
	// Also lists points to score however far they are. Those that are absent or fail the filter are left out.
	Also []item.Ref
}

// Store holds one Index per embedding model, all of one ledger. Other ledgers on the same server are out of its reach.
type Store interface {
	// Index returns the model's index without touching the network. Its storage is made by the first Upsert, and
	// made again if it has vanished. Until then it reads as empty.
	Index(model string) Index
	// Ping reports why the store cannot be used, if it cannot.
	Ping(ctx context.Context) error
	Close() error
}

// Index holds one model's vectors. It is safe for concurrent use, every write is visible when it returns, and every
// write may be repeated. Empty lists do nothing.
type Index interface {
	// Upsert stores points, overwriting those with the same Ref.
	Upsert(ctx context.Context, points []Point) error
	// Search returns the cosine of each point that the query selects. The filter applies before Nearest cuts.
	Search(ctx context.Context, q Query) (map[item.Ref]float32, error)
	// Positions lists, ascending, the positions that it holds of a memory.
	Positions(ctx context.Context, memory int64) ([]int64, error)
	// Count is the number of points that it holds, over all memories.
	Count(ctx context.Context) (int64, error)
	// Delete removes those positions of a memory.
	Delete(ctx context.Context, memory int64, positions []int64) error
	// Drop removes the whole index.
	Drop(ctx context.Context) error
}
