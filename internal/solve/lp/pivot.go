package lp

import "math"

// breakpoint is where a nonbasic variable's reduced cost changes sign as the duals move.
type breakpoint struct {
	variable    int32
	ratio, size float64
	drop        float64 // how much passing it lowers the objective's slope
}

// pivot makes one iteration, or says why it cannot.
func (p *LP) pivot(cutoff float64) Status {
	if p.objective > cutoff {
		return CutOff
	}
	place, excess := p.chooseLeaving()
	if place < 0 {
		return Optimal
	}
	sign := math.Copysign(1, excess)
	weight := p.priceRow(place, sign)
	passed, entering := p.chooseEntering(math.Abs(excess))
	if entering.size == 0 {
		return Infeasible
	}
	for i, value := range p.inverseRow {
		p.solved[i] = pair{0, value}
	}
	for _, e := range p.columns[entering.variable] {
		p.solved[e.Index][0] = e.Value
	}
	p.spike = p.factors.solve(p.solved, p.spike)
	pivot := p.solved[place][0]
	if drift := math.Abs(pivot*sign*p.side[entering.variable] - entering.size); drift > 1e-7*entering.size &&
		p.factors.updates() > 0 || pivot == 0 {
		return unstable
	}
	p.moveDuals(place, excess, passed, entering)
	p.flip(passed)
	p.exchange(place, sign, Variable(entering.variable), weight)
	p.Work += int64(2*len(p.columns) + 6*len(p.basis) + 2*p.factors.size())
	return pivoted
}

// chooseLeaving returns the basic variable that is furthest out of bounds for its weight,
// and by how much it is above its upper bound or, if negative, below its lower one.
func (p *LP) chooseLeaving() (place int, excess float64) {
	place, best := -1, 0.0
	for i := range p.basis {
		b := &p.basis[i]
		// The tests that seldom pass come first.
		above, below, needed := b.value-b.upper, b.lower-b.value, best*b.weight
		if above*math.Abs(above) > needed && above > primalTolerance {
			place, excess, best = i, above, above*above/b.weight
		} else if below*math.Abs(below) > needed && below > primalTolerance {
			place, excess, best = i, -below, below*below/b.weight
		}
	}
	return place, excess
}

// invertRow computes one row of the inverse, lists its entries as multiples, and returns its squared norm.
func (p *LP) invertRow(place int) (weight float64) {
	p.upperRow = p.factors.invertRow(place, p.inverseRow, p.upperRow)
	p.multiples = nonzeros(p.multiples, p.inverseRow)
	for _, multiple := range p.multiples {
		weight += multiple.Value * multiple.Value
	}
	return weight
}

// priceRow computes one row of the inverse and of the tableau, lists the breakpoints, and returns the row's
// squared norm.
func (p *LP) priceRow(place int, sign float64) float64 {
	const smallestPivot = 1e-7
	weight, row := p.invertRow(place), p.pivotRow
	for _, multiple := range p.multiples {
		p.Work += int64(len(p.rows[multiple.Index]))
		for _, e := range p.rows[multiple.Index] {
			row[e.Index] += multiple.Value * e.Value
		}
	}
	p.touched = nonzeros(p.touched, row)
	clear(row)
	points, count := resized(p.breakpoints, len(p.touched)), 0
	for _, e := range p.touched {
		size := sign * e.Value * p.side[e.Index]
		points[count].variable, points[count].size = e.Index, size
		count += int(math.Float64bits(smallestPivot-size) >> 63)
	}
	p.breakpoints = points[:count]
	for i := range p.breakpoints {
		b := &p.breakpoints[i]
		v := b.variable
		b.ratio, b.drop = p.side[v]*p.reduced[v]/b.size, b.size*(p.upper[v]-p.lower[v])
	}
	return weight
}

// chooseEntering passes breakpoints, a group of near-ties at a time, for as long as the
// objective still rises. From the group where it stops it takes the largest pivot. If it
// never stops the LP is infeasible, and the pivot's size is zero.
func (p *LP) chooseEntering(slope float64) (passed []breakpoint, entering breakpoint) {
	tolerance, points := p.dualTolerance(), p.breakpoints
	for begin := 0; begin < len(points); {
		reach := math.Inf(1)
		for _, b := range points[begin:] {
			if b.ratio < reach {
				if loose := b.ratio + tolerance/b.size; loose < reach {
					reach = loose
				}
			}
		}
		end, largest := begin, breakpoint{}
		for i := begin; i < len(points); i++ {
			if b := points[i]; b.ratio <= reach {
				points[i], points[end] = points[end], b
				end++
				slope -= b.drop
				if b.size > largest.size {
					largest = b
				}
			}
		}
		if end == begin {
			break // only values that are not numbers are left
		}
		if slope <= primalTolerance {
			// A small pivot after a large one is not worth the longer step.
			if largest.size < 1e-3*entering.size {
				return passed, entering
			}
			return points[:begin], largest
		}
		if largest.size >= 0.1*entering.size {
			passed, entering = points[:begin], largest
		}
		begin = end
	}
	return nil, breakpoint{}
}

func (p *LP) moveDuals(place int, excess float64, passed []breakpoint, entering breakpoint) {
	const longestStall = 200
	step := entering.ratio
	if step < 0 {
		p.shifted[entering.variable] -= p.reduced[entering.variable]
		step = 0
	}
	p.objective += step * math.Abs(excess)
	for _, b := range passed {
		p.objective -= (step - b.ratio) * b.drop
	}
	signed := math.Copysign(step, excess)
	for _, e := range p.touched {
		p.reduced[e.Index] -= signed * e.Value
	}
	p.reduced[p.basis[place].variable] = -signed
	p.stalled++
	if step > p.dualTolerance() {
		p.stalled = 0
	} else if p.stalled%longestStall == 0 {
		p.perturb()
	}
	p.reduced[entering.variable] = 0
}

// flip moves the variables whose breakpoints were passed to their other bounds.
func (p *LP) flip(passed []breakpoint) {
	if len(passed) == 0 {
		return
	}
	p.flipped = resized(p.flipped, len(p.basis))
	clear(p.flipped)
	for _, b := range passed {
		v := b.variable
		change := p.side[v] * (p.upper[v] - p.lower[v])
		p.side[v] = -p.side[v]
		for _, e := range p.columns[v] {
			p.flipped[e.Index][0] += e.Value * change
		}
	}
	p.multiples = p.factors.solve(p.flipped, p.multiples)
	for i, change := range p.flipped {
		p.basis[i].value -= change[0]
	}
}

// exchange swaps the entering variable into the basis and updates values, weights and factors.
func (p *LP) exchange(place int, sign float64, entering Variable, weight float64) {
	const lightest = 1e-4
	leaving, pivot := p.basis[place], p.solved[place][0]
	bound := leaving.lower
	if sign > 0 {
		bound = leaving.upper
	}
	step, inverse := (leaving.value-bound)/pivot, 1/pivot
	basis := p.basis[:len(p.solved)]
	for i, solved := range p.solved {
		b, ratio := &basis[i], solved[0]*inverse
		b.value -= step * solved[0]
		b.weight += ratio * (ratio*weight - 2*solved[1])
		if b.weight < lightest {
			b.weight = lightest
		}
	}
	p.factors.replace(int32(place), pivot, p.upperRow, p.spike)
	p.basis[place] = basic{
		value: p.Value(entering) + step, lower: p.lower[entering], upper: p.upper[entering],
		weight: max(weight*inverse*inverse, lightest), variable: entering,
	}
	p.slot[entering], p.side[entering] = int32(place), 0
	p.leave(leaving.variable, -sign)
}

// leave makes a variable nonbasic at its lower bound, for side +1, or its upper.
func (p *LP) leave(v Variable, side float64) {
	if p.lower[v] == p.upper[v] {
		side = 0
	}
	p.slot[v], p.side[v] = -1, side
}
