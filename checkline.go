package gridtour

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/verify/referee"
)

// half returns false for a point that is neither a centre nor a corner of the map's cells.
func (p *Problem) half(point grid.Point) (_ referee.Half, is bool) {
	const tolerance = 1e-3
	x, y := p.Grid.Coordinates(point)
	across, down := math.Round(2*x+1), math.Round(2*y+1)
	h := referee.Half{X: int64(across), Y: int64(down)}
	return h, math.Abs(across-2*x-1) < tolerance && math.Abs(down-2*y-1) < tolerance && (h.X+h.Y)%2 == 0 &&
		across >= 0 && down >= 0 && across <= 2*float64(p.Grid.Width()) && down <= 2*float64(p.Grid.Height())
}

// giveLinesPaths gives each line of a result a path with the cell of each waypoint that is a centre, and nowhere for
// any other. The checks of ends and visits then need to know nothing of lines.
func (c *checker) giveLinesPaths() error {
	r := c.result
	if len(r.Path) > 0 || slices.ContainsFunc(r.Routes, func(route Route) bool { return len(route.Path) > 0 }) {
		return faultError("the problem has any_angle, so the result needs waypoints and no path")
	}
	cellsOf := func(line []grid.Point) (path []grid.Cell) {
		for _, point := range line {
			cell := nowhere
			if h, is := c.half(point); is && h.X%2 == 1 {
				cell = grid.Cell{X: int(h.X / 2), Y: int(h.Y / 2)}
			}
			path = append(path, cell)
		}
		return path
	}
	r.Path, r.Routes = cellsOf(r.Waypoints), slices.Clone(r.Routes)
	for i := range r.Routes {
		r.Routes[i].Path = cellsOf(r.Routes[i].Waypoints)
	}
	return nil
}

// walkLine is [checker.walk] for straight lines.
func (c *checker) walkLine() error {
	points, cells, straights := c.result.Waypoints, c.result.Path, -1
	line := make([]referee.Half, len(points))
	c.running = make([]float64, len(points))
	for step, point := range points {
		var known bool
		if line[step], known = c.half(point); !known {
			return faultError("waypoint %d, at %s, is neither the centre nor a corner of a cell of the map",
				step, c.site.Spell(point))
		}
		from := line[max(step-1, 0)]
		length, passable := from.Distance(line[step])*c.Grid.CellSize(), false
		fare, linked := c.referee.Links[[2]grid.Cell{cells[max(step-1, 0)], cells[step]}]
		if linked = linked && c.referee.Grid.Free(cells[step]); !linked || length*(1-1e-9) <= fare {
			passable = referee.Passable(c.referee.Grid.Free, from, line[step])
		}
		if straights++; !passable && !linked {
			return faultError("the line to waypoint %d, at %s, enters a blocked cell or passes between two",
				step, c.site.Spell(point))
		} else if !passable {
			length, straights = fare, 0
		}
		c.running[step] = c.running[max(step-1, 0)] + length
		if straights > 1 && referee.Turns(line[step-2], from, line[step]) {
			c.corners = append(c.corners, step-1)
		}
	}
	return nil
}
