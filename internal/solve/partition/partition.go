// Package partition solves set partitioning problems whose columns may be too many to list, by branch, cut and
// price. It knows nothing of what the columns stand for.
//
// A linear program in floating point only steers. Every bound is a [Certificate]: multipliers rounded to fixed
// point, priced exactly in integers, which weak duality makes true whatever they are.
package partition

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// Problem asks for the cheapest choice of columns that covers each item once, or pays its penalty.
type Problem struct {
	// Penalties are by item. An item with cost.None must be covered.
	Penalties []cost.Cost
	// Most is, by class, a count of columns that no solution exceeds. Bounds rely on it, but only Rows enforce it.
	Most []int64
	Rows []*Row
}

// Column is a set of items and its cost. It must not change once it has been handed over.
type Column struct {
	// Cost is not negative.
	Cost  cost.Cost
	Class int32
	// Items may repeat in a column that is part of a relaxation only. Their order matters only to a [Triple].
	Items []int32
	// Detail is the caller's own.
	Detail []int32
	// index is the column's place in its pool.
	index int32
}

// Form is a linear function of columns.
type Form interface {
	Coefficient(*Column) int64
}

// Row holds the sum of a form over a solution's columns within bounds. Upper is not negative, and no coefficient
// of a column without repeats is much larger in size than both bounds and 2.
type Row struct {
	Form
	Lower, Upper int64
	// local marks a row that holds only in a part of the tree.
	local bool
}

// Use is a column and its value in a fractional solution.
type Use struct {
	*Column
	Value float64
}

// Effort is how hard a source looks for columns.
type Effort uint8

// The efforts, in rising order.
const (
	Quick Effort = iota
	Thorough
	Exact
)

// Priced is the outcome of pricing.
type Priced struct {
	// Columns have negative reduced costs, the least first.
	Columns []*Column
	// Least is, by class, the least reduced cost that was seen, or 0 if that is less.
	Least []Scaled
	// Exact says that no column of the source has a reduced cost below Least.
	Exact bool
	// Strained asks for no more triples, as they have made pricing slow.
	Strained bool
}

// Source is the columns that one part of the tree may use. Its methods count their work on the host.
type Source interface {
	// Price looks for columns of negative reduced cost.
	Price(duals *Duals, effort Effort, host Host) Priced
	// Allows reports whether a column that was priced elsewhere in the tree is one of this source's.
	Allows(*Column) bool
	// Tighten returns rows that hold for every solution but not for this fractional one. It may also disallow
	// columns that no solution uses, and reports that.
	Tighten(solution []Use, host Host) (rows []*Row, disallowed bool)
	// Narrow returns the source without columns whose reduced costs are above the certificate's slack. If few are
	// left it may solve the rest itself: the host takes bounds on the solutions of this source alone.
	Narrow(proof *Certificate, host Host) Source
	// Splits lists ways to branch, the most promising first.
	Splits(solution []Use) []Split
}

// Split divides solutions by whether a form, which lies from 0 to Most, is up to At or above it.
type Split struct {
	Form
	At, Most int64
	// Child returns a source that has at least the columns of one side's solutions.
	Child func(above bool) Source
}

// Host is the run that a search is part of.
type Host interface {
	// Spend counts work, in about nanoseconds. Once it has returned false it always does, and the search ends.
	Spend(work int64) bool
	// Cutoff is the least cost that is of no interest. It never rises.
	Cutoff() cost.Cost
	// Offer takes the columns of a solution. The host may turn it down, by leaving the cutoff above its cost.
	Offer(columns []*Column)
	// Raise takes a bound that no solution is below. It is at most the cutoff.
	Raise(bound cost.Cost)
}

// Start is where a search begins. Nothing in it can make a bound false, provided that the cuts are valid.
type Start struct {
	Columns []*Column
	// Duals are a guess for each item.
	Duals []float64
	Cuts  []*Row
	// Ascend asks for the guess to be improved before the first linear program. With OnlyAscend the search
	// ends there, with the bound that this has given.
	Ascend, OnlyAscend bool
}

// Worth is the cost of some columns and of the penalties that they leave, or cost.None if they are no partition.
func (p *Problem) Worth(columns []*Column) (worth cost.Cost) {
	owed, covered := slices.Clone(p.Penalties), make([]bool, len(p.Penalties))
	for _, c := range columns {
		worth += c.Cost
		for _, item := range c.Items {
			if covered[item] {
				return cost.None
			}
			covered[item], owed[item] = true, 0
		}
	}
	for _, penalty := range owed {
		worth = cost.Plus(worth, penalty)
	}
	return worth
}

func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// likeness is a hash that ignores the order of the items.
func (c *Column) likeness() uint64 {
	hash := mix(uint64(c.Cost)<<8 + uint64(c.Class))
	for _, item := range c.Items {
		hash += mix(^uint64(item))
	}
	return hash
}

// identity is a hash of everything in the column.
func (c *Column) identity() uint64 {
	hash := c.likeness()
	for _, detail := range c.Detail {
		hash = mix(hash + uint64(detail))
	}
	return hash
}
