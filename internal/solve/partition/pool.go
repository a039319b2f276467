package partition

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/minheap"
)

// Pool is a [Source] whose columns are all listed.
type Pool struct {
	*listing
	// alive has a bit for each column of the listing.
	alive []uint64
	// branched says that other pools share the listing.
	branched bool
}

// listing is columns and what is known of them.
type listing struct {
	columns []*Column
	classes int
	cuts    func(solution []Use, host Host) []*Row
	splits  func(solution []Use) []Split
	// nonzeros caches each row's coefficients, and cached counts them.
	nonzeros map[*Row][]nonzero
	cached   int
	reduced  []Scaled
}

type nonzero struct{ column, coefficient int32 }

// NewPool keeps the columns, which have no repeated items, no coefficient beyond 32 bits, and are in no other pool.
// The pool serves one search only.
// Cuts, if not nil, returns rows that hold for every solution but not for the given fractional one.
func NewPool(p *Problem, columns []*Column, cuts func(solution []Use, host Host) []*Row) *Pool {
	return (&listing{classes: len(p.Most), cuts: cuts}).of(columns)
}

func (l *listing) of(columns []*Column) *Pool {
	pool := &Pool{alive: make([]uint64, (len(columns)+63)/64), listing: &listing{
		columns: columns, classes: l.classes, cuts: l.cuts, splits: l.splits,
		nonzeros: map[*Row][]nonzero{}, reduced: make([]Scaled, len(columns)),
	}}
	for j, c := range columns {
		c.index = int32(j)
		pool.alive[j/64] |= 1 << (j % 64)
	}
	return pool
}

// PreferSplits gives the pool ways to branch that it takes before its own. They need no Child.
func (p *Pool) PreferSplits(splits func(solution []Use) []Split) { p.splits = splits }

func (p *Pool) has(j int) bool { return p.alive[j/64]>>(j%64)&1 != 0 }

// Allows implements [Source].
func (p *Pool) Allows(c *Column) bool {
	return int(c.index) < len(p.columns) && p.columns[c.index] == c && p.has(int(c.index))
}

// reduce computes the reduced costs of the living columns, and reports whether the host let it.
func (p *Pool) reduce(duals *Duals, host Host) bool {
	const mostCached, stretch = 16 << 20, 1 << 13
	if p.cached > mostCached {
		p.nonzeros, p.cached = map[*Row][]nonzero{}, 0
	}
	for j, c := range p.columns {
		if j%stretch == 0 && !host.Spend(int64(min(stretch, len(p.columns))*(4+len(c.Items)))) {
			return false
		}
		if p.has(j) {
			p.reduced[j] = duals.Scale(c.Cost)
			for _, item := range c.Items {
				p.reduced[j] -= duals.Items[item]
			}
		}
	}
	for _, row := range duals.Rows {
		nonzeros, known := p.nonzeros[row.Row]
		for j := 0; j < len(p.columns) && !known; j++ {
			c := p.columns[j]
			if j%stretch == 0 && !host.Spend(int64(min(stretch, len(p.columns))*(6+2*len(c.Items)))) {
				return false
			}
			if a := row.Coefficient(c); a != 0 {
				nonzeros = append(nonzeros, nonzero{int32(j), int32(a)})
				p.cached++
			}
		}
		p.nonzeros[row.Row] = nonzeros
		for _, e := range nonzeros {
			p.reduced[e.column] -= row.Value * Scaled(e.coefficient)
		}
		if !host.Spend(int64(20 + len(nonzeros))) {
			return false
		}
	}
	return true
}

// Price implements [Source], exactly at every effort.
func (p *Pool) Price(duals *Duals, _ Effort, host Host) Priced {
	priced := Priced{Least: make([]Scaled, p.classes), Exact: p.reduce(duals, host)}
	if !priced.Exact {
		return priced
	}
	var best minheap.Heap
	for j, reduced := range p.reduced {
		if reduced >= 0 || !p.has(j) {
			continue
		}
		class := p.columns[j].Class
		priced.Least[class] = min(priced.Least[class], reduced)
		best.Push(int64(-reduced), int32(j))
		if len(best) > 60+len(duals.Items) {
			best.Pop()
		}
	}
	for len(best) > 0 {
		priced.Columns = append(priced.Columns, p.columns[best.Pop().Value])
	}
	slices.Reverse(priced.Columns)
	return priced
}

// Tighten implements [Source].
func (p *Pool) Tighten(solution []Use, host Host) ([]*Row, bool) {
	if p.cuts == nil {
		return nil, false
	}
	return p.cuts(solution, host), false
}

// Narrow implements [Source].
func (p *Pool) Narrow(proof *Certificate, host Host) Source {
	if !p.reduce(proof.Duals, host) {
		return p
	}
	slack := proof.Slack(host.Cutoff())
	narrowed := p.filter(func(c *Column) bool { return p.reduced[c.index] <= slack })
	if p.branched {
		return narrowed
	}
	left := slices.DeleteFunc(slices.Clone(p.columns), func(c *Column) bool { return !narrowed.Allows(c) })
	if 3*len(left) > 2*len(p.columns) {
		return narrowed
	}
	return p.of(left)
}

func (p *Pool) filter(keep func(*Column) bool) *Pool {
	kept := &Pool{p.listing, slices.Clone(p.alive), p.branched}
	for j, c := range p.columns {
		if p.has(j) && !keep(c) {
			kept.alive[j/64] &^= 1 << (j % 64)
		}
	}
	return kept
}

// formFunc makes a form of a test.
type formFunc func(*Column) bool

func (f formFunc) Coefficient(c *Column) int64 {
	if f(c) {
		return 1
	}
	return 0
}

// Splits implements [Source]: on whether two items share a column (Ryan and Foster 1981), or else on one column.
func (p *Pool) Splits(solution []Use) (splits []Split) {
	const most = 16
	p.branched = true
	if p.splits != nil {
		splits = p.splits(solution)
		for i := range splits {
			splits[i].Child = func(bool) Source { return p }
		}
		if len(splits) > 0 {
			return splits
		}
	}
	shared := together(solution)
	pairs := slices.SortedFunc(maps.Keys(shared), comparePairs)
	slices.SortStableFunc(pairs, func(a, b [2]int32) int {
		return cmp.Compare(math.Abs(shared[a]-0.5), math.Abs(shared[b]-0.5))
	})
	uses := map[int32]int{}
	for _, pair := range pairs {
		if value := shared[pair]; value > 1e-4 && value < 1-1e-4 && len(splits) < most && uses[pair[0]]+uses[pair[1]] < 2 {
			splits = append(splits, p.splitOn(pair[:], func(c *Column) bool {
				return slices.Contains(c.Items, pair[0]) && slices.Contains(c.Items, pair[1])
			}))
			uses[pair[0]]++
			uses[pair[1]]++
		}
	}
	if len(splits) > 0 {
		return splits
	}
	// A whole column splits too, if it has a rival: rounding may have kept the bound just short of its solution.
	solution = slices.Clone(solution)
	slices.SortStableFunc(solution, func(a, b Use) int { return cmp.Compare(a.Value, b.Value) })
	for _, use := range solution {
		rival := func(c *Column) bool { return c != use.Column && p.Allows(c) && overlaps(c.Items, use.Items) }
		if len(use.Items) > 0 && (use.Value < 1-1e-4 || slices.ContainsFunc(p.columns, rival)) {
			return []Split{p.splitOn(use.Items, func(c *Column) bool { return c == use.Column })}
		}
	}
	return nil
}

// splitOn splits on whether a solution has a column of some kind, all of which cover the given items.
func (p *Pool) splitOn(items []int32, kind formFunc) Split {
	return Split{Form: kind, Most: 1, Child: func(above bool) Source {
		return p.filter(func(c *Column) bool { return kind(c) == above || above && !overlaps(c.Items, items) })
	}}
}

func overlaps(a, b []int32) bool {
	return slices.ContainsFunc(a, func(item int32) bool { return slices.Contains(b, item) })
}
