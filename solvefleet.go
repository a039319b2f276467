package gridtour

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/plan"
)

// fleetSearch is a fleet's layout as the planner sees it.
type fleetSearch struct {
	*fleetLayout
	// classes lists the members behind each of the task's vehicles: those that nothing tells apart.
	classes [][]int
	// beyond has a reason for each stop that is out of reach.
	beyond []string
}

// solveFleet is Solve for a problem with loads, time or vehicles.
func (l *layout) solveFleet(clock *plan.Clock, options Options) (Result, error) {
	f, err := l.layFleet(clock.Overtime(), nil)
	if err != nil {
		return (&search{layout: l}).withoutRoute(err)
	}
	s := &fleetSearch{fleetLayout: f, beyond: f.outOfReach()}
	result, err := s.solve(clock, options)
	if err != nil {
		return s.withoutPlan(err)
	}
	return result, nil
}

func (s *fleetSearch) solve(clock *plan.Clock, options Options) (Result, error) {
	if s.Cover != nil {
		return s.solveCover(clock, options)
	}
	task, err := s.task()
	if err != nil {
		return Result{}, err
	}
	traveller, err := s.traveller()
	if err != nil {
		return Result{}, err
	}
	return traveller.solveFleet(clock, s, task, options)
}

func (f *footing[Place]) solveFleet(
	clock *plan.Clock, s *fleetSearch, inCells *plan.FleetTask[grid.Cell], options Options,
) (Result, error) {
	task := plan.Restate(inCells, f.terminals, f.halts)
	task.Ground, task.UnitLength, task.Excess = f.ground, f.tariff.Scale.UnitLength(), f.excessShare
	draw := func(drawn plan.FleetPlan[Place], err error) (Result, error) {
		if err != nil {
			return Result{}, err
		}
		return f.fleetResult(s, drawn)
	}
	steering := plan.FleetOptions[Place]{Gap: options.Gap, Threads: options.Threads, Seed: options.Seed}
	if options.Progress != nil {
		steering.Progress = func(standing plan.Standing, drawn func(context.Context) (plan.FleetPlan[Place], error)) {
			progress := f.fleetProgress(standing)
			progress.draw = func(ctx context.Context) (Result, error) { return draw(drawn(ctx)) }
			options.Progress(progress)
		}
	}
	return draw(plan.SolveFleet(clock, task, steering))
}

// task states the problem in cells, on no ground yet. Vehicles that can have no route are left out of it.
func (s *fleetSearch) task() (*plan.FleetTask[grid.Cell], error) {
	task := &plan.FleetTask[grid.Cell]{Kinds: s.roster.kinds, Before: s.before, Longest: s.Objective == Longest}
	classOf := s.stateVehicles(task)
	if err := s.checkReach(); err != nil {
		return nil, err
	}
	for i := range s.Stops {
		task.Stops = append(task.Stops, s.stateStop(i, classOf))
	}
	for i, depot := range s.Depots {
		cells := s.targets[len(s.Stops)+i].cells
		task.Depots = append(task.Depots, plan.FleetDepot[grid.Cell]{Places: cells, Service: depot.Service})
	}
	for i, pair := range s.roster.shipped {
		task.Shipments = append(task.Shipments,
			plan.FleetShipment{From: pair[0], To: pair[1], Load: nilIfEmpty(s.Shipments[i].Load)})
	}
	return task, nil
}

func nilIfEmpty(load Load) Load {
	if len(load) == 0 {
		return nil
	}
	return load
}

// checkReach returns a noRouteError if a stop that must be served is out of reach, or no vehicle can set out.
func (s *fleetSearch) checkReach() error {
	var failure noRouteError
	for stop, reason := range s.beyond {
		if reason != "" && s.Stops[stop].Penalty == nil && !s.SkipUnreachable {
			failure.stops = append(failure.stops, Skip{Stop: stop, Name: s.stopName(stop), Reason: reason})
		}
	}
	if len(s.classes) == 0 && (s.roster.lone || s.SkipUnreachable || failure.stops != nil) {
		return &noRouteError{ends: s.bases[0].unusable}
	} else if failure.stops != nil {
		return &failure
	}
	return nil
}

// stateVehicles returns each member's class, or -1 if it can have no route.
func (s *fleetSearch) stateVehicles(task *plan.FleetTask[grid.Cell]) (classOf []int32) {
	listedBy := make([][]int32, len(s.roster.members))
	for stop, members := range s.roster.allowed {
		for _, member := range members {
			listedBy[member] = append(listedBy[member], int32(stop))
		}
	}
	terminals, classes := map[string]int{}, map[string]int32{}
	terminal := func(role string, cells []grid.Cell) int {
		key := fmt.Sprint(role, cells)
		if _, known := terminals[key]; !known {
			terminals[key] = len(task.Terminals)
			task.Terminals = append(task.Terminals, cells)
		}
		return terminals[key]
	}
	classOf = slices.Repeat([]int32{-1}, len(s.roster.members))
	for i, m := range s.roster.members {
		b := s.bases[s.baseOf[i]]
		if b.unusable != nil {
			continue
		}
		v := plan.FleetVehicle{
			Always: s.roster.lone, Start: terminal("start", b.starts.cells), End: plan.NoEnd, Capacity: m.capacity,
			Range: m.reach, MaxCost: m.maxCost, FixedCost: m.fixedCost,
			Opens: m.window.Opens, Closes: m.window.Closes, Speed: m.speed,
		}
		if m.returns {
			v.End = v.Start
		} else if m.hasEnd {
			v.End = terminal("end", b.ends.cells)
		}
		key := fmt.Sprint(v, listedBy[i])
		if _, known := classes[key]; !known {
			classes[key] = int32(len(s.classes))
			task.Vehicles = append(task.Vehicles, v)
			s.classes = append(s.classes, nil)
		}
		classOf[i] = classes[key]
		task.Vehicles[classOf[i]].Count++
		s.classes[classOf[i]] = append(s.classes[classOf[i]], i)
	}
	return classOf
}

func (s *fleetSearch) stateStop(index int, classOf []int32) plan.FleetStop[grid.Cell] {
	stop := &s.Stops[index]
	window := orElse(stop.Window, always())
	stated := plan.FleetStop[grid.Cell]{
		Places: s.targets[index].cells, Load: nilIfEmpty(stop.Load), Opens: window.Opens, Closes: window.Closes,
		Service: stop.Service, Penalty: orElse(stop.Penalty, math.Inf(1)),
	}
	if s.beyond[index] != "" {
		stated.Places, stated.Penalty = nil, orElse(stop.Penalty, 0)
		return stated
	}
	for _, member := range s.roster.allowed[index] {
		if classOf[member] >= 0 {
			stated.Vehicles = append(stated.Vehicles, classOf[member])
		}
	}
	slices.Sort(stated.Vehicles)
	stated.Vehicles = slices.Compact(stated.Vehicles)
	if len(stated.Vehicles) == len(s.classes) {
		stated.Vehicles = nil
	}
	return stated
}

// withoutPlan turns the errors that are answers into results.
func (s *fleetSearch) withoutPlan(err error) (Result, error) {
	if proof, ok := errors.AsType[*plan.NoPlanError](err); ok {
		err = s.explain(proof)
	} else if large, ok := errors.AsType[*plan.TooLargeError](err); ok {
		return Result{}, inputError("stops", "the stops, depots and vehicles have %d cells to choose among: "+
			"with loads, time or vehicles the limit is %d", large.Places, large.Most)
	} else if imprecise, ok := errors.AsType[*plan.PrecisionError](err); ok {
		return Result{}, precisionError(imprecise.Quantity)
	}
	result, err := (&search{layout: s.layout}).withoutRoute(err)
	if err == nil {
		result.Snapped, result.Warnings = s.snaps(nil), s.warnings(false)
	}
	return result, err
}

func precisionError(quantity plan.Quantity) error {
	const cause = "%s span too many orders of magnitude to be added up exactly; %s"
	switch quantity {
	case plan.Loads:
		return inputError("load", cause, "the loads", "give them fewer digits")
	case plan.Times:
		return inputError("speed", cause, "the speeds and times",
			"give them fewer digits, and count time from a later moment")
	}
	return inputError("penalty", cause, "the costs, penalties and fixed costs", "make them smaller, with fewer digits")
}
