package picking

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/carts"
)

// A wave's bound holds for every grouping of its orders and, where an order is too large for a cart, for every way
// to split it.

// parcel gives an order the parcels that stand for it in [carts.Layers]: itself or, if it is a part, each of its items.
func (r *run) parcel(m *matrix, o *order, sampler *carts.Sampler) {
	const allWork, mostEach = 3e8, 1e6
	least := func(spots ...int32) cost.Cost {
		stops := make([][]int32, len(spots))
		for i, spot := range spots {
			stops[i] = r.placesOfSpot(m.places, spot)
		}
		c, _ := sampler.Least(m.costs, stops, min(allWork/int64(len(r.orders)), mostEach))
		return c
	}
	if !o.partial {
		o.parcels = []carts.Parcel{{Load: o.load, Least: least(o.spots...)}}
		return
	}
	for _, it := range o.items {
		o.parcels = append(o.parcels, carts.Parcel{Load: it.load, Least: least(it.spot)})
	}
}

// boundByLayers gives a wave its first bound.
func (r *run) boundByLayers(w *wave) {
	var parcels []carts.Parcel
	for _, o := range w.orders {
		parcels, r.orders[o].parcels = append(parcels, r.orders[o].parcels...), nil
	}
	for _, least := range carts.Layers(parcels, r.capacity) {
		w.proof.Bound = min(w.proof.Bound+least, cost.Limit)
	}
}

// oneWayToGroup reports whether a wave's first carts are sure to be the best: each order goes alone, or all fit one
// cart, whose round trip is no longer than several.
func (r *run) oneWayToGroup(w *wave) bool {
	return r.Cart == 1 || len(w.orders) == 1 || len(w.carts) == 1 && r.start == r.end
}

// standing returns a wave's cost, which is above [cost.Limit] if it is too large to tell, and its bound.
func (r *run) standing(w *wave) (total, bound cost.Cost) {
	for _, c := range w.carts {
		total, bound = min(total+c.cost, 2*cost.Limit), min(bound+c.bound, cost.Limit)
	}
	if w.split || !r.oneWayToGroup(w) {
		bound = 0
	}
	return total, max(bound, w.proof.Bound)
}

// closed reports whether a wave's plan is proven within the gap.
func (r *run) closed(w *wave) bool {
	total, bound := r.standing(w)
	return float64(total-bound) <= r.Options.Gap*float64(total)
}

// conclude gives a plan, which has its cost, a bound and a status.
func (r *run) conclude(plan *Plan) error {
	plan.Status = gridtour.Optimal
	for _, w := range r.waves {
		total, bound := r.standing(w)
		for _, c := range w.carts {
			if err := cost.CheckBound(c.bound, c.cost); err != nil {
				return err
			}
		}
		if err := cost.CheckBound(bound, total); err != nil {
			return err
		}
		// Trips' lengths are rounded down one by one, which may take their sum below a bound that is true.
		plan.LowerBound += min(r.length(bound), r.totalLength(w.carts))
		if bound < total {
			plan.Status = gridtour.Feasible
		}
	}
	if plan.LowerBound = min(tidy(plan.LowerBound), plan.Cost); plan.Status == gridtour.Optimal {
		plan.LowerBound = plan.Cost
	}
	return nil
}

// units are a wave's orders as its proof sees them, and the groups that its carts make of them. A split order is
// taken line by line, and a divided line counts only as a call at its bin.
func (r *run) units(w *wave) (units []order, groups [][]int32) {
	called, unitsOf := map[int]bool{}, map[int32][]int32{}
	for _, o := range w.orders {
		add := func(unit order) { unitsOf[o], units = append(unitsOf[o], int32(len(units))), append(units, unit) }
		if !r.orders[o].partial {
			add(r.orders[o])
			continue
		}
		for _, it := range r.orders[o].items {
			if it.units > 0 {
				it.load = make(carts.Load, len(it.load))
			}
			if !called[it.line] {
				add(order{spots: []int32{it.spot}, load: it.load})
			}
			called[it.line] = true
		}
	}
	for _, c := range w.carts {
		var group []int32
		for _, o := range c.orders {
			group = append(group, unitsOf[o]...)
		}
		if group != nil {
			groups = append(groups, group)
		}
	}
	return units, groups
}

// guessProof returns about how much work a wave's proof needs, or 0 if it is out of reach.
func (r *run) guessProof(w *wave) int64 {
	const workEach = 500
	if len(w.orders) > carts.MostProven || r.oneWayToGroup(w) && !w.split {
		return 0
	}
	units, _ := r.units(w)
	if len(units) > carts.MostProven || len(r.placesOf(w.orders).cells) > r.limits.partCells {
		return 0
	}
	orders := carts.Orders{Capacity: r.capacity}
	for _, u := range units {
		orders.Loads = append(orders.Loads, u.load)
	}
	if work := workEach * orders.Pricings(); work < float64(r.limits.mostWaveWork) {
		return int64(work) + 1
	}
	return 0
}

// proveWave raises a wave's bound, and takes a better grouping if it meets one. The search for them ends with
// searching, and the routing of new carts with ctx.
func (r *run) proveWave(ctx, searching context.Context, w *wave, work int64) error {
	const allowance, dearest = 4, 1 << 52
	total, _ := r.standing(w)
	if total > dearest || r.closed(w) {
		return nil
	}
	m, err := r.matrixFor(searching, &part{wave: w, carts: w.carts})
	if err != nil {
		return err
	}
	units, groups := r.units(w)
	local := r.placesOf(w.orders)
	problem := &carts.Wave{Floor: r.restateFloor(m, local)}
	problem.Orders, _ = r.restateOrders(units, local)
	options := carts.Options{Gap: r.Options.Gap, Work: max(work, allowance*w.proofWork), SearchWork: work}
	options.Better = func(groups [][]int32) {
		if !w.split && err == nil {
			err = r.regroup(ctx, w, m, groups)
		}
	}
	w.proof.Advance(searching, problem, groups, options)
	return cmp.Or(err, searching.Err())
}

// regroup routes some groups of a wave's orders, given by their indexes there, and keeps them if they are cheaper.
func (r *run) regroup(ctx context.Context, w *wave, m *matrix, groups [][]int32) error {
	found := make([]*cart, len(groups))
	for i, group := range groups {
		c := &cart{}
		for _, index := range group {
			c.orders = append(c.orders, w.orders[index])
		}
		slices.Sort(c.orders)
		if old := slices.IndexFunc(w.carts, func(old *cart) bool { return slices.Equal(old.orders, c.orders) }); old >= 0 {
			c = w.carts[old]
		} else {
			r.walkAsToday(m, c)
		}
		found[i] = c
	}
	err := r.prove(ctx, found, 1, func() {})
	if totalCost(found) < totalCost(w.carts) {
		w.carts = found
	}
	return err
}
