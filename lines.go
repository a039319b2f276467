package gridtour

import (
	"math"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/space"
	"github.com/gridtour/gridtour/internal/space/anyangle"
	"github.com/gridtour/gridtour/internal/space/passage"
	"github.com/gridtour/gridtour/internal/space/site"
)

// onLines is the footing for [Problem.AnyAngle].
func (l *layout) onLines(tariff *site.Tariff) (*footing[anyangle.Point], error) {
	f := &footing[anyangle.Point]{
		ground: l.site.Lines(), tariff: tariff, terminal: anyangle.Centre,
		// No leg that needs rounding is shorter than a diagonal.
		excessShare: 1 / (math.Sqrt2 * anyangle.Unit),
	}
	f.halts = f.terminals
	f.trace = func(walk space.Walk[anyangle.Point], visits int) (Route, error) {
		return l.traceLine(tariff, walk, visits)
	}
	var passages []passage.Passage[anyangle.Point]
	for _, p := range tariff.Passages(nil) {
		passages = append(passages,
			passage.Passage[anyangle.Point]{From: anyangle.Centre(p.From), To: anyangle.Centre(p.To), Cost: p.Cost})
	}
	return f, f.addPassages(l, tariff.Factor, passages, anyangle.Point.Cell)
}

// traceLine is [footing.trace] for straight lines. Its costs are true lengths, where the walk's are rounded up.
func (l *layout) traceLine(tariff *site.Tariff, walk space.Walk[anyangle.Point], visits int) (Route, error) {
	line, arrivals, scale := walk.Path, walk.Arrivals[1:1+visits], tariff.Scale
	r := Route{Steps: len(line) - 1, Visits: make([]Visit, 0, visits), Waypoints: make([]grid.Point, len(line))}
	total, straights := 0.0, 0
	for step, point := range line {
		r.Waypoints[step] = l.site.PositionOf(point)
		if from := line[max(step-1, 0)]; step > 0 {
			length := from.Distance(point) * anyangle.Unit * float64(tariff.Factor)
			fare, linked := tariff.Link(from.Cell(), point.Cell())
			straights++
			if linked && from.X&point.X&1 == 1 && (float64(fare) < length || !l.site.Lines().Sees(from, point)) {
				length, straights = float64(fare), 0
			}
			if total += length; straights > 1 && !anyangle.Straight(line[step-2], from, point) {
				r.Turns++
			}
		}
		for ; len(arrivals) > 0 && arrivals[0] == step; arrivals = arrivals[1:] {
			r.Visits = append(r.Visits, Visit{Cell: point.Cell(), At: r.Waypoints[step], Step: step, Cost: scale.Real(total)})
		}
	}
	r.Cost = scale.Real(total)
	if math.Abs(float64(walk.Cost)-total) > 1e-6*total || len(r.Visits) != visits {
		return Route{}, cost.Contradiction("a line that should make %d visits at cost %d makes %d at cost %v",
			visits, walk.Cost, len(r.Visits), total)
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
