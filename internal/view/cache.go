// Package view gives each reader its own picture of a user's memory and the space's shared one: what it may see, and
// what is current. Memories are cached whole, and checked against the ledger's version on every read, so workers agree.
package view

import (
	"context"
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/rank"
)

// Cache holds the memories that were read last, within a budget of bytes. It is safe for concurrent use.
type Cache struct {
	ledger *ledger.Ledger
	ranker *rank.Ranker
	budget int
	empty  *memory

	mu       sync.Mutex
	memories *simplelru.LRU[int64, *memory]
	bytes    int
}

// NewCache makes an empty cache. The two memories of the latest read stay even if they exceed the budget.
func NewCache(l *ledger.Ledger, ranker *rank.Ranker, budget int) *Cache {
	c := &Cache{ledger: l, ranker: ranker, budget: budget, empty: newMemory(0, 0, ranker)}
	c.memories, _ = simplelru.NewLRU(math.MaxInt, func(_ int64, m *memory) { c.bytes -= m.charged }) // Only a size below 1 fails.
	return c
}

// Drop lets go of a memory, so that words which were erased do not linger in the process.
func (c *Cache) Drop(memory int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.memories.Remove(memory)
}

// at returns a memory that holds at least that version.
func (c *Cache) at(ctx context.Context, id int64, version ledger.Version) (*memory, error) {
	if version.Position == 0 {
		return c.empty, nil
	}
	c.mu.Lock()
	m, ok := c.memories.Get(id)
	if !ok || m.epoch < version.Epoch {
		c.memories.Remove(id)
		m = newMemory(id, version.Epoch, c.ranker)
		c.memories.Add(id, m)
	}
	c.mu.Unlock()
	if m.position.Load() >= version.Position {
		return m, nil
	}
	bytes, err := m.catchUp(ctx, c.ledger, version.Position)
	c.charge(m, bytes)
	return m, err
}

func (c *Cache) charge(m *memory, bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if held, _ := c.memories.Peek(m.id); held == m && bytes > m.charged {
		c.bytes += bytes - m.charged
		m.charged = bytes
	}
	for c.bytes > c.budget && c.memories.Len() > 2 {
		c.memories.RemoveOldest()
	}
}
