package partition

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// ascent finds nearly optimal duals without a linear program, by coordinate ascent on the dual of the problem with
// an entropy term (Bregman 1967). A column's value is then exp(-reduced cost / temperature), so the duals are
// feasible for all columns met so far, and far enough inside to be stable.
type ascent struct {
	*pricing
	duals       point
	temperature float64
	columns     []*Column
	// sides holds, for each column, its coefficients in the problem's rows.
	sides [][]term
	seen  map[uint64]bool
	// terms lists, by item and row, the columns that weigh anything, by their index in values.
	terms  [][]term
	values []float64
}

type term struct {
	index       int32
	coefficient float32
}

// ascend cools the temperature as pricing runs dry, and returns the duals and the best columns.
func ascend(p *pricing, start Start) (point, []*Column) {
	const hottest, coldest, cooling, mostRounds = 0.1, 0.004, 0.7, 12
	a := &ascent{pricing: p, duals: make(point, len(p.Penalties)+len(p.Rows)), seen: map[uint64]bool{}}
	a.terms = make([][]term, len(a.duals))
	copy(a.duals, start.Duals)
	a.add(start.Columns)
	for heat := hottest; heat > coldest && p.host.open(); heat *= cooling {
		a.temperature = heat * typical(a.duals[:len(p.Penalties)])
		for round := 0; round < mostRounds && p.host.open(); round++ {
			if a.round(Quick) > -4*a.temperature {
				break
			}
		}
		if heat*cooling <= coldest || p.due() {
			a.settle()
		}
	}
	reduced := make(map[*Column]float64, len(a.columns))
	for j, c := range a.columns {
		reduced[c] = a.reduced(j)
	}
	slices.SortFunc(a.columns, func(x, y *Column) int { return cmp.Compare(reduced[x], reduced[y]) })
	return a.duals, a.columns
}

// typical is the mean size of some duals, and above zero.
func typical(duals []float64) float64 {
	sum := 1e-3
	for _, dual := range duals {
		sum += math.Abs(dual)
	}
	return sum / float64(max(1, len(duals)))
}

// settle turns the duals into a bound, by lowering them until pricing finds next to nothing.
func (a *ascent) settle() {
	const mostRounds, mostExact = 8, 3
	for range mostExact {
		for round := 0; round < mostRounds && a.host.open(); round++ {
			if a.round(Thorough) > -a.temperature {
				break
			}
		}
		if !a.host.open() || a.round(Exact) > -a.temperature {
			return
		}
	}
}

// round improves the duals and prices at them. It returns the least reduced cost.
func (a *ascent) round(effort Effort) float64 {
	const sweeps = 12
	a.weigh()
	for range sweeps {
		for i := range a.duals {
			a.balance(i)
		}
		if !a.host.Spend(int64(25*len(a.values) + 40*len(a.duals))) {
			return 0
		}
	}
	priced, _ := a.price(a.Rows, a.duals, effort, 0)
	first := len(a.columns)
	a.add(priced.Columns)
	least := 0.0
	for j := first; j < len(a.columns); j++ {
		least = min(least, a.reduced(j))
	}
	return least
}

func (a *ascent) add(columns []*Column) {
	for _, c := range columns {
		if a.seen[c.likeness()] {
			continue
		}
		var sides []term
		for i, row := range a.Rows {
			if coefficient := row.Coefficient(c); coefficient != 0 {
				sides = append(sides, term{int32(len(a.Penalties) + i), float32(coefficient)})
			}
		}
		a.seen[c.likeness()], a.columns, a.sides = true, append(a.columns, c), append(a.sides, sides)
	}
}

func (a *ascent) reduced(j int) float64 {
	reduced := float64(a.columns[j].Cost)
	for _, item := range a.columns[j].Items {
		reduced -= a.duals[item]
	}
	for _, side := range a.sides[j] {
		reduced -= a.duals[side.index] * float64(side.coefficient)
	}
	return reduced
}

// weigh computes the columns' values afresh, and leaves out those that are negligible.
func (a *ascent) weigh() {
	const negligible, heaviest = 25, 200
	a.values = a.values[:0]
	for i := range a.terms {
		a.terms[i] = a.terms[i][:0]
	}
	for j, c := range a.columns {
		exponent := a.reduced(j) / a.temperature
		if j%1024 == 0 {
			a.host.Spend(1024 * int64(20+3*len(c.Items)))
		}
		if exponent > negligible {
			continue
		}
		index := int32(len(a.values))
		a.values = append(a.values, math.Exp(min(-exponent, heaviest)))
		for _, item := range c.Items {
			a.terms[item] = append(a.terms[item], term{index, 1})
		}
		for _, side := range a.sides[j] {
			a.terms[side.index] = append(a.terms[side.index], term{index, side.coefficient})
		}
	}
}

// balance takes a damped Newton step on one item's or row's multiplier.
func (a *ascent) balance(i int) {
	activity, curvature := 0.0, 1e-9
	for _, t := range a.terms[i] {
		weighted := a.values[t.index] * float64(t.coefficient)
		activity += weighted
		curvature += weighted * float64(t.coefficient)
	}
	dual, target, lowest, highest := a.duals[i], 1.0, math.Inf(-1), math.Inf(1)
	if n := len(a.Penalties); i < n {
		if a.Penalties[i] != cost.None {
			highest = float64(a.Penalties[i])
		}
	} else {
		lower, upper := float64(a.Rows[i-n].Lower), float64(a.Rows[i-n].Upper)
		switch {
		case dual > 0 || dual == 0 && activity < lower:
			target, lowest = lower, 0
		case dual < 0 || activity > upper:
			target, highest = upper, 0
		default:
			return
		}
	}
	step := max(-1, min((target-activity)/curvature, 1))
	a.duals[i] = max(lowest, min(dual+step*a.temperature, highest))
	factor := math.Exp((a.duals[i] - dual) / a.temperature)
	for _, t := range a.terms[i] {
		if t.coefficient == 1 {
			a.values[t.index] *= factor
		} else {
			a.values[t.index] *= math.Pow(factor, float64(t.coefficient))
		}
	}
}
