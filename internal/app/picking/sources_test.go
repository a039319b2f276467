package picking

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/workbook"
	"github.com/gridtour/gridtour/mapfile"
)

// ReadBins reads a table of bins alone, and puts them on a map.
func ReadBins(name string, data []byte, given BinColumns, g *grid.Grid) (*Bins, error) {
	tables, err := Sources{Bins: File{name, data}, BinColumns: given}.Read("", &mapfile.Map{Grid: g})
	if err != nil {
		return nil, err
	}
	_, err = tables.PlaceOn(g)
	return tables.Bins, err
}

func TestOneWorkbookHoldsEverything(t *testing.T) {
	var data bytes.Buffer
	err := workbook.Write(&data,
		workbook.Page{Title: "Mon", Rows: [][]string{{"order", "bin"}, {"m", "A-1"}}},
		workbook.Page{Title: "Tue", Rows: [][]string{{"order", "bin"}, {"t", "A-1"}}},
		workbook.Page{Title: "Bins", Rows: [][]string{{"bin", "x", "y", "side"}, {"A-1", "2", "1", "north"}}},
		workbook.Page{Title: "Plan", Rows: [][]string{{"S", ".", "."}, {"#", ".", "A-1"}}})
	if err != nil {
		t.Fatal(err)
	}
	file := File{"day.xlsx", data.Bytes()}
	plan, err := mapfile.Parse(file.Name, file.Data, mapfile.Options{Labels: true})
	if err != nil {
		t.Fatal(err)
	}
	for m, bins := range map[*mapfile.Map]File{plan: file, nil: {}} {
		sources := Sources{Bins: bins, Orders: file, Selection: Selection{Sheets: []string{"Tue"}}}
		tables, err := sources.Read(file.Name, m)
		if err != nil || tables.Orders.lines[0].order != "t" || tables.Bins.named("A-1").sides == nil {
			t.Errorf("with a map %v: got %+v, %v", m != nil, tables.Bins, err)
		}
		sources.Sheets = nil
		if _, err := sources.Read(file.Name, m); !strings.Contains(fmt.Sprint(err), `"Mon" and "Tue" could both be meant`) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAMistypedWaveColumnIsBlamedOnAnySheet(t *testing.T) {
	var data bytes.Buffer
	err := workbook.Write(&data,
		workbook.Page{Title: "Bins", Rows: [][]string{{"bin", "x", "y"}, {"A-1", "2", "1"}}},
		workbook.Page{Title: "Day", Rows: [][]string{{"order", "bin", "carrier"}, {"1", "A-1", "post"}}})
	if err != nil {
		t.Fatal(err)
	}
	_, err = ReadOrders("day.xlsx", data.Bytes(), Columns{Waves: []string{"carier"}})
	if text := fmt.Sprint(err); !strings.Contains(text, "Day") || !strings.Contains(text, "--wave-column") {
		t.Errorf("got %v", err)
	}
}
