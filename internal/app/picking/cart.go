package picking

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/carts"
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
func (r *run) carts() []*cart { return cartsOf(r.waves) }

func cartsOf(waves []*wave) (carts []*cart) {
	for _, w := range waves {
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
	slices.SortStableFunc(items, func(a, b item) int { return a.line - b.line })
	return items
}

// firstLine is the number in the file of the line with which some ascending orders begin.
func (r *run) firstLine(orders []int32) int {
	return r.Orders.lines[r.orders[orders[0]].items[0].line].Line
}

// cellsOf lists those that a cart goes through, from the start to the end.
func (f *floor) cellsOf(c *cart) []grid.Cell {
	cells := []grid.Cell{f.start}
	for _, s := range c.stops {
		cells = append(cells, s.cell)
	}
	return append(cells, f.end)
}

// trip spells a cart out. Bins that are picked without moving go by name.
func (r *run) trip(c *cart) Trip {
	t := Trip{Wave: r.orders[c.orders[0]].wave, Status: gridtour.Feasible}
	t.Cost, t.LowerBound = r.length(c.cost), r.length(c.bound)
	if c.bound == c.cost {
		t.Status = gridtour.Optimal
	}
	totes, load := map[string]int{}, make(carts.Load, len(r.capacity))
	for _, o := range c.orders {
		if id := r.orders[o].id; totes[id] == 0 {
			t.Orders = append(t.Orders, id)
			totes[id] = len(t.Orders)
		}
		load.Add(r.orders[o].load, 1)
	}
	t.Loads = r.amounts(load)
	turn := make(map[int32]int, len(c.stops))
	for i, s := range c.stops {
		turn[s.spot] = i
		if i > 0 && s.cell == c.stops[i-1].cell {
			turn[s.spot] = turn[c.stops[i-1].spot]
		}
	}
	binOf := func(i item) string { return r.binAt(i.source, c.stops[turn[i.spot]].cell) }
	items := r.itemsOf(c.orders)
	slices.SortStableFunc(items, func(a, b item) int {
		if turn[a.spot] != turn[b.spot] {
			return turn[a.spot] - turn[b.spot]
		}
		return compareNames(binOf(a), binOf(b))
	})
	for i, it := range items {
		if i == 0 || binOf(it) != t.Picks[len(t.Picks)-1].Bin {
			t.Picks = append(t.Picks, Pick{Bin: binOf(it), Cell: c.stops[turn[it.spot]].cell})
		}
		pick, line := &t.Picks[len(t.Picks)-1], r.spell(it)
		line.Tote = totes[line.Order]
		pick.Lines = append(pick.Lines, line)
	}
	return t
}

func (r *run) spell(it item) Line {
	l := &r.Orders.lines[it.line]
	line := Line{Number: l.Line, Order: l.order, Item: l.Text(r.columns.item), index: it.line}
	if line.Quantity = l.Text(r.columns.quantity); it.units > 0 {
		line.Quantity, line.Divided = strconv.FormatInt(it.units, 10), true
	}
	return line
}
