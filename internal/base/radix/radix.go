// Package radix sorts by integer keys, in time linear in the items and in the bits in which the keys differ.
package radix

import (
	"math/bits"

	"github.com/gridtour/gridtour/internal/base/minheap"
)

// Sorted returns the items by rising key. Those with equal keys keep their order. It overwrites its argument.
func Sorted(items []minheap.Item) []minheap.Item {
	if len(items) == 0 {
		return items
	}
	least := items[0].Key
	for _, item := range items {
		least = min(least, item.Key)
	}
	var differing uint64
	for _, item := range items {
		differing |= uint64(item.Key - least)
	}
	width := min(11, bits.Len(uint(len(items))))
	spare, starts, mask := make([]minheap.Item, len(items)), make([]int, 1<<width+1), uint64(1)<<width-1
	for shift := 0; differing>>shift != 0; shift += width {
		clear(starts)
		for _, item := range items {
			starts[uint64(item.Key-least)>>shift&mask+1]++
		}
		for digit := range mask {
			starts[digit+1] += starts[digit]
		}
		for _, item := range items {
			start := &starts[uint64(item.Key-least)>>shift&mask]
			spare[*start] = item
			*start++
		}
		items, spare = spare, items
	}
	return items
}
