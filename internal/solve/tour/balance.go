package tour

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour/evidence"
)

// balance is a symmetric problem that bounds a directed one from below.
//
// Adding p(a) - p(b) to the cost from a to b changes every route between the same ends alike. On priced ground, such
// potentials take away most of the difference between the two directions, and with four moves all of it. Each pair then
// takes the cheaper of its two directions. All costs are doubled first, so that the potentials are whole.
type balance struct {
	Problem
	// offset turns the worth of a route here into at most twice its cost.
	offset cost.Cost
	// potentials is by place.
	potentials []cost.Cost
	// slack is roughly the share of a good route's cost that is lost.
	slack float64
}

// solveDirected is for a problem with no rules, and costs that depend on the direction. Where they hardly do, the
// symmetric problem has half the nodes and stronger moves, so it goes first, for a route and a bound to start from.
func solveDirected(ctx context.Context, p *Problem, options Options) (Route, error) {
	const slackShare, negligible = 4, 1e-4
	b := newBalance(p)
	if b == nil || b.slack > threshold.Of(ctx).MostImbalance {
		return solveAsCycle(ctx, p, options)
	}
	best := Route{Cost: cost.None}
	take := func(bound cost.Cost, visits []Visit) {
		best.Bound = max(best.Bound, (bound+b.offset+1)/2)
		if route, length := p.betterWay(visits); length < best.Cost {
			best.Visits, best.Cost = route, length
		}
		best.Bound = cost.RoundUp(best.Bound, best.Cost, max(p.Stride, 1))
	}
	first := options
	first.Gap, first.settled = max(options.Gap-b.slack, b.slack/slackShare), 2*options.settled+b.offset
	if options.Gap == 0 && b.slack < negligible {
		first.Gap = 0 // so that all threads work on the proof
	}
	first.Progress = func(_, bound cost.Cost, visits func() []Visit) {
		before := best
		take(bound, visits())
		if route := best.Visits; best.Cost < before.Cost || best.Bound > before.Bound {
			options.Progress(best.Cost, best.Bound, func() []Visit { return route })
		}
	}
	route, err := solveAsCycle(ctx, &b.Problem, first)
	if err == nil {
		err = cost.CheckBound(route.Bound, route.Cost)
	}
	if err != nil {
		return Route{}, err
	}
	take(route.Bound, route.Visits)
	best.Evidence = b.lift(route.Evidence, best.Cost, p.Stride)
	if ctx.Err() == nil && first.closes(route.Cost, route.Bound) && !options.closes(best.Cost, best.Bound) {
		options.known = &best
		return solveAsCycle(ctx, p, options)
	}
	return best, nil
}

// betterWay returns a route and its cost or, if it is a round trip that costs less backwards, that.
func (p *Problem) betterWay(visits []Visit) ([]Visit, cost.Cost) {
	length := p.price(visits)
	if p.Start == p.End {
		backwards := slices.Clone(visits)
		slices.Reverse(backwards)
		if other := p.price(backwards); other < length {
			return backwards, other
		}
	}
	return visits, length
}

// newBalance takes time quadratic in the places. It returns nil unless the costs are stored, all exist, and leave room.
func newBalance(p *Problem) *balance {
	m, stored := p.Costs.(*cost.Matrix)
	if !stored || slices.Max(m.Values) > cost.Limit/cost.Cost(8*(len(p.Stops)+2)) {
		return nil
	}
	potentials := potentialsOf(m)
	b := &balance{Problem: *p, potentials: potentials}
	costs, exact := cost.NewMatrix(m.Rows, m.Rows), true
	both := func(from, to int) (ahead, back cost.Cost) {
		shift := potentials[from] - potentials[to]
		return 2*m.Between(from, to) + shift, 2*m.Between(to, from) - shift
	}
	const tile = 32
	for left := 0; left < m.Rows; left += tile {
		for from := left; from < m.Rows; from++ {
			for to := left; to < min(left+tile, from); to++ {
				ahead, back := both(from, to)
				if min(ahead, back) < 0 {
					return nil
				}
				exact = exact && ahead == back
				costs.Set(from, to, min(ahead, back))
				costs.Set(to, from, min(ahead, back))
			}
		}
	}
	b.Costs, b.Symmetric, b.Stride = costs, true, 1
	if exact {
		b.Stride = 2 * max(p.Stride, 1)
	} else if slices.Min(potentials) == slices.Max(potentials) {
		b.Stride = 2
	}
	b.slack = slackOf(costs, both)
	b.endAt(potentials)
	return b
}

// potentialsOf takes medians over a few places, which one-way cells here and there do not disturb.
func potentialsOf(m *cost.Matrix) []cost.Cost {
	const samples = 15
	potentials := make([]cost.Cost, m.Rows)
	for place := range potentials {
		var differences [samples]cost.Cost
		for i := range differences {
			other := i * m.Rows / samples
			differences[i] = m.Between(other, place) - m.Between(place, other)
		}
		slices.Sort(differences[:])
		potentials[place] = differences[samples/2]
	}
	return potentials
}

// slackOf is the share that the legs to each place's nearest few lose, if they are taken either way at random.
func slackOf(costs *cost.Matrix, both func(from, to int) (ahead, back cost.Cost)) float64 {
	const nearest = 3
	var lost, total float64
	near := make([]cost.Arc, 0, nearest)
	for from := range costs.Rows {
		near = near[:0]
		for to, c := range costs.Row(from) {
			if to != from && (len(near) < nearest || c < near[nearest-1].Cost) {
				near = cost.KeepCheapest(near, cost.Arc{To: int32(to), Cost: c})
			}
		}
		for _, arc := range near {
			ahead, back := both(from, int(arc.To))
			lost, total = lost+float64(max(ahead, back)-arc.Cost), total+float64(ahead+back)
		}
	}
	return lost / max(total, 1)
}

// endAt accounts for the potentials of the route's ends.
func (b *balance) endAt(potentials []cost.Cost) {
	if b.End != Open {
		b.offset = potentials[b.End] - potentials[b.Start]
		return
	}
	least := slices.Min(potentials)
	b.offset, b.toEnd = least-potentials[b.Start], make([]cost.Cost, len(b.Stops))
	for stop, places := range b.Stops {
		b.toEnd[stop] = potentials[places[0]] - least
	}
}

// lift turns a proof, which may be nil, into one for the directed problem, given a route's cost and the stride there.
func (b *balance) lift(proof *Proof, length, stride cost.Cost) *Proof {
	if proof == nil {
		return nil
	}
	cycle := *proof.Cycle
	cycle.Potentials = []cost.Cost{b.potentials[b.Start]}
	for _, places := range b.Stops {
		cycle.Potentials = append(cycle.Potentials, b.potentials[places[0]])
	}
	if cycle.Form == evidence.Path {
		cycle.Potentials = append(cycle.Potentials, b.potentials[b.Start]+b.offset)
	}
	return b.proofOf(cost.RoundUp((proof.Bound+b.offset+1)/2, length, max(stride, 1)), &cycle)
}
