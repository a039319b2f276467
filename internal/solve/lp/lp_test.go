package lp

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	peer "gonum.org/v1/gonum/optimize/convex/lp"

	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

type interval struct{ lower, upper float64 }

// model keeps a dense copy of an LP as it is edited.
type model struct {
	*LP
	random        *rand.Rand
	costs         []float64
	columns, rows []interval
	matrix        [][]float64
}

// draw gives small whole numbers, mostly zero, so that ties and degenerate vertices are the rule.
func (m *model) draw(count int) (dense []float64, sparse []Entry) {
	for i := range count {
		value := oracle.Pick(m.random, 0., 0, 0, 1, 1, 1, 2, -1)
		dense = append(dense, value)
		if value != 0 {
			sparse = append(sparse, Entry{int32(i), value})
		}
	}
	return dense, sparse
}

func (m *model) addColumn() {
	dense, sparse := m.draw(len(m.rows))
	cost, bounds := float64(m.random.IntN(6)-2), interval{0, float64(1 + m.random.IntN(3))}
	for i, value := range dense {
		m.matrix[i] = append(m.matrix[i], value)
	}
	m.costs = append(m.costs, cost)
	m.columns = append(m.columns, bounds)
	m.AddColumn(cost, bounds.lower, bounds.upper, sparse)
}

func (m *model) addRow() {
	dense, sparse := m.draw(len(m.columns))
	lower := float64(m.random.IntN(4))
	bounds := interval{lower, lower + oracle.Pick(m.random, 0., 1, 50, 50)}
	m.matrix = append(m.matrix, dense)
	m.rows = append(m.rows, bounds)
	m.AddRow(bounds.lower, bounds.upper, sparse)
}

func (m *model) deleteBasicRow() {
	if i := m.random.IntN(len(m.rows)); m.Basic(m.Row(i)) && len(m.rows) > 1 {
		gone := make([]bool, len(m.rows))
		gone[i] = true
		m.Delete(gone, nil)
		m.rows = slices.Delete(m.rows, i, i+1)
		m.matrix = slices.Delete(m.matrix, i, i+1)
	}
}

func (m *model) deleteIdleColumn() {
	if j := m.random.IntN(len(m.columns)); !m.Basic(m.Column(j)) && m.Value(m.Column(j)) == 0 && len(m.columns) > 1 {
		gone := make([]bool, len(m.columns))
		gone[j] = true
		m.Delete(nil, gone)
		m.columns = slices.Delete(m.columns, j, j+1)
		m.costs = slices.Delete(m.costs, j, j+1)
		for i := range m.matrix {
			m.matrix[i] = slices.Delete(m.matrix[i], j, j+1)
		}
	}
}

func (m *model) changeBounds() {
	j, lower := m.random.IntN(len(m.columns)), float64(m.random.IntN(2))
	m.columns[j] = interval{lower, lower + float64(m.random.IntN(2))}
	m.SetBounds(m.Column(j), m.columns[j].lower, m.columns[j].upper)
}

// peerOptimum solves the model with gonum, which stalls on degenerate input unless each bound is loosened a little.
func (m *model) peerOptimum() (float64, error) {
	n, count := len(m.columns), 2*(len(m.columns)+len(m.rows))
	a, b, costs := mat.NewDense(count, n+count, nil), make([]float64, 0, count), make([]float64, n+count)
	copy(costs, m.costs)
	limit := func(row []float64, bounds interval) {
		for _, side := range []struct{ sign, bound float64 }{{1, bounds.upper}, {-1, bounds.lower}} {
			for j, value := range row {
				a.Set(len(b), j, side.sign*value)
			}
			a.Set(len(b), n+len(b), 1)
			b = append(b, side.sign*side.bound+1e-7*(1+m.random.Float64()))
		}
	}
	for j, bounds := range m.columns {
		unit := make([]float64, n)
		unit[j] = 1
		limit(unit, bounds)
	}
	for i, bounds := range m.rows {
		limit(m.matrix[i], bounds)
	}
	optimum, _, err := peer.Simplex(costs, a, b, 1e-10, nil)
	return optimum, err
}

// lagrangian is the bound that the duals give.
func (m *model) lagrangian() (bound float64) {
	reduced := slices.Clone(m.costs)
	for i, dual := range m.Duals(nil) {
		bound += min(dual*m.rows[i].lower, dual*m.rows[i].upper)
		for j, value := range m.matrix[i] {
			reduced[j] -= dual * value
		}
	}
	for j, r := range reduced {
		bound += min(r*m.columns[j].lower, r*m.columns[j].upper)
	}
	return bound
}

const farCutoff = 1e4

// solve checks that the answer carries its own certificate.
func (m *model) solve(t *testing.T) Status {
	status := m.Solve(farCutoff, 10000)
	if status != Optimal {
		if status == Unfinished || m.lagrangian() < farCutoff {
			t.Fatalf("status %d with a bound of %v", status, m.lagrangian())
		}
		return Infeasible
	}
	inside := func(value float64, bounds interval) bool {
		return value > bounds.lower-1e-6 && value < bounds.upper+1e-6
	}
	total, activity := 0.0, make([]float64, len(m.rows))
	for j, bounds := range m.columns {
		x := m.Value(m.Column(j))
		total += m.costs[j] * x
		if !inside(x, bounds) {
			t.Fatalf("column %d is %v", j, x)
		}
		for i := range activity {
			activity[i] += m.matrix[i][j] * x
		}
	}
	if !slices.EqualFunc(activity, m.rows, inside) || math.Abs(total-m.Objective()) > 1e-5 ||
		math.Abs(total-m.lagrangian()) > 1e-5 {
		t.Fatalf("rows %v, cost %v, objective %v, bound %v", activity, total, m.Objective(), m.lagrangian())
	}
	return status
}

func newModel(random *rand.Rand, columns, rows int) *model {
	m := &model{LP: new(LP), random: random}
	for range columns {
		m.addColumn()
	}
	for range rows {
		m.addRow()
	}
	return m
}

func (m *model) edit() {
	oracle.Pick(m.random, m.addColumn, m.addRow, m.changeBounds, m.deleteBasicRow, m.deleteIdleColumn, func() {
		m.LP = m.Clone()
	})()
}

func TestWarmSolvesMatchGonum(t *testing.T) {
	seen := map[Status]int{}
	oracle.Trials(t, 300, func(random *rand.Rand) {
		m := newModel(random, 1+random.IntN(8), 1+random.IntN(5))
		for range 5 {
			status := m.solve(t)
			want, err := m.peerOptimum()
			if err != nil && !errors.Is(err, peer.ErrInfeasible) {
				continue
			}
			seen[status]++
			if (err != nil) != (status == Infeasible) || err == nil && math.Abs(want-m.Objective()) > 1e-4 {
				t.Fatalf("status %d at %v, where gonum has %v, %v", status, m.Objective(), want, err)
			}
			m.edit()
		}
	})
	if oracle.TooFew(seen[Optimal] < 300 || seen[Infeasible] < 300) {
		t.Errorf("too few cases were compared: %v", seen)
	}
}

func TestLargerSolvesCarryCertificates(t *testing.T) {
	oracle.Trials(t, 40, func(random *rand.Rand) {
		m := newModel(random, 100+random.IntN(100), 20+random.IntN(60))
		for range 20 {
			m.solve(t)
			m.edit()
		}
	})
}

func TestProbeMatchesASolveAndChangesNothing(t *testing.T) {
	oracle.Trials(t, 200, func(random *rand.Rand) {
		m := newModel(random, 30, 8)
		if m.solve(t) != Optimal {
			return
		}
		before, j := m.Objective(), random.IntN(30)
		probed := m.Probe(m.Column(j), 1, 1, farCutoff, 1000)
		m.solve(t)
		if math.Abs(m.Objective()-before) > 1e-9 {
			t.Fatalf("the probe moved the optimum from %v to %v", before, m.Objective())
		}
		m.columns[j] = interval{1, 1}
		m.SetBounds(m.Column(j), 1, 1)
		want := farCutoff
		if m.solve(t) == Optimal {
			want = m.Objective()
		}
		if math.Abs(probed-want) > 1e-6 {
			t.Fatalf("probed %v, solved %v", probed, want)
		}
	})
}

func TestDependentBasisIsRepaired(t *testing.T) {
	var p LP
	p.AddRow(1, 1, nil)
	p.AddRow(1, 5, nil)
	for j := range 2 {
		p.AddColumn(float64(j+1), 0, 1, []Entry{{0, 1}, {1, 1}})
		p.leave(p.Row(j), 1)
		p.basis[j].variable = p.Column(j)
		p.slot[p.Column(j)] = int32(j)
		p.side[p.Column(j)] = 0
	}
	if status := p.Solve(farCutoff, 100); status != Optimal || p.Objective() != 1 {
		t.Errorf("status %d at %v", status, p.Objective())
	}
}
