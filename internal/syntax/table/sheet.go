package table

import (
	"bytes"
	"encoding/csv"
	"image"

	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/internal/syntax/workbook"
)

// File is a table's file: text, or an .xlsx workbook.
type File struct {
	Name string
	Data []byte
	// Sheets are those that the user has named, of this workbook or of others.
	Sheets []string
	// Spelling is for messages, the table's included.
	Spelling textio.Spelling
}

// Parse is [Parse] for a file. Of a workbook it reads the sheet that has a layout's columns, as [workbook.Choose] does.
func (f File) Parse(layouts ...Layout) (*Table, error) {
	t, err := f.read(layouts)
	if err == nil {
		t.Spelling = f.Spelling
	}
	return t, err
}

func (f File) read(layouts []Layout) (*Table, error) {
	if len(f.Data) > textio.ListBytes {
		return nil, textio.TooLarge(f.Name, textio.ListBytes)
	}
	if !workbook.Is(f.Data) {
		text, err := Decode(f.Name, f.Data)
		if err != nil {
			return nil, err
		}
		return parse(text, layouts)
	}
	sheet, err := workbook.Choose(f.Name, f.Data, f.Spelling.Of("--sheet"), f.Sheets, func(s *workbook.Sheet) bool {
		header, _ := fromRows(s.Name, s.Rows[:min(len(s.Rows), sampleLines)]).findHeader(layouts)
		return header.Cells != nil
	})
	if err != nil {
		return nil, err
	}
	// A value that is merged down several rows, as an order's number is, holds for each.
	sheet.Spread(func(_ string, offset image.Point) bool { return offset.X == 0 })
	t, err := parse(fromRows(sheet.Name, sheet.Rows), layouts)
	if err == nil {
		t.Sheet = sheet.Title
	}
	return t, err
}

// fromRows lets a sheet be read just as text is.
func fromRows(name string, rows [][]string) Text {
	var body bytes.Buffer
	_ = csv.NewWriter(&body).WriteAll(rows) // a Buffer never fails
	return Text{name: name, body: body.Bytes(), separators: ",", ofSheet: true}
}
