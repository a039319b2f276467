package picking

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// order is what can be picked of one order.
type order struct {
	id, wave string
	items    []item
	// sites are distinct.
	sites []int32
}

// item is a line, by its index in the file's, and its bin's site.
type item struct {
	line int
	site int32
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

// whereabouts is a bin's site, or else why it has none.
type whereabouts struct {
	site    int32
	reason  string
	unknown bool
}

// gatherOrders sorts the lines into orders and waves, both in the sequence in which they first appear.
func (r *run) gatherOrders(ctx context.Context) error {
	located, orderNumbers, waves := map[string]whereabouts{}, map[string]int{}, map[string]*wave{}
	for i := range r.Orders.lines {
		l := &r.Orders.lines[i]
		w, known := located[l.bin]
		if !known {
			var err error
			if w, err = r.whereIs(ctx, l.bin); err != nil {
				return err
			}
			located[l.bin] = w
		}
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
		o.items = append(o.items, item{i, w.site})
		o.sites = append(o.sites, w.site)
	}
	for i := range r.orders {
		slices.Sort(r.orders[i].sites)
		r.orders[i].sites = slices.Compact(r.orders[i].sites)
	}
	if len(r.skipped) > 0 && !r.Floor.SkipUnreachable {
		return r.refuseSkipped(located)
	}
	return nil
}

func (r *run) whereIs(ctx context.Context, name string) (whereabouts, error) {
	b := r.Bins.named(name)
	if b == nil {
		return whereabouts{reason: r.Bins.explainUnknown(name), unknown: true}, nil
	}
	site, err := r.locate(ctx, b)
	if noRoute, unreachable := errors.AsType[*NoRouteError](err); unreachable {
		return whereabouts{reason: fmt.Sprintf("%v (%s, line %d)", noRoute, r.Bins.file, b.line)}, ctx.Err()
	}
	return whereabouts{site: site}, err
}

// refuseSkipped names the first unknown bin, which is bad input, or else the first that cannot be reached.
func (r *run) refuseSkipped(located map[string]whereabouts) error {
	unknown := slices.IndexFunc(r.skipped, func(s Skip) bool { return located[r.Orders.lines[s.line].bin].unknown })
	skip := r.skipped[max(0, unknown)]
	l, cause := &r.Orders.lines[skip.line], skip.Reason
	if similar := r.Bins.lookalike(l.bin); unknown >= 0 && similar != nil {
		cause += fmt.Sprintf(", which has %s on line %d", textio.Excerpt(similar.name), similar.line)
	}
	fault := textio.Errorf(r.Orders.file, l.Line, "%s; --skip-unreachable lists apart the %s that cannot be picked",
		cause, routefile.Count(len(r.skipped), "line"))
	if unknown >= 0 {
		return fault
	}
	return &NoRouteError{fault.Error()}
}
