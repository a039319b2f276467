package plan

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/polled"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/fleet"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
	"github.com/gridtour/gridtour/internal/space"
)

// FleetOptions steer the search for a fleet's plan.
type FleetOptions[Place comparable] struct {
	Gap     float64
	Threads int
	Seed    uint64
	// Progress, if not nil, hears of each better plan or bound, one call at a time.
	// Any goroutine may call draw, at any time.
	Progress func(standing Standing, draw func(context.Context) (FleetPlan[Place], error))
}

// Standing is what a plan is worth, and how far from the best that can be.
type Standing struct {
	// Cost is that of all travel.
	Cost cost.Cost
	// Objective and Bound are in the task's own units. No plan is worth less than Bound.
	Objective, Bound, Gap float64
	// Proven says that the two are equal, and OnlyTravel that the objective is Cost and nothing else.
	Proven, OnlyTravel bool
}

// FleetPlan has a route for each vehicle that serves a stop, or is the lone traveller.
type FleetPlan[Place comparable] struct {
	Standing
	Routes []FleetRoute[Place]
}

// FleetRoute is a walk whose arrivals are the start, each of Calls, and the end if there is one.
type FleetRoute[Place comparable] struct {
	space.Walk[Place]
	// Vehicle indexes [FleetTask.Vehicles].
	Vehicle int
	Calls   []FleetCall
	Finish  float64
}

// FleetCall is a halt at a stop or a depot.
type FleetCall struct {
	// Index is a stop's or, if AtDepot, a depot's.
	Index   int
	AtDepot bool
	// Time is when the service begins, and Load what is aboard after it.
	Time float64
	Load []float64
}

// SolveFleet returns the best plan found before the clock's time is up. With none, the error is a [NoPlanError],
// a [TooLargeError], a [PrecisionError], [space.ErrTooLong], a [cost.ContradictionError] or the context's.
func SolveFleet[Place comparable](
	clock *Clock, task *FleetTask[Place], options FleetOptions[Place],
) (FleetPlan[Place], error) {
	options.Threads = max(options.Threads, 1)
	numbered, err := numberPlaces(clock.Overtime(), task)
	if err != nil {
		return FleetPlan[Place]{}, err
	}
	walkWork := func(length cost.Cost) int64 { return task.Ground.WalkWork(2*len(task.Stops), length) }
	ctx, reserve := clock.sparing(walkWork)
	defer reserve.release()
	s := &fleetSearch[Place]{options: options, clock: clock, reserve: reserve, worth: cost.None, earlier: cost.None}
	err = s.prepare(ctx, numbered)
	if err == nil {
		err = s.run(ctx)
	}
	if err != nil && (s.worth == cost.None || !polled.Ended(err)) {
		return FleetPlan[Place]{}, err
	}
	drawing, cancel := clock.Finishing()
	defer cancel()
	return s.best.draw(drawing, s.worth, s.bound(), options.Threads)
}

// fleetSearch keeps the best plan over all placements of the vehicles' ends.
type fleetSearch[Place comparable] struct {
	*fleetModel[Place]
	options FleetOptions[Place]
	clock   *Clock
	reserve reserve
	best    fleetDraft[Place]
	// worth is cost.None until there is a plan.
	worth cost.Cost
	// earlier is the least bound of the placements that are done, and last the bound of the last of all. That is 0
	// until its turn comes, so nothing is claimed while any placement is untried.
	earlier, last cost.Cost
}

func (s *fleetSearch[Place]) bound() cost.Cost { return min(s.earlier, s.last) }

// prepare finds the matrix. Where that is slow, a rough plan comes first, so that there is one whenever time runs out.
func (s *fleetSearch[Place]) prepare(ctx context.Context, n *numbering[Place]) (err error) {
	const quickShare = 3
	if ground, timed := n.task.Ground.(space.OnDemand[Place]); timed && len(n.places) > 0 {
		if work, _ := ground.TableWork(ctx, len(n.places)); work/quickShare >= threshold.Of(ctx).QuickMatrixWork {
			draft, worth, err := n.alongCurve(s.clock.Overtime())
			if err != nil {
				return err
			}
			s.offer(worth, 0, draft)
		}
	}
	if s.worth == cost.None {
		ctx = s.clock.Overtime()
	}
	if s.fleetModel, err = n.modelWithMatrix(ctx, s.options.Threads); err != nil {
		return err
	}
	if s.worth != cost.None {
		// The matrix may have led to other units.
		s.best = fleetDraft[Place]{s.fleetModel, s.best.plan, vrp.NewAuditor(s.placement(0))}
		s.worth, _ = s.best.auditor.Worth(s.best.plan)
	}
	return nil
}

// run shares the time among the placements. It returns nil if there is a plan.
func (s *fleetSearch[Place]) run(ctx context.Context) error {
	const leastShare = 16
	ways := s.placements()
	var refutation error
	var refuted int64
	for way := range ways {
		if way > 0 && (s.clock.Overtime().Err() != nil || s.worth != cost.None && ctx.Err() != nil) {
			break
		}
		share, cancel := shareOf(ctx, int(min(ways-way, leastShare)))
		bound, err := s.runOne(share, way, way == ways-1)
		cancel()
		if _, proven := errors.AsType[*NoPlanError](err); proven {
			refutation, refuted, bound = cmp.Or(refutation, err), refuted+1, cost.None
		} else if err != nil && !polled.Ended(err) {
			return err
		}
		if way == ways-1 {
			s.last = bound
		} else {
			s.earlier = min(s.earlier, bound)
		}
	}
	switch {
	case s.worth != cost.None:
		return nil
	case refuted == ways:
		return refutation
	}
	return s.clock.reason(s.clock.Overtime().Err())
}

// shareOf returns a context that ends after one of some equal parts of the time that is left.
func shareOf(ctx context.Context, parts int) (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if !limited || parts == 1 {
		return ctx, func() {}
	}
	return polled.WithDeadline(ctx, time.Now().Add(time.Until(deadline)/time.Duration(parts)))
}

// runOne solves one placement and returns its bound. While there is no plan at all, it goes on into the clock's
// overtime.
func (s *fleetSearch[Place]) runOne(ctx context.Context, way int64, last bool) (proven cost.Cost, _ error) {
	problem := s.placement(way)
	auditor := vrp.NewAuditor(problem)
	if err := s.refute(s.clock.Overtime(), auditor); err != nil {
		return 0, err
	}
	patience, found, cancel := polled.Until(ctx, s.clock.Overtime())
	defer cancel()
	if s.worth != cost.None {
		found()
	}
	offer := func(worth, bound cost.Cost, plan vrp.Plan) {
		found()
		proven = max(proven, bound)
		if !last {
			bound = 0
		}
		s.offer(worth, bound, fleetDraft[Place]{s.fleetModel, plan, auditor})
	}
	options := fleet.Options{Gap: s.options.Gap, Threads: s.options.Threads, Seed: s.options.Seed, Progress: offer}
	if way == 0 && s.worth != cost.None {
		options.Start = append(vrp.Plan{}, s.best.plan...)
	}
	solution, err := fleet.Solve(patience, problem, options)
	if errors.Is(err, fleet.ErrNoPlan) {
		return 0, s.explain(s.clock.Overtime(), auditor)
	} else if err == nil {
		offer(solution.Worth, solution.Bound, solution.Plan)
	}
	return proven, err
}

// offer takes a bound on the last placement.
func (s *fleetSearch[Place]) offer(worth, bound cost.Cost, draft fleetDraft[Place]) {
	oldBound := s.bound()
	s.last = max(s.last, bound)
	if worth < s.worth {
		s.best, s.worth = draft, worth
		s.reserve.adjust(draft.travel())
	} else if s.bound() == oldBound {
		return
	}
	if s.options.Progress != nil {
		best, worth, bound := s.best, s.worth, s.bound()
		s.options.Progress(best.standing(worth, bound), func(ctx context.Context) (FleetPlan[Place], error) {
			return best.draw(ctx, worth, bound, 1)
		})
	}
}
