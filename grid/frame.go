package grid

import (
	"errors"
	"math"

	"github.com/gridtour/gridtour/internal/base/raster"
)

// Frame places a map in the world as ROS does: unless YDown is set, y grows upwards, so the top row of
// cells is the farthest from the origin.
type Frame struct {
	// Resolution is a cell's side in metres.
	Resolution float64
	// Origin is the outer corner of the bottom left cell.
	Origin Point
	// Yaw turns the map anticlockwise about Origin, in radians.
	Yaw float64
	// YDown makes y grow downwards, as Valetudo's does. Origin is then the outer corner of the top left cell,
	// and Yaw must be 0.
	YDown bool
}

// WithFrame returns the same cells placed in the world. Its positions and costs are in metres.
func (g *Grid) WithFrame(f Frame) (*Grid, error) {
	const farthest = 1e12
	if !(f.Resolution >= 1e-9 && f.Resolution <= 1e9) {
		return nil, errors.New("the resolution must be a number from 1e-9 to 1e9")
	}
	if !(math.Abs(f.Origin.X) <= farthest && math.Abs(f.Origin.Y) <= farthest && math.Abs(f.Yaw) <= farthest) {
		return nil, errors.New("the origin must be three numbers no larger than 1e12")
	}
	if f.YDown && f.Yaw != 0 {
		return nil, errors.New("a map whose y grows downwards cannot have a yaw")
	}
	placed := *g.raster()
	placed.SetFrame(raster.Frame{
		Resolution: f.Resolution, OriginX: f.Origin.X, OriginY: f.Origin.Y, Yaw: f.Yaw, YDown: f.YDown,
	})
	return (*Grid)(&placed), nil
}

// Frame returns the map's place in the world, and false if its positions are cells.
func (g *Grid) Frame() (Frame, bool) {
	f := g.raster().Frame()
	origin := Point{f.OriginX, f.OriginY}
	return Frame{Resolution: f.Resolution, Origin: origin, Yaw: f.Yaw, YDown: f.YDown}, f.Resolution != 0
}

// CellSize is a cell's side in the map's units.
func (g *Grid) CellSize() float64 {
	if f, placed := g.Frame(); placed {
		return f.Resolution
	}
	return 1
}

// Centre is the position of a cell's centre.
func (g *Grid) Centre(c Cell) Point { return g.Position(float64(c.X), float64(c.Y)) }

// Extent is the least and the greatest x and y of any position on the map.
func (g *Grid) Extent() (low, high Point) {
	f, placed := g.Frame()
	if !placed {
		return Point{}, Point{float64(g.Width() - 1), float64(g.Height() - 1)}
	}
	sin, cos := math.Sincos(f.Yaw)
	width, height := float64(g.Width())*f.Resolution, float64(g.Height())*f.Resolution
	low = Point{f.Origin.X + min(0, width*cos) + min(0, -height*sin), f.Origin.Y + min(0, width*sin) + min(0, height*cos)}
	high = Point{f.Origin.X + max(0, width*cos) + max(0, -height*sin), f.Origin.Y + max(0, width*sin) + max(0, height*cos)}
	return low, high
}

// Locate returns the cell that holds a position, and false if there is none.
func (g *Grid) Locate(p Point) (Cell, bool) {
	x, y := math.Floor(p.X+0.5), math.Floor(p.Y+0.5)
	if f, placed := g.Frame(); placed {
		// A position typed on a cell's border belongs to the higher cell, however the division rounds.
		const nudge = 1e-9
		dx, dy := p.X-f.Origin.X, p.Y-f.Origin.Y
		sin, cos := math.Sincos(f.Yaw)
		x = math.Floor((dx*cos+dy*sin)/f.Resolution + nudge)
		y = math.Floor((dy*cos-dx*sin)/f.Resolution + nudge)
		if !f.YDown {
			y = float64(g.Height()-1) - y
		}
	}
	if !(x >= 0 && y >= 0 && x < float64(g.Width()) && y < float64(g.Height())) {
		return Cell{}, false
	}
	return Cell{int(x), int(y)}, true
}

// Coordinates returns a position's column and row, as real numbers that are whole at the centres of cells.
// The position need not be on the map.
func (g *Grid) Coordinates(p Point) (x, y float64) {
	f, placed := g.Frame()
	if !placed {
		return p.X, p.Y
	}
	dx, dy := p.X-f.Origin.X, p.Y-f.Origin.Y
	if f.YDown {
		return dx/f.Resolution - 0.5, dy/f.Resolution - 0.5
	}
	sin, cos := math.Sincos(f.Yaw)
	return (dx*cos+dy*sin)/f.Resolution - 0.5, float64(g.Height()) - 0.5 - (dy*cos-dx*sin)/f.Resolution
}

// Position is the inverse of [Grid.Coordinates].
func (g *Grid) Position(x, y float64) Point {
	f, placed := g.Frame()
	if !placed {
		return Point{x, y}
	}
	right, up := (x+0.5)*f.Resolution, (float64(g.Height())-y-0.5)*f.Resolution
	if f.YDown {
		return Point{f.Origin.X + right, f.Origin.Y + (y+0.5)*f.Resolution}
	}
	sin, cos := math.Sincos(f.Yaw)
	return Point{f.Origin.X + right*cos - up*sin, f.Origin.Y + right*sin + up*cos}
}
