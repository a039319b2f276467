// Package lru keeps the few values that were used last.
package lru

import (
	"slices"
	"sync"
)

// Cache drops the least recently used value to make room. Its keys need not be hashable, and a look-up compares
// them one by one, so it suits a capacity of a handful. It is safe for concurrent use.
type Cache[K, V any] struct {
	capacity int
	equal    func(a, b K) bool
	mutex    sync.Mutex
	entries  []entry[K, V] // the most recently used first
}

type entry[K, V any] struct {
	key   K
	value V
}

// New returns a cache with a capacity of 1 or more.
func New[K comparable, V any](capacity int) *Cache[K, V] {
	return NewFunc[K, V](capacity, func(a, b K) bool { return a == b })
}

// NewFunc is [New] for keys that a function compares.
func NewFunc[K, V any](capacity int, equal func(a, b K) bool) *Cache[K, V] {
	return &Cache[K, V]{capacity: capacity, equal: equal}
}

// Get returns a key's value, and calls create if there is none. The cache is locked meanwhile, so slow work
// belongs in a lazy value, such as one from [sync.OnceValue]. The key must not change afterwards.
func (c *Cache[K, V]) Get(key K, create func() V) V {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	i := slices.IndexFunc(c.entries, func(e entry[K, V]) bool { return c.equal(e.key, key) })
	if i < 0 {
		i = min(len(c.entries), c.capacity-1)
		c.entries = append(c.entries[:i], entry[K, V]{key, create()})
	}
	used := c.entries[i]
	copy(c.entries[1:], c.entries[:i])
	c.entries[0] = used
	return used.value
}
