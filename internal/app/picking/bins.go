package picking

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/valid"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Bins says where each bin stands.
type Bins struct {
	// Warnings tell of columns that may bear on the routes, but are not read.
	Warnings []string
	file     string
	byKey    map[string]*bin
	// table, if the bins came from one, has their names in nameColumn.
	table      *table.Table
	nameColumn int
}

// named returns nil if there is no such bin.
func (bins *Bins) named(name string) *bin { return bins.byKey[nameKey(name)] }

type bin struct {
	name string
	at   grid.Point
	line int
}

func binHeadings() table.Names {
	return table.Names{"bin", "bin id", "bin code", "bin name", "bin location", "bin number", "bin no",
		"location", "locations", "location id", "location code", "storage bin", "storage location",
		"pick location", "slot", "loc", "location name", "slot id", "shelf id", "shelf"}
}

// BinColumns are the headings in a bins file that the user has named. One that is empty is told from the usual names.
type BinColumns struct {
	Name     string
	Position table.PositionHeadings
	// Sheets are preferred, if the file is a workbook.
	Sheets []string
}

// ReadBins reads a table with the columns bin, x and y, whose positions must be on the map.
func ReadBins(name string, data []byte, given BinColumns, g *grid.Grid) (*Bins, error) {
	names := table.Called(append(binHeadings(), "name", "label", "labels")...).
		OrEndingIn("location", "bin", "slot", "shelf", "rack", "id", "code", "name", "label", "no", "number").
		NamedBy("--name-column", given.Name)
	layouts := given.Position.Layouts(names)
	t, err := table.File{Name: name, Data: data, Sheets: given.Sheets}.Parse(layouts...)
	if err != nil {
		return nil, err
	}
	if !t.HasHeader() {
		return nil, t.Missing(layouts[0])
	}
	t.Reserve(given.Name)
	position, err := t.FindPosition(given.Position)
	if err != nil {
		return nil, err
	}
	bins := &Bins{file: t.Name, byKey: make(map[string]*bin, len(t.Rows)), Warnings: t.TakeFloors()}
	columns, err := t.Need(table.Layout{names})
	if err != nil {
		return nil, err
	}
	bins.table, bins.nameColumn = t, columns[0]
	bins.warnOfAccess(t)
	_, inMetres := g.Frame()
	if err := t.CheckUnits(inMetres, position.X, position.Y); err != nil {
		return nil, err
	}
	for _, row := range t.Rows {
		b := &bin{name: row.Text(columns[0]), line: row.Line}
		if b.name == "" {
			return nil, textio.Errorf(t.Name, row.Line, "the bin has no name")
		}
		if b.at.X, b.at.Y, _, err = t.Point(row, position); err != nil {
			return nil, err
		}
		if err := bins.add(b, g); err != nil {
			return nil, err
		}
	}
	return bins, nil
}

// warnOfAccess tells of columns that say from where a bin is picked.
func (bins *Bins) warnOfAccess(t *table.Table) {
	access := table.Called("within", "access", "facing", "yaw", "theta", "orientation").OrEndingIn("side", "face")
	columns := slices.DeleteFunc(t.Unread(), func(column int) bool { return !access.Matches(t.Header.Cells[column]) })
	if len(columns) > 0 {
		bins.Warnings = append(bins.Warnings, textio.Errorf(t.Name, t.Header.Line,
			"ignored: %s; a bin is picked from any free cell beside it", t.Header.Quote(columns)).Error())
	}
}

func (bins *Bins) add(b *bin, g *grid.Grid) error {
	if fault := valid.Position("bin", g, b.at); fault != nil {
		return textio.Errorf(bins.file, b.line, "bin %s: %s", textio.Excerpt(b.name), fault.Cause)
	}
	if first := bins.named(b.name); first == nil {
		bins.byKey[nameKey(b.name)] = b
	} else if first.at != b.at {
		return textio.Errorf(bins.file, b.line, "bin %s is at %v here, but at %v on line %d",
			textio.Excerpt(b.name), b.at, first.at, first.line)
	}
	return nil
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

// Sheet is the title of the one that was read, if any.
func (bins *Bins) Sheet() string { return bins.table.Sheet }
