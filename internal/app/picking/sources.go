package picking

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/floorplan"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/internal/syntax/workbook"
	"github.com/gridtour/gridtour/mapfile"
)

// File is a table's name, for messages, and its content. It is not given if its name is empty.
type File struct {
	Name string
	Data []byte
}

// Sources are a warehouse's tables, as the command and the server get them.
type Sources struct {
	Bins, Orders File
	// The selections of these two are not used.
	BinColumns BinColumns
	Columns    Columns
	Selection
}

// Tables is what [Sources] hold.
type Tables struct {
	Bins *Bins
	// Orders is nil if there is no such file.
	Orders *Orders
}

// Read reads the tables. The bins are those that the map names, and those of the bins file. With neither, the orders
// file must give their positions. The map may be nil; otherwise the sheets read of it and its masks are given too.
//
// Call [Tables.PlaceOn] next, or first [Tables.Draw] if there is no map.
func (s Sources) Read(mapName string, m *mapfile.Map, sheetsRead ...string) (t Tables, err error) {
	s.Columns.Selection, s.BinColumns.Selection = s.Selection, s.Selection
	t.Bins = new(Bins)
	on := units{inMetres: true, up: 1}
	if m != nil {
		on = unitsOf(m.Grid)
		t.Bins.readLabels(mapName, m)
	}
	if s.Bins.Name != "" {
		if err := s.readBins(t.Bins, on); err != nil {
			return t, err
		}
	}
	if s.Orders.Name != "" {
		if t.Orders, err = ReadOrders(s.Orders.Name, s.Orders.Data, s.Columns); err != nil {
			return t, err
		}
	}
	if s.Bins.Name == "" && t.Bins.all == nil {
		if err := s.readBinsOfOrders(t, on); err != nil {
			return t, err
		}
	}
	return t, s.checkUsed(t, sheetsRead)
}

func (s *Sources) readBins(bins *Bins, on units) error {
	t, err := s.parse(s.Bins.Name, s.Bins.Data, s.BinColumns.Position.Layouts(s.BinColumns.names())...)
	if t != nil && !t.HasHeader() && bins.all != nil {
		t, err = s.parse(s.Bins.Name, s.Bins.Data, table.Layout{s.BinColumns.names()})
	}
	if err != nil {
		return err
	}
	return bins.readTable(t, s.BinColumns, on)
}

// readBinsOfOrders takes positions from the order lines or, in a workbook, from another sheet.
func (s *Sources) readBinsOfOrders(t Tables, on units) error {
	orders := t.Orders.table
	if orders.HasPosition() || s.BinColumns.Position != (table.PositionHeadings{}) && orders.Sheet == "" {
		s.BinColumns.Name = cmp.Or(s.BinColumns.Name, s.Columns.Bin)
		return t.Bins.readTable(orders.Afresh(), s.BinColumns, on)
	}
	if orders.Sheet != "" {
		found, err := s.parse(s.Orders.Name, s.Orders.Data, s.BinColumns.Position.Layouts(s.BinColumns.names())...)
		if err == nil {
			return t.Bins.readTable(found, s.BinColumns, on)
		} else if found == nil || found.HasHeader() {
			return err
		}
	}
	return textio.Errorf(s.Orders.Name, 0,
		"%s is missing, and the orders give no positions: give a table with the columns bin, x and y",
		s.Spelling.Of("--bins"))
}

// checkUsed refuses a sheet or a filter that no file has.
func (s *Sources) checkUsed(t Tables, sheetsRead []string) error {
	var read []*table.Table
	if t.Bins.table != nil {
		read = append(read, t.Bins.table)
	}
	if t.Orders != nil {
		read = append(read, t.Orders.table)
	}
	for _, one := range read {
		sheetsRead = append(sheetsRead, one.Sheet)
	}
	for _, filter := range s.Only {
		if !slices.ContainsFunc(read, filter.AppliesTo) {
			return textio.Errorf(s.Spelling.Of("--only"), 0, "no table has a column called %s",
				textio.Excerpt(filter.Heading))
		}
	}
	return workbook.CheckRead(s.Spelling.Of("--sheet"), s.Sheets, sheetsRead...)
}

// Draw draws a floor around the bins, and moves each to its cell. It fails as [floorplan.Draw] does.
func (t Tables) Draw(options floorplan.Options) (*floorplan.Plan, error) {
	bins := make([]floorplan.Bin, len(t.Bins.all))
	for i, b := range t.Bins.all {
		if slices.Contains([]string{"total", "totals", "sum", "grand total"}, strings.ToLower(strings.Trim(b.name, ": "))) {
			return nil, textio.Errorf(b.file, b.line, "the row is a total, and would be drawn as a bin; delete it")
		}
		bins[i] = floorplan.Bin{Name: b.name, At: b.at, Sides: b.facing(), Access: b.access}
	}
	plan, err := floorplan.Draw(bins, options)
	if err != nil {
		return nil, err
	}
	for i, b := range t.Bins.all {
		b.at = plan.Position(i)
		// An access point that is close to its bin shares the rack's cell.
		if slices.ContainsFunc(b.access, func(at grid.Point) bool { return !plan.IsFloor(at) }) {
			b.sides, b.access = bins[i].Sides, nil
		}
	}
	return plan, nil
}

// PlaceOn puts the bins on the map, and returns the warnings about both tables.
func (t Tables) PlaceOn(g *grid.Grid) (warnings []string, err error) {
	if err := t.Bins.placeOn(g); err != nil {
		return nil, err
	}
	warnings = t.Bins.Warnings
	if t.Orders != nil {
		for _, warning := range t.Orders.Warnings {
			if !slices.Contains(t.Bins.Warnings, warning) {
				warnings = append(warnings, warning)
			}
		}
	}
	return warnings, nil
}

// Lines counts the order lines.
func (o *Orders) Lines() int { return len(o.lines) }

// ParseUnit returns the metres in a unit of length, which is named or is that number itself.
func ParseUnit(text string) (float64, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if metres, named := map[string]float64{"m": 1, "cm": 0.01, "mm": 0.001, "ft": 0.3048, "in": 0.0254}[text]; named {
		return metres, nil
	} else if metres, err := strconv.ParseFloat(text, 64); err == nil && metres >= 1e-6 && metres <= 1e6 {
		return metres, nil
	}
	return 0, errors.New("give m, cm, mm, ft, in, or the metres in one unit, such as 0.5")
}
