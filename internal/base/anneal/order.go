package anneal

import (
	"cmp"
	"slices"
)

// Order is one way to line up the items that a ruin has loosened.
type Order struct {
	// Weight says how often it is chosen.
	Weight int
	// Keys has one for each item, and the greatest goes first. Ties, and all items if Keys is nil, go at random.
	Keys []float64
}

// LineUp sorts items by one of some orders, drawn by weight.
func LineUp(items []int32, orders []Order, random *Random) {
	total := 0
	for i := range orders {
		total += orders[i].Weight
	}
	chosen := 0
	for draw := random.Below(total); draw >= orders[chosen].Weight; chosen++ {
		draw -= orders[chosen].Weight
	}
	random.Shuffle(items)
	if keys := orders[chosen].Keys; keys != nil {
		SortDown(items, keys)
	}
}

// SortDown is a stable sort, greatest key first, that is quick for the few items of a step.
func SortDown(items []int32, keys []float64) {
	const few = 40
	if len(items) > few {
		slices.SortStableFunc(items, func(a, b int32) int { return cmp.Compare(keys[b], keys[a]) })
		return
	}
	for i, item := range items {
		for key := keys[item]; i > 0 && keys[items[i-1]] < key; i-- {
			items[i] = items[i-1]
		}
		items[i] = item
	}
}
