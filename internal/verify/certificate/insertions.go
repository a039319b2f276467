package certificate

import "slices"

// byInsertion follows a tree of orders of some stops. A route serves those in just one order, and costs no less
// than the cheapest way through them in it.
func (r *relaxation) byInsertion(in *reader) {
	r.insert(in, []int{0, len(r.precedes) - 1}, r.reversible())
}

// reversible reports whether every sequence is also one backwards, at the same cost.
func (r *relaxation) reversible() bool {
	last := len(r.groups) - 1
	for a := range last {
		for b := range last {
			if r.distance[a][b] != r.distance[b][a] || a > 0 && r.precedes[r.stopOf[a]][r.stopOf[b]] {
				return false
			}
		}
	}
	return slices.Equal(r.end, []cell{r.start})
}

// insert rules out the routes that keep an order, which has the start and the end. Gap g follows its stop at index g.
func (r *relaxation) insert(in *reader, order []int, reversible bool) {
	numbers := in.list("insert", 1)
	stop, split := int(between(numbers[0], 1, int64(len(r.precedes)-2), "the listed stop")), numbers[1:]
	if slices.Contains(order, stop) {
		refuse("the order has listed stop %d already", stop)
	}
	forward := func(a, b int) int64 { return r.distance[a][b] }
	backward := func(a, b int) int64 { return r.distance[b][a] }
	// By group: the least cost from the start along the order, and along the order to the end.
	there, back := make([]int64, len(r.groups)), make([]int64, len(r.groups))
	for i, last := 1, len(order)-1; i < last; i++ {
		r.extend(there, order[i-1], order[i], forward)
		r.extend(back, order[last-i+1], order[last-i], backward)
	}
	for gap := range len(order) - 1 {
		barred := slices.ContainsFunc(order[:gap+1], func(s int) bool { return r.precedes[stop][s] }) ||
			slices.ContainsFunc(order[gap+1:], func(s int) bool { return r.precedes[s][stop] })
		if barred || slices.Contains(split, int64(gap)) || reversible && len(order) == 3 && gap == 1 {
			continue
		}
		r.extend(there, order[gap], stop, forward)
		r.extend(back, order[gap+1], stop, backward)
		for group := r.first[stop]; group < r.first[stop+1]; group++ {
			if there[group]+back[group] <= r.most {
				refuse(notProven)
			}
		}
	}
	for _, gap := range split {
		r.insert(in, slices.Insert(slices.Clone(order), 1+index(gap, len(order)-1, "the gap"), stop), reversible)
	}
}

// extend sets the cost of each of a stop's groups to the least by way of another stop's.
func (r *relaxation) extend(costs []int64, from, to int, distance func(a, b int) int64) {
	for b := r.first[to]; b < r.first[to+1]; b++ {
		costs[b] = far
		for a := r.first[from]; a < r.first[from+1]; a++ {
			costs[b] = min(costs[b], costs[a]+distance(a, b))
		}
	}
}
