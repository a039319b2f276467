package gridtour

import (
	"math"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/space"
	"github.com/gridtour/gridtour/internal/space/anyangle"
)

// onLines is the footing for [Problem.AnyAngle].
func (l *layout) onLines() *footing[anyangle.Point] {
	f := &footing[anyangle.Point]{
		ground: l.site.Lines(), scale: l.site.ScaleOf(anyangle.Unit), terminal: anyangle.Centre,
		// No leg that needs rounding is shorter than a diagonal.
		excess: cost.Cost(len(l.Stops) + 1), excessShare: 1 / (math.Sqrt2 * anyangle.Unit), trace: l.traceLine,
	}
	f.halts = f.terminals
	return f
}

// traceLine is [footing.trace] for straight lines. Its costs are true lengths, where the walk's are rounded up.
func (l *layout) traceLine(walk space.Walk[anyangle.Point], visits int) (Route, error) {
	line, arrivals, inCells := walk.Path, walk.Arrivals[1:1+visits], l.site.ScaleOf(1)
	r := Route{Steps: len(line) - 1, Visits: make([]Visit, 0, visits), Waypoints: make([]grid.Point, len(line))}
	var length float64
	for step, point := range line {
		r.Waypoints[step] = l.site.PositionOf(point)
		if step > 0 {
			length += line[step-1].Distance(point)
		}
		if step > 0 && step < r.Steps && !anyangle.Straight(line[step-1], point, line[step+1]) {
			r.Turns++
		}
		for ; len(arrivals) > 0 && arrivals[0] == step; arrivals = arrivals[1:] {
			r.Visits = append(r.Visits, Visit{Cell: point.Cell(), At: r.Waypoints[step], Step: step, Cost: inCells.Real(length)})
		}
	}
	r.Cost = inCells.Real(length)
	if math.Abs(float64(walk.Cost)/anyangle.Unit-length) > 1e-6*length || len(r.Visits) != visits {
		return Route{}, cost.Contradiction("a line that should make %d visits at cost %d makes %d and is %v cells long",
			visits, walk.Cost, len(r.Visits), length)
	}
	return r, nil
}

// ends are the cells of a route's first and last point, or nowhere if it has none.
func (r *Route) ends(g *grid.Grid) (first, last grid.Cell) {
	switch {
	case len(r.Path) > 0:
		return r.Path[0], r.Path[len(r.Path)-1]
	case len(r.Waypoints) == 0:
		return nowhere, nowhere
	}
	first, _ = g.Locate(r.Waypoints[0])
	last, _ = g.Locate(r.Waypoints[len(r.Waypoints)-1])
	return first, last
}
