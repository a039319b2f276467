package picking

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gridtour/gridtour/internal/solve/carts"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// orderCount is the index in a load of the number of orders. The amounts under the settings' limits follow it.
const orderCount = 0

// mostDivisions bounds the items that dividing lines adds to a run.
const mostDivisions = 100_000

// scale turns amounts into whole numbers, so that sums are exact. It leaves the limit with twelve digits.
func (l Limit) scale() float64 { return math.Pow10(11 - int(math.Floor(math.Log10(l.Most)))) }

// roundDown forgives only the noise of binary fractions, which over a whole cart is below one unit. So every set of
// lines that keeps a limit fits it, and a bound stays true.
func roundDown(amount float64) float64 { return math.Floor(amount * (1 + 1e-14)) }

func (r *run) newCapacity() carts.Load {
	capacity := carts.Load{int64(cmp.Or(min(r.Cart, math.MaxInt32), math.MaxInt32))}
	for _, limit := range r.Settings.Limits {
		capacity = append(capacity, int64(math.Round(limit.Most*limit.scale())))
	}
	return capacity
}

// amounts gives a load in the units of the limited columns.
func (r *run) amounts(load carts.Load) (amounts []float64) {
	for i, limit := range r.Settings.Limits {
		amounts = append(amounts, float64(load[1+i])/limit.scale())
	}
	return amounts
}

// weigh gives a line its load. If that is too much for a cart, it divides the line into full carts and a rest, adding
// no more than so many items.
func (r *run) weigh(whole item, mostAdded int) ([]item, error) {
	t, row := r.Orders.table, r.Orders.lines[whole.line].Row
	amounts, cartloads, worst := make([]float64, len(r.columns.limited)), 1.0, -1
	for i, factors := range r.columns.limited {
		amount, err := r.Orders.product(row, factors)
		if err != nil {
			return nil, err
		}
		amounts[i] = roundDown(amount * r.Settings.Limits[i].scale())
		if share := amounts[i] / float64(r.capacity[1+i]); share > cartloads {
			cartloads, worst = share, i
		}
	}
	portion := func(units, of float64) item {
		it := whole
		it.load = make(carts.Load, len(r.capacity))
		for i, amount := range amounts {
			it.load[1+i] = min(int64(roundDown(amount/of*units)), r.capacity[1+i])
		}
		return it
	}
	if worst < 0 {
		return []item{portion(1, 1)}, nil
	}
	units, perCart, cause := r.divide(row, cartloads, mostAdded)
	if cause != "" {
		var headings, values []string
		for _, column := range r.columns.limited[worst] {
			headings, values = append(headings, t.Header.Quote([]int{column})), append(values, row.Text(column))
		}
		return nil, textio.Errorf(t.Name, row.Line, "%s is %s and a cart takes %v; %s",
			strings.Join(headings, " * "), strings.Join(values, " * "), r.Settings.Limits[worst].Most, cause)
	}
	var items []item
	for left := units; left > 0; left -= perCart {
		it := portion(min(left, perCart), units)
		it.units = int64(min(left, perCart))
		items = append(items, it)
	}
	return items, nil
}

func (o *Orders) product(row table.Row, columns []int) (float64, error) {
	product := 1.0
	for _, column := range columns {
		heading := o.header.Quote([]int{column})
		value, err := o.table.Number(row, column, heading)
		if err != nil {
			return 0, err
		} else if value < 0 {
			return 0, textio.Errorf(o.file, row.Line, "%s is %v, and a cart's load cannot be negative", heading, value)
		}
		product *= value
	}
	return product, nil
}

// divide returns the units of a line that fills some carts and how many fit in one, or else why it cannot be divided.
func (r *run) divide(row table.Row, cartloads float64, mostAdded int) (units, perCart float64, cause string) {
	if r.columns.quantity < 0 {
		return 0, 0, "to share the line among carts, name the column of its units with " + r.Orders.spell("--quantity-column")
	}
	units, err := r.Orders.table.Number(row, r.columns.quantity, "")
	perCart = roundDown(units / cartloads)
	switch {
	case err != nil || units < 1 || units > 1e12 || units != math.Floor(units):
		return 0, 0, "the line cannot be shared among carts, since its quantity, " +
			textio.Excerpt(row.Text(r.columns.quantity)) + ", is not a count of units"
	case perCart < 1:
		return 0, 0, "not even one of the line's units fits"
	case units/perCart > float64(mostAdded+1):
		return 0, 0, "with this line, those too large for a cart fill more than 100000 carts, which is the limit"
	}
	return units, perCart, ""
}

// pack shares an order's items among parts that each fit a cart. It keeps neighbouring bins together, unless taking
// the heaviest first needs fewer parts.
func (r *run) pack(items []item) [][]item {
	if parts := r.firstFit(items); len(parts) == 1 {
		return parts
	}
	slices.SortStableFunc(items, func(a, b item) int { return compareNames(a.bins[0].name, b.bins[0].name) })
	parts := r.firstFit(items)
	weight := func(it item) (share float64) {
		for i, amount := range it.load {
			share = max(share, float64(amount)/float64(r.capacity[i]))
		}
		return share
	}
	slices.SortStableFunc(items, func(a, b item) int { return cmp.Compare(weight(b), weight(a)) })
	if byWeight := r.firstFit(items); len(byWeight) < len(parts) {
		return byWeight
	}
	return parts
}

// firstFit looks only at the latest parts, which keeps it linear.
func (r *run) firstFit(items []item) (parts [][]item) {
	const mostOpen = 256
	var rooms []carts.Load
	for _, it := range items {
		i := max(0, len(rooms)-mostOpen)
		for i < len(rooms) && !it.load.Fits(rooms[i]) {
			i++
		}
		if i == len(rooms) {
			parts, rooms = append(parts, nil), append(rooms, slices.Clone(r.capacity))
		}
		parts[i] = append(parts[i], it)
		rooms[i].Add(it.load, -1)
	}
	return parts
}

// locateSplits gives each split order its trips.
func (r *run) locateSplits(trips []Trip) []Split {
	splits := map[string]*Split{}
	for i := range r.splits {
		splits[r.splits[i].Order] = &r.splits[i]
	}
	for i, t := range trips {
		for _, id := range t.Orders {
			if s := splits[id]; s != nil {
				s.Trips = append(s.Trips, i+1)
			}
		}
	}
	return r.splits
}

// wholeOrders counts a split order once.
func (r *run) wholeOrders() (count int) {
	for _, o := range r.orders {
		if !o.partial {
			count++
		}
	}
	return count + len(r.splits)
}
