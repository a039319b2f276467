package bound

import (
	"context"
	"slices"
	"sort"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// proveLongest tries deadlines between the bound and the best plan. An attempt that runs out of work sends the next
// one lower, and once that gains nothing, the work is doubled.
func proveLongest(ctx context.Context, p *vrp.Problem, r *run) error {
	m := newModel(p, 1, &prover{goal: r, lattice: lattice{stride: 1}})
	m.offerIfLegal(nil)
	m.Raise(m.latestStop())
	work, tooLate := threshold.Of(ctx).FirstHorizonWork, r.Cutoff()
	for r.Spend(0) && r.bound < r.Cutoff() {
		tooLate = min(tooLate, r.Cutoff())
		d := &deadline{run: r, p: p, latest: r.bound + (tooLate-r.bound)/2, work: work, found: cost.None}
		_, worth := r.Best()
		last := tooLate-r.bound <= r.Cutoff()/64 || worth == cost.None
		if last {
			d.latest, d.work = r.Cutoff()-1, times(work, 4)
		}
		if err := minimize(ctx, d.problem(), 1, d); err != nil {
			return err
		}
		switch {
		case r.bound > d.latest || r.Cutoff() <= d.latest:
		case !last:
			tooLate = d.latest
		case d.work < 0:
			work, tooLate = times(work, 2), r.Cutoff()
		default:
			return tradeTimeForPenalties(ctx, p, r)
		}
	}
	return nil
}

// latestStop is the most that any one stop makes a plan worth.
func (m *model) latestStop() (bound cost.Cost) {
	for stop := int32(0); stop < m.hub && m.Spend(int64(20*len(m.Vehicles))); stop++ {
		least := min(m.Stops[stop].Penalty, m.goal.Cutoff())
		for vehicle := range int32(len(m.Vehicles)) {
			for s := m.firstStation[stop]; s < m.firstStation[stop+1]; s++ {
				least = min(least, m.earliestFinish(vehicle, s))
			}
		}
		bound = max(bound, least)
	}
	return bound
}

// withDeadline returns the problem of least total cost among the plans that finish by a time.
func withDeadline(p *vrp.Problem, latest cost.Cost) *vrp.Problem {
	q := *p
	q.Objective, q.Vehicles = vrp.Total, slices.Clone(p.Vehicles)
	for i := range q.Vehicles {
		v := &q.Vehicles[i]
		v.FixedCost, v.Window.Closes = 0, min(v.Window.Closes, vrp.Time(latest))
	}
	return &q
}

// deadline is the goal of a plan worth no more than latest. Such a plan finishes by then, and its travel and
// converted penalties fit in the mileage of its worth.
type deadline struct {
	*run
	p       *vrp.Problem
	auditor *vrp.Auditor
	latest  cost.Cost
	// work is what is left, and found the least total that has been offered.
	work  int64
	found cost.Cost
	// service is the travel that the required stops' service displaces, at the least.
	service cost.Cost
	// reach is the mileage by the deadline.
	reach cost.Cost
}

// problem converts each penalty to what the first vehicles to leave could travel in that time.
func (d *deadline) problem() *vrp.Problem {
	q := withDeadline(d.p, d.latest)
	q.Stops = slices.Clone(q.Stops)
	earliest, slowest, service := vrp.Time(vrp.Unlimited), vrp.Time(1), vrp.Time(0)
	for _, v := range q.Vehicles {
		earliest, slowest = min(earliest, v.Window.Opens), max(slowest, v.Pace)
	}
	for i, stop := range q.Stops {
		if stop.Penalty == vrp.Required {
			service = plus(service, stop.Service)
			continue
		}
		var converted cost.Cost
		for _, v := range q.Vehicles {
			if v.Window.Opens == earliest {
				converted = plus(converted, times(stop.Penalty/cost.Cost(v.Pace), cost.Cost(mostRoutes(q, &v))))
			}
		}
		q.Stops[i].Penalty = min(converted, vrp.Unlimited/cost.Cost(2*len(q.Stops)))
	}
	d.auditor, d.service = vrp.NewAuditor(q), cost.Cost(service/slowest)
	d.reach = d.mileage(d.latest)
	return q
}

// mileage is the most that all vehicles travel by a time. It may be negative, and never falls as the time grows.
func (d *deadline) mileage(by cost.Cost) (total cost.Cost) {
	for _, v := range d.p.Vehicles {
		span := max(by-cost.Cost(v.Window.Opens), 0)
		if d.service > 0 {
			span += cost.Cost(v.Pace) - 1
		}
		total = plus(total, times(span/cost.Cost(v.Pace), cost.Cost(mostRoutes(d.p, &v))))
	}
	if total == vrp.Unlimited {
		return total
	}
	return total - d.service
}

func (d *deadline) Spend(work int64) bool {
	d.work -= work
	return d.run.Spend(work) && d.work >= 0 && d.run.Cutoff() > d.latest
}

func (d *deadline) Cutoff() cost.Cost { return min(max(d.reach+1, 0), d.found) }

func (d *deadline) Offer(plan vrp.Plan) {
	d.run.Offer(plan)
	if total, err := d.auditor.Worth(plan); err == nil {
		d.found = min(d.found, total)
	}
}

func (d *deadline) Raise(bound cost.Cost) {
	bound = min(bound, d.Cutoff())
	least := sort.Search(int(d.latest+1), func(worth int) bool { return d.mileage(cost.Cost(worth)) >= bound })
	d.run.Raise(cost.Cost(least))
}

// tradeTimeForPenalties finds the least penalties by a deadline, and again by just before that plan's finish. No plan
// that finishes in between is better.
func tradeTimeForPenalties(ctx context.Context, p *vrp.Problem, r *run) error {
	for latest := r.Cutoff() - 1; latest >= 0; {
		q := withDeadline(p, latest)
		g := &leastPenalties{run: r, original: vrp.NewAuditor(p), found: cost.None}
		if err := minimize(ctx, q, 0, g); err != nil || g.bound < g.Cutoff() {
			return err
		}
		if g.found == cost.None {
			break
		}
		latest = min(g.finish-1, r.Cutoff()-1-g.Cutoff())
	}
	r.Raise(r.Cutoff())
	return nil
}

// leastPenalties is the goal of a plan with the least penalties.
type leastPenalties struct {
	*run
	original *vrp.Auditor
	// found and finish are the best plan's penalties and latest finishing time.
	found, finish, bound cost.Cost
}

func (g *leastPenalties) Cutoff() cost.Cost { return min(g.run.Cutoff(), g.found) }

func (g *leastPenalties) Raise(bound cost.Cost) { g.bound = max(g.bound, bound) }

func (g *leastPenalties) Offer(plan vrp.Plan) {
	g.run.Offer(plan)
	penalties, err := g.original.Worth(plan)
	var finish cost.Cost
	for _, route := range plan {
		if schedule, err := g.original.Drive(route); err == nil {
			finish = max(finish, cost.Cost(schedule.Finish))
		}
	}
	if err == nil && penalties-finish < g.found {
		g.found, g.finish = penalties-finish, finish
	}
}
