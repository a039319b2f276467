package routefile

import (
	"cmp"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/fleetview"
	"github.com/gridtour/gridtour/internal/format/pose"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// CSV writes a row for each halt in serving order, then one for each skipped stop. It can be read back as a table of
// stops. orientations is by stop, and may be short or nil; if any is given, a last column has the yaw in radians.
// A result with an objective has columns for the vehicle, the depot, the time and what is aboard.
func CSV(w io.Writer, problem gridtour.Problem, result gridtour.Result, orientations []pose.Orientation) error {
	routes := fleetview.Routes(&result)
	fleet := fleetColumns{present: result.Objective != nil, kinds: max(1, fleetview.Kinds(&problem))}
	rows := [][]string{append([]string{"order", "name", "x", "y", "step", "cost", "skipped"}, fleet.headings()...)}
	hasFloors, names := problem.Grid.Floors() != nil, floorNames(problem.Grid)
	if hasFloors {
		rows[0] = append(rows[0], "floor")
	}
	if names != nil {
		rows[0] = append(rows[0], "floor_name")
	}
	hasYaw := slices.ContainsFunc(orientations, pose.Orientation.Given) ||
		slices.ContainsFunc(problem.Stops, func(s gridtour.Stop) bool { return s.Heading != nil || s.Sight })
	if hasYaw {
		rows[0] = append(rows[0], "yaw")
	}
	add := func(stop, floor int, heading *float64, more []string, row ...string) {
		if row = append(row, more...); hasFloors {
			row = append(row, strconv.Itoa(floor))
		}
		if names != nil {
			row = append(row, textio.Inert(names[floor]))
		}
		if q := cmp.Or(orientationOf(stop, orientations), facing(heading)); hasYaw && q.Given() {
			row = append(row, Rounded(q.Yaw(), 9))
		} else if hasYaw {
			row = append(row, "")
		}
		rows = append(rows, row)
	}
	for _, route := range routes {
		order := 0
		for step, v := range halts(&problem, &route, true) {
			if order++; v == nil {
				at := problem.Grid.Centre(route.Path[step])
				add(-1, 0, nil, fleet.ofVehicle(route.Name), strconv.Itoa(order), "", coordinate(at.X), coordinate(at.Y),
					strconv.Itoa(step), "", "")
				continue
			}
			floor, at := problem.Grid.FloorOf(problem.Grid.Centre(v.Cell))
			add(v.Stop, floor, v.Heading, fleet.cells(&route, *v), strconv.Itoa(order),
				textio.Inert(v.Name), coordinate(at.X), coordinate(at.Y),
				strconv.Itoa(v.Step), decimal(v.Cost), "")
		}
	}
	for _, s := range result.Skipped {
		at := problem.Stops[s.Stop].At
		if places := problem.Stops[s.Stop].AnyOf; len(places) > 0 {
			at = places[0]
		}
		floor, at := problem.Grid.FloorOf(at)
		add(s.Stop, floor, problem.Stops[s.Stop].Heading, fleet.blank(),
			"", textio.Inert(s.Name), coordinate(at.X), coordinate(at.Y), "", "", s.Reason)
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

// posed writes a position, and a heading if there is one.
func posed(g *grid.Grid, p grid.Point, degrees *float64) string {
	if degrees == nil {
		return position(g, p)
	}
	return position(g, p) + " facing " + Rounded(*degrees, 1) + "°"
}

func position(g *grid.Grid, p grid.Point) string {
	floor, at := g.FloorOf(p)
	text := Rounded(at.X, 3) + "," + Rounded(at.Y, 3)
	if g.Floors() != nil {
		text += "," + strconv.Itoa(floor)
	}
	return text
}
