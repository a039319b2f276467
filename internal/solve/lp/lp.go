// Package lp solves linear programs with the bounded dual simplex method. It knows nothing of tours.
//
// Every variable and row has finite bounds, so every basis can be made dual feasible and
// there is no first phase. Rows, columns and bounds may change between solves, each of
// which starts from the last basis. The method follows Koberstein (2005): steepest-edge
// pricing, a bound-flipping ratio test with Harris's tolerance, and cost shifting.
//
// Results are floating point and prove nothing. A caller that needs a true bound derives it from [LP.Duals].
package lp

import "slices"

// Entry is one nonzero of a row or a column.
type Entry struct {
	Index int32
	Value float64
}

// Variable names a column, or the activity of a row. It is valid until rows or columns are deleted.
type Variable int32

// LP minimises cost·x subject to bounds on x and on each row's activity. The zero value is empty.
//
// Each row i reads a·x - s = 0, where the logical variable s carries the row's bounds
// and is stored as one more column.
type LP struct {
	columns    [][]Entry // by variable, indexed by row
	rows       [][]Entry // indexed by variable
	structural []Variable
	logical    []Variable
	cost       []float64
	largest    float64 // the largest cost in size
	state
	factored    bool
	elimination elimination
	scratch
	// Work counts the effort so far, in about nanoseconds. It is counted, never timed.
	Work int64
}

// state is what pivoting changes.
type state struct {
	// By variable.
	lower, upper []float64
	shifted      []float64 // the cost as shifted to stay dual feasible
	reduced      []float64
	side         []float64 // +1 at the lower bound, -1 at the upper, 0 if basic or fixed
	slot         []int32   // the place in basis, or -1
	// By place in the basis.
	basis     []basic
	objective float64
	factors   factors
}

type basic struct {
	value, lower, upper float64
	weight              float64 // the squared norm of this row of the inverse
	variable            Variable
	unweighed           bool // its row is new, and the weight a guess
}

func (s *state) copyFrom(o *state) {
	s.lower = append(s.lower[:0], o.lower...)
	s.upper = append(s.upper[:0], o.upper...)
	s.shifted = append(s.shifted[:0], o.shifted...)
	s.reduced = append(s.reduced[:0], o.reduced...)
	s.side = append(s.side[:0], o.side...)
	s.slot = append(s.slot[:0], o.slot...)
	s.basis = append(s.basis[:0], o.basis...)
	s.objective = o.objective
	s.factors.copyFrom(&o.factors)
}

// Clone returns an independent copy with the same basis.
func (p *LP) Clone() *LP {
	c := &LP{
		structural: slices.Clone(p.structural), logical: slices.Clone(p.logical), cost: slices.Clone(p.cost),
		largest: p.largest,
	}
	for _, column := range p.columns {
		c.columns = append(c.columns, slices.Clone(column))
	}
	for _, row := range p.rows {
		c.rows = append(c.rows, slices.Clone(row))
	}
	c.copyFrom(&p.state)
	return c
}

// Bytes is about the memory that a clone takes.
func (p *LP) Bytes() int {
	const eachEntry, eachVariable, eachOperation = 40, 150, 24
	bytes := eachVariable*len(p.columns) + eachOperation*p.factors.size()
	for _, row := range p.rows {
		bytes += eachEntry * len(row)
	}
	return bytes
}

// Column names column j, counted in the order added.
func (p *LP) Column(j int) Variable { return p.structural[j] }

// Row names the activity of row i, counted in the order added.
func (p *LP) Row(i int) Variable { return p.logical[i] }

func (p *LP) addVariable(cost, lower, upper float64, entries []Entry) Variable {
	v := Variable(len(p.columns))
	p.columns = append(p.columns, entries)
	for _, e := range entries {
		p.rows[e.Index] = append(p.rows[e.Index], Entry{int32(v), e.Value})
	}
	p.cost = append(p.cost, cost)
	p.shifted = append(p.shifted, cost)
	p.reduced = append(p.reduced, 0)
	p.lower = append(p.lower, lower)
	p.upper = append(p.upper, upper)
	p.side = append(p.side, 0)
	p.slot = append(p.slot, -1)
	p.largest = max(p.largest, cost, -cost)
	p.SetBounds(v, lower, upper)
	return v
}

// AddColumn adds a variable, and keeps the slice of its entries, which are indexed by row.
func (p *LP) AddColumn(cost, lower, upper float64, entries []Entry) {
	p.structural = append(p.structural, p.addVariable(cost, lower, upper, entries))
}

// AddRow adds a constraint whose entries are indexed by column.
func (p *LP) AddRow(lower, upper float64, entries []Entry) {
	i := int32(len(p.rows))
	row := make([]Entry, len(entries), len(entries)+4)
	for k, e := range entries {
		v := p.structural[e.Index]
		row[k] = Entry{int32(v), e.Value}
		p.columns[v] = append(p.columns[v], Entry{i, e.Value})
	}
	p.rows = append(p.rows, row)
	v := p.addVariable(0, lower, upper, []Entry{{i, -1}})
	p.logical = append(p.logical, v)
	p.side[v] = 0
	p.slot[v] = i
	p.basis = append(p.basis, basic{variable: v, weight: 1, unweighed: len(entries) > 0})
	p.factored = false
}

// SetBounds changes a variable's bounds.
func (p *LP) SetBounds(v Variable, lower, upper float64) {
	p.lower[v], p.upper[v] = lower, upper
	switch {
	case p.slot[v] >= 0:
		p.basis[p.slot[v]].lower, p.basis[p.slot[v]].upper = lower, upper
	case lower == upper:
		p.side[v] = 0
	case p.side[v] == 0:
		p.side[v] = 1
	}
}

// SetCost changes a column's cost.
func (p *LP) SetCost(v Variable, cost float64) {
	p.cost[v], p.shifted[v] = cost, cost
}

// Reduced is a variable's reduced cost after a solve.
func (p *LP) Reduced(v Variable) float64 { return p.reduced[v] }

// Bounds returns a variable's bounds.
func (p *LP) Bounds(v Variable) (lower, upper float64) { return p.lower[v], p.upper[v] }

// Basic reports whether a variable is in the basis.
func (p *LP) Basic(v Variable) bool { return p.slot[v] >= 0 }

// Value is a variable's value after a solve.
func (p *LP) Value(v Variable) float64 {
	switch {
	case p.slot[v] >= 0:
		return p.basis[p.slot[v]].value
	case p.side[v] < 0:
		return p.upper[v]
	}
	return p.lower[v]
}

// Objective is the dual objective after a solve: about the optimum, or a lower bound on it if the solve stopped early.
func (p *LP) Objective() float64 { return p.objective }

// Duals appends each row's multiplier. After a solve that ended [Infeasible] they lie far
// enough along the dual ray that the bound they give passes the cutoff.
func (p *LP) Duals(duals []float64) []float64 {
	for _, v := range p.logical {
		duals = append(duals, p.reduced[v])
	}
	return duals
}

// Delete removes the marked rows, which must be basic, and columns, which must be
// nonbasic at zero. The rest keep their order. Either slice may be nil.
func (p *LP) Delete(rows, columns []bool) {
	variableTo, rowTo := make([]int32, len(p.columns)), make([]int32, len(p.rows))
	for i, gone := range rows {
		if gone {
			variableTo[p.logical[i]], rowTo[i] = -1, -1
		}
	}
	for j, gone := range columns {
		if gone {
			variableTo[p.structural[j]] = -1
		}
	}
	number(variableTo)
	number(rowTo)
	p.columns, p.rows = renumbered(kept(p.columns, variableTo), rowTo), renumbered(kept(p.rows, rowTo), variableTo)
	for _, values := range []*[]float64{&p.cost, &p.shifted, &p.reduced, &p.lower, &p.upper, &p.side} {
		*values = kept(*values, variableTo)
	}
	for _, list := range []*[]Variable{&p.structural, &p.logical} {
		*list = slices.DeleteFunc(*list, func(v Variable) bool { return variableTo[v] < 0 })
		for k, v := range *list {
			(*list)[k] = Variable(variableTo[v])
		}
	}
	p.slot = kept(p.slot, variableTo)
	p.basis = slices.DeleteFunc(p.basis, func(b basic) bool { return variableTo[b.variable] < 0 })
	for i := range p.basis {
		p.basis[i].variable = Variable(variableTo[p.basis[i].variable])
		p.slot[p.basis[i].variable] = int32(i)
	}
	p.factored = false
}

// number gives consecutive numbers to the entries that are not -1.
func number(to []int32) {
	var next int32
	for i := range to {
		if to[i] == 0 {
			to[i] = next
			next++
		}
	}
}

func kept[T any](items []T, to []int32) []T {
	count := 0
	for i, item := range items {
		if to[i] >= 0 {
			items[count] = item
			count++
		}
	}
	clear(items[count:])
	return items[:count]
}

func renumbered(lists [][]Entry, to []int32) [][]Entry {
	for i, list := range lists {
		count := 0
		for _, e := range list {
			list[count] = Entry{to[e.Index], e.Value}
			count += int(^uint32(to[e.Index]) >> 31) // 1 unless it is -1, without a branch
		}
		lists[i] = list[:count]
	}
	return lists
}
