package picking

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/anneal"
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
	if r.onLadder {
		problem.PriceOnLadder(r.aisles.ladder(), r.aisles.points(local.cells))
	}
	trips, improved := carts.Improve(ctx, problem, trips, stepsPerOrder*len(orders), random)
	if !improved {
		return nil
	}
	found := make([]*cart, len(trips))
	for i, t := range trips {
		c := &cart{stops: stopsOf(t, spots, local)}
		for _, o := range t.Orders {
			c.orders = append(c.orders, orders[o])
		}
		slices.Sort(c.orders)
		if r.onLadder {
			r.walkAsToday(m, c)
		} else {
			r.polish(m, c)
		}
		if err := r.proveIfSmall(ctx, m, c); err != nil {
			return err
		}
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

// suitsLadder reports whether the search should price carts on the ladder: it has all but proven the first ones, and
// is quicker than inserting an order's stops into them.
func (r *run) suitsLadder(first []*cart) bool {
	const nearly, workPerDetour = 0.98, 10
	if r.aisles == nil || r.aisles.ladder() == nil {
		return false
	}
	var bound, detours float64
	for _, c := range first {
		bound += float64(c.bound)
		for _, o := range c.orders {
			detours += float64(len(c.stops) * len(r.orders[o].spots))
		}
	}
	return bound >= nearly*totalCost(first) &&
		workPerDetour*detours > float64(r.aisles.ladder().Work()*int64(len(r.orders)))
}

// polish prices a cart, and improves its route and its bound by the methods that take no time to speak of.
func (r *run) polish(m *matrix, c *cart) {
	// A large ladder is not worth its while for a few stops.
	const workPerLadder = 20
	r.price(m, c)
	local := r.placesOf(c.orders)
	if len(local.cells) > r.limits.smallCells || c.cost == c.bound {
		return
	}
	problem, trips, spots := r.restate([]*cart{c}, local, m)
	floor := r.restateFloor(m, local)
	if floor.Ladder != nil && workPerLadder*floor.Ladder.Work() > r.routeWork(c) {
		floor.Ladder = nil
	}
	if trip, least, known := floor.ByLadder(&problem.Orders, trips[0]); known {
		trips, c.bound = []carts.Trip{trip, trips[0]}, max(c.bound, least)
	}
	for i := 0; i < len(trips) && c.cost > c.bound; i++ {
		polished := &cart{stops: stopsOf(carts.Polish(problem, trips[i]), spots, local)}
		if r.price(m, polished); polished.cost < c.cost {
			c.stops, c.cost = polished.stops, polished.cost
		}
	}
}

func (r *run) restateFloor(m *matrix, local places) carts.Floor {
	floor := carts.Floor{Costs: m.among(local)}
	if r.aisles != nil && r.aisles.ladder() != nil {
		floor.Ladder, floor.Points = r.aisles.ladder(), r.aisles.points(local.cells)
	}
	return floor
}

func stopsOf(t carts.Trip, spots []int32, local places) []stop {
	stops := make([]stop, len(t.Stops))
	for i, s := range t.Stops {
		stops[i] = stop{spots[s.Spot], local.cells[s.Place]}
	}
	return stops
}

// restate returns some carts as package carts takes them, and the floor's spot for each of its own.
func (r *run) restate(given []*cart, local places, m *matrix) (p *carts.Problem, trips []carts.Trip, spots []int32) {
	var orders []order
	trips = make([]carts.Trip, len(given))
	for i, c := range given {
		for _, o := range c.orders {
			trips[i].Orders, orders = append(trips[i].Orders, int32(len(orders))), append(orders, r.orders[o])
		}
	}
	p = &carts.Problem{Costs: carts.NewCosts(m.costs, m.numbers(local))}
	var numbers map[int32]int32
	p.Orders, numbers = r.restateOrders(orders, local)
	for i, c := range given {
		for _, s := range c.stops {
			trips[i].Stops = append(trips[i].Stops, carts.Stop{Spot: numbers[s.spot], Place: local.number[s.cell]})
		}
	}
	spots = make([]int32, len(numbers))
	for spot, number := range numbers {
		spots[number] = spot
	}
	return p, trips, spots
}

// restateOrders numbers the floor's spots afresh.
func (r *run) restateOrders(orders []order, local places) (o carts.Orders, numbers map[int32]int32) {
	o.Capacity, numbers = r.capacity, map[int32]int32{}
	for i := range orders {
		var needed []int32
		for _, spot := range orders[i].spots {
			if _, numbered := numbers[spot]; !numbered {
				numbers[spot], o.Spots = int32(len(o.Spots)), append(o.Spots, r.placesOfSpot(local, spot))
			}
			needed = append(needed, numbers[spot])
		}
		o.Needs, o.Loads = append(o.Needs, needed), append(o.Loads, orders[i].load)
	}
	return o, numbers
}
