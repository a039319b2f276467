package grid

import (
	"errors"
	"fmt"
	"math"

	"github.com/gridtour/gridtour/internal/base/raster"
)

// Join lays the floors of a building side by side in one grid, with a wall between them that no step, radius or range
// crosses. A problem on it is like any other, and links lead from floor to floor.
//
// Its positions and cells are those of the joined grid: convert them with [Grid.OnFloor], [Grid.FloorOf] and
// [Grid.FloorOfCell]. A result's JSON has them as [x, y, floor]. The floors must all be in cells, or all have frames
// that differ only in their origins.
func Join(floors ...*Grid) (*Grid, error) {
	if len(floors) == 0 {
		return nil, errors.New("there are no floors")
	}
	frameOf := func(g *Grid) raster.Frame {
		f := g.raster().Frame()
		f.OriginX, f.OriginY = 0, 0
		return f
	}
	widest, height := 0, 0
	for i, floor := range floors {
		if floor.Floors() != nil {
			return nil, fmt.Errorf("floor %d has floors of its own", i)
		} else if frameOf(floor) != frameOf(floors[0]) {
			return nil, fmt.Errorf("floor %d differs from floor 0 in its units, its resolution or its yaw", i)
		}
		widest, height = max(widest, floor.Width()), max(height, floor.Height())
	}
	gap, width := 2+widest/20, 0
	parts := make([]raster.Floor, len(floors))
	for i, floor := range floors {
		parts[i] = raster.Floor{Left: width, Raster: floor.raster()}
		width += floor.Width() + gap
	}
	if err := raster.CheckSize(width-gap, height); err != nil {
		return nil, fmt.Errorf("with the floors side by side, %w", err)
	}
	r := raster.New(width-gap, height)
	r.SetFrame(frameOf(floors[0]))
	r.SetFloors(parts)
	for i, floor := range floors {
		for y := range floor.Height() {
			for x := range floor.Width() {
				if err := paint(r, r.Open().Spot(parts[i].Left+x, y), floor.At(Cell{x, y})); err != nil {
					return nil, err
				}
			}
		}
	}
	return (*Grid)(r), nil
}

// Floors returns the grids that were given to [Join], or nil for any other grid.
func (g *Grid) Floors() (floors []*Grid) {
	for _, floor := range g.raster().Floors() {
		floors = append(floors, (*Grid)(floor.Raster))
	}
	return floors
}

// OnFloor turns a position on one of [Grid.Floors] into the joined grid's. It panics if there is no such floor.
// A position that is off its floor may come out on another.
func (g *Grid) OnFloor(floor int, p Point) Point {
	part := g.raster().Floors()[floor]
	x, y := (*Grid)(part.Raster).Coordinates(p)
	return g.Position(x+float64(part.Left), y)
}

// FloorOf is the inverse of [Grid.OnFloor]. On a grid that is not joined, it returns 0 and the position.
func (g *Grid) FloorOf(p Point) (floor int, at Point) {
	if g.raster().Floors() == nil {
		return 0, p
	}
	x, y := g.Coordinates(p)
	floor = g.raster().FloorAt(int(math.Floor(x)))
	part := g.raster().Floors()[floor]
	at = (*Grid)(part.Raster).Position(x-float64(part.Left), y)
	if g.CellSize() >= 1e-3 {
		// This drops the noise of two conversions.
		at = Point{math.Round(at.X*1e8)/1e8 + 0, math.Round(at.Y*1e8)/1e8 + 0}
	}
	return floor, at
}

// FloorOfCell is [Grid.FloorOf] for a cell.
func (g *Grid) FloorOfCell(c Cell) (floor int, at Cell) {
	if g.raster().Floors() == nil {
		return 0, c
	}
	floor = g.raster().FloorAt(c.X)
	return floor, Cell{c.X - g.raster().Floors()[floor].Left, c.Y}
}
