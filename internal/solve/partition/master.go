package partition

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/lp"
)

const (
	// epsilon is how near a value must be to a whole number to count as one.
	epsilon = 1e-6
	// mostArtificial bounds the variables that keep the program feasible.
	mostArtificial = 64
	// columnsPerItem is how many variables each item has ahead of the columns: two for the box, and its penalty.
	columnsPerItem = 3
)

// master is the linear program over the columns met so far. Its rows are the items and then the others.
// Artificial variables keep it feasible, and hold each item's dual in a box around a centre (Marsten et al. 1975).
type master struct {
	*Problem
	host Host
	lp   lp.LP
	rows []*Row
	// retired marks rows that no longer hold. They bind nothing, and go once they are basic.
	retired map[*Row]bool
	// variables follow those of the items.
	variables []variable
	present   map[uint64]bool
	center    point
	// radius is the half width of the box, and dear the cost of a row's artificial variable.
	radius, dear float64
	charged      int64
}

// variable is a column, or the artificial variable of a row.
type variable struct {
	column *Column
	row    *Row
	barred bool
}

func newMaster(p *Problem, host Host, center point) *master {
	m := &master{
		Problem: p, host: host, center: center[:len(p.Penalties):len(p.Penalties)], dear: float64(host.Cutoff()) / 8,
		retired: map[*Row]bool{}, present: map[uint64]bool{},
	}
	for item, penalty := range p.Penalties {
		entry := func(value float64) []lp.Entry { return []lp.Entry{{Index: int32(item), Value: value}} }
		m.lp.AddRow(1, 1, nil)
		m.lp.AddColumn(0, 0, mostArtificial, entry(1))
		m.lp.AddColumn(0, 0, mostArtificial, entry(-1))
		if penalty == cost.None {
			m.lp.AddColumn(0, 0, 0, nil)
		} else {
			m.lp.AddColumn(float64(min(penalty, host.Cutoff())), 0, mostArtificial, entry(1))
		}
	}
	for _, row := range p.Rows {
		m.addRow(row)
	}
	return m
}

func (m *master) items() int { return len(m.Penalties) }

func (m *master) variable(j int) lp.Variable { return m.lp.Column(columnsPerItem*m.items() + j) }

// spend counts some work, and the linear program's since the last call.
func (m *master) spend(work int64) bool {
	work, m.charged = work+m.lp.Work-m.charged, m.lp.Work
	return m.host.Spend(work)
}

func (m *master) addRow(row *Row) {
	var entries []lp.Entry
	work := 0
	for j, v := range m.variables {
		if v.column == nil {
			continue
		}
		work += 10 + 2*len(v.column.Items)
		if a := row.Coefficient(v.column); a != 0 {
			entries = append(entries, lp.Entry{Index: int32(columnsPerItem*m.items() + j), Value: float64(a)})
		}
	}
	m.lp.AddRow(float64(row.Lower), float64(row.Upper), entries)
	if row.Lower > 0 || row.local {
		entry := lp.Entry{Index: int32(len(m.center)), Value: float64(max(1, row.Lower/8))}
		m.lp.AddColumn(m.dear, 0, mostArtificial, []lp.Entry{entry})
		m.variables = append(m.variables, variable{row: row})
	}
	m.rows, m.center = append(m.rows, row), append(m.center, 0)
	m.spend(int64(work))
}

// retire frees a row of its bounds.
func (m *master) retire(i int) {
	m.retired[m.rows[i]], m.center[m.items()+i] = true, 0
	m.lp.SetBounds(m.lp.Row(m.items()+i), -1, float64(m.rows[i].Upper+1000))
}

// addColumns adds up to so many of those that are new, and have negative reduced costs if duals are given.
func (m *master) addColumns(columns []*Column, duals point, most int) (added int) {
	alike, tolerance := map[uint64]bool{}, 1e-7+1e-13*float64(m.host.Cutoff())
	for _, c := range columns {
		if added == most || !m.spend(int64((4+len(m.rows))*(10+2*len(c.Items)))) {
			break
		}
		if alike[c.likeness()] || m.present[c.identity()] {
			continue
		}
		entries, price := m.entries(c), float64(min(c.Cost, m.host.Cutoff()))
		if duals != nil {
			reduced := price
			for _, e := range entries {
				reduced -= e.Value * duals[e.Index]
			}
			if reduced > -tolerance {
				continue
			}
		}
		// An upper bound that could bind would take a share of the duals that pricing knows nothing of.
		upper := 2.0
		if len(c.Items) == 0 {
			upper += float64(m.Most[c.Class])
		}
		m.lp.AddColumn(price, 0, upper, entries)
		m.variables = append(m.variables, variable{column: c})
		alike[c.likeness()], m.present[c.identity()] = true, true
		added++
	}
	return added
}

func (m *master) entries(c *Column) (entries []lp.Entry) {
	for _, item := range slices.Sorted(slices.Values(c.Items)) {
		if last := len(entries) - 1; last >= 0 && entries[last].Index == item {
			entries[last].Value++
		} else {
			entries = append(entries, lp.Entry{Index: item, Value: 1})
		}
	}
	for i, row := range m.rows {
		if a := row.Coefficient(c); a != 0 {
			entries = append(entries, lp.Entry{Index: int32(m.items() + i), Value: float64(a)})
		}
	}
	return entries
}

// restrict bars the columns that a source does not have.
func (m *master) restrict(source Source) {
	for j := range m.variables {
		if v := &m.variables[j]; v.column != nil && !v.barred && !source.Allows(v.column) {
			v.barred = true
			delete(m.present, v.column.identity())
			m.lp.SetBounds(m.variable(j), 0, 0)
		}
	}
	m.spend(int64(100 * len(m.variables)))
}

// placeBox sets the costs of the artificial variables.
func (m *master) placeBox() {
	for item, center := range m.center[:m.items()] {
		m.lp.SetCost(m.lp.Column(columnsPerItem*item), center+m.radius)
		m.lp.SetCost(m.lp.Column(columnsPerItem*item+1), m.radius-center)
	}
	for j, v := range m.variables {
		if v.row != nil {
			m.lp.SetCost(m.variable(j), m.dear)
		}
	}
}

// artificial reports whether the solution leans on the box, and whether on a row's artificial variable.
func (m *master) artificial() (box, row bool) {
	for item := range m.items() {
		box = box || m.lp.Value(m.lp.Column(columnsPerItem*item))+m.lp.Value(m.lp.Column(columnsPerItem*item+1)) > epsilon
	}
	for j, v := range m.variables {
		row = row || v.row != nil && m.lp.Value(m.variable(j)) > epsilon
	}
	return box, row
}

// solve returns the duals, or nil if the host has ended the search.
func (m *master) solve() point {
	pivots := max(20, 200_000/(len(m.center)+len(m.variables)+1))
	// A program that cycles still has duals, and any will do.
	for left := 200 * (len(m.center) + 10); left > 0; left -= pivots {
		status := m.lp.Solve(math.Inf(1), pivots)
		if !m.spend(0) {
			return nil
		} else if status != lp.Unfinished {
			break
		}
	}
	duals := m.lp.Duals(make(point, 0, len(m.center)))
	for i, row := range m.rows {
		if m.retired[row] {
			duals[m.items()+i] = 0
		}
	}
	return duals
}

func (m *master) solution() (uses []Use) {
	for j, v := range m.variables {
		if value := m.lp.Value(m.variable(j)); v.column != nil && value > epsilon {
			uses = append(uses, Use{v.column, value})
		}
	}
	return uses
}

// cuts lists the rows that the search has added and that hold throughout the tree.
func (m *master) cuts() []*Row {
	return slices.DeleteFunc(slices.Clone(m.rows[len(m.Rows):]), func(row *Row) bool { return row.local })
}

// prune follows a solve. It deletes what is barred or retired, the columns of highest reduced cost if there are
// many, and on request the cuts that do not bind.
func (m *master) prune(slackCuts bool) {
	n, gone := m.items(), map[*Row]bool{}
	rows, columns := make([]bool, len(m.center)), make([]bool, columnsPerItem*n+len(m.variables))
	for i, row := range m.rows {
		if m.lp.Basic(m.lp.Row(n+i)) && (m.retired[row] || slackCuts && i >= len(m.Rows) && !row.local) {
			gone[row] = true
		}
	}
	var idle []int
	for j, v := range m.variables {
		if m.lp.Basic(m.variable(j)) {
			delete(gone, v.row)
		} else if v.barred || gone[v.row] {
			columns[columnsPerItem*n+j] = true
		} else if v.column != nil {
			idle = append(idle, j)
		}
	}
	if keep := m.columnsKept(); len(idle) > keep {
		slices.SortFunc(idle, func(a, b int) int {
			return cmp.Compare(m.lp.Reduced(m.variable(a)), m.lp.Reduced(m.variable(b)))
		})
		for _, j := range idle[keep:] {
			columns[columnsPerItem*n+j] = true
			delete(m.present, m.variables[j].column.identity())
		}
	}
	for i, row := range m.rows {
		if gone[row] {
			rows[n+i] = true
			delete(m.retired, row)
		}
	}
	m.lp.Delete(rows, columns)
	m.rows, m.center = without(m.rows, rows[n:]), without(m.center, rows)
	m.variables = without(m.variables, columns[columnsPerItem*n:])
	m.spend(int64(200 * len(columns)))
}

func (m *master) columnsKept() int { return 200 + 3*m.items() }

func without[T any](items []T, gone []bool) []T {
	kept := items[:0]
	for i, item := range items {
		if !gone[i] {
			kept = append(kept, item)
		}
	}
	return kept
}
