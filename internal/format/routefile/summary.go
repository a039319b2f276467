package routefile

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"text/tabwriter"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/fleetview"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Length writes a cost or a distance for people, in metres where the map has them.
func Length(g *grid.Grid, value float64) string {
	if _, placed := g.Frame(); placed {
		return Rounded(value, 3) + " m"
	}
	return Rounded(value, 3)
}

// Floor cuts a lower bound down to the decimals that [Length] writes, so that it is still true in print.
func Floor(bound float64) float64 { return math.Floor(bound*1e3*(1+1e-15)) / 1e3 }

// Percent writes a gap, rounded up so that one that is not closed never shows as 0.
func Percent(gap float64) string { return Rounded(math.Ceil(gap*1e4)/100, 2) + "%" }

// Count writes a number and a noun, such as "1 stop" or "2 stops".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Summary writes a route for people, with costs in metres if cellSize is not 0.
// It lists no more than mostRows stops, unless that is 0.
func Summary(w io.Writer, problem gridtour.Problem, result gridtour.Result, cellSize float64, mostRows int) error {
	g, scale, unit := problem.Grid, cmp.Or(cellSize, 1), ""
	if cellSize > 0 {
		unit = " m"
	}
	result.Cost, result.LowerBound = result.Cost*scale, result.LowerBound*scale
	verdict := "proven shortest"
	if result.Status != gridtour.Optimal {
		verdict = fmt.Sprintf("within %s of the shortest (lower bound %s)",
			Percent(result.Gap), Length(g, Floor(result.LowerBound))+unit)
	}
	route := onlyRoute(&result)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s: cost %s, %s\n", result.Status, Length(g, result.Cost)+unit, verdict)
	fmt.Fprintf(table, "%s, %s, %s\n\n",
		served(&problem, &result, len(result.Visits)), Count(result.Steps, "step"), Count(result.Turns, "turn"))
	fmt.Fprintf(table, "#\tstop\tat\tcost\n\t(start)\t%s\t0\n", posed(g, fleetview.Point(g, route, 0), problem.Heading))
	listChanges := changeLister(g, route, func(name, at string) {
		if mostRows == 0 || len(result.Visits) <= mostRows {
			fmt.Fprintf(table, "\t%s\t%s\t-\n", name, at)
		}
	})
	for i, v := range result.Visits {
		listChanges(v.Step)
		if mostRows == 0 || i < mostRows-1 || i == len(result.Visits)-1 {
			fmt.Fprintf(table, "%d\t%s\t%s\t%s\n", i+1, textio.Printable(v.Name),
				posed(g, g.Centre(v.Cell), v.Heading), Rounded(v.Cost*scale, 3))
		} else if i == mostRows-1 {
			fmt.Fprintf(table, "...\t\t\t(--format csv lists all)\n")
		}
	}
	listChanges(result.Steps)
	if problem.Return || problem.End != nil || problem.Cover != nil {
		fmt.Fprintf(table, "\t(end)\t%s\t%s\n",
			posed(g, fleetview.Point(g, route, result.Steps), problem.EndHeading), Rounded(result.Cost, 3))
	}
	writeSkipped(table, result.Skipped, mostRows)
	return table.Flush()
}

func writeSkipped(table io.Writer, skipped []gridtour.Skip, mostRows int) {
	for i, s := range skipped {
		if i == 0 {
			fmt.Fprintf(table, "\n%s skipped:\n", Count(len(skipped), "stop"))
		} else if i == mostRows {
			fmt.Fprintln(table, "  ...")
			break
		}
		fmt.Fprintf(table, "  %s\n", s.Reason)
	}
}
