// Package minheap is a binary heap of keyed integers, without the boxing of container/heap.
package minheap

// Item is a value and the key that orders it.
type Item struct {
	Key   int64
	Value int32
}

// Heap keeps the item with the least key first. The zero value is empty.
type Heap []Item

// Push adds an item.
func (h *Heap) Push(key int64, value int32) {
	items := append(*h, Item{})
	i := len(items) - 1
	for i > 0 && items[(i-1)/2].Key > key {
		items[i] = items[(i-1)/2]
		i = (i - 1) / 2
	}
	items[i] = Item{key, value}
	*h = items
}

// Pop removes and returns the item with the least key.
func (h *Heap) Pop() Item {
	items := *h
	top, last := items[0], items[len(items)-1]
	size, i := len(items)-1, 0
	for child := 1; child < size; child = 2*i + 1 {
		// The moved item still lies at items[size], so child+1 is always in range.
		var right int
		if items[child+1].Key < items[child].Key {
			right = 1
		}
		child += right
		if items[child].Key >= last.Key {
			break
		}
		items[i] = items[child]
		i = child
	}
	items[i] = last
	*h = items[:size]
	return top
}
