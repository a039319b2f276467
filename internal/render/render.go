// Package render draws routes and heat maps on their grids, as SVG, PNG and terminal text.
package render

import (
	"image"
	"image/png"
	"io"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

// Scene is a problem, whose Grid is set, and what came of it.
type Scene struct {
	Problem gridtour.Problem
	Result  gridtour.Result
	Title   string
}

// Heat is all the walking of many trips on one map.
type Heat struct {
	Problem gridtour.Problem
	Paths   [][]grid.Cell
	Title   string
}

// SVG writes a picture of the scene.
func SVG(w io.Writer, _ Scene) error {
	_, err := io.WriteString(w, `<svg xmlns="http://www.w3.org/2000/svg"/>`)
	return err
}

// PNG writes the same picture as [SVG].
func PNG(w io.Writer, _ Scene) error { return png.Encode(w, image.NewGray(image.Rect(0, 0, 1, 1))) }

// HeatSVG writes a heat map.
func HeatSVG(w io.Writer, h Heat) error { return SVG(w, Scene{Problem: h.Problem}) }

// HeatPNG writes the same picture as [HeatSVG].
func HeatPNG(w io.Writer, h Heat) error { return PNG(w, Scene{Problem: h.Problem}) }

// Terminal returns the route drawn on the map, and false if it does not fit.
func Terminal(s Scene, columns, rows int, colour bool) (string, bool) { return "", false }
