package render

import (
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/angle"
	"github.com/gridtour/gridtour/internal/format/fleetview"
)

// drawHeadings draws an arrow out of each badge, of a radius, for which the problem says how to face.
func (p *page) drawHeadings(s *Scene, radius float64) {
	const length = 14
	var arrows [][]point
	count, vehicles := 0, fleetview.Vehicles(&s.Problem)
	add := func(cell grid.Cell, degrees *float64) {
		if degrees == nil {
			return
		}
		if count++; count <= mostMarks {
			frame, _ := s.Problem.Grid.Frame()
			way := heading(frame.Yaw - angle.Radians(*degrees))
			at := p.centre(cell).plus(way.times(radius + length/2))
			arrows = append(arrows, thinArrow(at, way, length)...)
			p.space.claim(boxAround(at, point{length, length}), taken)
		}
	}
	for _, route := range fleetview.Routes(&s.Result) {
		for _, v := range route.Visits {
			if v.Depot == nil {
				add(v.Cell, s.Problem.Stops[v.Stop].Heading)
			}
		}
		if path := route.Path; len(path) > 0 {
			add(path[0], s.Problem.Heading)
			if v := vehicles[route.Vehicle]; v.Return || v.End != nil {
				add(path[len(path)-1], s.Problem.EndHeading)
			}
		}
	}
	if count == 0 || p.tooMany(count, mostMarks, "heading") {
		return
	}
	p.add(func(c canvas) { c.stroke(ink.solid(), 1.8, arrows...) })
	p.explain(ruleEntries, "heading", func(c canvas, at point) {
		c.stroke(ink.solid(), 1.8, thinArrow(at, point{1, 0}, length)...)
	})
}
