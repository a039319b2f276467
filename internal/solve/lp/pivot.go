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
	clear(p.column)
	for _, e := range p.columns[entering.variable] {
		p.column[e.Index] = e.Value
	}
	p.factors.solve(p.column)
	pivot := p.column[place]
	if drift := math.Abs(pivot*sign*p.side[entering.variable] - entering.size); drift > 1e-7*entering.size &&
		len(p.factors.updatePivots) > 0 || pivot == 0 {
		return unstable
	}
	p.moveDuals(place, excess, passed, entering)
	p.flip(passed)
	p.exchange(place, sign, Variable(entering.variable), weight)
	p.Work += int64(2*len(p.columns) + 6*len(p.basis) + p.factors.size() + 2*len(p.factors.updates.entries))
	return pivoted
}

// chooseLeaving returns the basic variable that is furthest out of bounds for its weight,
// and by how much it is above its upper bound or, if negative, below its lower one.
func (p *LP) chooseLeaving() (place int, excess float64) {
	place, best := -1, 0.0
	for i := range p.basis {
		b := &p.basis[i]
		out := b.value - b.upper
		if out <= primalTolerance {
			out = b.value - b.lower
			if out >= -primalTolerance {
				continue
			}
		}
		if out*out > best*b.weight {
			place, excess, best = i, out, out*out/b.weight
		}
	}
	return place, excess
}

// priceRow computes one row of the inverse and of the tableau, lists the breakpoints, and returns the row's
// squared norm.
func (p *LP) priceRow(place int, sign float64) (weight float64) {
	const smallestPivot = 1e-7
	clear(p.inverseRow)
	p.inverseRow[place] = 1
	p.factors.solveTransposed(p.inverseRow)
	row := p.pivotRow
	for i, multiple := range p.inverseRow {
		if math.Abs(multiple) <= tiny {
			continue
		}
		weight += multiple * multiple
		p.Work += int64(len(p.rows[i]))
		for _, e := range p.rows[i] {
			row[e.Index] += multiple * e.Value
		}
	}
	touched, count := resized(p.touched, len(row)), 0
	for v, value := range row {
		touched[count] = Entry{int32(v), value}
		// Counting without a branch: most entries are zero, in no pattern.
		count += int((math.Float64bits(tiny) - math.Float64bits(value)&^(1<<63)) >> 63)
	}
	clear(row)
	p.touched, p.breakpoints = touched[:count], p.breakpoints[:0]
	for _, e := range p.touched {
		v := e.Index
		if size := sign * e.Value * p.side[v]; size > smallestPivot {
			p.breakpoints = append(p.breakpoints,
				breakpoint{v, p.side[v] * p.reduced[v] / size, size, size * (p.upper[v] - p.lower[v])})
		}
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
	clear(p.flipped)
	for _, b := range passed {
		v := b.variable
		change := p.side[v] * (p.upper[v] - p.lower[v])
		p.side[v] = -p.side[v]
		for _, e := range p.columns[v] {
			p.flipped[e.Index] += e.Value * change
		}
	}
	p.factors.solve(p.flipped)
	for i, change := range p.flipped {
		p.basis[i].value -= change
	}
}

// exchange swaps the entering variable into the basis and updates values, weights and factors.
func (p *LP) exchange(place int, sign float64, entering Variable, weight float64) {
	const lightest = 1e-4
	copy(p.steep, p.inverseRow)
	p.factors.solve(p.steep)
	leaving, pivot := p.basis[place], p.column[place]
	bound := leaving.lower
	if sign > 0 {
		bound = leaving.upper
	}
	step, inverse := (leaving.value-bound)/pivot, 1/pivot
	updates := &p.factors.updates
	for i, value := range p.column {
		if math.Abs(value) <= tiny || i == place {
			continue
		}
		b, ratio := &p.basis[i], value*inverse
		b.value -= step * value
		b.weight += ratio * (ratio*weight - 2*p.steep[i])
		if b.weight < lightest {
			b.weight = lightest
		}
		updates.entries = append(updates.entries, Entry{int32(i), value})
	}
	updates.finish(int32(place))
	p.factors.updatePivots = append(p.factors.updatePivots, pivot)
	p.basis[place] = basic{
		p.Value(entering) + step, p.lower[entering], p.upper[entering], max(weight*inverse*inverse, lightest), entering,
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
