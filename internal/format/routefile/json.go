// Package routefile writes routes and matrices in each output format but pictures, and reads a result file back.
package routefile

import (
	"io"
	"math"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/jsondoc"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// JSON writes a result file, on one line.
func JSON(w io.Writer, result gridtour.Result) error {
	text, err := result.MarshalJSON()
	if err == nil {
		_, err = w.Write(append(text, '\n'))
	}
	return err
}

// ParseResult reads the fields of a result file that [gridtour.Check] looks at, and passes over any others.
func ParseResult(name string, data []byte) (result gridtour.Result, err error) {
	text, err := textio.Decode(name, data)
	if err != nil {
		return result, err
	}
	var whole gridtour.Route
	r := jsondoc.New(name, 1, text)
	r.Object(func(key []byte) {
		switch string(key) {
		case "status":
			result.Status = gridtour.Status(r.Text())
		case "objective":
			result.Objective = new(r.Number())
		case "lower_bound":
			result.LowerBound = r.Number()
		case "gap":
			result.Gap = r.Number()
		case "routes":
			result.Routes = []gridtour.Route{}
			r.List(gridtour.MaxStops, func(int) { result.Routes = append(result.Routes, readRoute(r)) })
		case "skipped":
			r.List(gridtour.MaxStops, func(int) {
				result.Skipped = append(result.Skipped, gridtour.Skip{Stop: readVisit(r).Stop})
			})
		default:
			readRouteField(r, key, &whole)
		}
	})
	if result.Status == "" {
		r.Fail("this is not a result: it has no status")
	}
	result.Cost, result.Steps, result.Turns, result.Finish = whole.Cost, whole.Steps, whole.Turns, whole.Finish
	result.Visits, result.Path, result.Waypoints = whole.Visits, whole.Path, whole.Waypoints
	return result, r.Err()
}

func readRoute(r *jsondoc.Reader) (route gridtour.Route) {
	numbered := false
	r.Object(func(key []byte) {
		switch string(key) {
		case "vehicle":
			route.Vehicle = r.Whole()
			numbered = true
		case "name":
			route.Name = r.Text()
		default:
			readRouteField(r, key, &route)
		}
	})
	if !numbered {
		r.Fail("the field vehicle is missing")
	}
	return route
}

// readRouteField reads a field that a result and each of its routes have alike, and passes over any other.
func readRouteField(r *jsondoc.Reader, key []byte, route *gridtour.Route) {
	switch string(key) {
	case "cost":
		route.Cost = r.Number()
	case "steps":
		route.Steps = r.Whole()
	case "turns":
		route.Turns = r.Whole()
	case "finish":
		route.Finish = r.Number()
	case "visits":
		r.List(gridtour.MaxStops, func(int) { route.Visits = append(route.Visits, readVisit(r)) })
	case "path":
		r.List(math.MaxInt32, func(int) { route.Path = append(route.Path, readCell(r)) })
	case "waypoints":
		r.List(math.MaxInt32, func(int) { route.Waypoints = append(route.Waypoints, readPoint(r)) })
	default:
		r.Raw()
	}
}

func readPoint(r *jsondoc.Reader) grid.Point {
	pair := jsondoc.Pair(r, "a position, [x, y]", r.Number)
	return grid.Point{X: pair[0], Y: pair[1]}
}

func readCell(r *jsondoc.Reader) grid.Cell {
	pair := jsondoc.Pair(r, "a cell, [x, y]", r.Whole)
	return grid.Cell{X: pair[0], Y: pair[1]}
}

func readVisit(r *jsondoc.Reader) (v gridtour.Visit) {
	numbered := false
	r.Object(func(key []byte) {
		switch string(key) {
		case "stop":
			v.Stop = r.Whole()
			numbered = true
		case "name":
			v.Name = r.Text()
		case "depot":
			v.Stop, v.Depot = -1, new(r.Whole())
			numbered = true
		case "at":
			v.At = readPoint(r)
		case "heading":
			v.Heading = new(r.Number())
		case "time":
			v.Time = r.Number()
		case "load":
			v.Load = new(problemspec.ReadLoad(r))
		case "cell":
			v.Cell = readCell(r)
		case "step":
			v.Step = r.Whole()
		case "cost":
			v.Cost = r.Number()
		default:
			r.Raw()
		}
	})
	if !numbered {
		r.Fail("the field stop is missing")
	}
	return v
}
