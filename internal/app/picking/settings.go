package picking

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Settings describe the carts and the pickers. The zero value is round trips with no limit on loads, and no times.
type Settings struct {
	Limits []Limit
	// End, if not nil, is where trips end, such as a packing station.
	End *grid.Point
	// QuantityColumn is the heading of how many units a line has. If empty, it is told from the usual headings.
	QuantityColumn string

	// Any of the rest gives each trip a picker and times. Pickers and Speed are 1 if left at 0.
	Pickers int
	// Speed is in metres a second or, where the size of a cell is unknown, cells a second.
	Speed float64
	// PickTime is the seconds for each line, and TripTime those for each trip besides walking and picking.
	PickTime, TripTime float64
	// ShiftStart is a time such as 8:00 or 2026-03-02 8:00. DueColumn, a heading over such times, needs it.
	ShiftStart, DueColumn string
}

// Limit says that a column of the orders, summed over a cart's lines, is at most so much.
type Limit struct {
	// Column is a heading, or the product of two, as in kg*qty.
	Column string
	Most   float64
}

// Check returns a [gridtour.InputError], whose field is a flag's name with _ for -, unless the settings make sense.
func (s *Settings) Check() error {
	const mostLimits, mostPickers, day = 16, 100_000, 86400
	refuse := func(field, format string, values ...any) error {
		return &gridtour.InputError{Field: field, Cause: fmt.Sprintf(format, values...)}
	}
	for _, limit := range s.Limits {
		if limit.Column == "" {
			return refuse("cart_limit", "name a column of the orders, as in units=20")
		} else if !(limit.Most >= 1e-9 && limit.Most <= 1e15) {
			return refuse("cart_limit", "%s is limited to %v, which is not from 1e-9 to 1e15",
				textio.Excerpt(limit.Column), limit.Most)
		}
	}
	switch {
	case len(s.Limits) > mostLimits:
		return refuse("cart_limit", "%d columns are too many: the limit is %d", len(s.Limits), mostLimits)
	case s.Pickers < 0 || s.Pickers > mostPickers:
		return refuse("pickers", "%d is not from 1 to %d", s.Pickers, mostPickers)
	case s.Speed != 0 && !(s.Speed >= 1e-3) || math.IsInf(s.Speed, 1):
		return refuse("walk_speed", "%v is not a speed of 0.001 or more", s.Speed)
	case !(s.PickTime >= 0 && s.PickTime <= day):
		return refuse("pick_time", "%v is not from 0 to %d seconds", s.PickTime, day)
	case !(s.TripTime >= 0 && s.TripTime <= day):
		return refuse("trip_time", "%v is not from 0 to %d seconds", s.TripTime, day)
	case s.DueColumn != "" && s.ShiftStart == "":
		return refuse("shift_start", "due times need the time at which picking starts, such as 8:00")
	case s.ShiftStart != "":
		if _, err := parseMoment(s.ShiftStart, 0); err != nil {
			return refuse("shift_start", "%v", err)
		}
	}
	return nil
}

func (s *Settings) scheduled() bool {
	return s.Pickers > 0 || s.Speed > 0 || s.PickTime > 0 || s.TripTime > 0 || s.ShiftStart != ""
}

// columns are indexes in the orders file, or -1.
type columns struct {
	// limited has, for each limit, the columns whose product is a line's load.
	limited             [][]int
	quantity, item, due int
}

func itemHeadings() table.Names {
	return append(table.Names{"sku", "item", "article", "product", "material", "part"}.
		Join("", "id", "code", "no", "nr", "number"), "reference", "ean", "upc", "gtin")
}

// findColumns leaves the table as it is. A column that no flag names counts only if one alone has a usual heading.
func (r *run) findColumns() (c columns, err error) {
	t := r.Orders.table
	find := func(usual table.Column, flag, heading string) int {
		column := usual.NamedBy(flag, heading)
		if found := t.Candidates(column); len(found) == 1 {
			return found[0]
		} else if heading != "" && err == nil {
			_, err = t.Find(column)
		}
		return -1
	}
	for _, limit := range r.Settings.Limits {
		headings := strings.SplitN(limit.Column, "*", 2)
		if slices.Contains(t.Header.Cells, limit.Column) || slices.Contains(headings, "") {
			headings = []string{limit.Column}
		}
		var factors []int
		for _, heading := range headings {
			factors = append(factors, find(table.Column{}, "--cart-limit", heading))
		}
		if err == nil && slices.ContainsFunc(c.limited, func(other []int) bool { return slices.Equal(other, factors) }) {
			err = &gridtour.InputError{Field: "cart_limit", Cause: textio.Excerpt(limit.Column) + " is limited twice"}
		}
		c.limited = append(c.limited, factors)
	}
	quantities := append(table.Names{"quantity", "qty"}.Join("to pick", "", "ordered"),
		"pick quantity", "pick qty", "order quantity", "order qty", "units", "pcs", "pieces", "eaches")
	c.quantity = find(table.Called(quantities...), "--quantity-column", r.Settings.QuantityColumn)
	c.item = find(table.Called(itemHeadings()...), "--item-column", r.Orders.itemHeading)
	c.due = find(table.Column{}, "--due-column", r.Settings.DueColumn)
	return c, err
}
