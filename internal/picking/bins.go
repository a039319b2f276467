package picking

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/table"
	"github.com/gridtour/gridtour/internal/textio"
)

// Bins says where each bin stands.
type Bins struct {
	file  string
	byKey map[string]*bin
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
		"location", "locations", "location id", "location code", "storage bin", "storage location", "pick location", "slot", "loc"}
}

// ReadBins reads a table with the columns bin, x and y, whose positions must be on the map.
func ReadBins(name string, data []byte, g *grid.Grid) (*Bins, error) {
	wanted := []table.Names{append(binHeadings(), "name"), {"x"}, {"y"}}
	t, err := table.Parse(name, data, wanted...)
	if err != nil {
		return nil, err
	}
	columns, err := t.Need(wanted...)
	if err != nil {
		return nil, err
	}
	_, inMetres := g.Frame()
	if err := t.CheckUnits(inMetres, columns[1:]...); err != nil {
		return nil, err
	}
	bins := &Bins{file: name, byKey: make(map[string]*bin, len(t.Rows))}
	for _, row := range t.Rows {
		b := &bin{name: row.Text(columns[0]), line: row.Line}
		if b.name == "" {
			return nil, textio.Errorf(name, row.Line, "the bin has no name")
		}
		if b.at.X, err = t.Number(row, columns[1], "x"); err != nil {
			return nil, err
		}
		if b.at.Y, err = t.Number(row, columns[2], "y"); err != nil {
			return nil, err
		}
		if err := bins.add(b, g); err != nil {
			return nil, err
		}
	}
	return bins, nil
}

func (bins *Bins) add(b *bin, g *grid.Grid) error {
	probe := gridtour.Problem{Grid: g, Start: b.at}
	if fault, misplaced := errors.AsType[*gridtour.InputError](probe.Validate()); misplaced {
		return textio.Errorf(bins.file, b.line, "bin %s: %s", textio.Excerpt(b.name), fault.Cause)
	}
	if first := bins.named(b.name); first == nil {
		bins.byKey[nameKey(b.name)] = b
	} else if first.at != b.at {
		return textio.Errorf(bins.file, b.line, "bin %s is at %v here, but at %v on line %d", textio.Excerpt(b.name), b.at, first.at, first.line)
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
