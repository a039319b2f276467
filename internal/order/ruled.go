package order

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/gridtour/gridtour/internal/cost"
	"github.com/gridtour/gridtour/internal/order/cuts"
	"github.com/gridtour/gridtour/internal/order/rebuild"
	"github.com/gridtour/gridtour/internal/order/rulecuts"
	"github.com/gridtour/gridtour/internal/order/tour"
	"github.com/gridtour/gridtour/internal/precedence"
)

const (
	// mostInRings is the most places for which branch and cut with rules is worth its memory.
	mostInRings = 1000
	// fewestRelaxed is the fewest stops for which the problem without its rules is solved first.
	fewestRelaxed = 30
)

// solveWithRules is for problems with before-rules or stops that have several places.
func solveWithRules(ctx context.Context, p *Problem, options Options) Route {
	first, conflict := anyRoute(ctx, p)
	if first == nil {
		return Route{Cost: cost.None, Conflict: conflict}
	}
	shape := &rebuild.Problem{Start: p.Start, End: p.End, Stops: p.Stops, Rules: precedence.New(len(p.Stops), p.Before)}
	_, stored := p.Costs.(*cost.Matrix)
	inRings := stored && p.places() <= mostInRings && options.method != byRelaxing
	search, bound := rebuild.New(shape, p.Costs, options.Seed), cost.Cost(0)
	if !inRings || len(p.Stops) >= fewestRelaxed && p.places() == len(p.Stops) && options.method == bySize {
		relaxed := solveRelaxed(ctx, p, options, inRings)
		if search.Repair(ctx, relaxed.Visits); p.Symmetric && p.End == p.Start {
			slices.Reverse(relaxed.Visits)
			search.Repair(ctx, relaxed.Visits)
		}
		bound = relaxed.Bound
	}
	if _, length := search.Best(); length == cost.None {
		search.Load(ctx, first)
	}
	if !inRings {
		return rebuildAlone(ctx, search, bound, options)
	}
	t := newTeam(ctx, p, options)
	defer t.finish()
	t.proof.Rules = &ringRules{t.reduction, shape.Rules, rulecuts.New(t.graph, t.firstChoice, shape.Rules, t.apart)}
	if t.record.Raise(bound); options.method == byCutsAlone {
		t.offer(t.record, first)
		return t.prove(nil, idle{})
	}
	best, _ := search.Best()
	t.offer(t.record, best)
	lead := &rebuilder{team: t, search: search, record: t.record}
	if lead.Improve(int64(1500 * len(p.Stops) * p.places())); options.method == bySize {
		lead.nextSubsets = firstSubsetWork
	}
	t.startHelpers(func(_ *tour.Graph, seed uint64) improver {
		return &rebuilder{team: t, search: rebuild.New(shape, p.Costs, seed), record: t.helped}
	})
	return t.prove(t.graph.Sparse, lead)
}

// solveRelaxed drops the before-rules, and lets the route leave a stop from another place than it came to. It leaves time for the rest.
func solveRelaxed(ctx context.Context, p *Problem, options Options, proofFollows bool) Route {
	const mostProven, share = 300, 0.4
	if deadline, limited := ctx.Deadline(); limited {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(share*float64(time.Until(deadline))))
		defer cancel()
	}
	relaxed := *p
	if relaxed.Before = nil; p.places() > len(p.Stops) {
		relaxed = *p.betweenStops()
	}
	steering := Options{Gap: options.Gap, Threads: options.Threads, Seed: options.Seed}
	if len(p.Stops) > mostProven {
		steering.Gap = max(options.Gap, min(0.02, 1e-5*float64(len(p.Stops))))
	} else if !proofFollows {
		// Threads would pick among equally good routes, and the final cost depends on which.
		steering.Threads = 1
	}
	route := Solve(ctx, relaxed, steering)
	for i, v := range route.Visits {
		route.Visits[i].Place = p.Stops[v.Stop][0]
	}
	return route
}

// betweenStops returns a problem with one place for each stop, at the least cost between any of theirs.
func (p *Problem) betweenStops() *Problem {
	sets := append(slices.Clone(p.Stops), []int32{int32(p.Start)})
	relaxed := &Problem{Symmetric: p.Symmetric, Start: len(p.Stops), End: Open}
	if p.End != Open {
		relaxed.End, sets = len(sets), append(sets, []int32{int32(p.End)})
	}
	// A stop may have places on both sides of a one-way door, so a way to a way need not be a way. Any finite cost in place of none is still a relaxation.
	var dearest cost.Cost
	for _, c := range p.Costs.(*cost.Matrix).Values {
		if c != cost.None {
			dearest = max(dearest, c)
		}
	}
	m := &cost.Matrix{Rows: len(sets), Columns: len(sets), Values: slices.Repeat([]cost.Cost{dearest}, len(sets)*len(sets))}
	for a, from := range sets {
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

// rebuildAlone improves the route until that stalls. The bound stays as it is.
func rebuildAlone(ctx context.Context, search *rebuild.Search, bound cost.Cost, options Options) Route {
	const slice = 2e7
	for told := cost.None; ; search.Run(ctx, slice) {
		visits, length := search.Best()
		if length == cost.None {
			return Route{Cost: cost.None}
		}
		if length < told {
			told = length
			options.Progress(length, bound, func() []Visit { return visits })
		}
		if ctx.Err() != nil || options.closes(length, bound) || search.Stalled() {
			return Route{Visits: visits, Cost: length, Bound: bound}
		}
	}
}

// ringRules is the rules as branch and cut asks for them.
type ringRules struct {
	*reduction
	rules     precedence.Graph
	separator *rulecuts.Separator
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

func (r *ringRules) Separate(ctx context.Context, s *cuts.Support, random *rand.Rand) ([]*cuts.Cut, int64) {
	return r.separator.Separate(ctx, s, random)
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
