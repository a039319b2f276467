package picking

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/solve/anneal"
	"github.com/gridtour/gridtour/internal/solve/carts"
)

// part is some of a wave's carts, which are worked on apart from the rest.
type part struct {
	wave  *wave
	carts []*cart
	// improved says that carts are new, and cheaper or fewer than those that they replace.
	improved bool
}

func ordersOf(carts []*cart) (orders []int32) {
	for _, c := range carts {
		orders = append(orders, c.orders...)
	}
	return orders
}

// split halves some carts until each part is within the limits, or halving would leave fewer than fewest.
// arrange sorts the carts before each cut.
func (r *run) split(w *wave, carts []*cart, fewest int, arrange func([]*cart)) []*part {
	orders := ordersOf(carts)
	if len(carts) < 2*fewest || len(orders) <= r.limits.partOrders && len(r.placesOf(orders).cells) <= r.limits.partCells {
		return []*part{{wave: w, carts: carts}}
	}
	arrange(carts)
	half := len(carts) / 2
	return append(r.split(w, carts[:half], fewest, arrange), r.split(w, carts[half:], fewest, arrange)...)
}

// arrangeAcross sorts carts by the middle of their stops, along a random direction. Each round's
// cuts then keep like carts together, and fall in other places than the last round's.
func arrangeAcross(carts []*cart, random *anneal.Random) {
	const fineness = 100
	dx, dy := random.Below(2*fineness+1)-fineness, random.Below(2*fineness+1)-fineness
	along := make(map[*cart]int, len(carts))
	for _, c := range carts {
		sum := 0
		for _, s := range c.stops {
			sum += dx*s.cell.X + dy*s.cell.Y
		}
		along[c] = sum / len(c.stops)
	}
	slices.SortStableFunc(carts, func(a, b *cart) int { return cmp.Compare(along[a], along[b]) })
}

// improve anneals a part, with its orders, spots and cells numbered afresh so that its costs lie close together
// in memory.
func (r *run) improve(ctx context.Context, p *part, stepsPerOrder int, random *anneal.Random) error {
	orders := ordersOf(p.carts)
	local := r.placesOf(orders)
	if len(local.cells) > r.limits.cartCells {
		return nil
	}
	m, err := r.matrixFor(ctx, p)
	if err != nil {
		return err
	}
	problem, trips, spots := r.restate(p.carts, local, m)
	trips, improved := carts.Improve(ctx, problem, trips, stepsPerOrder*len(orders), random)
	if !improved {
		return nil
	}
	found := make([]*cart, len(trips))
	for i, t := range trips {
		c := &cart{}
		for _, o := range t.Orders {
			c.orders = append(c.orders, orders[o])
		}
		for _, s := range t.Stops {
			c.stops = append(c.stops, stop{spots[s.Spot], local.cells[s.Place]})
		}
		slices.Sort(c.orders)
		r.price(m, c)
		found[i] = c
	}
	// The search's costs are rounded, so its gain may be none.
	if cmp.Or(cmp.Compare(totalCost(found), totalCost(p.carts)), len(found)-len(p.carts)) >= 0 {
		return nil
	}
	if r.proveAsFound {
		if err := r.prove(ctx, found, 1, func() {}); err != nil {
			return err
		}
	}
	p.carts, p.improved = found, true
	return nil
}

// totalCost is in the engine's units. It is a float because only one cart's cost is sure to fit a whole number.
func totalCost(carts []*cart) (total float64) {
	for _, c := range carts {
		total += float64(c.cost)
	}
	return total
}

// restate returns some carts as package carts takes them, and the floor's spot for each of its own.
func (r *run) restate(
	given []*cart, local places, m *matrix,
) (p *carts.Problem, trips []carts.Trip, spots []int32) {
	inMatrix := make([]int32, len(local.cells))
	for place, cell := range local.cells {
		inMatrix[place] = m.number[cell]
	}
	inMatrix[0] = 0
	between := func(from, to int) float64 { return float64(m.between(inMatrix[from], inMatrix[to])) }
	p = &carts.Problem{Costs: carts.NewCosts(len(inMatrix), between)}
	p.Capacity = r.capacity
	numbers := map[int32]int32{}
	number := func(spot int32) int32 {
		if _, numbered := numbers[spot]; !numbered {
			var choices []int32
			for _, cell := range r.spots[spot] {
				choices = append(choices, local.number[cell])
			}
			numbers[spot] = int32(len(spots))
			spots = append(spots, spot)
			p.Spots = append(p.Spots, choices)
		}
		return numbers[spot]
	}
	for _, c := range given {
		var t carts.Trip
		for _, o := range c.orders {
			var needed []int32
			for _, spot := range r.orders[o].spots {
				needed = append(needed, number(spot))
			}
			t.Orders = append(t.Orders, int32(len(p.Needs)))
			p.Needs, p.Loads = append(p.Needs, needed), append(p.Loads, r.orders[o].load)
		}
		for _, s := range c.stops {
			t.Stops = append(t.Stops, carts.Stop{Spot: number(s.spot), Place: local.number[s.cell]})
		}
		trips = append(trips, t)
	}
	return p, trips, spots
}
