package picking

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Bins says where each bin stands.
type Bins struct {
	// Warnings tell of columns that may bear on the routes, but are not read.
	Warnings []string
	file     string
	// all are in the sequence in which they were read.
	all   []*bin
	byKey map[string]*bin
	// table, if the bins came from one, has their names in nameColumn.
	table      *table.Table
	nameColumn int
}

// named returns nil if there is no such bin.
func (bins *Bins) named(name string) *bin { return bins.byKey[nameKey(name)] }

type bin struct {
	name string
	at   grid.Point
	// file and line are those that give its position.
	file string
	line int
	// sides are directions in the map's units, and access positions. Either says from where the bin is picked.
	sides, access []grid.Point
	// drawn is the cells of the plan that have its name.
	drawn []grid.Cell
	// listed is the bin as the table has it, if it does. That is the bin itself unless it is drawn.
	listed *bin
	// from is the positions from which it is picked, once it is on a map. If nil, that is its cell and those beside it.
	from []grid.Point
}

func binHeadings() table.Names {
	return table.Names{"bin", "bin id", "bin code", "bin name", "bin location", "bin number", "bin no",
		"location", "locations", "location id", "location code", "storage bin", "storage location",
		"pick location", "slot", "loc", "location name", "slot id", "shelf id", "shelf"}
}

// BinColumns are the headings in a bins file that the user has named. One that is empty is told from the usual names.
type BinColumns struct {
	Name, Side string
	Position   table.PositionHeadings
	// Unit, if not 0, is the metres in one unit of the positions.
	Unit float64
	Selection
}

// Selection is the part of a file to read.
type Selection struct {
	// Sheets are preferred, if the file is a workbook.
	Sheets []string
	// Only keeps the rows that pass, of a table that has the column.
	Only []table.Filter
	// Spelling is for all messages about the tables.
	Spelling textio.Spelling
}

// parse returns the table even with the error that it lacks a column.
func (s Selection) parse(name string, data []byte, layouts ...table.Layout) (*table.Table, error) {
	t, err := table.File{Name: name, Data: data, Sheets: s.Sheets, Spelling: s.Spelling}.Parse(layouts...)
	if err != nil {
		return nil, err
	} else if !t.HasHeader() {
		return t, t.Missing(layouts[0])
	}
	return t, t.Keep(s.Only)
}

// floorWarnings tells of columns that put rows in different warehouses or on different floors.
func floorWarnings(t *table.Table) []string {
	warnings, remedy := t.TakeFloors(), ", with --only HEADING=VALUE"
	if t.Spelling == textio.AsFields {
		remedy = `, with "only": {HEADING: VALUE}`
	}
	for i := range warnings {
		warnings[i] += remedy
	}
	return warnings
}

func (given BinColumns) names() table.Column {
	return table.Called(append(binHeadings(), "name", "label", "labels")...).
		OrEndingIn("location", "bin", "slot", "shelf", "rack", "id", "code", "name", "label", "no", "number").
		NamedBy("--name-column", given.Name)
}

// readTable adds a table's bins to any that a plan draws. It needs positions only if there are none of those.
func (bins *Bins) readTable(t *table.Table, given BinColumns, on units) error {
	t.Reserve(given.Name, given.Side)
	position, err := t.FindPosition(given.Position)
	positioned := err == nil
	if !positioned && (bins.all == nil || given.Position != table.PositionHeadings{} || t.HasPosition()) {
		return err
	}
	floors := floorWarnings(t)
	access, err := findAccess(t, given.Side, on.up)
	if err != nil {
		return err
	}
	columns, err := t.Need(table.Layout{given.names()})
	if err != nil {
		return err
	}
	bins.file, bins.table, bins.nameColumn = t.Name, t, columns[0]
	if positioned {
		if err := checkUnits(t, position, given.Unit, on.inMetres); err != nil {
			return err
		}
		if given.Position == (table.PositionHeadings{}) {
			bins.Warnings = append(bins.Warnings, t.ComparePositions(position)...)
		}
	}
	bins.Warnings = append(append(bins.Warnings, floors...), access.warnings(t)...)
	for _, row := range t.Rows {
		b := &bin{name: row.Text(columns[0]), file: t.Name, line: row.Line}
		if b.name == "" {
			return textio.Errorf(t.Name, row.Line, "the bin has no name")
		} else if !positioned && bins.named(b.name) == nil {
			continue
		} else if !positioned {
			b.at = bins.named(b.name).at
		} else if b.at, err = pointOf(t, row, position, given.Unit); err != nil {
			return err
		}
		known := bins.add(b)
		known.listed = cmp.Or(known.listed, b)
		if first := known.listed; first.at != b.at {
			return textio.Errorf(t.Name, b.line, "bin %s is at %v here, but at %v on line %d%s", textio.Excerpt(b.name),
				b.at, first.at, first.line, strings.Join(append([]string{""}, floors...), "; and "))
		}
		if err := access.read(t, row, known, given.Unit); err != nil {
			return err
		}
	}
	return nil
}

func checkUnits(t *table.Table, position table.Position, unit float64, inMetres bool) error {
	if unit != 0 && !inMetres {
		return textio.Errorf(t.Spelling.Of("--unit"), 0, "this map is in cells, and so are its bins; for metres, give %s",
			t.Spelling.Of("--cell-size"))
	} else if unit != 0 {
		return nil
	}
	err := t.CheckUnits(inMetres, position.X, position.Y)
	if err != nil && inMetres {
		return fmt.Errorf("%w, or give %s", err, t.Spelling.Of("--unit"))
	}
	return err
}

func pointOf(t *table.Table, row table.Row, columns table.Position, unit float64) (grid.Point, error) {
	x, y, _, err := t.Point(row, columns)
	return grid.Point{X: x * cmp.Or(unit, 1), Y: y * cmp.Or(unit, 1)}, err
}

// add returns the first bin of the same name, which may be b.
func (bins *Bins) add(b *bin) *bin {
	if bins.byKey == nil {
		bins.byKey = map[string]*bin{}
	}
	if first := bins.named(b.name); first != nil {
		return first
	}
	bins.byKey[nameKey(b.name)], bins.all = b, append(bins.all, b)
	return b
}

// explainUnknown says why a line's bin was not found.
func (bins *Bins) explainUnknown(name string) string {
	if name == "" {
		return "the line names no bin"
	}
	return fmt.Sprintf("bin %s is not in %s", textio.Excerpt(name), bins.file)
}

// lookalike returns the first bin whose name differs only in ways that typing or a spreadsheet brings about, or nil.
func (bins *Bins) lookalike(name string) (found *bin) {
	separators := strings.NewReplacer(" ", "", "-", "", "_", "")
	plain := func(name string) string { return strings.ToLower(strings.TrimLeft(separators.Replace(name), "0")) }
	wanted := plain(strings.TrimSuffix(name, ".0"))
	for _, b := range bins.byKey {
		if wanted != "" && plain(b.name) == wanted && (found == nil || b.line < found.line) {
			found = b
		}
	}
	return found
}
