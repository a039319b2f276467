// Package routefile writes routes and matrices in each output format but pictures, and reads a result file back.
package routefile

import (
	"encoding/json"
	"io"
	"math"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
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
// The map, which may be nil, says whether positions have floors.
func ParseResult(name string, data []byte, g *grid.Grid) (result gridtour.Result, err error) {
	text, err := textio.Decode(name, data)
	if err != nil {
		return result, err
	}
	var whole gridtour.Route
	r := resultReader{jsondoc.New(name, 1, text), g}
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
		case "covered":
			result.Covered = r.Number()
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

// ParseResultToShow is [ParseResult] with the skips' reasons and the snaps, which files and pictures show.
func ParseResultToShow(name string, data []byte, g *grid.Grid) (gridtour.Result, error) {
	result, err := ParseResult(name, data, g)
	if err != nil {
		return result, err
	}
	var remarks struct {
		Skipped []gridtour.Skip `json:"skipped"`
		Snapped json.RawMessage `json:"snapped"`
	}
	if err = json.Unmarshal(data, &remarks); err == nil && remarks.Snapped != nil && g.Floors() == nil {
		err = json.Unmarshal(remarks.Snapped, &result.Snapped)
	}
	if err != nil {
		return result, textio.Errorf(name, 0, "%v", err)
	}
	result.Skipped = remarks.Skipped
	return result, nil
}

func readRoute(r resultReader) (route gridtour.Route) {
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
func readRouteField(r resultReader, key []byte, route *gridtour.Route) {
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

type resultReader struct {
	*jsondoc.Reader
	g *grid.Grid
}

// readPosition returns a floor of nil, and 0, on a map with none.
func readPosition[T int | float64](
	r resultReader, what string, read func() T,
) (at [2]T, floor *raster.Floor, index int) {
	if r.g == nil || (*raster.Raster)(r.g).Floors() == nil {
		return jsondoc.Pair(r.Reader, what+", [x, y]", read), nil, 0
	}
	floors, count := (*raster.Raster)(r.g).Floors(), 0
	r.List(3, func(i int) {
		if count++; i < 2 {
			at[i] = read()
		} else {
			index = r.Whole()
		}
	})
	if count != 3 || index < 0 || index >= len(floors) {
		r.Fail("expected %s, [x, y, floor], on a floor from 0 to %d", what, len(floors)-1)
		index = 0
	}
	return at, &floors[index], index
}

// nowhere stands for what is off its floor, and might otherwise be taken as on the next.
const nowhere = -1 << 30

func readPoint(r resultReader) grid.Point {
	pair, floor, index := readPosition(r, "a position", r.Number)
	p := grid.Point{X: pair[0], Y: pair[1]}
	if floor == nil {
		return p
	}
	p = r.g.OnFloor(index, p)
	if on, _ := r.g.FloorOf(p); on != index {
		return r.g.Position(nowhere, nowhere)
	}
	return p
}

func readCell(r resultReader) grid.Cell {
	pair, floor, _ := readPosition(r, "a cell", r.Whole)
	c := grid.Cell{X: pair[0], Y: pair[1]}
	if floor == nil {
		return c
	} else if !(*grid.Grid)(floor.Raster).Contains(c) {
		return grid.Cell{X: nowhere}
	}
	return grid.Cell{X: floor.Left + c.X, Y: c.Y}
}

func readVisit(r resultReader) (v gridtour.Visit) {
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
			v.Load = new(problemspec.ReadLoad(r.Reader))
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
