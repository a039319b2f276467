// Package routefile writes routes and matrices in each output format but pictures, and reads a result file back.
package routefile

import (
	"io"
	"math"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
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
	r := jsondoc.New(name, 1, text)
	r.Object(func(key []byte) {
		switch string(key) {
		case "status":
			result.Status = gridtour.Status(r.Text())
		case "cost":
			result.Cost = r.Number()
		case "lower_bound":
			result.LowerBound = r.Number()
		case "gap":
			result.Gap = r.Number()
		case "steps":
			result.Steps = r.Whole()
		case "turns":
			result.Turns = r.Whole()
		case "visits":
			r.List(gridtour.MaxStops, func(int) { result.Visits = append(result.Visits, readVisit(r)) })
		case "path":
			r.List(math.MaxInt32, func(int) { result.Path = append(result.Path, readCell(r)) })
		case "waypoints":
			r.List(math.MaxInt32, func(int) {
				pair := jsondoc.Pair(r, "a position, [x, y]", r.Number)
				result.Waypoints = append(result.Waypoints, grid.Point{X: pair[0], Y: pair[1]})
			})
		case "skipped":
			r.List(gridtour.MaxStops, func(int) {
				result.Skipped = append(result.Skipped, gridtour.Skip{Stop: readVisit(r).Stop})
			})
		default:
			r.Raw()
		}
	})
	if result.Status == "" {
		r.Fail("this is not a result: it has no status")
	}
	return result, r.Err()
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
