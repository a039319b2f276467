// Package bound proves lower bounds on vehicle routing problems, down to optimality or to the absence of any plan.
//
// Quick bounds come first. Then trips between depots are the columns of a set partitioning problem, priced as
// ng-routes under a relaxation of the rules. Once the gap is small, the routes that could close it are listed under
// all the rules. Where trips are long, a tour and a model of single arcs give bounds too. The latest finishing time
// is bounded through the total cost under a deadline. docs/proof.md says why each bound is true.
package bound

import (
	"context"
	"iter"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// Prove raises the host's bound until it meets the best plan, the host ends the run, or no method can do more.
// The host is what polls the context.
func Prove(ctx context.Context, p *vrp.Problem, host vrp.Host) error {
	r := &run{Host: host}
	r.ceiling = ceiling(p, r)
	if r.ended {
		return nil
	}
	if p.Objective == vrp.Longest {
		return proveLongest(ctx, p, r)
	}
	return minimize(ctx, p, 1, r)
}

// goal is a search for plans whose total cost is below a cutoff.
type goal interface {
	// Spend counts work. Once it has returned false it always does.
	Spend(work int64) bool
	// Cutoff never rises.
	Cutoff() cost.Cost
	// Offer takes a legal plan.
	Offer(vrp.Plan)
	// Raise takes a bound on the plans that are below the cutoff.
	Raise(bound cost.Cost)
	// Hints are the best plan, and routes of other good ones. They need not be legal.
	Hints() (vrp.Plan, []vrp.Route)
}

// run is the goal of beating the host's best plan.
type run struct {
	vrp.Host
	// ceiling is above the worth of an optimal plan, if there is any plan.
	ceiling, bound cost.Cost
	ended          bool
}

func (r *run) Spend(work int64) bool {
	r.ended = r.ended || !r.Host.Spend(work)
	return !r.ended
}

func (r *run) Cutoff() cost.Cost {
	_, worth := r.Best()
	return min(worth, r.ceiling)
}

// Raise reasons that an optimal plan is either below the cutoff, and so not below the bound, or else the best so far.
func (r *run) Raise(bound cost.Cost) {
	bound = min(bound, r.Cutoff())
	if bound <= r.bound {
		return
	}
	r.bound = bound
	if bound == r.ceiling {
		r.Refute()
	} else {
		r.Host.Raise(bound)
	}
}

func (r *run) Hints() (vrp.Plan, []vrp.Route) {
	plan, _ := r.Best()
	return plan, r.Routes()
}

// ceiling relies on an optimal plan that calls at no depot twice between two stops.
func ceiling(p *vrp.Problem, r *run) cost.Cost {
	if _, worth := r.Best(); worth != cost.None {
		return worth + 1
	}
	var dearest, slowest, fixed, pause, rest cost.Cost
	for a := 0; a < p.Costs.Rows && r.Spend(int64(p.Costs.Columns)); a++ {
		for _, c := range p.Costs.Row(a) {
			if c != cost.None {
				dearest = max(dearest, c)
			}
		}
	}
	for _, v := range p.Vehicles {
		slowest, fixed = max(slowest, cost.Cost(v.Pace)), max(fixed, v.FixedCost, cost.Cost(v.Window.Opens))
	}
	for _, depot := range p.Depots {
		pause = max(pause, cost.Cost(depot.Service))
	}
	for _, stop := range p.Stops {
		if stop.Penalty != vrp.Required {
			rest = plus(rest, stop.Penalty)
		}
		if p.Objective == vrp.Longest {
			rest = plus(rest, cost.Cost(stop.Window.Opens+stop.Service))
		}
	}
	if p.Objective == vrp.Longest {
		dearest = plus(times(dearest, slowest), pause)
	}
	gaps := cost.Cost(2*len(p.Stops) + len(p.Vehicles))
	return 1 + plus(rest, times(gaps, plus(fixed, times(dearest, cost.Cost(len(p.Depots)+1)))))
}

// plus and times stop at vrp.Unlimited. Nothing may be negative.
func plus[T ~int64](a, b T) T { return min(min(a, vrp.Unlimited)+min(b, vrp.Unlimited), vrp.Unlimited) }

func times[T ~int64](a, b T) T {
	if b > 0 && a > vrp.Unlimited/b {
		return vrp.Unlimited
	}
	return a * b
}

func divideUp[T ~int64](a, b T) T { return (a + b - 1) / b }

// prover is a goal whose cutoff and bounds are rounded to what plans can be worth.
type prover struct {
	goal
	lattice
	bound cost.Cost
	spent int64
}

func (p *prover) Spend(work int64) bool {
	p.spent += work
	return p.goal.Spend(work) && p.bound < p.goal.Cutoff()
}

func (p *prover) Cutoff() cost.Cost { return max(0, p.roundUp(p.goal.Cutoff())-p.stride+1) }

func (p *prover) Raise(bound cost.Cost) {
	p.bound = max(p.bound, p.roundUp(bound))
	p.goal.Raise(p.bound)
}

// minimize bounds the total of fixed costs, penalties, and travel times a weight of 0 or 1.
func minimize(ctx context.Context, p *vrp.Problem, weight cost.Cost, g goal) error {
	limits := threshold.Of(ctx)
	m := newModel(p, weight, &prover{goal: g, lattice: lattice{stride: 1}})
	m.Raise(m.quickBound())
	m.lattice = m.findLattice()
	m.Raise(m.bound)
	long := m.stopsPerTrip() >= limits.FewestPerLongTrip
	if long && weight == 1 && m.Spend(0) {
		if err := m.boundByTour(ctx); err != nil {
			return err
		}
	}
	if nodes := len(m.Rules.Later); nodes*nodes > limits.MostArcs || !m.Spend(0) {
		return nil
	}
	m.prepareRows()
	if long && len(p.Stops) <= limits.MostForArcs {
		race(m, func(m *model) { m.boundByTrips(ctx) }, func(m *model) { m.boundByArcs(ctx) })
	} else {
		m.boundByTrips(ctx)
	}
	return nil
}

// stopsPerTrip is judged by the best plan, or else by the loads and ranges.
func (m *model) stopsPerTrip() int {
	plan, _ := m.Hints()
	stops, trips := 0, 0
	for _, route := range plan {
		for trip := range splitAtDepots(route.Calls) {
			stops, trips = stops+len(trip), trips+min(len(trip), 1)
		}
	}
	if trips == 0 {
		return len(m.Stops) / int(max(1, m.leastTrips))
	}
	return stops / trips
}

// splitAtDepots yields the runs of stops before, between and after the calls at depots.
func splitAtDepots(calls []vrp.Call) iter.Seq[[]vrp.Call] {
	return func(yield func([]vrp.Call) bool) {
		for {
			end := slices.IndexFunc(calls, vrp.Call.AtDepot)
			if end < 0 {
				yield(calls)
				return
			} else if !yield(calls[:end]) {
				return
			}
			calls = calls[end+1:]
		}
	}
}
