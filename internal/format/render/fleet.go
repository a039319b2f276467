package render

import (
	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/fleetview"
)

// vehicleTones differ from each other, from the start's and from the ground's. White text is legible on each.
var vehicleTones = [...]tone{
	0x0b6fd6, 0xe11d62, 0x9333ea, 0xc2570c, 0x0d8a80, 0x657a0b, 0x1e3a8a, 0xc026b8, 0x8a5a2b, 0x0891b2,
}

const depotTone tone = 0x52606f

// vehicleTone is that of a result's route with an index.
func vehicleTone(route int) tone { return vehicleTones[route%len(vehicleTones)] }

func pathsOf(routes []gridtour.Route) [][]grid.Cell {
	paths := make([][]grid.Cell, len(routes))
	for i := range routes {
		paths[i] = routes[i].Path
	}
	return paths
}

// layRoutes lays every route that has a step. A fleet's each have one colour, and keep out of each other's lanes.
func (p *page) layRoutes(s *Scene) (laid []*route, runs [][]run) {
	const mostExplained = 3 * len(vehicleTones)
	routes := fleetview.Routes(&s.Result)
	traffic := newTraffic(pathsOf(routes))
	for i := range routes {
		first := len(laid)
		runs = append(runs, runsOf(&s.Problem, &routes[i]))
		for _, one := range runs[i] {
			if len(one.path) > 1 {
				laid = append(laid, p.layRoute(one, len(routes[i].Path)-1, traffic))
			}
		}
		if s.Result.Routes == nil {
			continue
		}
		colour := vehicleTone(i)
		for _, one := range laid[first:] {
			one.tone = colour
		}
		if len(routes) <= mostExplained {
			p.explain(vehicleEntries, "vehicle "+printable(routes[i].Name, longestName), func(c canvas, at point) {
				c.stroke(colour.solid(), 2.5, []point{at.minus(point{9, 0}), at.plus(point{4, 0})})
				c.fill(colour.solid(), dart(at.plus(point{6, 0}), point{1, 0}, 10))
			})
		}
	}
	if len(routes) > len(vehicleTones) {
		p.notes = append(p.notes, counted(len(routes), "route")+" share "+counted(len(vehicleTones), "colour")+".")
	}
	return laid, runs
}

// fleetFigures are the parts of a caption that tell what a plan with an objective is worth.
func (s *Scene) fleetFigures() (parts []string) {
	r := &s.Result
	minimised, cost := r.Cost, "cost "+measure(&s.Problem, r.Cost)
	parts = []string{cost}
	if s.Problem.Objective == gridtour.Longest {
		minimised, parts = r.Finish, []string{"finish " + s.time(r.Finish), cost}
	}
	if *r.Objective != minimised {
		parts = append([]string{"objective " + amount(*r.Objective)}, parts...)
	}
	return parts
}
