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
	// rows are the problem's, and then the cuts.
	rows        []*Row
	duals       point
	temperature float64
	columns     []*Column
	// sides holds, for each column, its coefficients in the rows.
	sides [][]term
	seen  map[uint64]bool
	// terms lists, by item and row, the columns that weigh anything, by their index in values.
	terms  [][]term
	values []float64
	// weighed are the columns that have values.
	weighed []*Column
}

type term struct {
	index       int32
	coefficient float32
}

// ascend cools the temperature as pricing runs dry, tightening the relaxation on the way. It ends with the best
// columns first.
func ascend(p *pricing, start Start) *ascent {
	const hottest, coldest, cooling, firstCuts = 0.1, 0.004, 0.7, 0.05
	a := &ascent{pricing: p, duals: make(point, len(p.Penalties)), seen: map[uint64]bool{}}
	a.terms = make([][]term, len(a.duals))
	copy(a.duals, start.Duals)
	for _, row := range slices.Concat(p.Rows, start.Cuts) {
		a.addRow(row)
	}
	a.add(start.Columns)
	size := typical(a.duals[:len(p.Penalties)])
	for heat := hottest; heat > coldest && p.host.open(); heat *= cooling {
		a.temperature = heat * size
		a.converge(Quick)
		if heat < firstCuts {
			a.tighten()
		}
		a.converge(Thorough)
		if heat*cooling <= coldest || p.due() {
			a.add(p.secure(a.rows, a.duals))
		}
	}
	reduced := make(map[*Column]float64, len(a.columns))
	for j, c := range a.columns {
		reduced[c] = a.reduced(j)
	}
	slices.SortFunc(a.columns, func(x, y *Column) int { return cmp.Compare(reduced[x], reduced[y]) })
	return a
}

// converge goes on until pricing finds nothing that matters at this temperature.
func (a *ascent) converge(effort Effort) {
	const mostRounds = 8
	for round := 0; round < mostRounds && a.host.open(); round++ {
		if a.round(effort) > -4*a.temperature {
			return
		}
	}
}

// tighten shows the source the columns' values, which are close to a fractional solution.
func (a *ascent) tighten() {
	const leastValue = 1e-3
	a.sweep()
	var solution []Use
	for j, c := range a.weighed {
		if a.values[j] > leastValue {
			solution = append(solution, Use{c, a.values[j]})
		}
	}
	rows, disallowed := a.source.Tighten(solution, a.host)
	if disallowed {
		gone := make([]bool, len(a.columns))
		for j, c := range a.columns {
			if gone[j] = !a.source.Allows(c); gone[j] {
				delete(a.seen, c.likeness())
			}
		}
		a.columns, a.sides = without(a.columns, gone), without(a.sides, gone)
		a.host.Spend(int64(300 * len(gone)))
	}
	for _, row := range rows {
		a.addRow(row)
	}
}

func (a *ascent) addRow(row *Row) {
	work := 0
	for j, c := range a.columns {
		work += 10 + 2*len(c.Items)
		if coefficient := row.Coefficient(c); coefficient != 0 {
			a.sides[j] = append(a.sides[j], term{int32(len(a.duals)), float32(coefficient)})
		}
	}
	a.rows, a.duals, a.terms = append(a.rows, row), append(a.duals, 0), append(a.terms, nil)
	a.host.Spend(int64(work))
}

// typical is the mean size of some duals, and above zero.
func typical(duals []float64) float64 {
	sum := 1e-3
	for _, dual := range duals {
		sum += math.Abs(dual)
	}
	return sum / float64(max(1, len(duals)))
}

// sweep improves the duals.
func (a *ascent) sweep() {
	const sweeps = 12
	a.weigh()
	before := slices.Clone(a.duals)
	for range sweeps {
		work := 0
		for i := range a.duals {
			a.balance(i, before[i])
			work += 50 + 3*len(a.terms[i])
		}
		if !a.host.Spend(int64(work)) {
			return
		}
	}
}

// round improves the duals and prices at them. It returns the least reduced cost.
func (a *ascent) round(effort Effort) float64 {
	a.sweep()
	priced, _ := a.price(a.rows, a.duals, effort, 0)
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
		a.host.Spend(int64((4 + len(a.rows)) * (10 + 2*len(c.Items))))
		for i, row := range a.rows {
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
	a.values, a.weighed = a.values[:0], a.weighed[:0]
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
		a.values, a.weighed = append(a.values, math.Exp(min(-exponent, heaviest))), append(a.weighed, c)
		for _, item := range c.Items {
			if terms := a.terms[item]; len(terms) > 0 && terms[len(terms)-1].index == index {
				terms[len(terms)-1].coefficient++
			} else {
				a.terms[item] = append(terms, term{index, 1})
			}
		}
		for _, side := range a.sides[j] {
			a.terms[side.index] = append(a.terms[side.index], term{index, side.coefficient})
		}
	}
}

// balance takes a damped Newton step on one item's or row's multiplier. It stays near where it was at the last
// pricing, since the columns that would hold it back may be unknown.
func (a *ascent) balance(i int, priced float64) {
	const rowMove = 12
	activity, curvature := 0.0, 1e-9
	for _, t := range a.terms[i] {
		weighted := a.values[t.index] * float64(t.coefficient)
		activity += weighted
		curvature += weighted * float64(t.coefficient)
	}
	dual, target, lowest, highest := a.duals[i], 1.0, math.Inf(-1), priced+a.temperature
	if n := len(a.Penalties); i < n {
		if a.Penalties[i] != cost.None {
			highest = min(highest, float64(a.Penalties[i]))
		}
	} else {
		lower, upper := float64(a.rows[i-n].Lower), float64(a.rows[i-n].Upper)
		lowest, highest = priced-rowMove*a.temperature, priced+rowMove*a.temperature
		switch {
		case dual > 0 || dual == 0 && activity < lower:
			target, lowest = lower, max(lowest, 0)
		case dual < 0 || activity > upper:
			target, highest = upper, min(highest, 0)
		default:
			return
		}
	}
	step := max(-1, min((target-activity)/curvature, 1))
	a.duals[i] = max(lowest, min(dual+step*a.temperature, highest))
	factor := math.Exp((a.duals[i] - dual) / a.temperature)
	for _, t := range a.terms[i] {
		switch t.coefficient {
		case 1:
			a.values[t.index] *= factor
		case 2:
			a.values[t.index] *= factor * factor
		default:
			a.values[t.index] *= math.Pow(factor, float64(t.coefficient))
		}
	}
}
