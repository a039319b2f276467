package picking

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/parallel"
	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// fillInFileOrder gives each wave its first carts, and returns what they cost when walked as listed and by bin name.
func (r *run) fillInFileOrder(ctx context.Context) (listed, byName float64, err error) {
	var parts []*part
	for _, w := range r.waves {
		for orders := range slices.Chunk(w.orders, r.Cart) {
			if cells := len(r.placesOf(orders).cells); cells > r.limits.cartCells {
				return 0, 0, textio.Errorf(r.Orders.file, r.Orders.lines[r.orders[orders[0]].items[0].line].Line,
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
	costs, failures := make([][2]float64, len(parts)), make([]error, len(parts))
	err = parallel.Each(ctx, r.Options.Threads, len(parts), func(_, i int) {
		var m *matrix
		m, failures[i] = r.matrixFor(ctx, parts[i])
		if failures[i] != nil {
			return
		}
		for _, c := range parts[i].carts {
			listed, byName := r.walkAsToday(m, c)
			costs[i][0], costs[i][1] = costs[i][0]+listed, costs[i][1]+byName
		}
	})
	for _, cost := range costs {
		listed, byName = listed+cost[0], byName+cost[1]
	}
	return tidy(listed), tidy(byName), cmp.Or(err, cmp.Or(failures...))
}

// walkAsToday prices a cart both ways, and gives it a route that is no dearer than either.
func (r *run) walkAsToday(m *matrix, c *cart) (listed, byName float64) {
	walk := func(items []item) ([]stop, float64) {
		sites := make([]int32, len(items))
		for i, it := range items {
			sites[i] = it.site
		}
		stops := r.walkInTurn(m, sites)
		return stops, m.price(stops)
	}
	items := firstOfEach(r.itemsOf(c.orders), r.binOf)
	stops, listed := walk(items)
	slices.SortFunc(items, func(a, b item) int { return compareNames(r.binOf(a), r.binOf(b)) })
	stopsByName, byName := walk(items)
	if byName < listed {
		stops = stopsByName
	}
	c.stops = firstOfEach(stops, func(s stop) int32 { return s.site })
	c.cost = m.price(c.stops)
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
