package picking

import (
	"strconv"
	"strings"

	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Columns are headings in an orders file. An empty Order or Bin is told from the usual headings.
type Columns struct {
	Order, Bin string
	// Item, if given, lets a line be picked from any bin that stocks its item. The file then needs no bins.
	Item string
	// Waves are those under which the orders of a cart must all agree.
	Waves []string
	Selection
}

// Orders is an orders file: a line for each thing to pick.
type Orders struct {
	// Warnings tell of columns that may bear on the routes, but are not read.
	Warnings []string
	file     string
	table    *table.Table
	header   table.Row
	lines    []line
	// hasWaves says that a wave column was named.
	hasWaves bool
	// itemHeading is empty unless lines are picked by item.
	itemHeading string
	// names are the columns of the order, the bin and the item, or -1.
	names []int
}

type line struct {
	table.Row
	order, bin, item, wave string
}

func orderHeadings() table.Names {
	return table.Names{"order number", "order id", "order no",
		"order nr", "order num", "order ref", "order reference", "order", "orders",
		"sales order", "customer order", "pick list", "pick list id", "pick list number",
		"sales order number", "sales order id", "sales order no", "order code"}
}

// spell names a flag's setting, for a message.
func (o *Orders) spell(flag string) string { return o.table.Spelling.Of(flag) }

// ReadOrders reads order lines as a warehouse system exports them. Each line must name its order, and each
// order must be in one wave.
func ReadOrders(name string, data []byte, given Columns) (*Orders, error) {
	layout := table.Layout{
		table.Called(orderHeadings()...).NamedBy("--order-column", given.Order),
		table.Called(binHeadings()...).OrEndingIn("location", "bin", "slot", "shelf").NamedBy("--bin-column", given.Bin),
	}
	binColumn := layout[1]
	if given.Item != "" {
		layout[1] = table.Column{}.NamedBy("--item-column", given.Item)
	}
	for _, heading := range given.Waves {
		if heading != "" {
			layout = append(layout, table.Column{}.NamedBy("--wave-column", heading))
		}
	}
	t, err := given.parse(name, data, layout)
	if t != nil && !t.HasHeader() && len(layout) > 2 {
		// If only a wave's heading is wrong, the error should be about that, and about the right sheet.
		t, err = given.parse(name, data, layout[:2])
	}
	if err != nil {
		return nil, err
	}
	columns, err := t.Need(layout)
	if err != nil {
		return nil, err
	}
	itemColumn := -1
	if given.Item != "" {
		itemColumn = columns[1]
		if columns[1], err = t.Find(binColumn); err != nil {
			return nil, err
		}
	}
	o := &Orders{file: t.Name, table: t, header: t.Header, lines: make([]line, len(t.Rows)), hasWaves: len(columns) > 2}
	o.Warnings, o.itemHeading = floorWarnings(t), given.Item
	o.names = []int{columns[0], columns[1], itemColumn}
	orders, bins, waves := spellings{}, spellings{}, spellings{}
	for i, row := range t.Rows {
		order, bin := orders.unify(row.Text(columns[0])), bins.unify(row.Text(columns[1]))
		o.lines[i] = line{row, order, bin, nameKey(row.Text(itemColumn)), waves.unify(waveName(row, columns[2:]))}
	}
	if err := o.check(t.Header.Text(columns[0])); err != nil {
		return nil, err
	}
	return o, nil
}

// waveName joins a row's values so that different values give different names.
func waveName(row table.Row, columns []int) string {
	values := make([]string, len(columns))
	for i, column := range columns {
		values[i] = row.Text(column)
		if len(columns) > 1 && strings.ContainsAny(nameKey(values[i]), `,"`) {
			values[i] = strconv.Quote(values[i])
		}
	}
	return strings.Join(values, ", ")
}

func (o *Orders) check(orderHeading string) error {
	firstLines := map[string]*line{}
	for i := range o.lines {
		l := &o.lines[i]
		switch first, seen := firstLines[l.order]; {
		case isPlaceholder(l.order):
			return textio.Errorf(o.file, l.Line, "the line names no order: under %s it has %q",
				textio.Excerpt(orderHeading), l.order)
		case isRounded(l.order):
			return textio.Errorf(o.file, l.Line,
				"order %s has lost digits in a spreadsheet, so orders cannot be told apart; export the column as text",
				textio.Excerpt(l.order))
		case !seen:
			firstLines[l.order] = l
		case first.wave != l.wave:
			return textio.Errorf(o.file, l.Line,
				"order %s is in wave %s here, but in wave %s on line %d; an order is picked whole, so it needs one wave",
				textio.Excerpt(l.order), textio.Excerpt(l.wave), textio.Excerpt(first.wave), first.Line)
		}
	}
	return nil
}
