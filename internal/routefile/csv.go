package routefile

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

// Inert returns a CSV field that a spreadsheet shows and does not run: a formula gets an apostrophe in front.
func Inert(field string) string {
	trimmed := strings.TrimLeft(field, " \n")
	if trimmed == "" || !strings.ContainsAny(trimmed[:1], "=+-@\t\r") {
		return field
	}
	if signedNumber := strings.Trim(trimmed[1:], "0123456789., ") == ""; signedNumber && strings.ContainsAny(trimmed[:1], "+-") {
		return field
	}
	return "'" + field
}

// CSV writes a row for each visit in serving order, then one for each skipped stop. It can be read back as a table of stops.
func CSV(w io.Writer, problem gridtour.Problem, result gridtour.Result) error {
	rows := [][]string{{"order", "name", "x", "y", "step", "cost", "skipped"}}
	for i, v := range result.Visits {
		at := problem.Grid.Centre(v.Cell)
		rows = append(rows, []string{strconv.Itoa(i + 1), Inert(v.Name), coordinate(at.X), coordinate(at.Y), strconv.Itoa(v.Step), decimal(v.Cost), ""})
	}
	for _, s := range result.Skipped {
		at := problem.Stops[s.Stop].At
		if places := problem.Stops[s.Stop].AnyOf; len(places) > 0 {
			at = places[0]
		}
		rows = append(rows, []string{"", Inert(s.Name), coordinate(at.X), coordinate(at.Y), "", "", s.Reason})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func decimal(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// Rounded writes a number with up to the given count of decimals.
func Rounded(value float64, decimals int) string {
	text := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(value, 'f', decimals, 64), "0"), ".")
	if text == "-0" {
		return "0"
	}
	return text
}

func coordinate(value float64) string { return Rounded(value, 9) }

func position(p grid.Point) string { return Rounded(p.X, 3) + "," + Rounded(p.Y, 3) }
