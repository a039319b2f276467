package render

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/fleetview"
)

// layout adds a scene's layers from the bottom up.
func (s *Scene) layout() *page {
	paths, it := pathsOf(fleetview.Routes(&s.Result)), newItinerary(s)
	g := newGround(&s.Problem, paths...)
	startMeans := "start"
	if !slices.ContainsFunc(fleetview.Vehicles(&s.Problem), func(v fleetview.Vehicle) bool { return !v.Return }) {
		startMeans = "start and end"
	} else if visits := s.Result.Visits; s.Problem.End == nil && len(visits) > 0 && visits[len(visits)-1].Depot == nil {
		it.ofStop[visits[len(visits)-1].Stop].end = true
	}
	p := newPage(&s.Problem, window(s.Problem.Grid, positions(&s.Problem), paths...), s.Title, s.caption())
	p.drawTerrain(g, g.tiles(p.view))
	walked, runs := p.layRoutes(s)
	m := p.layMarkers(it.sites, len(s.Result.Path)-1)
	p.explainMarkers(m, startMeans)
	p.drawReach(it)
	p.drawChoices(it)
	p.drawSnaps(s.Result.Snapped)
	p.drawBeforeRules(it, m.height/2+8)
	for _, one := range walked {
		p.drawRoute(one)
	}
	p.drawLinkEnds(runs)
	p.drawDoorKeys()
	p.drawHeadings(s, m.height/2)
	p.drawNames(m)
	p.noteCrowdedSites(it.sites)
	p.drawMarkers(m)
	p.drawTimeChart(s)
	return p.finish()
}

func (s *Scene) caption() string {
	if s.Caption != "" {
		return s.Caption
	}
	r := &s.Result
	noun, figures := "route", []string{"cost " + walk(&s.Problem, s.CellSize, r.Cost)}
	if r.Objective != nil {
		figures = s.fleetFigures()
	}
	if r.Routes != nil {
		noun = "plan"
	}
	var parts []string
	switch r.Status {
	case gridtour.Optimal:
		parts = append([]string{"Optimal " + noun}, figures...)
	case gridtour.Feasible:
		// The bound is rounded down and the gap up, so that both are still true in print.
		scale := cmp.Or(s.CellSize, 1)
		bound := shownAs(r.LowerBound*scale, math.Floor) / scale
		shown := walk(&s.Problem, s.CellSize, bound)
		if s.Problem.Objective == gridtour.Longest {
			shown = amount(bound)
		}
		parts = slices.Concat([]string{"Feasible " + noun}, figures,
			[]string{"lower bound " + shown, "gap " + amount(shownAs(100*r.Gap, math.Ceil)) + "%"})
	case gridtour.Infeasible:
		return strings.TrimSuffix("No route (infeasible): "+r.Reason, ": ")
	case gridtour.Timeout:
		return strings.TrimSuffix("No route (timeout): "+r.Reason, ": ")
	default:
		return counted(len(s.Problem.Stops), "stop")
	}
	stops, depotCalls := fleetview.Served(fleetview.Routes(r)...)
	if s.Problem.Cover != nil {
		parts = append(parts, amount(math.Floor(r.Covered*1e3)/10)+"% covered")
	} else {
		parts = append(parts, counted(stops, "stop"))
	}
	if r.Routes != nil {
		parts = append(parts, counted(len(r.Routes), "vehicle"))
	}
	if depotCalls > 0 {
		parts = append(parts, counted(depotCalls, "depot call"))
	}
	if len(r.Skipped) > 0 {
		parts = append(parts, amount(float64(len(r.Skipped)))+" skipped")
	}
	return strings.Join(append(parts, counted(r.Turns, "turn")), " · ")
}
