package branchcut

import (
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// scaled is a cost times a certificate's power of two.
type scaled int64

// certificate turns the LP's duals into a true bound. Weak duality holds for any
// multipliers, so it rounds them to fixed point and works in exact integers from there
// (Neumaier and Shcherbina 2004). Bad duals give a weak bound, never a false one.
type certificate struct {
	*relaxation
	shift uint
	// dearest caps the costs, which only lowers the bound, so that none overflows.
	dearest cost.Cost
	// incumbent is the cost to beat. No better cycle has an edge so dear, so any reduced cost is true for one.
	incumbent   cost.Cost
	multipliers []scaled
	// total is the bound over the edges counted so far.
	total scaled
	// reduced holds the core's reduced costs.
	reduced []scaled
}

const (
	// roomBits bounds every scaled cost and sum of multipliers, leaving bits to spare for their sums.
	roomBits = 58
	hopeless = scaled(-1 << 61)
	barred   = scaled(1 << 60)
)

// certify bounds the cycles that use only core edges, within the LP's current bounds.
func (r *relaxation) certify(duals []float64, incumbent cost.Cost) *certificate {
	n := r.graph.Len()
	c := &certificate{relaxation: r, dearest: min(incumbent, 1<<roomBits), incumbent: incumbent}
	sides := slices.Repeat([]float64{2}, len(duals))
	weight := 0.0
	for i := range duals {
		reach := 2.0 // bounds the row's right-hand side and each of its coefficients
		if i >= n {
			cut := r.rows[i-n].cut
			lower, upper := r.lp.Bounds(r.lp.Row(i))
			taken := r.rows[i-n].taken()
			lower, upper = lower+taken, upper+taken
			sides[i] = lower
			if duals[i] < 0 && upper == r.ceiling(cut) {
				duals[i] = 0
			} else if duals[i] < 0 {
				sides[i] = upper
			}
			reach = sides[i] + float64(2*len(cut.Sets)+len(cut.Pairs)+2)
		}
		weight += math.Abs(duals[i]) * reach
	}
	if !(weight < 1<<roomBits) {
		clear(duals)
		weight = 0
	}
	_, bits := math.Frexp(max(weight, float64(c.dearest), 1))
	c.shift = uint(max(0, min(roomBits-bits, 40)))
	c.multipliers = make([]scaled, len(duals))
	for i, dual := range duals {
		c.multipliers[i] = scaled(math.Ldexp(dual, int(c.shift)))
		c.total += c.multipliers[i] * scaled(sides[i])
	}
	c.reduced = c.reduce(&r.core)
	for j, reduced := range c.reduced {
		lower, upper := r.lp.Bounds(r.lp.Column(j))
		c.count(min(reduced*scaled(lower), reduced*scaled(upper)))
	}
	return c
}

// count adds to the total, which stays hopeless once it is, and otherwise only ever errs downwards.
func (c *certificate) count(term scaled) {
	if c.total > hopeless {
		c.total = max(hopeless, min(c.total+term, -hopeless))
	}
}

func (c *certificate) scale(edge cost.Cost) scaled { return scaled(min(edge, c.dearest)) << c.shift }

// unscale rounds up, as whole costs allow.
func (c *certificate) unscale(value scaled) cost.Cost { return cost.Cost(max(0, -(-value >> c.shift))) }

func (c *certificate) bound() cost.Cost { return c.unscale(c.total) }

// fixing needs every edge to have been counted.
func (c *certificate) fixing(reduced scaled) fixing {
	return fixing{ifUsed: c.unscale(c.total + max(reduced, 0)), ifUnused: c.unscale(c.total + max(-reduced, 0))}
}

// reduce returns some edges' exact reduced costs.
func (c *certificate) reduce(list *edgeList) []scaled {
	n := c.graph.Len()
	reduced := make([]scaled, len(list.edges))
	for i, e := range list.edges {
		reduced[i] = c.scale(e.Cost) - c.multipliers[e.A] - c.multipliers[e.B]
	}
	for k, multiplier := range c.multipliers[n:] {
		if multiplier != 0 && len(reduced) > 0 {
			for _, term := range c.expander.Expand(c.rows[k].cut, list.incidence(n)) {
				reduced[term.Edge] -= multiplier * scaled(term.Coefficient)
			}
		}
	}
	for i, e := range list.edges {
		if e.Cost >= c.incumbent {
			reduced[i] = barred
		}
	}
	return reduced
}

// eachOutside visits every edge of the graph outside the core whose reduced cost is below
// *limit, which visit may lower. It reports whether it finished before ctx ended.
func (c *certificate) eachOutside(ctx context.Context, limit *scaled, visit func(tsp.Edge, scaled)) bool {
	n, batchSize := c.graph.Len(), threshold.Of(ctx).PricingBatch
	// No edge's reduced cost is below its cost less the credits of its ends.
	credits := slices.Clone(c.multipliers[:n])
	for k, multiplier := range c.multipliers[n:] {
		if multiplier > 0 {
			c.rows[k].cut.EachCover(func(set []int32) {
				for _, node := range set {
					credits[node] += multiplier
				}
			})
		}
	}
	var batch edgeList // priced at their floors
	inCore := make([]int32, n)
	for a := range int32(n) {
		for _, link := range c.core.incidence(n).At(a) {
			inCore[link.To] = a + 1
		}
		for b := range a {
			enough := c.unscale(*limit + credits[a] + credits[b])
			if enough > c.dearest {
				enough = cost.None
			}
			if floor := c.graph.Floor(a, b, enough); floor < enough && inCore[b] != a+1 {
				batch.add(tsp.Edge{A: a, B: b, Cost: floor}, fixing{})
			}
		}
		c.expander.Work += 3 * int64(a)
		if ctx.Err() != nil {
			return false
		}
		if len(batch.edges) < batchSize && int(a) < n-1 {
			continue
		}
		for i, reduced := range c.reduce(&batch) {
			if e := batch.edges[i]; reduced < *limit && ctx.Err() == nil {
				floor := e.Cost
				e.Cost = c.graph.Cost(e.A, e.B)
				reduced += c.scale(e.Cost) - c.scale(floor)
				if e.Cost < c.incumbent && reduced < *limit {
					visit(e, reduced)
				}
			}
		}
		batch.edges, batch.fixings, batch.indexed = batch.edges[:0], batch.fixings[:0], false
	}
	return ctx.Err() == nil
}
