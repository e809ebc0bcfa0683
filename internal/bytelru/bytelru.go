// Package bytelru is a cache of the values that were used last, within a number of bytes.
//
// Caches that weigh their entries refuse one that is too heavy. This one keeps the last two however large they are, since a
// read needs a user's memory and the shared one.
package bytelru

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const alwaysKept = 2

// Cache is safe for concurrent use.
type Cache[K comparable, V any] struct {
	mu           sync.Mutex
	entries      *simplelru.LRU[K, entry[V]]
	bytes, limit int
}

type entry[V any] struct {
	value V
	bytes int
}

// New makes an empty cache that holds up to limit bytes.
func New[K comparable, V any](limit int) *Cache[K, V] {
	c := &Cache[K, V]{limit: limit}
	c.entries, _ = simplelru.NewLRU(math.MaxInt, func(_ K, gone entry[V]) { c.bytes -= gone.bytes }) // Only a size below 1 fails.
	return c
}

// Get returns a key's value, or the zero value.
func (c *Cache[K, V]) Get(key K) V {
	c.mu.Lock()
	defer c.mu.Unlock()
	held, _ := c.entries.Get(key)
	return held.value
}

// Put sets a key's value and its size, and drops the oldest others until the rest fit.
func (c *Cache[K, V]) Put(key K, value V, bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key)
	c.entries.Add(key, entry[V]{value, bytes})
	c.bytes += bytes
	for c.bytes > c.limit && c.entries.Len() > alwaysKept {
		c.entries.RemoveOldest()
	}
}

// Remove drops a key, if it is there.
func (c *Cache[K, V]) Remove(key K) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key)
}

// Clear drops every key.
func (c *Cache[K, V]) Clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Purge()
}
