// Package graph declares the index of entities and the statements that link them. It can be rebuilt from the ledger.
package graph

import (
	"context"
	"time"

	"github.com/lore/lore/internal/item"
)

// Entity is something that statements name. Entities belong to one memory.
type Entity struct {
	// Key is an opaque hash of the folded name, at most 64 ASCII characters.
	Key  string
	Name string
}

// Statement links the entities that it names. The first is its subject, if it has one.
type Statement struct {
	Ref       item.Ref
	ID        string
	Space     string
	Label     string
	Attribute string
	ValidFrom time.Time
	Entities  []Entity
}

// Graph is the graph of one ledger. Other ledgers on the same server are out of its reach. It is safe for concurrent
// use, every write is visible when it returns, and every write may be repeated. Empty lists do nothing.
//
// Whether a statement is current depends on the reader, so a walk takes one hop at a time and checks each against the ledger.
type Graph interface {
	// Link stores statements and their entities.
	Link(ctx context.Context, statements []Statement) error
	// Touching returns, for each entity key, the last perEntity statements by position of each memory that name it and
	// pass the filter. No Ref comes twice, and the order is unspecified.
	Touching(ctx context.Context, filter item.Filter, keys []string, perEntity int) ([]item.Ref, error)
	// Positions lists, ascending, the positions of the statements that it holds of a memory.
	Positions(ctx context.Context, memory int64) ([]int64, error)
	// Count is the number of statements that it holds, over all memories.
	Count(ctx context.Context) (int64, error)
	// Unlink removes those statements of a memory, and each entity that no statement names any longer.
	Unlink(ctx context.Context, memory int64, positions []int64) error
	// Ping reports why the graph cannot be used, if it cannot.
	Ping(ctx context.Context) error
	Close() error
}
