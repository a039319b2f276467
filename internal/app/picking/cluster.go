package picking

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// clusterLargeWaves refills the carts of each wave that is too large to anneal whole, with like orders together.
// It keeps them where they are cheaper, which spares the annealing its first rounds.
func (r *run) clusterLargeWaves(ctx context.Context) error {
	for _, w := range r.waves {
		if len(w.orders) <= r.limits.partOrders || r.oneWayToGroup(w) {
			continue
		}
		var found []*cart
		for _, orders := range r.fillInTurn(r.byLikeness(w.orders)) {
			slices.Sort(orders)
			found = append(found, &cart{orders: orders})
		}
		if slices.ContainsFunc(found, func(c *cart) bool { return len(r.placesOf(c.orders).cells) > r.limits.cartCells }) {
			continue
		}
		parts := r.split(w, found, 1, func([]*cart) {})
		err := each(ctx, r.Options.Threads, len(parts), func(ctx context.Context, i int) error {
			m, err := r.matrixFor(ctx, parts[i])
			for k := 0; k < len(parts[i].carts) && err == nil; k++ {
				r.walkAsToday(m, parts[i].carts[k])
				err = cmp.Or(r.proveIfSmall(ctx, m, parts[i].carts[k]), ctx.Err())
			}
			return err
		})
		if err != nil {
			return err
		}
		if totalCost(found) < totalCost(w.carts) {
			w.carts = found
		}
	}
	return nil
}

// byLikeness lists orders as the leaves of a k-d tree over the sides of the boxes around their bins.
func (r *run) byLikeness(orders []int32) []int32 {
	type box struct {
		order int32
		sides [4]int
	}
	boxes := make([]box, len(orders))
	for i, o := range orders {
		b := box{o, [4]int{math.MaxInt, 0, math.MaxInt, 0}}
		for _, spot := range r.orders[o].spots {
			c := r.spots[spot][0]
			b.sides = [4]int{min(b.sides[0], c.X), max(b.sides[1], c.X), min(b.sides[2], c.Y), max(b.sides[3], c.Y)}
		}
		boxes[i] = b
	}
	var arrange func(boxes []box)
	arrange = func(boxes []box) {
		if len(boxes) <= 2 {
			return
		}
		widest, most := 0, 0
		for side := range 4 {
			low, high := math.MaxInt, 0
			for _, b := range boxes {
				low, high = min(low, b.sides[side]), max(high, b.sides[side])
			}
			if high-low > most {
				widest, most = side, high-low
			}
		}
		slices.SortFunc(boxes, func(a, b box) int { return cmp.Or(a.sides[widest]-b.sides[widest], int(a.order-b.order)) })
		arrange(boxes[:len(boxes)/2])
		arrange(boxes[len(boxes)/2:])
	}
	arrange(boxes)
	sorted := make([]int32, len(boxes))
	for i, b := range boxes {
		sorted[i] = b.order
	}
	return sorted
}
