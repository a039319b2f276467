package workbook

import (
	"archive/zip"
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func anySheet(*Sheet) bool { return true }

// typed packs one sheet and some shared strings, with no styles.
func typed(sheetData, sharedStrings string) []byte {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for name, content := range map[string]string{
		bookPart:      `<workbook xmlns:r="` + relationSpace + `"><sheets><sheet name="A" r:id="a"/></sheets></workbook>`,
		relationsPart: `<Relationships><Relationship Id="a" Target="/xl/a.xml"/></Relationships>`,
		stringsPart:   `<sst count="99999999999">` + sharedStrings + `</sst>`,
		"xl/a.xml":    "<worksheet><sheetData>" + sheetData + "</sheetData></worksheet>",
	} {
		must(must(w.Create(name)).Write([]byte(content)))
	}
	must(0, w.Close())
	return data.Bytes()
}

func TestValuesReadAsTheyShow(t *testing.T) {
	for _, from1904 := range []bool{false, true} {
		f := excelize.NewFile()
		must(0, f.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}))
		var want []string
		add := func(format, shown string, set func(cell string) error) {
			want = append(want, shown)
			cell := must(excelize.CoordinatesToCellName(len(want), 1))
			must(0, set(cell))
			must(0, f.SetCellStyle("Sheet1", cell, cell, must(f.NewStyle(&excelize.Style{CustomNumFmt: &format}))))
		}
		number := func(value float64, format, shown string) {
			add(format, shown, func(cell string) error { return f.SetCellFloat("Sheet1", cell, value, -1, 64) })
		}
		number(7, "000", "007")
		number(12345, "000", "12345")
		number(102, `"A-"00\-00`, "A-01-02")
		number(7, `0 "kg"`, "7")
		number(1234.5, `#,##0.00 "days";[Red]-0`, "1234.5")
		number(0.30000000000000004, "General", "0.3")
		number(4006381333931, "0.00E+00", "4006381333931")
		number(14.5/24, "h:mm AM/PM", "14:30:00")
		number(1.25, "[h]:mm", "30:00:00")
		for shown, hour := range map[string]int{"2024-12-31": 0, "2024-12-31 09:00:00": 9} {
			add("dd/mm/yyyy", shown, func(cell string) error {
				return f.SetCellValue("Sheet1", cell, time.Date(2024, 12, 31, hour, 0, 0, 0, time.UTC))
			})
		}
		add("dd/mm/yyyy", "007", func(cell string) error { return f.SetCellStr("Sheet1", cell, "007") })
		add("General", "TRUE", func(cell string) error { return f.SetCellBool("Sheet1", cell, true) })
		sheet := must(Choose("f.xlsx", must(f.WriteToBuffer()).Bytes(), "--sheet", nil, anySheet))
		if !slices.Equal(sheet.Rows[0], want) {
			t.Errorf("from 1904 %v:\n got %q\nwant %q", from1904, sheet.Rows[0], want)
		}
	}
}

func TestOtherWritersHabits(t *testing.T) {
	data := typed(`<row><c t="s"><v>0</v></c><c/><c t="inlineStr"><is><r><t>A-</t></r><r><t>01</t></r></is></c></row>`+
		`<row r="3"><c r="B3" t="str"><f>x</f><v>a_x000D_b</v></c><c t="str"><f>x</f><v/></c></row>`,
		`<si><t>棚</t><rPh sb="0" eb="1"><t>タナ</t></rPh></si>`)
	want := [][]string{{"棚", "", "A-01"}, {"", "", ""}, {"", "a\rb", ""}}
	if got := must(Choose("f.xlsx", data, "--sheet", nil, anySheet)).Rows; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestBadWorkbooksAreRefused(t *testing.T) {
	var oversized bytes.Buffer
	w := zip.NewWriter(&oversized)
	must(w.CreateRaw(&zip.FileHeader{Name: stringsPart, Method: zip.Deflate, UncompressedSize64: MaxBytes + 1}))
	must(0, w.Close())
	one := `<row><c><v>1</v></c></row>`
	for i, c := range []struct {
		data []byte
		want string
	}{
		{oversized.Bytes(), "too large"},
		{typed(`<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>`, ""), "reaches to XFD1048576"},
		{typed(strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 3000), "<si><t>"+strings.Repeat("a", 30000)+"</t></si>"), "holds too much"},
		{typed(one, "")[:200], "damaged"},
		{typed(one+"</oops>"+one, ""), "damaged"},
		{typed(`<row><c t="s"><v>-1</v></c></row>`, ""), "damaged"},
		{typed(`<row><c t="s"><v>5</v></c></row>`, ""), "damaged"},
		{typed(`<row><c r="A0"><v>5</v></c></row>`, ""), "damaged"},
		{typed(`<row><c r="B1"><f>1+1</f></c></row>`, ""), "the formula in B1 has no stored value"},
		{typed(strings.Repeat("<a>", 100), ""), "nest too deeply"},
		{typed(one, strings.Repeat("<a>", 100)), "nest too deeply"},
		{typed("<row "+strings.Repeat(`a="" `, 300_000)+"/>", ""), "too long"},
		{typed("<row>"+strings.Repeat("<c/>", 20_000)+"</row>", ""), "too many cells"},
		{typed("<row>"+one+"</row>", ""), "lies in another"},
		{typed("", ""), "nothing in its visible sheets"},
	} {
		if _, err := Choose("f.xlsx", c.data, "--sheet", nil, anySheet); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("case %d: got %v, want %q", i, err, c.want)
		}
	}
}

func TestChoiceOfSheet(t *testing.T) {
	f := excelize.NewFile()
	for _, title := range []string{"Notes", "Mon", "Tue", "Old", "Bins"} {
		must(f.NewSheet(title))
		must(0, f.SetCellStr(title, "A1", map[string]string{"Notes": "hello", "Bins": "bin"}[title]+"."))
	}
	must(0, f.SetSheetVisible("Old", false))
	data := must(f.WriteToBuffer()).Bytes()
	for _, c := range []struct{ first, preferred, want string }{
		{"bin.", "", "Bins"}, {"bin.", "Tue", "Bins"}, {".", "tue", "Tue"}, {".", "Old", "Old"}, {"none", "Tue", "Tue"},
		{".", "", `f.xlsx: the sheets "Mon" and "Tue" could both be meant; name one with --sheet, or hide the other`},
	} {
		sheet, err := Choose("f.xlsx", data, "--sheet", []string{c.preferred}, func(s *Sheet) bool { return s.Rows[0][0] == c.first })
		if err != nil && err.Error() != c.want || err == nil && sheet.Title != c.want {
			t.Errorf("%+v: got %v, %v", c, sheet, err)
		}
	}
	if CheckRead("--sheet", []string{"tue"}, "", "Tue") != nil || CheckRead("--sheet", []string{"Wed"}, "Tue") == nil {
		t.Error("a named sheet must be among those read")
	}
}

func TestWrittenTextStaysText(t *testing.T) {
	row := []string{"12", "2.5", "007", "=1+1", "1e3", "4006381333931", " a<b>&\n\x01", "_x0041_", "2.50"}
	rows := [][]string{row, row}
	var data bytes.Buffer
	must(0, Write(&data, Page{Title: "Picks", Rows: rows, Text: []int{0}}, Page{Title: "Plan", Rows: rows, Drawing: true}))
	f := must(excelize.OpenReader(bytes.NewReader(data.Bytes())))
	for _, title := range []string{"Picks", "Plan"} {
		if got := must(f.GetRows(title)); !reflect.DeepEqual(got, rows) {
			t.Errorf("excelize reads %q", got)
		}
		if got := must(Choose("f", data.Bytes(), "--sheet", []string{title}, anySheet)).Rows; !reflect.DeepEqual(got, rows) {
			t.Errorf("Choose reads %q", got)
		}
	}
	for x := range row {
		cell := must(excelize.CoordinatesToCellName(x+1, 2))
		isText := must(f.GetCellType("Picks", cell)) == excelize.CellTypeInlineString
		if isText == (x == 1) || must(f.GetCellFormula("Picks", cell)) != "" {
			t.Errorf("%q: text is %v", row[x], isText)
		}
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(`<row r="2"><c r="B2" t="s"><v>0</v></c><c t="inlineStr"><is><t>a</t></is></c></row><mergeCell ref="B2:C3"/>`)
	f.Fuzz(func(t *testing.T, sheetData string) {
		sheet, err := Choose("f.xlsx", typed(sheetData, "<si><t>a</t></si>"), "--sheet", nil, anySheet)
		if err == nil && len(sheet.Rows[0]) != len(sheet.Rows[len(sheet.Rows)-1]) {
			t.Error("the rows are not equally long")
		}
	})
}
