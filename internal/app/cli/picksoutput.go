package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/app/picking"
	"github.com/gridtour/gridtour/internal/format/render"
	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// The formats of outputs that are the heat map.
const heatSVG, heatPNG = "heat svg", "heat png"

// savedCSV is the format of a .csv file that --format does not ask to be plain.
const savedCSV = "saved csv"

func showsTrip(o output) bool { return o.format == "svg" || o.format == "png" }

// planOutputs adds --heat to the other outputs, and makes every picture the heat map if no trip is named.
func (f *picksFlags) planOutputs(flags *outputFlags, inputs []string) ([]output, error) {
	outputs, err := flags.plan(inputs, "text")
	if err != nil {
		return nil, err
	}
	for i, o := range outputs {
		if showsTrip(o) && f.trip == 0 {
			outputs[i].format = "heat " + o.format
		} else if o.format == "csv" && o.path != "" && !strings.EqualFold(flags.format, "csv") {
			outputs[i].format = savedCSV
		}
	}
	heedsTrip := func(o output) bool { return showsTrip(o) || o.format == "text" || o.format == "html" }
	if f.trip > 0 && !slices.ContainsFunc(outputs, heedsTrip) {
		return nil, exitWith(exitBadInput,
			"--trip chooses what a picture or the text shows, and neither is asked for; add -o trip.png")
	}
	if f.heat == "" {
		return outputs, nil
	}
	heat := output{path: f.heat, format: "heat " + strings.TrimPrefix(strings.ToLower(filepath.Ext(f.heat)), ".")}
	if heat.format != heatSVG && heat.format != heatPNG {
		return nil, exitWith(exitBadInput, "--heat %s: the name must end in .svg or .png", f.heat)
	}
	if err := checkDestination("--heat", f.heat, inputs); err != nil {
		return nil, err
	}
	return append(outputs, heat), nil
}

// writeNoPlan gives a failed run its exit code. As with solve, only JSON can say that there is no route.
func (c *console) writeNoPlan(err error, outputs []output) error {
	result := gridtour.Result{Status: gridtour.Timeout}
	switch _, unreachable := errors.AsType[*picking.NoRouteError](err); {
	case unreachable:
		result.Status, result.Reason = gridtour.Infeasible, err.Error()
	case errors.Is(err, context.DeadlineExceeded):
		result.Reason = "the time limit came before the distances between the bins were known; raise --time-limit"
	case errors.Is(err, context.Canceled):
		result.Reason = "stopped before the distances between the bins were known"
	default:
		return err
	}
	outputs = slices.DeleteFunc(outputs, func(o output) bool { return o.format != "json" })
	return cmp.Or(c.write(outputs, func(w io.Writer, _ output) error { return routefile.JSON(w, result) }),
		noRoute(result))
}

// writePicks writes all that it can, even if --trip names no trip or that trip cannot be drawn.
func (c *console) writePicks(ctx context.Context, plan *picking.Plan, own *picksFlags, outputs []output) error {
	c.tellOfSnaps(new(gridtour.Problem), plan.Snapped)
	c.warnOf(plan.Doubts())
	if len(plan.Trips)+len(plan.Skipped) == 0 {
		c.tell("warning: the orders file has no lines under its header")
	}
	if !slices.Contains(outputs, output{format: "text"}) {
		if n := len(plan.Skipped); n > 0 {
			c.tell("warning: %s skipped; the first: %s", routefile.Count(n, "line"), plan.Explain(plan.Skipped[0]))
		}
		for _, caution := range plan.Cautions() {
			c.tell("warning: %s", caution)
		}
		if n := plan.Unproven(); n > 0 {
			c.tell("note: %d of %s not proven shortest", n, routefile.Count(len(plan.Trips), "route"))
		}
	}
	trip, noTrip := own.chosenTrip(ctx, plan)
	if noTrip != nil {
		outputs = slices.DeleteFunc(outputs, func(o output) bool { return showsTrip(o) || o.format == "html" })
	}
	return errors.Join(c.write(outputs, func(w io.Writer, o output) error {
		switch o.format {
		case "json":
			return plan.WriteJSON(w, own.cellSize)
		case "csv":
			return plan.WriteCSV(w)
		case savedCSV:
			if code := plan.FragileCode(); code != "" {
				c.tell("note: a spreadsheet that opens %s will change %s; for one, write .xlsx or give --format excel-csv",
					o.path, textio.Excerpt(code))
			}
			return plan.WriteSpreadsheetCSV(w, false)
		case "excel-csv":
			return plan.WriteSpreadsheetCSV(w, true)
		case "xlsx":
			return plan.WriteXLSX(w)
		case "html":
			return plan.WriteHTML(ctx, w, own.trip)
		case "text":
			return c.writePicksText(w, o, plan, trip, own.cellSize)
		case heatSVG:
			return plan.WriteHeat(ctx, w, own.cellSize, render.HeatSVG)
		case heatPNG:
			return plan.WriteHeat(ctx, w, own.cellSize, render.HeatPNG)
		}
		return c.writeRoute(w, o, *trip, nil)
	}), noTrip)
}

// chosenTrip is nil without --trip.
func (f *picksFlags) chosenTrip(ctx context.Context, plan *picking.Plan) (*render.Scene, error) {
	if f.trip == 0 {
		return nil, nil
	} else if f.trip > len(plan.Trips) {
		return nil, exitWith(exitBadInput, "--trip %d: the plan has only %s",
			f.trip, routefile.Count(len(plan.Trips), "trip"))
	}
	scene, err := plan.Scene(ctx, f.trip-1)
	if err != nil {
		return nil, fmt.Errorf("cannot draw trip %d: %w", f.trip, err)
	}
	scene.CellSize = f.cellSize
	return &scene, nil
}

func (c *console) writePicksText(
	w io.Writer, o output, plan *picking.Plan, trip *render.Scene, cellSize float64,
) error {
	const mostListed = 20
	listed := 0
	if _, _, onTerminal := terminalSize(c.out); onTerminal && o.path == "" {
		listed = mostListed
	}
	if err := plan.WriteSummary(w, cellSize, listed); err != nil || trip == nil {
		return err
	}
	fmt.Fprintf(w, "\n%s\n\n", textio.Printable(trip.Title))
	return c.writeRoute(w, o, *trip, nil)
}
