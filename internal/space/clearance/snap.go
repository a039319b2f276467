package clearance

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
)

// Nearest returns the cells whose centres are nearest a position on the map, in reading order, and how
// far that is in the map's units. It looks within a distance, among the cells of a pyramid that suit and
// that lie in plain sight. It finds none if ctx ends.
func (l *Layers) Nearest(
	ctx context.Context, among bitmap.Pyramid, at grid.Point, within float64, suits func(grid.Cell) bool,
) (cells []grid.Cell, distance float64) {
	home, _ := l.Map.Locate(at)
	x, y := inCells(l.Map, at, home)
	return l.nearest(ctx, among, at, within, func(c grid.Cell) bool { return suits(c) && l.inSight(home, x, y, c) })
}

// NearestThroughWalls is [Layers.Nearest] for cells that need not be in sight.
func (l *Layers) NearestThroughWalls(
	ctx context.Context, among bitmap.Pyramid, at grid.Point, within float64,
) (cells []grid.Cell, distance float64) {
	return l.nearest(ctx, among, at, within, func(grid.Cell) bool { return true })
}

func (l *Layers) nearest(
	ctx context.Context, among bitmap.Pyramid, at grid.Point, within float64, suits func(grid.Cell) bool,
) (cells []grid.Cell, distance float64) {
	const pollPeriod = 256
	home, _ := l.Map.Locate(at)
	x, y := inCells(l.Map, at, home)
	reach, looked := within/l.Map.CellSize()*Slack, 0
	for found := range among.Nearest(x, y, &reach) {
		looked++
		if looked%pollPeriod == 0 && ctx.Err() != nil {
			return nil, 0
		}
		cell := grid.Cell{X: found.X, Y: found.Y}
		if !l.sameFloor(home.X, cell.X) || !suits(cell) {
			continue
		}
		if cells == nil {
			distance = found.Distance * l.Map.CellSize()
			reach = found.Distance * Slack
		}
		cells = append(cells, cell)
	}
	slices.SortFunc(cells, ReadingOrder)
	return cells, distance
}

// ReadingOrder compares cells by row, and then by column.
func ReadingOrder(a, b grid.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

// inCells returns the coordinates of a position in a given cell, with cells' centres at whole numbers.
func inCells(g *grid.Grid, at grid.Point, cell grid.Cell) (x, y float64) {
	centre := g.Centre(cell)
	right, down := at.X-centre.X, at.Y-centre.Y
	if frame, placed := g.Frame(); placed {
		sin, cos := math.Sincos(frame.Yaw)
		right, down = (right*cos+down*sin)/frame.Resolution, (right*sin-down*cos)/frame.Resolution
		if frame.YDown {
			down = -down
		}
	}
	return float64(cell.X) + max(-0.5, min(right, 0.5)), float64(cell.Y) + max(-0.5, min(down, 0.5))
}

// depth ranks what a cell holds. A wall is deepest, and then any other ground that no robot may enter.
func (l *Layers) depth(c grid.Cell) int {
	switch l.At(c) {
	case Wall, Blocked:
		return 2
	case KeptOut, Unknown:
		return 1
	default:
		return 0
	}
}

// inSight reports whether the straight line from a point in one cell to another's centre jumps no wall.
// It may leave the obstacle in which it begins, but enters none, and passes between no two that meet at
// a corner. It goes from cell to cell as Amanatides and Woo (1987) do.
func (l *Layers) inSight(at grid.Cell, x, y float64, to grid.Cell) bool {
	const sameCorner = 1e-9
	dx, dy := float64(to.X)-x, float64(to.Y)-y
	stepX, stepY := cmp.Compare(to.X, at.X), cmp.Compare(to.Y, at.Y)
	for depth := l.depth(at); at != to; {
		// These are the shares of the line at which it leaves the cell's column and its row.
		acrossX, acrossY := math.Inf(1), math.Inf(1)
		if at.X != to.X {
			acrossX = (float64(at.X) + 0.5*float64(stepX) - x) / dx
		}
		if at.Y != to.Y {
			acrossY = (float64(at.Y) + 0.5*float64(stepY) - y) / dy
		}
		sideways, vertically := grid.Cell{X: at.X + stepX, Y: at.Y}, grid.Cell{X: at.X, Y: at.Y + stepY}
		switch {
		case math.Abs(acrossX-acrossY) < sameCorner:
			if min(l.depth(sideways), l.depth(vertically)) > depth {
				return false
			}
			at = grid.Cell{X: sideways.X, Y: vertically.Y}
		case acrossX < acrossY:
			at = sideways
		default:
			at = vertically
		}
		next := l.depth(at)
		if next > depth {
			return false
		}
		depth = next
	}
	return true
}
