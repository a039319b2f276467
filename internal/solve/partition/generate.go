package partition

import (
	"math"
	"slices"
)

// pricing prices at any multipliers, and turns each exact outcome into a bound.
type pricing struct {
	*Problem
	host   *nodeHost
	source Source
	// best is the certificate with the highest bound so far, or nil.
	best *Certificate
	// strained and listed say what the source has shown itself to be: slow, or exact at every effort.
	strained, listed bool
}

// price also estimates the Lagrangian, as if a solution had only so many columns.
func (p *pricing) price(rows []*Row, at point, effort Effort, columns float64) (Priced, float64) {
	before := p.host.spent
	duals := quantize(p.Problem, rows, at, p.host.Cutoff())
	priced := p.source.Price(duals, effort, p.host)
	if effort == Exact {
		p.host.exactAt, p.host.exactWork = p.host.spent, p.host.spent-before
		p.strained = priced.Strained || !priced.Exact
	} else {
		p.listed = priced.Exact
	}
	if c := p.certificate(duals, priced); c != nil && (p.best == nil || c.float(c.total) >= p.best.float(p.best.total)) {
		p.best = c
		p.host.Raise(c.Bound())
	}
	return priced, duals.float(duals.linear(p.Problem)) + columns*duals.float(slices.Min(priced.Least))
}

func (p *pricing) certificate(duals *Duals, priced Priced) *Certificate {
	if !priced.Exact {
		return nil
	}
	return certify(p.Problem, duals, priced.Least)
}

// secure gets a bound from multipliers at which pricing may not yet be dry. One column's negative reduced cost counts
// against the bound as often as a solution might have columns, so it is cheaper to take it off that column's items.
// It returns the columns that it met.
func (p *pricing) secure(rows []*Row, at point) (columns []*Column) {
	const mostRounds, mostExact, leastGain, overshoot = 12, 3, 0.05, 1.1
	at = slices.Clone(at)
	effort, exact := Thorough, 0
	for round := 0; exact < mostExact && p.host.open(); round++ {
		duals := quantize(p.Problem, rows, at, p.host.Cutoff())
		hope, known := duals.float(duals.linear(p.Problem)), float64(p.host.node.bound)
		if hope < known+leastGain*(min(float64(p.host.Cutoff()), 2*known)-known) {
			break
		}
		priced, _ := p.price(rows, at, effort, 0)
		columns = append(columns, priced.Columns...)
		loss := -duals.float(slices.Min(priced.Least)) * float64(slices.Max(p.Most))
		if effort == Exact {
			exact++
			if !priced.Exact || loss == 0 {
				break
			}
		}
		for _, c := range priced.Columns {
			if reduced := duals.Reduced(c); reduced < 0 {
				for _, item := range c.Items {
					duals.Items[item] += Scaled(overshoot * float64(reduced) / float64(len(c.Items)))
					at[item] = duals.float(duals.Items[item])
				}
			}
		}
		effort = Thorough
		if round >= mostRounds || loss < leastGain*(float64(p.host.Cutoff())-hope) {
			effort = Exact
		}
	}
	p.host.exactAt = p.host.spent
	return columns
}

// due reports whether so much work has passed that another exact pricing is cheap beside it.
func (p *pricing) due() bool {
	return !p.listed && p.host.spent-p.host.exactAt > max(8*p.host.exactWork, p.host.spent/8, 2e7)
}

// generate adds columns until the linear program is optimal over the whole source, or pricing fails to show more.
// It prices between the program's duals and the centre (Wentges 1997), which moves to the best point so far.
// It returns false if the node is closed or the search has ended.
func (m *master) generate(p *pricing) bool {
	const smoothing, widening = 0.5, 3
	effort, centerValue, widenings := Quick, math.Inf(-1), 0
	m.placeBox()
	for {
		if len(m.variables) > 2*m.columnsKept()+2*len(m.center) && m.solve() != nil {
			m.prune(false)
		}
		duals := m.solve()
		if duals == nil {
			return false
		}
		used := 0.0
		for _, use := range m.solution() {
			used += use.Value
		}
		box, row := m.artificial()
		added, weight := 0, smoothing
		if p.due() {
			added = m.addColumns(p.secure(m.rows, duals), duals, m.batch())
		}
		if p.listed || effort > Quick {
			weight = 0
		}
		for added == 0 && p.host.open() {
			at := slices.Clone(duals)
			for i, center := range m.center {
				at[i] += weight * (center - at[i])
			}
			priced, value := p.price(m.rows, at, effort, used)
			if value > centerValue {
				m.center, centerValue = at, value
			}
			added = m.addColumns(priced.Columns, duals, m.batch())
			if added > 0 {
				if effort == Exact || added > m.batch()/2 {
					effort = max(effort, Thorough) - 1
				}
			} else if weight > 0 {
				weight = 0
			} else if priced.Exact || effort == Exact || (box || row) && effort == Thorough && widenings < 4 {
				break
			} else {
				effort++
			}
		}
		if !p.host.open() {
			return false
		}
		if added == 0 {
			box, row = box && m.radius < m.dearest(), row && m.dear < m.dearest()
			if !box && !row {
				return true
			}
			m.center, centerValue, effort = duals, math.Inf(-1), Quick
			widenings++
			if box {
				m.radius = min(m.radius*widening, m.dearest())
			} else {
				m.dear = min(m.dear*widening, m.dearest())
			}
		}
		m.placeBox()
	}
}

// batch is the most columns to add at a time.
func (m *master) batch() int { return 30 + m.items()/2 }

// dearest bounds the costs of the artificial variables.
func (m *master) dearest() float64 { return 1e3 * float64(m.host.Cutoff()) }
