package snapshot

import "sync"

// A cache holds values up to a budget of bytes. When its young half fills, the
// old half is dropped, apart from what has been used since.
type cache[K comparable, V any] struct {
	mu           sync.Mutex
	young, old   map[K]sized[V]
	size, budget int
}

type sized[V any] struct {
	value V
	size  int
}

func (c *cache[K, V]) get(key K) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	item, ok := c.young[key]
	if !ok {
		if item, ok = c.old[key]; ok {
			c.add(key, item)
		}
	}
	return item.value, ok
}

func (c *cache[K, V]) put(key K, value V, size int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.add(key, sized[V]{value, size})
}

func (c *cache[K, V]) setBudget(bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.budget = bytes
}

func (c *cache[K, V]) add(key K, item sized[V]) {
	if c.young == nil || c.size+item.size > c.budget/2 {
		c.young, c.old, c.size = map[K]sized[V]{}, c.young, 0
	}
	c.young[key] = item
	c.size += item.size
}
