package tour

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/polled"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour/evidence"
	"github.com/gridtour/gridtour/internal/solve/tour/rebuild"
	"github.com/gridtour/gridtour/internal/solve/tour/rulecuts"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// solveWithRules is for problems with before-rules or stops that have several places.
func solveWithRules(ctx context.Context, p *Problem, options Options) (Route, error) {
	first, err := anyRoute(ctx, p)
	if err != nil {
		return Route{}, err
	}
	limits := threshold.Of(ctx)
	shape := &rebuild.Problem{Start: p.Start, End: p.End, Stops: p.Stops, Rules: precedence.New(len(p.Stops), p.Before)}
	_, stored := p.Costs.(*cost.Matrix)
	inRings := stored && p.places() <= limits.MostInRings
	search, relaxed := rebuild.New(shape, p.Costs, options.Seed), Route{}
	if !inRings || len(p.Stops) >= limits.FewestRelaxed && p.places() == len(p.Stops) {
		relaxed, err = solveRelaxed(ctx, p, options, search, inRings)
		if err != nil {
			return Route{}, err
		}
	}
	if _, length := search.Best(); length == cost.None {
		search.Load(ctx, first)
	}
	if !inRings {
		return rebuildAlone(ctx, p, search, relaxed, options)
	}
	t := newTeam(ctx, p, options)
	defer t.finish()
	t.proof.Rules = &ringRules{t.reduction, shape.Rules, rulecuts.New(t.graph, t.firstChoice, shape.Rules, t.apart)}
	t.raise(relaxed)
	if limits.NoLocalSearch {
		t.offer(t.incumbent, first)
		return (&leader{Partner: idle{}, team: t}).prove(nil), nil
	}
	best, _ := search.Best()
	t.offer(t.incumbent, best)
	lead := &rebuilder{team: t, search: search, incumbent: t.incumbent, nextSubsets: limits.FirstSubsetWork}
	lead.Improve(int64(1500 * len(p.Stops) * p.places()))
	lead.inserter = p.Inserter(t.ctx, options, teamRecord{t})
	lead.meeter.await(t, shape.Rules)
	t.startHelpers(func(_ *tsp.Graph, seed uint64) improver {
		return &rebuilder{team: t, search: rebuild.New(shape, p.Costs, seed), incumbent: t.helped}
	})
	return (&leader{Partner: lead, team: t}).prove(t.graph.Sparse), nil
}

// solveRelaxed drops the before-rules, and lets the route leave a stop from another place than it came to.
// It returns that problem's bound, and has the search repair its routes: now and then on the way, so that
// there is a legal one whenever time runs out, and at the end.
func solveRelaxed(
	ctx context.Context, p *Problem, options Options, search *rebuild.Search, proofFollows bool,
) (Route, error) {
	const firstPause = 1e8
	limits, relaxed := threshold.Of(ctx), *p
	relaxed.Before = nil
	placesOf := evidence.Alone[int32]
	if p.places() > len(p.Stops) {
		between := p.betweenStops(ctx)
		if between == nil {
			return Route{}, nil
		}
		relaxed, placesOf = *between, func(stop int32) []int32 { return p.Stops[stop] }
	}
	repair := func(visits []Visit) {
		for i, v := range visits {
			visits[i].Place = p.Stops[v.Stop][0]
		}
		search.Repair(ctx, visits)
		if p.Symmetric && p.End == p.Start {
			slices.Reverse(visits)
			search.Repair(ctx, visits)
		}
	}
	var latest func() []Visit
	var nextPause int64
	steering := Options{
		Gap: options.Gap, MostWork: max(1, limits.MostRelaxedWork), Threads: 1, Seed: options.Seed, Certify: options.Certify,
	}
	steering.Progress = func(_, _ cost.Cost, visits func() []Visit) { latest = visits }
	steering.Interlude = func(spent int64) {
		if spent >= nextPause && latest != nil && !proofFollows {
			nextPause = max(firstPause, 4*spent)
			repair(latest())
		}
	}
	if len(p.Stops) > limits.MostRelaxedExactly {
		steering.Gap = max(options.Gap, min(0.02, 1e-5*float64(len(p.Stops))))
	}
	route, err := Solve(ctx, relaxed, steering)
	if polled.Ended(err) {
		return Route{}, nil
	} else if err != nil {
		return Route{}, err
	}
	repair(route.Visits)
	return Route{Bound: route.Bound, Evidence: evidence.Lift(route.Evidence, evidence.Same, placesOf)}, nil
}

// betweenStops returns a problem with one place for each stop, at the least cost between any of theirs.
// It is nil if ctx ends.
func (p *Problem) betweenStops(ctx context.Context) *Problem {
	sets := append(slices.Clone(p.Stops), []int32{int32(p.Start)})
	relaxed := &Problem{Symmetric: p.Symmetric, Start: len(p.Stops), End: Open}
	if p.End != Open {
		relaxed.End = len(sets)
		sets = append(sets, []int32{int32(p.End)})
	}
	// A stop may have places on both sides of a one-way door, so a way to a way need not be a way. Any finite cost
	// in place of none is still a relaxation.
	var dearest cost.Cost
	for _, c := range p.Costs.(*cost.Matrix).Values {
		if c != cost.None {
			dearest = max(dearest, c)
		}
	}
	m := &cost.Matrix{
		Rows: len(sets), Columns: len(sets), Values: slices.Repeat([]cost.Cost{dearest}, len(sets)*len(sets)),
	}
	for a, from := range sets {
		if ctx.Err() != nil {
			return nil
		}
		for b, to := range sets {
			for _, x := range from {
				for _, y := range to {
					m.Set(a, b, min(m.Between(a, b), p.Costs.Between(int(x), int(y))))
				}
			}
		}
		relaxed.Stops = append(relaxed.Stops, []int32{int32(a)})
	}
	relaxed.Costs, relaxed.Stops = m, relaxed.Stops[:len(p.Stops)]
	return relaxed
}

// rebuildAlone improves the route until that stalls. Only the dynamic program, which gets its share of the work, can
// raise the bound.
func rebuildAlone(
	ctx context.Context, p *Problem, search *rebuild.Search, relaxed Route, options Options,
) (Route, error) {
	const slice = 2e7
	limits, bound := threshold.Of(ctx), relaxed.Bound
	var spent, tried int64
	for told := cost.None; ; spent += search.Run(ctx, slice) {
		visits, length := search.Best()
		if length == cost.None {
			return Route{}, unfinished(ctx)
		}
		if length < told {
			told = length
			options.Progress(length, bound, func() []Visit { return visits })
		}
		stopped := ctx.Err() != nil || options.MostWork > 0 && spent > options.MostWork || options.closes(length, bound)
		allowed := min(limits.LastSubsetWork, cmp.Or(options.MostWork, math.MaxInt64))
		if !search.Stalled() {
			allowed = min(allowed, 4*spent)
		}
		if !stopped && (allowed > 2*tried || search.Stalled()) {
			tried = allowed
			if route, solved := solveBySubsets(ctx, p, allowed); solved {
				// A route below the optimum shows a fault, which must not stay hidden.
				return p.bySets(route, &options), cost.CheckBound(max(bound, route.Bound), min(length, route.Cost))
			}
		}
		if stopped || search.Stalled() {
			return Route{Visits: visits, Cost: length, Bound: bound, Evidence: relaxed.Evidence}, nil
		}
	}
}

// ringRules is the rules as branch and cut asks for them.
type ringRules struct {
	*reduction
	rules precedence.Graph
	*rulecuts.Separator
}

func (r *ringRules) Allow(cycle []int32) bool {
	route, served := r.routeOf(cycle), make([]bool, len(r.Stops))
	for _, v := range route {
		if served[v.Stop] || slices.ContainsFunc(r.rules.Earlier[v.Stop], func(stop int32) bool { return !served[stop] }) {
			return false
		}
		served[v.Stop] = true
	}
	return true
}

// apart numbers the start 0, and the choices from 1.
func (r *reduction) apart(a, b int32) cost.Cost {
	place := func(vertex int32) int {
		if vertex == 0 {
			return r.Start
		}
		return int(r.choices[vertex-1].Place)
	}
	return r.Costs.Between(place(a), place(b))
}
