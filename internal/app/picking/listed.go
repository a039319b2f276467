package picking

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/solve/carts"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// The ways to walk a cart that a plan is compared with.
const (
	asListed = iota
	byName
	bySShape
	byLargestGap
	yardsticks
)

// fillInFileOrder gives each wave its first carts and its first bound, and the plan its comparisons.
func (r *run) fillInFileOrder(ctx context.Context, plan *Plan) error {
	var parts []*part
	for _, w := range r.waves {
		for _, orders := range r.fillInTurn(w.orders) {
			if cells := len(r.placesOf(orders).cells); cells > r.limits.cartCells {
				return textio.Errorf(r.Orders.file, r.firstLine(orders),
					"the cart of %s that begins here has %d cells to pick from, and the limit is %d",
					routefile.Count(len(orders), "order"), cells, r.limits.cartCells)
			}
			w.carts = append(w.carts, &cart{orders: orders})
		}
		parts = append(parts, r.split(w, w.carts, 1, func([]*cart) {})...)
	}
	if err := r.keepMatrices(ctx); err != nil {
		return err
	}
	lengths := make([][yardsticks]float64, len(parts))
	err := each(ctx, r.Options.Threads, len(parts), func(ctx context.Context, i int) error {
		m, err := r.matrixFor(ctx, parts[i])
		if err != nil {
			return err
		}
		var sampler carts.Sampler
		for _, c := range parts[i].carts {
			for way, walk := range r.walkAsToday(m, c) {
				lengths[i][way] += r.length(walk)
			}
			for _, o := range c.orders {
				r.parcel(m, &r.orders[o], &sampler)
			}
			if err := cmp.Or(r.proveIfSmall(ctx, m, c), ctx.Err()); err != nil {
				return err
			}
		}
		return nil
	})
	for way, total := range [...]*float64{&plan.ListedCost, &plan.ByNameCost, &plan.SShapeCost, &plan.LargestGapCost} {
		for _, length := range lengths {
			*total += length[way]
		}
		*total = tidy(*total)
	}
	for _, w := range r.waves {
		r.boundByLayers(w)
	}
	return err
}

// routeFileOrder proves the routes of the first carts, as far as a little work allows.
func (r *run) routeFileOrder(ctx context.Context, first []*cart) error {
	const allWork = 4e9
	err := each(ctx, r.Options.Threads, len(first), func(ctx context.Context, i int) error {
		if r.settled(first[i]) {
			return nil
		}
		if share := allWork / int64(len(first)); r.routeWork(first[i]) <= share || share >= r.limits.firstProofWork {
			return r.solveCart(ctx, first[i], min(share, r.limits.firstProofWork), 1)
		}
		return nil
	})
	return fault(err)
}

// fillInTurn begins another cart whenever the next order does not fit.
func (r *run) fillInTurn(orders []int32) (filled [][]int32) {
	room, first := slices.Clone(r.capacity), 0
	for i, o := range orders {
		if !r.orders[o].load.Fits(room) {
			filled, first = append(filled, orders[first:i:i]), i
			copy(room, r.capacity)
		}
		room.Add(r.orders[o].load, -1)
	}
	return append(filled, slices.Clip(orders[first:]))
}

// walkAsToday prices a cart in each way that the floor allows, and gives it a route that is no dearer than any.
func (r *run) walkAsToday(m *matrix, c *cart) (walks [yardsticks]cost.Cost) {
	listed := firstOfEach(r.itemsOf(c.orders), func(i item) *source { return i.source })
	named := slices.Clone(listed)
	slices.SortStableFunc(named, func(a, b item) int { return compareNames(a.bins[0].name, b.bins[0].name) })
	sequences := []sequence{asListed: listed, byName: named}
	if r.aisles != nil {
		onTheWay, blocks := r.shelve(listed)
		sequences = append(sequences, sShape(onTheWay, blocks), largestGap(onTheWay, blocks))
	}
	least := cost.None
	for way, items := range sequences {
		var stops []stop
		if stops, walks[way] = r.inTurn(m, items); walks[way] < least {
			c.stops, least = stops, walks[way]
		}
	}
	c.stops = firstOfEach(c.stops, func(s stop) int32 { return s.spot })
	r.polish(m, c)
	return walks
}

// firstOfEach deletes the elements whose key an earlier one has.
func firstOfEach[T any, Key comparable](list []T, key func(T) Key) []T {
	seen, kept := make(map[Key]bool, len(list)), list[:0]
	for _, element := range list {
		if k := key(element); !seen[k] {
			seen[k] = true
			kept = append(kept, element)
		}
	}
	return kept
}
