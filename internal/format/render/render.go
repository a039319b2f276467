// Package render draws routes and heat maps on their grids, as SVG, PNG and terminal text.
//
// A picture is laid out once, as layers that paint on a canvas, so SVG and PNG show the same thing.
// The map takes at most 1,600 pixels a side whatever its size. Detail gives way as room runs out:
// first the stops' names, then most of their numbers. The unknown cells that pad an occupancy
// map are cropped. PNG text is set in the Go fonts, which cover Latin, Greek and Cyrillic.
//
// Every function is safe for concurrent use.
package render

import (
	"errors"
	"io"
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/fleetview"
)

// Scene is a problem and what came of it. A result with no route draws the map and the stops.
type Scene struct {
	// Problem has its Grid set.
	Problem gridtour.Problem
	Result  gridtour.Result
	// Title may be empty.
	Title string
	// Caption, if not empty, replaces the figures of the result.
	Caption string
	// CellSize, if not 0, gives the caption in metres on a map in cells.
	CellSize float64
	// Clock writes times as 14:30, and not as numbers.
	Clock bool
}

// Heat is all the walking of many trips on one map.
type Heat struct {
	// Problem gives the map and its rules. Its start and stops are not drawn.
	Problem gridtour.Problem
	Paths   [][]grid.Cell
	// Title may be empty.
	Title string
	// CellSize, if not 0, gives the caption in metres on a map in cells.
	CellSize float64
}

// SVG writes a picture of the scene.
func SVG(w io.Writer, s Scene) error { return write(w, new(s.withPaths()), (*picture).writeSVG) }

// PNG writes the same picture as [SVG].
func PNG(w io.Writer, s Scene) error { return write(w, new(s.withPaths()), (*picture).writePNG) }

// HeatSVG writes a map whose cells are coloured by how often they are walked.
func HeatSVG(w io.Writer, h Heat) error { return write(w, &h, (*picture).writeSVG) }

// HeatPNG writes the same picture as [HeatSVG].
func HeatPNG(w io.Writer, h Heat) error { return write(w, &h, (*picture).writePNG) }

// subject is something to draw. Its layout may assume that check has passed.
type subject interface {
	check() error
	layout() *page
}

func write(w io.Writer, s subject, encode func(*picture, io.Writer) error) error {
	if err := s.check(); err != nil {
		return err
	}
	return encode(&s.layout().picture, w)
}

func (h *Heat) check() error { return checkPaths(h.Problem.Grid, h.Paths...) }

func (s *Scene) check() error {
	routes := fleetview.Routes(&s.Result)
	if err := checkPaths(s.Problem.Grid, pathsOf(routes)...); err != nil {
		return err
	}
	known := func(stop int) bool { return stop >= 0 && stop < len(s.Problem.Stops) }
	foreign := func(v gridtour.Visit) bool {
		if v.Depot != nil {
			return *v.Depot < 0 || *v.Depot >= len(s.Problem.Depots) || !s.Problem.Grid.Contains(v.Cell)
		}
		return !known(v.Stop) || !s.Problem.Grid.Contains(v.Cell)
	}
	vehicles := len(fleetview.Vehicles(&s.Problem))
	for _, route := range routes {
		if route.Vehicle < 0 || route.Vehicle >= vehicles || slices.ContainsFunc(route.Visits, foreign) {
			return errors.New("the result to draw has a visit that is not the problem's")
		}
	}
	for _, skip := range s.Result.Skipped {
		if !known(skip.Stop) {
			return errors.New("the result to draw skips a stop that is not the problem's")
		}
	}
	return nil
}

func checkPaths(g *grid.Grid, paths ...[]grid.Cell) error {
	if g == nil {
		return errors.New("there is no map to draw")
	}
	for _, path := range paths {
		for _, cell := range path {
			if !g.Contains(cell) {
				return errors.New("the path to draw leaves the map at " + cell.String())
			}
		}
	}
	return nil
}
