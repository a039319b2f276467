package picking

import (
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/solve/carts"
)

// order is what can be picked of one order, or a part of that which fits a cart.
type order struct {
	id, wave string
	items    []item
	// spots are distinct.
	spots []int32
	load  carts.Load
	// partial marks a part.
	partial bool
	// parcels last until the wave has its first bound.
	parcels []carts.Parcel
	in      *wave
}

// item is a line, by its index in the file's, or some of its units.
type item struct {
	*source
	line int
	// units is 0 for all.
	units int64
	// load counts no order.
	load carts.Load
}

// wave is orders that may share carts.
type wave struct {
	orders []int32
	carts  []*cart
	// matrix, if not nil, covers all the wave's cells.
	matrix *matrix
	// idle counts the latest rounds of grouping that gained nothing.
	idle int
	// split says that some of the orders are parts.
	split bool
	proof carts.Proof
	// proofWork is a guess, or 0 for a wave that gets no attempt at a proof.
	proofWork int64
	// nextAttempt is the first round before which another may come.
	nextAttempt int
}

// gatherOrders sorts the lines into orders and waves, both in the sequence in which they first appear.
func (r *run) gatherOrders(located []*source) error {
	r.capacity = r.newCapacity()
	var whole []order
	numbers, added := map[string]int{}, 0
	for i, s := range located {
		if s.reason != "" {
			r.skipped = append(r.skipped, Skip{s.reason, i})
			continue
		}
		l := &r.Orders.lines[i]
		if _, begun := numbers[l.order]; !begun {
			numbers[l.order], whole = len(whole), append(whole, order{id: l.order, wave: l.wave})
		}
		items, err := r.weigh(item{source: s, line: i}, mostDivisions-added)
		if err != nil {
			return err
		}
		o := &whole[numbers[l.order]]
		o.items, added = append(o.items, items...), added+len(items)-1
	}
	waves := map[string]*wave{}
	for _, o := range whole {
		if waves[o.wave] == nil {
			waves[o.wave] = &wave{}
			r.waves = append(r.waves, waves[o.wave])
		}
		o.in = waves[o.wave]
		parts := r.pack(o.items)
		if len(parts) > 1 {
			r.splits, o.in.split = append(r.splits, Split{Order: o.id}), true
		}
		for _, items := range parts {
			o.in.orders = append(o.in.orders, int32(len(r.orders)))
			r.orders = append(r.orders, r.newOrder(o, items, len(parts) > 1))
		}
	}
	return nil
}

// newOrder makes one of some of another's items.
func (r *run) newOrder(of order, items []item, partial bool) order {
	o := order{id: of.id, wave: of.wave, in: of.in, items: items, partial: partial}
	o.load = make(carts.Load, len(r.capacity))
	o.load[orderCount] = 1
	for _, it := range items {
		o.spots = append(o.spots, it.spot)
		o.load.Add(it.load, 1)
	}
	slices.Sort(o.spots)
	o.spots = slices.Compact(o.spots)
	return o
}

// checkOverflow refuses a floor on which the cost of the fullest cart might not fit a whole number.
func (r *run) checkOverflow() error {
	largest := 0
	for _, o := range r.orders {
		largest = max(largest, len(o.items))
	}
	stops := min(int64(len(r.spots)), int64(largest)*min(r.capacity[orderCount], int64(len(r.orders))))
	if cause := r.site.Overflow(int(stops)); cause != "" {
		return &gridtour.InputError{Field: "costs", Cause: cause}
	}
	return nil
}
