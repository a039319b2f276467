package table

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// checkTitles refuses a row above the header that reads as data, as when a sheet is sorted with its header.
// Such a row has two numbers in the needed columns, or values of the same shapes there as a row below.
func (t *Table) checkTitles(titles []Row, layouts []Layout) error {
	if len(titles) == 0 {
		return nil
	}
	var needed []int
	for _, c := range layouts[slices.IndexFunc(layouts, func(l Layout) bool { return l.absent(t.Header) < 0 })] {
		needed = append(needed, c.among(t.Header.Cells)[0])
	}
	digits, letters := regexp.MustCompile(`[-+.]*\d[\d.]*`), regexp.MustCompile(`\pL+`)
	shapes := func(row Row) string {
		return letters.ReplaceAllString(digits.ReplaceAllString(row.Quote(needed), "0"), "a")
	}
	below := map[string]bool{}
	for _, row := range t.Rows[:min(len(t.Rows), sampleRows)] {
		shape := shapes(row)
		below[shape] = strings.Contains(shape, "0") && !strings.Contains(shape, `""`)
	}
	for _, row := range titles {
		numeric := slices.DeleteFunc(slices.Clone(needed), func(column int) bool { return !IsNumber(row.Text(column)) })
		fits := row.Width() <= len(t.Header.Cells) && !strings.HasPrefix(row.Text(0)+" ", "# ")
		if fits && (len(numeric) > 1 || below[shapes(row)]) {
			return textio.Errorf(t.Name, row.Line, "the row reads as data, but lies above the header on line %d; "+
				"move the header to the top, or delete the row if it is a title", t.Header.Line)
		}
	}
	return nil
}
