package mapfile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/workbook"
)

func terrainRows(g *grid.Grid) string {
	var text strings.Builder
	for y := range g.Height() {
		for x := range g.Width() {
			text.WriteRune(rune(g.At(grid.Cell{X: x, Y: y})))
		}
		text.WriteByte('/')
	}
	return text.String()
}

func TestPlanInAWorkbook(t *testing.T) {
	var data bytes.Buffer
	err := workbook.Write(&data,
		workbook.Page{Title: "Bins", Rows: [][]string{{"bin", "x", "y"}, {"A-01", "1", "2"}}},
		workbook.Page{Title: "Plan", Rows: [][]string{{"Hall 2"}, {"A-01", "", "A-02"}, {}, {"S", "→", "⬇️"}, {"#"}}})
	if err != nil {
		t.Fatal(err)
	}
	m, err := Parse("w.xlsx", data.Bytes(), Options{Labels: true})
	if err != nil {
		t.Fatal(err)
	}
	want := []Label{{"A-01", grid.Cell{}, 2}, {"A-02", grid.Cell{X: 2}, 2}}
	if got := terrainRows(m.Grid); got != "#.#/.../.>v/#../" || m.Sheet != "Plan" || !slices.Equal(m.Labels, want) {
		t.Errorf("got %s from %q with %v", got, m.Sheet, m.Labels)
	}
}

func TestMergedAndColouredCells(t *testing.T) {
	f := excelize.NewFile()
	grey, _ := f.NewStyle(&excelize.Style{Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"888888"}}})
	errs := []error{
		f.SetCellStr("Sheet1", "A1", "S"), f.MergeCell("Sheet1", "A1", "A2"), f.SetCellStr("Sheet1", "C1", "#"),
		f.MergeCell("Sheet1", "C1", "D2"), f.SetCellStyle("Sheet1", "B1", "B1", grey),
	}
	data, _ := f.WriteToBuffer()
	m, err := Parse("w.xlsx", data.Bytes(), Options{})
	if err != nil || terrainRows(m.Grid) != "..##/..##/" || !strings.Contains(fmt.Sprint(m.Warnings), "colours are not read") {
		t.Errorf("got %+v, %v, after %v", m, err, errs)
	}
}

func TestScalePutsAPlanInMetres(t *testing.T) {
	for name, text := range map[string]string{
		"m.txt": "gridtour scale: cell 0.5 m / top left -2 30\n.S\n#.\n",
		"m.csv": "\"gridtour scale: cell 0,5 m / top left -2 30\";\r\n;S\r\nA-01;\r\n",
	} {
		m, err := Parse(name, []byte(text), Options{})
		if err != nil || *m.Start != (grid.Point{X: -1.25, Y: 29.75}) || terrainRows(m.Grid) != "../#./" {
			t.Errorf("%s: got %+v, %v", name, m, err)
		}
	}
	for _, scale := range []string{"cell 2 ft", "cell 0 m", "cell NaN m", "cell 1 m / top left 1"} {
		if _, err := Parse("m.txt", []byte("gridtour scale: "+scale+"\nS.\n"), Options{}); !strings.Contains(fmt.Sprint(err), "line 1") {
			t.Errorf("%s: got %v", scale, err)
		}
	}
}
