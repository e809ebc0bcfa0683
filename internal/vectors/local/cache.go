package local

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

type cacheKey struct {
	model  string
	memory int64
}

type cacheEntry struct {
	block *block
	bytes int
}

// cache keeps the blocks that were used last, within a number of bytes. It always keeps two, however large, since a
// search reads a user's memory and the shared one.
type cache struct {
	mu           sync.Mutex
	entries      *simplelru.LRU[cacheKey, cacheEntry]
	bytes, limit int
}

func newCache(limit int) *cache {
	c := &cache{limit: limit}
	// Only a size below 1 is an error.
	c.entries, _ = simplelru.NewLRU(math.MaxInt, func(_ cacheKey, gone cacheEntry) { c.bytes -= gone.bytes })
	return c
}

func (c *cache) get(key cacheKey) *block {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, _ := c.entries.Get(key)
	return entry.block
}

// put needs the memory's lock.
func (c *cache) put(key cacheKey, b *block) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key)
	c.entries.Add(key, cacheEntry{b, b.bytes()})
	for c.bytes += b.bytes(); c.bytes > c.limit && c.entries.Len() > 2; {
		c.entries.RemoveOldest()
	}
}

// change edits a block if it is cached. It needs the memory's lock.
func (c *cache) change(key cacheKey, edit func(*block)) {
	b := c.get(key)
	if b == nil {
		return
	}
	b.mu.Lock()
	edit(b)
	b.mu.Unlock()
	c.put(key, b)
}

func (c *cache) dropModel(model string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, key := range c.entries.Keys() {
		if key.model == model {
			c.entries.Remove(key)
		}
	}
}
