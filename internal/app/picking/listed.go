package picking

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// fillInFileOrder gives each wave its first carts, and returns what they cost when walked as listed and by bin name.
func (r *run) fillInFileOrder(ctx context.Context) (listed, byName float64, err error) {
	var parts []*part
	for _, w := range r.waves {
		for _, orders := range r.fillInTurn(w.orders) {
			if cells := len(r.placesOf(orders).cells); cells > r.limits.cartCells {
				return 0, 0, textio.Errorf(r.Orders.file, r.firstLine(orders),
					"the cart of %s that begins here has %d cells to pick from, and the limit is %d",
					routefile.Count(len(orders), "order"), cells, r.limits.cartCells)
			}
			w.carts = append(w.carts, &cart{orders: orders})
		}
		parts = append(parts, r.split(w, w.carts, 1, func([]*cart) {})...)
	}
	if err := r.keepMatrices(ctx); err != nil {
		return 0, 0, err
	}
	lengths := make([][2]float64, len(parts))
	err = each(ctx, r.Options.Threads, len(parts), func(ctx context.Context, i int) error {
		m, err := r.matrixFor(ctx, parts[i])
		if err != nil {
			return err
		}
		for _, c := range parts[i].carts {
			listed, byName := r.walkAsToday(m, c)
			lengths[i][0] += r.length(listed)
			lengths[i][1] += r.length(byName)
		}
		return nil
	})
	for _, length := range lengths {
		listed, byName = listed+length[0], byName+length[1]
	}
	return tidy(listed), tidy(byName), err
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

// walkAsToday prices a cart both ways, and gives it a route that is no dearer than either.
func (r *run) walkAsToday(m *matrix, c *cart) (listed, byName cost.Cost) {
	items := firstOfEach(r.itemsOf(c.orders), func(i item) *source { return i.source })
	stops, listed := r.inTurn(m, items)
	slices.SortFunc(items, func(a, b item) int { return compareNames(a.bins[0].name, b.bins[0].name) })
	stopsByName, byName := r.inTurn(m, items)
	if byName < listed {
		stops = stopsByName
	}
	c.stops = firstOfEach(stops, func(s stop) int32 { return s.spot })
	r.price(m, c)
	return listed, byName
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
