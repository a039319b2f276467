package render

import (
	"cmp"
	"math"
	"strings"

	"github.com/gridtour/gridtour"
)

// layout adds a scene's layers from the bottom up.
func (s *Scene) layout() *page {
	path, it, g := s.Result.Path, newItinerary(s), newGround(&s.Problem)
	startMeans := "start"
	if s.Problem.Return {
		startMeans = "start and end"
	} else if s.Problem.End == nil && len(s.Result.Visits) > 0 {
		it.ofStop[s.Result.Visits[len(s.Result.Visits)-1].Stop].end = true
	}
	p := newPage(&s.Problem, window(s.Problem.Grid, positions(&s.Problem), path), s.Title, s.caption())
	p.drawTerrain(g, g.tiles(p.view))
	var walked *route
	if len(path) > 1 {
		walked = p.layRoute(path)
	}
	m := p.layMarkers(it.sites, len(path)-1)
	p.explainMarkers(m, startMeans)
	p.drawReach(it)
	p.drawChoices(it)
	p.drawSnaps(s.Result.Snapped)
	p.drawBeforeRules(it, m.height/2+8)
	if walked != nil {
		p.drawRoute(walked)
	}
	p.drawNames(m)
	p.noteCrowdedSites(it.sites)
	p.drawMarkers(m)
	return p.finish()
}

func (s *Scene) caption() string {
	r := &s.Result
	cost := "cost " + walk(&s.Problem, s.CellSize, r.Cost)
	var parts []string
	switch r.Status {
	case gridtour.Optimal:
		parts = []string{"Optimal route", cost}
	case gridtour.Feasible:
		// The bound is rounded down and the gap up, so that both are still true in print.
		scale := cmp.Or(s.CellSize, 1)
		bound := shownAs(r.LowerBound*scale, math.Floor) / scale
		parts = []string{"Feasible route", cost,
			"lower bound " + walk(&s.Problem, s.CellSize, bound), "gap " + amount(shownAs(100*r.Gap, math.Ceil)) + "%"}
	case gridtour.Infeasible:
		return strings.TrimSuffix("No route (infeasible): "+r.Reason, ": ")
	case gridtour.Timeout:
		return strings.TrimSuffix("No route (timeout): "+r.Reason, ": ")
	default:
		return counted(len(s.Problem.Stops), "stop")
	}
	parts = append(parts, counted(len(r.Visits), "stop"))
	if len(r.Skipped) > 0 {
		parts = append(parts, amount(float64(len(r.Skipped)))+" skipped")
	}
	return strings.Join(append(parts, counted(r.Turns, "turn")), " · ")
}
