package picking

import (
	"slices"

	"github.com/gridtour/gridtour"
)

// order is what can be picked of one order.
type order struct {
	id, wave string
	items    []item
	// spots are distinct.
	spots []int32
}

// item is a line, by its index in the file's, and its bin's spot.
type item struct {
	line int
	spot int32
}

// wave is orders that may share carts.
type wave struct {
	orders []int32
	carts  []*cart
	// matrix, if not nil, covers all the wave's cells.
	matrix *matrix
	// idle counts the latest rounds of grouping that gained nothing.
	idle int
}

// gatherOrders sorts the lines into orders and waves, both in the sequence in which they first appear.
func (r *run) gatherOrders(located map[string]whereabouts) {
	orderNumbers, waves := map[string]int{}, map[string]*wave{}
	for i := range r.Orders.lines {
		l := &r.Orders.lines[i]
		w := located[l.bin]
		if w.reason != "" {
			r.skipped = append(r.skipped, Skip{w.reason, i})
			continue
		}
		number, begun := orderNumbers[l.order]
		if !begun {
			if waves[l.wave] == nil {
				waves[l.wave] = &wave{}
				r.waves = append(r.waves, waves[l.wave])
			}
			number = len(r.orders)
			r.orders = append(r.orders, order{id: l.order, wave: l.wave})
			orderNumbers[l.order] = number
			waves[l.wave].orders = append(waves[l.wave].orders, int32(number))
		}
		o := &r.orders[number]
		o.items = append(o.items, item{i, w.spot})
		o.spots = append(o.spots, w.spot)
	}
	for i := range r.orders {
		slices.Sort(r.orders[i].spots)
		r.orders[i].spots = slices.Compact(r.orders[i].spots)
	}
}

// checkOverflow refuses a floor on which the cost of the fullest cart might not fit a whole number.
func (r *run) checkOverflow(bins int) error {
	largest := 0
	for _, o := range r.orders {
		largest = max(largest, len(o.items))
	}
	if cause := r.site.Overflow(min(bins, largest*min(r.Cart, len(r.orders)))); cause != "" {
		return &gridtour.InputError{Field: "costs", Cause: cause}
	}
	return nil
}
