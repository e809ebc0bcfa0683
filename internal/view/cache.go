// Package view gives each reader its own picture of a user's memory and the space's shared one: what it may see, and
// what is current. Memories are cached whole, and checked against the ledger's version on every read, so workers agree.
package view

import (
	"context"
	"sync"

	"github.com/lore/lore/internal/bytelru"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/rank"
)

// Cache holds the memories that were read last, within a budget of bytes. It is safe for concurrent use.
type Cache struct {
	ledger *ledger.Ledger
	ranker *rank.Ranker
	empty  *memory

	// mu makes one step of looking at a memory's entry and changing it.
	mu       sync.Mutex
	memories *bytelru.Cache[int64, *memory]
}

// NewCache makes an empty cache. The two memories of the latest read stay even if they exceed the budget.
func NewCache(l *ledger.Ledger, ranker *rank.Ranker, budget int) *Cache {
	return &Cache{ledger: l, ranker: ranker, empty: newMemory(0, 0, ranker), memories: bytelru.New[int64, *memory](budget)}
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
	m := c.copyOf(id, version.Epoch)
	if m.position.Load() >= version.Position {
		return m, nil
	}
	bytes, err := m.catchUp(ctx, c.ledger, version.Position)
	c.charge(m, bytes)
	return m, err
}

// copyOf returns the cached copy of a memory, or an empty one if that is from before an erasure.
func (c *Cache) copyOf(id, epoch int64) *memory {
	c.mu.Lock()
	defer c.mu.Unlock()
	m := c.memories.Get(id)
	if m == nil || m.epoch < epoch {
		m = newMemory(id, epoch, c.ranker)
		c.memories.Put(id, m, 0)
	}
	return m
}

// charge records that a copy has grown, unless it has been dropped meanwhile.
func (c *Cache) charge(m *memory, bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.memories.Get(m.id) == m && bytes > m.charged {
		m.charged = bytes
		c.memories.Put(m.id, m, bytes)
	}
}
