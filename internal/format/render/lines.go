package render

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

// withPaths gives each route of straight lines the cells that it crosses as a path, which its visits' steps then index.
// Only the drawn line itself goes by the waypoints.
func (s Scene) withPaths() Scene {
	r := &s.Result
	if !s.Problem.AnyAngle || s.Problem.Grid == nil {
		return s
	}
	links := linkEnds(&s.Problem)
	r.Path, r.Visits = crossed(s.Problem.Grid, links, r.Waypoints, r.Visits)
	r.Routes = slices.Clone(r.Routes)
	for i, route := range r.Routes {
		r.Routes[i].Path, r.Routes[i].Visits = crossed(s.Problem.Grid, links, route.Waypoints, route.Visits)
	}
	return s
}

func crossed(
	g *grid.Grid, links map[move]bool, line []grid.Point, visits []gridtour.Visit,
) (path []grid.Cell, _ []gridtour.Visit) {
	visits = slices.Clone(visits)
	var from point
	for step, next := 0, 0; step < len(line); step++ {
		to := inCells(g, line[step])
		pieces := 1
		if step == 0 || takesLink(g, links, line[step-1], line[step]) {
			from = to
		} else if span := max(math.Abs(to.x-from.x), math.Abs(to.y-from.y)); span <= float64(g.Width()+g.Height()) {
			pieces = int(math.Ceil(span))
		}
		for i := range pieces {
			if c := freeCellAt(g, from.towards(to, float64(i+1)/float64(pieces))); path == nil || c != path[len(path)-1] {
				path = append(path, c)
			}
		}
		for ; next < len(visits) && visits[next].Step == step; next++ {
			visits[next].Step = len(path) - 1
		}
		from = to
	}
	return path, visits
}

func inCells(g *grid.Grid, position grid.Point) point {
	x, y := g.Coordinates(position)
	return point{x, y}
}

// freeCellAt is one of the cells that a point touches, and free if any is.
func freeCellAt(g *grid.Grid, at point) (c grid.Cell) {
	const nudge = 1e-3
	for _, aside := range [...]point{{-nudge, -nudge}, {nudge, -nudge}, {-nudge, nudge}, {nudge, nudge}} {
		if c = (grid.Cell{X: int(math.Round(at.x + aside.x)), Y: int(math.Round(at.y + aside.y))}); g.Free(c) {
			break
		}
	}
	return c
}

// lineBends lays straight lines out as [bends] does a path of so many steps.
func lineBends(v view, g *grid.Grid, line []grid.Point, steps, most int) []bend {
	corners, along := make([]bend, len(line)), make([]float64, len(line))
	for i, position := range line {
		corners[i].at = v.centre(grid.Cell{}).plus(inCells(g, position).times(v.scale()))
		if i > 0 {
			d := corners[i].at.minus(corners[i-1].at)
			along[i] = along[i-1] + max(math.Abs(d.x), math.Abs(d.y))
		}
	}
	for i := range corners {
		corners[i].step = int(math.Round(along[i] / along[len(along)-1] * float64(steps)))
	}
	for tolerance := 0.8; len(corners) > max(most, len(line)/64); tolerance *= 2 {
		corners = simplified(corners, tolerance)
	}
	return corners
}
