package gridtour

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/plan"
	"github.com/gridtour/gridtour/internal/space"
	"github.com/gridtour/gridtour/internal/space/cover"
)

// crewSweep is a problem that has [Problem.Cover], and limits or vehicles.
type crewSweep struct {
	*sweep
	laid  *fleetLayout
	floor *cover.Floor
	crew  *cover.Crew
	// members and depots have the problem's index for each of the crew's.
	members, depots []int
}

// errNoShare is a search that found no plan, and no proof that there is none.
var errNoShare = errors.New("no way was found to cover the floor within the limits, though none is ruled out; " +
	"raise range, max_cost, the window or the time limit, or give a smaller cover_area")

// solveCover returns the errors that are answers too.
func (f *fleetLayout) solveCover(clock *plan.Clock, options Options) (Result, error) {
	s, err := f.newCrewSweep(clock.Overtime())
	if err != nil {
		return Result{}, err
	}
	if cell, found := s.crew.OutOfRange(clock.Overtime()); found {
		return Result{}, &noRouteError{ends: []string{fmt.Sprintf(
			"the floor at %s is out of range: no vehicle can cover it, and then get to a depot or to its end",
			s.site.Spell(s.site.Position(cell)))}}
	}
	var best *cover.Plan
	var bound float64
	failure := errNoShare
	err = s.search(clock, s.crew.Narrowed(clock.Overtime()), options, func(swept plan.Swept[grid.Cell]) bool {
		if most := s.crew.MostTravel(); most*(1+1e-6) < float64(swept.Bound) {
			failure = &noRouteError{ends: []string{fmt.Sprintf(
				"covering the floor costs at least %.5g, but range, max_cost and windows allow only %.5g; "+
					"add vehicles, or a depot that can be reached",
				s.footing.tariff.Scale.Length(swept.Bound), most*s.crew.UnitLength)}}
			return true
		}
		ctx, cancel := clock.Finishing()
		defer cancel()
		shared, err := s.crew.Share(ctx, swept.Path)
		if err != nil {
			best, failure = nil, err
			return true
		} else if shared == nil || best != nil && shared.Objective >= best.Objective {
			return false
		}
		best, bound = shared, s.crew.Bound(swept.Bound)
		progress := s.standing(best, bound)
		if least := bound; options.Progress != nil {
			progress.draw = func(context.Context) (Result, error) { return s.result(shared, least) }
			options.Progress(progress)
		}
		return progress.Gap <= options.Gap
	})
	if err != nil || best == nil {
		return Result{}, cmp.Or(err, failure)
	}
	return s.result(best, bound)
}

func (f *fleetLayout) newCrewSweep(ctx context.Context) (s *crewSweep, err error) {
	starts, err := f.commonStarts()
	if err != nil {
		return nil, err
	}
	s = &crewSweep{laid: f}
	if s.sweep, err = f.newSweep(starts); err != nil {
		return nil, err
	}
	fleet := s.fleet()
	// One path is shaped for all. Only a lone vehicle's ends where that does.
	s.job.Starts = nil
	for _, v := range fleet.Vehicles {
		s.job.Starts = append(s.job.Starts, fleet.Hubs[v.Start]...)
	}
	if end := fleet.Vehicles[0].End; len(fleet.Vehicles) == 1 && end != cover.NoEnd {
		s.job.Ends = fleet.Hubs[end]
	}
	if s.floor, err = cover.New(ctx, s.job); err != nil {
		return nil, err
	}
	if s.crew, err = s.floor.Enlist(ctx, fleet); errors.Is(err, cover.ErrTooManyHubs) {
		err = inputError("cover", "the starts, ends and depots are too many: the limit is %d, and about 67 million "+
			"divided by the map's cells", cover.MostHubs)
	}
	return s, err
}

// commonStarts returns those of the first usable vehicle's starts that all the others can get to.
func (f *fleetLayout) commonStarts() (starts []grid.Cell, _ error) {
	for _, b := range f.bases {
		if b.unusable != nil {
			continue
		} else if starts == nil {
			starts = slices.Clone(b.starts.cells)
		}
		apart := func(c grid.Cell) bool { return !slices.ContainsFunc(b.starts.cells, f.site.Engine().Joined(c).Has) }
		if starts = slices.DeleteFunc(starts, apart); len(starts) == 0 {
			return nil, inputError("cover", "vehicle %q cannot get to the others; cover each part of the map apart",
				f.roster.members[b.members[0]].name)
		}
	}
	if starts == nil {
		return nil, &noRouteError{ends: f.bases[0].unusable}
	}
	return starts, nil
}

// fleet leaves out the vehicles and depots that are of no use.
func (s *crewSweep) fleet() cover.Fleet {
	tariff := s.footing.tariff
	fleet := cover.Fleet{Longest: s.Objective == Longest, UnitLength: tariff.Scale.UnitLength()}
	for i, depot := range s.Depots {
		if cells := s.reachable(s.laid.targets[i].cells); len(cells) > 0 {
			fleet.Hubs, fleet.Services = append(fleet.Hubs, cells), append(fleet.Services, depot.Service)
			s.depots = append(s.depots, i)
		}
	}
	hub := func(cells []grid.Cell) int {
		known := slices.IndexFunc(fleet.Hubs[len(s.depots):], func(h []grid.Cell) bool { return slices.Equal(h, cells) })
		if known < 0 {
			fleet.Hubs = append(fleet.Hubs, cells)
			return len(fleet.Hubs) - 1
		}
		return len(s.depots) + known
	}
	for i, m := range s.roster.members {
		b := s.laid.bases[s.laid.baseOf[i]]
		if b.unusable != nil {
			continue
		}
		starts, ends := s.reachable(b.starts.cells), s.reachable(b.ends.cells)
		v := cover.Vehicle{
			Start: hub(starts), End: cover.NoEnd, Range: tariff.Whole(m.reach), MaxCost: tariff.Whole(m.maxCost),
			Leaves: m.window.Opens, Closes: m.window.Closes, Pace: fleet.UnitLength / m.speed, FixedCost: m.fixedCost,
		}
		if m.returns {
			v.End = v.Start
		} else if m.hasEnd {
			v.End = hub(ends)
		}
		fleet.Vehicles, s.members = append(fleet.Vehicles, v), append(s.members, i)
	}
	return fleet
}

// standing takes a bound that is within the noise of binary fractions for a proof.
func (s *crewSweep) standing(shared *cover.Plan, bound float64) Progress {
	var travel cost.Cost
	for _, route := range shared.Routes {
		travel += route.Cost
	}
	p := Progress{Cost: s.footing.tariff.Scale.Length(travel), Objective: cut(shared.Objective), LowerBound: cut(bound)}
	if ahead := shared.Objective - bound; ahead > 1e-14*bound || ahead < -1e-11*bound {
		p.Gap = 1 - bound/shared.Objective
	} else {
		p.LowerBound = p.Objective
	}
	return p
}

func (s *crewSweep) result(shared *cover.Plan, bound float64) (Result, error) {
	p := s.standing(shared, bound)
	r := Result{Status: Feasible, Cost: p.Cost, Objective: &p.Objective, LowerBound: p.LowerBound, Gap: p.Gap}
	if p.Gap < 0 {
		return Result{}, cost.Contradiction("the bound %v is above the objective %v", bound, shared.Objective)
	} else if p.Gap == 0 {
		r.Status = Optimal
	}
	var paths [][]grid.Cell
	for _, one := range shared.Routes {
		route, err := s.route(one)
		if err != nil {
			return Result{}, err
		}
		r.Routes, paths = append(r.Routes, route), append(paths, route.Path)
		r.Steps, r.Turns, r.Finish = r.Steps+route.Steps, r.Turns+route.Turns, max(r.Finish, route.Finish)
	}
	r.Covered, _ = s.floor.Covered(paths...)
	s.laid.conclude(&r)
	r.Warnings = append(r.Warnings, s.warnings...)
	return r, nil
}

func (s *crewSweep) route(one cover.Route) (Route, error) {
	walk := space.Walk[grid.Cell]{Path: one.Path, Arrivals: []int{0}, Cost: one.Cost}
	for _, call := range one.Calls {
		walk.Arrivals = append(walk.Arrivals, call.Step)
	}
	route, err := s.footing.trace(walk, len(one.Calls))
	if err != nil {
		return route, err
	}
	route.Vehicle = s.members[one.Vehicle]
	route.Name, route.Finish = s.roster.members[route.Vehicle].name, cut(one.Finish)
	for i, call := range one.Calls {
		v, depot := &route.Visits[i], s.depots[call.Depot]
		v.Stop, v.Depot, v.Name = -1, &depot, s.depotName(depot)
		v.Time, v.Load = cut(call.Time), new(make(Load, max(s.roster.kinds, 1)))
	}
	return route, nil
}
