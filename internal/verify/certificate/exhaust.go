package certificate

import "slices"

const notProven = "the evidence does not rule out a route below the lower bound"

// inOrder follows the one order that the rules allow, with the least cost to each cell of each stop in turn.
func (c *claim) inOrder() {
	waiting := make([]int, len(c.Stops))
	for _, rule := range c.Before {
		waiting[rule[1]]++
	}
	// The skipped stops are passed first, so that ready has all that could be served next.
	var skipped, ready []int32
	release := func(stop int32) {
		if _, skips := c.serving(int(stop)); skips {
			skipped = append(skipped, stop)
		} else {
			ready = append(ready, stop)
		}
	}
	for stop, count := range waiting {
		if count == 0 {
			release(int32(stop))
		}
	}
	s, cells, costs := c.newSearcher(), []cell{c.start}, []int64{0}
	for len(skipped)+len(ready) > 0 {
		var stop int32
		if len(skipped) > 0 {
			stop, skipped = skipped[0], skipped[1:]
		} else if len(ready) > 1 {
			refuse("the rules allow more than one order")
		} else {
			stop, ready = ready[0], nil
			next, _ := c.serving(int(stop))
			cells, costs = next, s.search(cells, costs, next)
		}
		for _, later := range c.later[stop] {
			waiting[later]--
			if waiting[later] == 0 {
				release(later)
			}
		}
	}
	if len(c.end) > 0 {
		costs = s.search(cells, costs, c.end)
	}
	if slices.ContainsFunc(costs, func(cost int64) bool { return cost <= c.most }) {
		refuse(notProven)
	}
}

// bySets finds the least cost of serving each set of stops with each group last (Bellman 1962; Held and Karp 1962).
func (r *relaxation) bySets() {
	const mostEntries = 1 << 26
	last := len(r.precedes) - 1
	between(int64(last-1), 0, 64, "the count of stops")
	// Stop s is bit s - 1. The end, which follows all, needs none.
	needs := make([]uint64, last+1)
	for s := range needs {
		for earlier := 1; earlier < last; earlier++ {
			if r.precedes[earlier][s] {
				needs[s] |= 1 << (earlier - 1)
			}
		}
	}
	none := slices.Repeat([]int64{far}, len(r.groups))
	layer, entries := map[uint64][]int64{0: append([]int64{0}, none[1:]...)}, 0
	for range last {
		next := map[uint64][]int64{}
		for served, costs := range layer {
			poll(r.ctx)
			for to := 1; to < len(r.groups); to++ {
				s, least := r.stopOf[to], int64(far)
				if served>>(s-1)&1 == 1 || needs[s]&^served != 0 {
					continue
				}
				for from, cost := range costs {
					if cost < least {
						least = min(least, cost+r.distance[from][to])
					}
				}
				if set := served | 1<<(s-1); least <= r.most {
					if next[set] == nil {
						next[set], entries = slices.Clone(none), entries+len(none)
						between(int64(entries), 0, mostEntries, "the count of sets times groups")
					}
					next[set][to] = least
				}
			}
		}
		layer = next
	}
	if len(layer) > 0 {
		refuse(notProven)
	}
}
