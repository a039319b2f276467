package partition

import (
	"math"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// Scaled is a cost times the power of two that some [Duals] have chosen.
type Scaled int64

const (
	// roomBits bounds each scaled cost, and the sum of all multipliers times their rows' bounds.
	roomBits = 54
	// Huge bounds the sums that pricing may form. A source that passes it must not claim to be exact.
	Huge Scaled = 1 << 60
)

// Duals are multipliers in fixed point. A column's reduced cost is its scaled cost, less the multipliers of its
// items, less each row's multiplier times its coefficient.
type Duals struct {
	Items []Scaled
	// Rows have no zero multiplier, and no positive one on a [Triple].
	Rows   []Multiplier
	shift  int
	cutoff cost.Cost
}

// Multiplier is a row's.
type Multiplier struct {
	*Row
	Value Scaled
}

// point is multipliers as the linear program sees them: first the items', and then the rows'.
type point []float64

// quantize accepts any values at all.
func quantize(p *Problem, rows []*Row, at point, cutoff cost.Cost) *Duals {
	n := len(p.Penalties)
	d, weight := &Duals{Items: make([]Scaled, n), cutoff: cutoff}, float64(max(cutoff, 1))
	for i, dual := range at {
		reach := int64(2)
		if i >= n {
			reach = max(reach, -rows[i-n].Lower, rows[i-n].Upper)
		}
		weight += math.Abs(dual) * float64(reach)
	}
	if !(weight < 1<<80) {
		at, weight = nil, float64(max(cutoff, 1))
	}
	_, bits := math.Frexp(weight)
	d.shift = min(roomBits-bits, 40)
	for i, dual := range at {
		value := Scaled(math.Ldexp(dual, d.shift))
		if i < n {
			d.Items[i] = value
		} else if _, triple := rows[i-n].Form.(*Triple); value < 0 || value > 0 && !triple {
			d.Rows = append(d.Rows, Multiplier{rows[i-n], value})
		}
	}
	return d
}

// Scale errs only downwards, also on the parts of a sum. Costs above the cutoff count as the cutoff.
func (d *Duals) Scale(c cost.Cost) Scaled {
	if d.shift < 0 {
		return Scaled(min(c, d.cutoff)) >> -d.shift
	}
	return Scaled(min(c, d.cutoff)) << d.shift
}

// Reduced is a column's reduced cost.
func (d *Duals) Reduced(c *Column) Scaled {
	reduced := d.Scale(c.Cost)
	for _, item := range c.Items {
		reduced -= d.Items[item]
	}
	for _, row := range d.Rows {
		reduced -= row.Value * Scaled(row.Coefficient(c))
	}
	return reduced
}

func (d *Duals) float(value Scaled) float64 { return math.Ldexp(float64(value), -d.shift) }

// linear is the part of the Lagrangian that involves no column.
func (d *Duals) linear(p *Problem) (total Scaled) {
	for item, value := range d.Items {
		if penalty := p.Penalties[item]; penalty != cost.None {
			value = min(value, d.Scale(penalty))
		}
		total += value
	}
	for _, row := range d.Rows {
		total += min(row.Value*Scaled(row.Lower), row.Value*Scaled(row.Upper))
	}
	return total
}

// Certificate is duals that have been priced exactly.
type Certificate struct {
	*Duals
	// total is a bound on each solution's scaled cost. It stays one with the reduced costs of any of the solution's
	// columns added.
	total Scaled
	// cuts are the rows that were in use, and hold throughout the tree.
	cuts []*Row
}

// certify returns nil if the bound is hopeless.
func certify(p *Problem, d *Duals, least []Scaled) *Certificate {
	c := &Certificate{Duals: d, total: d.linear(p)}
	for class, most := range p.Most {
		if most > 0 && least[class] < -Huge/Scaled(most) {
			return nil
		}
		c.total += Scaled(most) * min(least[class], 0)
		if c.total < -Huge {
			return nil
		}
	}
	return c
}

// Bound is a cost that no solution is below. It rounds up, as whole costs allow.
func (c *Certificate) Bound() cost.Cost {
	switch {
	case c.Slack(c.cutoff) < 0:
		return c.cutoff
	case c.total <= 0:
		return 0
	case c.shift < 0:
		return cost.Cost(c.total << -c.shift)
	}
	return cost.Cost(-(-c.total >> c.shift))
}

// Slack is the most that the reduced costs of any of its columns add up to, in a solution below a cutoff.
func (c *Certificate) Slack(cutoff cost.Cost) Scaled { return c.Scale(cutoff-1) - c.total }

// Start lets a search over a [Pool] of the same items begin where this one stands.
func (c *Certificate) Start() Start {
	start := Start{Duals: make([]float64, len(c.Items))}
	for item, value := range c.Items {
		start.Duals[item] = c.float(value)
	}
	for _, row := range c.cuts {
		if triple, ok := row.Form.(*Triple); ok {
			row = (&Triple{Items: triple.Items}).row()
		}
		start.Cuts = append(start.Cuts, row)
	}
	return start
}
