package picking

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Unproven counts the trips whose routes are not proven shortest.
func (p *Plan) Unproven() (count int) {
	for _, t := range p.Trips {
		if t.Status != gridtour.Optimal {
			count++
		}
	}
	return count
}

// WriteSummary writes the plan for people, in metres if cellSize is not 0. It lists no more than
// mostRows trips, and as many skipped lines, unless that is 0.
func (p *Plan) WriteSummary(w io.Writer, cellSize float64, mostRows int) error {
	r := p.run
	length := func(cost float64) string {
		if cellSize > 0 {
			return routefile.Rounded(cost*cellSize, 1) + " m"
		}
		return routefile.Length(r.site.Map, cost)
	}
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(out, "%s for %s (%s), up to %s a cart\n",
		routefile.Count(len(p.Trips), "trip"), routefile.Count(r.wholeOrders(), "order"),
		routefile.Count(len(r.Orders.lines)-len(p.Skipped), "line"), r.describeCart())
	fmt.Fprintf(out, "%s\n\n\twalk\tthis plan saves\nthis plan\t%s\t-\n", p.verdict(), length(p.Cost))
	compare := func(name string, cost float64) {
		share := 0.0
		if cost > 0 {
			share = 1 - p.Cost/cost
		}
		fmt.Fprintf(out, "%s\t%s\t%s (%.1f%%)\n", name, length(cost), length(tidy(cost-p.Cost)), 100*share)
	}
	compare("listed order", p.ListedCost)
	compare("bin-name order", p.ByNameCost)
	if r.aisles != nil {
		compare("S-shape", p.SShapeCost)
		compare("largest gap", p.LargestGapCost)
	}
	if routing, grouping := p.Saving(); r.Cart != 1 && routing+grouping > 0 {
		fmt.Fprintf(out, "Of the saving over listed order, routing gives %s and grouping %s.\n",
			length(routing), length(grouping))
	}
	if f := &r.Floor; len(f.Rules.Costs)+len(f.Rules.Prices) > 0 || f.SpeedMask != nil || f.WallCost > 0 {
		fmt.Fprintln(out, "Each step counts as its length times its cell's cost.")
	}
	p.listTrips(out, length, mostRows)
	p.listSplits(out, mostRows)
	p.listPickers(out, mostRows)
	p.listLate(out, mostRows)
	p.listSkipped(out, mostRows)
	return out.Flush()
}

func (p *Plan) verdict() string {
	verdict := "Every route is proven shortest for its cart."
	if unproven := p.Unproven(); unproven > 0 {
		verdict = fmt.Sprintf("%d of %s proven shortest.", len(p.Trips)-unproven, routefile.Count(len(p.Trips), "route"))
	}
	if p.run.Cart == 1 && p.Splits == nil {
		return verdict
	} else if p.Status == gridtour.Optimal {
		return verdict + " No grouping walks less."
	}
	verdict += " The grouping is the best found"
	if p.GroupingStopped {
		verdict += " in the time"
	}
	return verdict + fmt.Sprintf(".\nNo plan can be more than %s shorter.", routefile.Percent(1-p.LowerBound/p.Cost))
}

func (p *Plan) listTrips(out io.Writer, length func(float64) string, mostRows int) {
	const mostNamed = 8
	wave := func(name string) string {
		if p.run.Orders.hasWaves {
			return textio.Printable(name) + "\t"
		}
		return ""
	}
	for i, t := range p.Trips {
		if i == 0 {
			fmt.Fprintf(out, "\ntrip\t%swalk\tbins\t%sorders\n", wave("wave"), p.loadAndTurnHeadings())
		} else if i == mostRows {
			fmt.Fprintln(out, "... (--format csv lists all)")
			break
		}
		orders := textio.Printable(strings.Join(t.Orders[:min(len(t.Orders), mostNamed)], " "))
		if len(t.Orders) > mostNamed {
			orders += fmt.Sprintf(" and %d more", len(t.Orders)-mostNamed)
		}
		if t.Status != gridtour.Optimal {
			orders += " (route not proven)"
		}
		fmt.Fprintf(out, "%d\t%s%s\t%d\t%s%s\n", i+1, wave(t.Wave), length(t.Cost), len(t.Picks), p.loadAndTurn(&t), orders)
	}
}

func (p *Plan) listSkipped(out io.Writer, mostRows int) {
	for i, skip := range p.Skipped {
		if i == 0 {
			fmt.Fprintf(out, "\n%s skipped:\n", routefile.Count(len(p.Skipped), "line"))
		} else if i == mostRows {
			fmt.Fprintln(out, "  ... (--format csv lists all)")
			break
		}
		fmt.Fprintf(out, "  %s\n", textio.Printable(p.Explain(skip)))
	}
}

// Explain names a skipped line and its order, and says why.
func (p *Plan) Explain(skip Skip) string {
	l := &p.run.Orders.lines[skip.line]
	return fmt.Sprintf("line %d, order %s: %s", l.Line, textio.Excerpt(l.order), skip.Reason)
}
