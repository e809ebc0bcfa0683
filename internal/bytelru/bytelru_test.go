package bytelru

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func held(c *Cache[string, bool]) []string { return c.entries.Keys() }

func TestTheLeastRecentlyUsedGoFirst(t *testing.T) {
	c := New[string, bool](30)
	for _, key := range []string{"a", "b", "c"} {
		c.Put(key, true, 10)
	}
	assert.True(t, c.Get("a"))
	c.Put("d", true, 10)
	assert.Equal(t, []string{"c", "a", "d"}, held(c))
	assert.False(t, c.Get("b"))
}

func TestAValueIsCountedOnceAtItsLatestSize(t *testing.T) {
	c := New[string, bool](30)
	c.Put("a", true, 25)
	c.Put("a", true, 10)
	c.Put("b", true, 10)
	c.Put("gone", true, 10)
	c.Remove("gone")
	c.Put("c", true, 10)
	assert.Equal(t, []string{"a", "b", "c"}, held(c))
	c.Put("c", true, 11)
	assert.Equal(t, []string{"b", "c"}, held(c))
	c.Clear()
	assert.Zero(t, c.bytes)
}

func TestTheLastTwoStayHoweverLarge(t *testing.T) {
	c := New[string, bool](30)
	for _, key := range []string{"a", "b", "c"} {
		c.Put(key, true, 100)
	}
	assert.Equal(t, []string{"b", "c"}, held(c))
}
