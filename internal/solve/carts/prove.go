package carts

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/partition"
)

// MostProven is the most orders of a [Wave].
const MostProven = 256

// Wave is orders whose best grouping is to be proven. No grouping of interest costs more than 2^52.
type Wave struct {
	Orders
	Floor
}

// Options steer a proof.
type Options struct {
	// Gap ends it once the bound is within this share of the best cost.
	Gap float64
	// Work is the most for column generation, and SearchWork for what follows, in nanoseconds that are counted.
	Work, SearchWork int64
	// Better hears of each grouping that seems better than the last. It is better if the gauge is exact.
	Better func(groups [][]int32)
}

// orderSet has a bit for each order.
type orderSet [MostProven / 64]uint64

func (s orderSet) with(order int32) orderSet {
	s[order/64] |= 1 << (order % 64)
	return s
}

func (s *orderSet) list() (orders []int32) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			orders = append(orders, int32(64*i+bits.TrailingZeros64(word)))
		}
	}
	return orders
}

// Proof is what is known of a wave's best grouping. The zero value knows nothing.
type Proof struct {
	// Bound is a cost that no grouping is below.
	Bound cost.Cost
	// Finished says that more work will not raise the bound.
	Finished bool
	// certificate speaks of groupings below certified, which is in strides.
	certificate *partition.Certificate
	certified   cost.Cost
	// listed is the most carts that the last search had.
	listed int
}

// prover is one spell of work on a proof, and the host of its searches. Its costs are in strides.
type prover struct {
	*Wave
	ctx     context.Context
	options Options
	// stride divides the cost of every trip.
	stride cost.Cost
	gauge  *gauge
	// known holds the costs that were slow to find.
	known map[orderSet]cost.Cost
	// tightest is the kind of load that fills most carts.
	tightest int
	// work is what is left.
	work int64
	// best is the cheapest grouping by the gauge, and cutoff its cost.
	best          []*partition.Column
	cutoff, bound cost.Cost
	// ceiling is the most that the search under way can prove, since it sees only some carts.
	ceiling cost.Cost
}

// Advance works on the set partitioning problem whose columns are carts, starting from a grouping. Each call takes
// the same wave. A cart costs what a gauge says, which may be less than its trip.
//
// Column generation gives a bound. The carts that could be in a better grouping are then listed, and searched by
// branch and cut (Baldacci, Christofides and Mingozzi 2008). If they are many, each search takes more of the likeliest.
func (proof *Proof) Advance(ctx context.Context, w *Wave, groups [][]int32, options Options) {
	const growth = 4
	p := &prover{
		Wave: w, ctx: ctx, options: options, stride: stride(w.Costs), gauge: chooseGauge(w, groups, options.Work),
		known: map[orderSet]cost.Cost{}, tightest: w.tightest(), work: options.Work, ceiling: cost.None,
	}
	for _, orders := range groups {
		c := p.column(orders)
		p.best, p.cutoff = append(p.best, c), p.cutoff+c.Cost
	}
	p.bound = proof.Bound / p.stride
	problem, limits := p.problem(), threshold.Of(ctx)
	if proof.certificate == nil && p.Spend(0) {
		all := &allCarts{prover: p}
		proof.certified = p.cutoff
		p.search(ctx, problem, all, partition.Start{Columns: p.best, Duals: p.shares()})
		proof.certificate = all.certificate
	}
	p.work = options.SearchWork
	for proof.certificate != nil && !proof.Finished && p.Spend(0) {
		proof.listed = min(max(growth*proof.listed, limits.FirstListedCarts), limits.MostListedCarts)
		complete := p.searchListed(problem, proof)
		proof.Finished = p.Spend(0) && (complete || proof.listed == limits.MostListedCarts)
	}
	proof.Bound, proof.Finished = max(proof.Bound, p.bound*p.stride), proof.Finished || p.closed()
}

// Reopen keeps only the bound, so that a call with more work can begin afresh with a finer gauge.
func (proof *Proof) Reopen() { *proof = Proof{Bound: proof.Bound} }

// shares guesses the duals, by sharing each cart's cost among its orders by their loads.
func (p *prover) shares() []float64 {
	shares := make([]float64, len(p.Needs))
	for _, c := range p.best {
		weight := 0.0
		for _, order := range c.Items {
			weight += float64(p.Loads[order][p.tightest] + 1)
		}
		for _, order := range c.Items {
			shares[order] = float64(c.Cost) * float64(p.Loads[order][p.tightest]+1) / weight
		}
	}
	return shares
}

// search passes on only the last of the groupings that it finds, since each must be routed.
func (p *prover) search(ctx context.Context, problem *partition.Problem, s partition.Source, start partition.Start) {
	before := p.cutoff
	partition.Solve(ctx, problem, s, start, p)
	if p.cutoff < before {
		groups := make([][]int32, len(p.best))
		for i, c := range p.best {
			groups[i] = c.Items
		}
		p.options.Better(groups)
	}
}

// stride is a number that divides the cost of every trip. That cost is a sum of detours, each of which is what a leg
// adds to going straight from place 0 to the leg's end.
func stride(m *cost.Matrix) (divisor cost.Cost) {
	for from := range m.Rows {
		for to, leg := range m.Row(from) {
			detour := m.Between(0, from) + leg - m.Between(0, to)
			for detour = max(detour, -detour); detour != 0; {
				divisor, detour = detour, divisor%detour
			}
			if divisor == 1 {
				return 1
			}
		}
	}
	return max(divisor, 1)
}

func (p *prover) problem() *partition.Problem {
	parcels, cheapest := make([]Parcel, len(p.Needs)), cost.None
	for order := range parcels {
		parcels[order].Load, cheapest = p.Loads[order], min(cheapest, p.column([]int32{int32(order)}).Cost)
	}
	// More trips than this would cost more than the cutoff.
	most := int64(len(p.Needs))
	if cheapest > 0 {
		most = min(most, int64(p.cutoff/cheapest))
	}
	fewest := int64(len(Layers(parcels, p.Capacity)))
	return &partition.Problem{
		Penalties: slices.Repeat([]cost.Cost{cost.None}, len(p.Needs)), Most: []int64{max(most, fewest)},
		Rows: []*partition.Row{{Form: everyCart{}, Lower: fewest, Upper: int64(len(p.Needs))}},
	}
}

// searchListed searches the likeliest carts, and reports whether those were all that matter.
func (p *prover) searchListed(problem *partition.Problem, proof *Proof) (complete bool) {
	c, top := proof.certificate, min(p.cutoff, proof.certified)
	l := &lister{prover: p, duals: c.Duals, host: p, limit: c.Slack(top) + 1, most: proof.listed, breadth: math.MaxInt}
	columns := l.list()
	if l.stopped {
		return false
	}
	// A grouping below the ceiling has no cart that was left out.
	p.ceiling = 0
	for step := cost.Cost(1) << bits.Len64(uint64(top)); step > 0; step /= 2 {
		if p.ceiling+step <= top && c.Slack(p.ceiling+step) < l.limit {
			p.ceiling += step
		}
	}
	start, ctx := c.Start(), p.ctx
	for _, c := range p.best {
		start.Columns = append(start.Columns, &partition.Column{Cost: c.Cost, Items: c.Items})
	}
	if p.ceiling < top {
		// With no proof in sight, a better grouping matters most, and depth first finds one soonest.
		ctx = threshold.With(ctx, func(s *threshold.Set) { s.MostWaitingNodes = 0 })
	}
	p.search(ctx, problem, partition.NewPool(problem, append(columns, start.Columns...), nil), start)
	return p.ceiling >= min(top, p.cutoff)
}

func (p *prover) column(orders []int32) *partition.Column {
	least, _ := p.gauge.of(orders)
	return &partition.Column{Cost: p.strides(least), Items: orders}
}

func (p *prover) strides(c cost.Cost) cost.Cost { return (c + p.stride - 1) / p.stride }

// price adds its work to a counter.
func (p *prover) price(orders orderSet, marks []uint64, counter *int64) cost.Cost {
	const slow, mostKnown = 2000, 1 << 19
	if c, known := p.known[orders]; known {
		*counter += 100
		return c
	}
	least, work := p.gauge.least(marks)
	*counter += work
	if work > slow && len(p.known) < mostKnown {
		p.known[orders] = p.strides(least)
	}
	return p.strides(least)
}

// Spend implements [partition.Host].
func (p *prover) Spend(work int64) bool {
	p.work -= work
	return p.work > 0 && p.ctx.Err() == nil && !p.closed()
}

func (p *prover) closed() bool { return float64(p.cutoff-p.bound) <= p.options.Gap*float64(p.cutoff) }

// Cutoff implements [partition.Host].
func (p *prover) Cutoff() cost.Cost { return p.cutoff }

// Offer implements [partition.Host].
func (p *prover) Offer(columns []*partition.Column) {
	var total cost.Cost
	for _, c := range columns {
		total += c.Cost
	}
	if total < p.cutoff {
		p.best, p.cutoff = columns, total
	}
}

// Raise implements [partition.Host].
func (p *prover) Raise(bound cost.Cost) { p.bound = max(p.bound, min(bound, p.ceiling)) }
