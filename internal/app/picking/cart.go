package picking

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

// cart is some orders and the best route known for them.
type cart struct {
	// orders ascend.
	orders []int32
	// stops has each of the orders' sites once.
	stops       []stop
	cost, bound float64
	proven      bool
}

type stop struct {
	site int32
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

func totalCost(carts []*cart) (total float64) {
	for _, c := range carts {
		total += c.cost
	}
	return tidy(total)
}

// tidy drops the noise of adding binary fractions, where that is under one part in a million.
func tidy(cost float64) float64 {
	if cost < 1 || cost > 1e9 {
		return cost
	}
	return math.Round(cost*1e6) / 1e6
}

// itemsOf lists some orders' lines in file order.
func (r *run) itemsOf(orders []int32) (items []item) {
	for _, o := range orders {
		items = append(items, r.orders[o].items...)
	}
	slices.SortFunc(items, func(a, b item) int { return a.line - b.line })
	return items
}

func (r *run) binOf(i item) string { return r.Orders.lines[i.line].bin }

// trip spells a cart out. Bins that are picked without moving go by name.
func (r *run) trip(c *cart) Trip {
	t := Trip{Wave: r.orders[c.orders[0]].wave, Status: gridtour.Feasible, Cost: c.cost, LowerBound: c.bound}
	if c.proven {
		t.Status = gridtour.Optimal
	}
	for _, o := range c.orders {
		t.Orders = append(t.Orders, r.orders[o].id)
	}
	turn := make(map[int32]int, len(c.stops))
	for i, s := range c.stops {
		turn[s.site] = i
		if i > 0 && s.cell == c.stops[i-1].cell {
			turn[s.site] = turn[c.stops[i-1].site]
		}
	}
	items := r.itemsOf(c.orders)
	slices.SortStableFunc(items, func(a, b item) int {
		return cmp.Or(turn[a.site]-turn[b.site], compareNames(r.binOf(a), r.binOf(b)))
	})
	for i, it := range items {
		if i == 0 || r.binOf(it) != r.binOf(items[i-1]) {
			t.Picks = append(t.Picks, Pick{Bin: r.binOf(it), Cell: c.stops[turn[it.site]].cell})
		}
		pick := &t.Picks[len(t.Picks)-1]
		pick.lines = append(pick.lines, it.line)
	}
	return t
}
