package picking

import (
	"errors"

	"github.com/gridtour/gridtour/internal/table"
	"github.com/gridtour/gridtour/internal/textio"
)

// Columns are headings in an orders file. An empty Order or Bin is told from the usual headings, and an empty Wave means one wave.
type Columns struct{ Order, Bin, Wave string }

// Orders is an orders file: a line for each thing to pick.
type Orders struct {
	file   string
	header table.Row
	lines  []line
	// hasWaves says that a wave column was named.
	hasWaves bool
}

type line struct {
	table.Row
	order, bin, wave string
}

func orderHeadings() table.Names {
	return table.Names{"order number", "order id", "order no", "order nr", "order num", "order ref", "order reference", "order", "orders",
		"sales order", "customer order", "pick list", "pick list id", "pick list number"}
}

// ReadOrders reads order lines as a warehouse system exports them. Each line must name its order, and each order must be in one wave.
func ReadOrders(name string, data []byte, given Columns) (*Orders, error) {
	wanted := []table.Names{orderHeadings(), binHeadings(), nil}
	for i, heading := range []string{given.Order, given.Bin, given.Wave} {
		if heading != "" {
			wanted[i] = table.Names{heading}
		}
	}
	if given.Wave == "" {
		wanted = wanted[:2]
	}
	t, err := table.Parse(name, data, wanted...)
	if err != nil {
		return nil, err
	}
	columns, err := t.Need(wanted...)
	if fault, missing := errors.AsType[*textio.Error](err); missing && fault.Line > 0 && (given.Order == "" || given.Bin == "") {
		fault.Cause += "; --order-column and --bin-column say which columns to use"
	}
	if err != nil {
		return nil, err
	}
	columns = append(columns, -1)
	o := &Orders{file: name, header: t.Header, lines: make([]line, len(t.Rows)), hasWaves: given.Wave != ""}
	orders, bins, waves := spellings{}, spellings{}, spellings{}
	for i, row := range t.Rows {
		o.lines[i] = line{row, orders.unify(row.Text(columns[0])), bins.unify(row.Text(columns[1])), waves.unify(row.Text(columns[2]))}
	}
	if err := o.check(t.Header.Text(columns[0])); err != nil {
		return nil, err
	}
	return o, nil
}

func (o *Orders) check(orderHeading string) error {
	firstLines := map[string]*line{}
	for i := range o.lines {
		l := &o.lines[i]
		switch first, seen := firstLines[l.order]; {
		case isPlaceholder(l.order):
			return textio.Errorf(o.file, l.Line, "the line names no order: under %s it has %q", textio.Excerpt(orderHeading), l.order)
		case isRounded(l.order):
			return textio.Errorf(o.file, l.Line, "order %s has lost digits in a spreadsheet, so orders cannot be told apart; export the column as text", textio.Excerpt(l.order))
		case !seen:
			firstLines[l.order] = l
		case first.wave != l.wave:
			return textio.Errorf(o.file, l.Line, "order %s is in wave %s here, but in wave %s on line %d; an order is picked whole, so it needs one wave",
				textio.Excerpt(l.order), textio.Excerpt(l.wave), textio.Excerpt(first.wave), first.Line)
		}
	}
	return nil
}
