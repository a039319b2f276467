package certificate

import "slices"

const mostGroups, mostGrouped = 8192, 1 << 23

// claim is that no route of one case costs most, or less.
type claim struct {
	*ground
	Case
	start cell
	end   []cell // empty if routes finish at their last stop
	most  int64
	// A route can be on the cells that are both.
	fromStart, toEnd []bool
	// later lists, by stop, those that a rule puts after it.
	later [][]int32
}

// newClaim is that every route costs at least some units.
func newClaim(g *ground, of Case, least int64) *claim {
	ends := g.numbers(of.Ends)
	c := &claim{ground: g, Case: of, start: ends[0], end: ends[1:], most: least - 1}
	if slices.ContainsFunc(ends, func(at cell) bool { return g.prices[at] == unusable }) {
		refuse("the start or the end is no usable cell")
	}
	c.fromStart = g.reach(c.start, false)
	c.toEnd = c.fromStart
	if len(c.end) > 0 {
		c.toEnd = g.reach(c.end[0], true)
		// Each step changes the colour of a chessboard's square.
		if colours := of.Ends[0].X + of.Ends[0].Y + of.Ends[1].X + of.Ends[1].Y; g.chequered {
			c.most -= (c.most + int64(colours)) & 1
		}
	}
	c.later = make([][]int32, len(g.Stops))
	for _, rule := range g.Before {
		c.later[rule[0]] = append(c.later[rule[0]], rule[1])
	}
	return c
}

func (c *claim) check(in *reader) {
	if in.next() == "order" {
		in.line("order", 0)
		c.inOrder()
		return
	}
	switch r := c.readRelaxation(in); in.next() {
	case "sets":
		in.line("sets", 0)
		r.bySets()
	case "insert":
		r.byInsertion(in)
	default:
		r.readGraph(in).byTree(in)
	}
}

// serving lists the cells from which a route can serve a stop, and whether it need not.
func (c *claim) serving(stop int) (cells []cell, skipped bool) {
	cells = c.around(c.Stops[stop].At, c.Stops[stop].Within)
	if len(cells) == 0 {
		cells = c.numbers(c.Snapped[stop])
	}
	cells = slices.DeleteFunc(cells, func(at cell) bool { return !c.fromStart[at] || !c.toEnd[at] })
	return cells, len(cells) == 0 && c.SkipUnreachable
}

// stranded reports whether some stop can be neither served nor skipped, so that there is no route.
func (c *claim) stranded() bool {
	for stop := range c.Stops {
		if cells, skipped := c.serving(stop); len(cells) == 0 && !skipped {
			return true
		}
	}
	return false
}

// relaxation asks less than the problem: only some stops are served, and moves within a group of cells are free.
// Its stop 0 is the start and its last the end, each with one group.
type relaxation struct {
	*claim
	// groups holds those of each stop in turn. Stop s has the ones from first[s] up to first[s+1].
	groups [][]cell
	first  []int
	stopOf []int // by group
	// precedes says, of two stops, whether every route serves the one before the other.
	precedes [][]bool
	distance [][]int64 // by groups
}

func (c *claim) readRelaxation(in *reader) *relaxation {
	r := &relaxation{claim: c, groups: [][]cell{{c.start}}, first: []int{0}, stopOf: []int{0}}
	listed := []int{-1} // the problem's index of each stop
	for cells := int64(0); in.next() == "group"; {
		numbers := in.list("group", 3)
		cells = between(cells+int64(len(numbers)/2), 1, mostGrouped, "the count of cells in groups")
		if stop := index(numbers[0], len(c.Stops), "the stop"); stop != listed[len(listed)-1] {
			if slices.Contains(listed, stop) {
				refuse("the groups of stop index %d are not together", stop)
			}
			listed, r.first = append(listed, stop), append(r.first, len(r.groups))
		}
		r.groups, r.stopOf = append(r.groups, c.cellsOf(numbers[1:])), append(r.stopOf, len(listed)-1)
		between(int64(len(r.groups)-1), 1, mostGroups, "the count of groups")
	}
	r.first = append(r.first, len(r.groups), len(r.groups)+1)
	r.groups, r.stopOf = append(r.groups, c.end), append(r.stopOf, len(listed))
	r.findOrder(listed)
	for s := 1; s < len(listed); s++ {
		r.requireCover(s, listed[s])
	}
	r.distance = c.distances(r.groups)
	return r
}

func (r *relaxation) findOrder(listed []int) {
	last := len(listed)
	for s := range last + 1 {
		poll(r.ctx)
		var stack []int32
		if s > 0 && s < last {
			stack = slices.Clone(r.later[listed[s]])
		}
		follows := make([]bool, len(r.Stops))
		for len(stack) > 0 {
			stop := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if !follows[stop] {
				follows[stop], stack = true, append(stack, r.later[stop]...)
			}
		}
		row := make([]bool, last+1)
		for t := 1; t <= last; t++ {
			row[t] = s < last && (s == 0 || t == last || follows[listed[t]])
		}
		r.precedes = append(r.precedes, row)
	}
}

// requireCover sees that a stop's groups hold every cell from which a cheapest route may have to serve it.
// A stop that waits for no other may as well be served when the route first comes to one of its cells.
func (r *relaxation) requireCover(s, stop int) {
	cells, skipped := r.serving(stop)
	if skipped {
		refuse("stop index %d has groups, but routes skip it", stop)
	}
	own, covered := setOf(cells), setOf(slices.Concat(r.groups[r.first[s]:r.first[s+1]]...))
	waits := slices.ContainsFunc(r.precedes[1:], func(row []bool) bool { return row[s] })
	for _, at := range cells {
		entered := slices.ContainsFunc(r.neighbours(nil, at, true), func(from cell) bool { return !own[from] })
		if !covered[at] && (waits || at == r.start || entered && !own[r.start]) {
			refuse("stop index %d can be served from cell %d,%d, which is in none of its groups",
				stop, int(at)%r.width, int(at)/r.width)
		}
	}
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
