package lp

import "math"

// Status says why a solve stopped.
type Status int

// The statuses.
const (
	Optimal Status = iota
	// Infeasible means that no point meets the bounds.
	Infeasible
	// CutOff means that the optimum, if there is one, is above the cutoff.
	CutOff
	// Unfinished means that the pivots allowed ran out. Another solve goes on from there.
	Unfinished
	pivoted
	unstable
)

const primalTolerance = 1e-7

func (p *LP) dualTolerance() float64 { return 1e-9 + 1e-13*p.largest }

// scratch is memory that pivots reuse.
type scratch struct {
	inverseRow []float64 // by row
	// solved is, by row, the entering column and the row of the inverse, each solved with the basis.
	solved                     []pair
	flipped                    []pair
	upperRow, spike, multiples []Entry
	pivotRow                   []float64 // by variable; zero between pivots
	touched                    []Entry
	breakpoints                []breakpoint
	reordered                  []basic
	saved                      state
	stalled                    int
	random                     uint64
}

// Solve pivots until the LP is solved, the objective passes the cutoff, or it has made the given number of pivots.
func (p *LP) Solve(cutoff float64, pivots int) Status {
	const mostRestarts = 3
	if !p.factored {
		p.factor()
	}
	p.recompute(true)
	p.weigh(pivots)
	for fresh, restarts := true, 0; pivots > 0; pivots-- {
		switch status := p.pivot(cutoff); {
		case status == pivoted && !p.wantsFactoring():
			fresh = false
			continue
		case status == pivoted || status == unstable || status == Infeasible && p.factors.updates() > 0:
			p.factor()
			p.recompute(false)
		case status == Infeasible:
			p.followRay(cutoff)
			return status
		case fresh:
			return status
		default:
			// Confirm the verdict on values computed afresh, and on the true costs while restarts last.
			restarts++
			p.recompute(restarts <= mostRestarts)
		}
		fresh = true
	}
	return Unfinished
}

// weigh gives up to most new rows their steepest-edge weights. Each takes less than a pivot.
func (p *LP) weigh(most int) {
	for place := range p.basis {
		if b := &p.basis[place]; b.unweighed && most > 0 {
			b.weight, b.unweighed, most = p.invertRow(place), false, most-1
			p.Work += int64(p.factors.size())
		}
	}
}

func (p *LP) wantsFactoring() bool {
	// A factoring is as much work as this many passes over the factors.
	const mostUpdates, passes = 100, 80
	f := &p.factors
	return f.updates() >= mostUpdates || f.updates()*(f.size()-f.firstSize) > passes*f.firstSize
}

// Probe estimates the objective under other bounds on one variable, by a few pivots from an optimal basis, and
// changes nothing.
func (p *LP) Probe(v Variable, lower, upper, cutoff float64, pivots int) float64 {
	if !p.factored || p.factors.updates() > 0 {
		p.factor()
		p.recompute(false)
	}
	p.saved.copyFrom(&p.state)
	p.SetBounds(v, lower, upper)
	if !p.Basic(v) {
		p.recompute(false)
	}
	status := pivoted
	for ; pivots > 0 && status == pivoted; pivots-- {
		status = p.pivot(cutoff)
	}
	objective := min(p.objective, cutoff)
	if status == Infeasible {
		objective = cutoff
	}
	p.state, p.saved = p.saved, p.state
	return objective
}

// recompute derives the duals, each nonbasic variable's side, and the basic values from the factors.
func (p *LP) recompute(unshift bool) {
	size := len(p.basis)
	p.inverseRow, p.solved = resized(p.inverseRow, size), resized(p.solved, size)
	p.pivotRow = resized(p.pivotRow, len(p.columns))
	if unshift {
		copy(p.shifted, p.cost)
	}
	duals, values := p.inverseRow, p.solved
	for i, b := range p.basis {
		duals[i], values[i] = p.shifted[b.variable], pair{}
	}
	p.factors.solveTransposed(duals)
	copy(p.reduced, p.shifted)
	for i, dual := range duals {
		if dual != 0 {
			p.Work += int64(len(p.rows[i]))
			for _, e := range p.rows[i] {
				p.reduced[e.Index] -= dual * e.Value
			}
		}
	}
	p.objective = 0
	flipBeyond := 100 * p.dualTolerance()
	for v, column := range p.columns {
		if p.slot[v] >= 0 {
			p.reduced[v] = 0
			continue
		}
		if slack := p.side[v] * p.reduced[v]; slack < -flipBeyond {
			p.side[v] = -p.side[v]
		} else if slack < 0 {
			p.shifted[v], p.reduced[v] = p.shifted[v]-p.reduced[v], 0
		}
		if value := p.Value(Variable(v)); value != 0 {
			p.objective += p.shifted[v] * value
			for _, e := range column {
				values[e.Index][0] -= e.Value * value
			}
		}
	}
	p.spike = p.factors.solve(values, p.spike)
	for i := range p.basis {
		b := &p.basis[i]
		b.value, b.lower, b.upper = values[i][0], p.lower[b.variable], p.upper[b.variable]
		p.objective += p.shifted[b.variable] * b.value
	}
	p.Work += int64(5*len(p.columns) + 2*p.factors.size())
}

// followRay moves the duals along the ray that the last pivot found until the objective passes the cutoff.
func (p *LP) followRay(cutoff float64) {
	if math.IsInf(cutoff, 1) {
		return
	}
	_, excess := p.chooseLeaving()
	slope, step := math.Abs(excess), 0.0
	for _, b := range p.breakpoints {
		slope, step = slope-b.drop, max(step, b.ratio)
	}
	step += (2*max(cutoff-p.objective, 0) + 1 + 1e-6*math.Abs(cutoff)) / slope
	for i, v := range p.logical {
		p.reduced[v] += math.Copysign(step, excess) * p.inverseRow[i]
	}
}

// perturb shifts nonbasic costs away from zero by small random amounts, to end a stall.
func (p *LP) perturb() {
	for v, side := range p.side {
		p.random = p.random*6364136223846793005 + 1442695040888963407
		shift := side * p.dualTolerance() * (20 + float64(p.random>>40)/(1<<18))
		p.shifted[v] += shift
		p.reduced[v] += shift
	}
}
