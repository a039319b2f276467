package picking

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
)

// cart is some orders and the best route known for them.
type cart struct {
	// orders ascend.
	orders []int32
	// stops has each of the orders' spots once.
	stops []stop
	// bound is true for every route through the stops' spots.
	cost, bound cost.Cost
}

type stop struct {
	spot int32
	cell grid.Cell
}

// carts lists all, in the sequence of a plan's trips.
func (r *run) carts() (carts []*cart) {
	for _, w := range r.waves {
		slices.SortFunc(w.carts, func(a, b *cart) int { return cmp.Compare(a.orders[0], b.orders[0]) })
		carts = append(carts, w.carts...)
	}
	return carts
}

// totalLength is in the map's units.
func (f *floor) totalLength(carts []*cart) (total float64) {
	for _, c := range carts {
		total += f.length(c.cost)
	}
	return tidy(total)
}

// tidy drops the noise of adding binary fractions, where that is under one part in a million.
func tidy(length float64) float64 {
	if length < 1 || length > 1e9 {
		return length
	}
	return math.Round(length*1e6) / 1e6
}

// itemsOf lists some orders' lines in file order.
func (r *run) itemsOf(orders []int32) (items []item) {
	for _, o := range orders {
		items = append(items, r.orders[o].items...)
	}
	slices.SortFunc(items, func(a, b item) int { return a.line - b.line })
	return items
}

// firstLine is the number in the file of the line with which some ascending orders begin.
func (r *run) firstLine(orders []int32) int {
	return r.Orders.lines[r.orders[orders[0]].items[0].line].Line
}

func (r *run) binOf(i item) string { return r.Orders.lines[i.line].bin }

// trip spells a cart out. Bins that are picked without moving go by name.
func (r *run) trip(c *cart) Trip {
	t := Trip{Wave: r.orders[c.orders[0]].wave, Status: gridtour.Feasible}
	t.Cost, t.LowerBound = r.length(c.cost), r.length(c.bound)
	if c.bound == c.cost {
		t.Status = gridtour.Optimal
	}
	for _, o := range c.orders {
		t.Orders = append(t.Orders, r.orders[o].id)
	}
	turn := make(map[int32]int, len(c.stops))
	for i, s := range c.stops {
		turn[s.spot] = i
		if i > 0 && s.cell == c.stops[i-1].cell {
			turn[s.spot] = turn[c.stops[i-1].spot]
		}
	}
	items := r.itemsOf(c.orders)
	slices.SortStableFunc(items, func(a, b item) int {
		return cmp.Or(turn[a.spot]-turn[b.spot], compareNames(r.binOf(a), r.binOf(b)))
	})
	for i, it := range items {
		if i == 0 || r.binOf(it) != r.binOf(items[i-1]) {
			t.Picks = append(t.Picks, Pick{Bin: r.binOf(it), Cell: c.stops[turn[it.spot]].cell})
		}
		pick := &t.Picks[len(t.Picks)-1]
		pick.lines = append(pick.lines, it.line)
	}
	return t
}
