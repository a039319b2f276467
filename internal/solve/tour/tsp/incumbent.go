package tsp

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// Incumbent is the best cycle and the best lower bound so far, shared by all who work on one problem.
// The cost only falls and the bound only rises. A false bound is never cut down to the cost, so it shows.
type Incumbent struct {
	stride  cost.Cost
	changed func(cycle []int32, length, bound cost.Cost)
	length  atomic.Int64
	mutex   sync.Mutex
	cycle   []int32
	bound   cost.Cost
}

// NewIncumbent starts with no cycle. Any two cycles' costs must differ by a multiple of
// stride. Once there is a cycle, changed hears of each improvement, one call at a time.
func NewIncumbent(stride cost.Cost, changed func(cycle []int32, length, bound cost.Cost)) *Incumbent {
	r := &Incumbent{stride: max(stride, 1), changed: changed}
	r.length.Store(int64(cost.None))
	return r
}

// Length is the best cycle's cost, or cost.None.
func (r *Incumbent) Length() cost.Cost { return cost.Cost(r.length.Load()) }

// Cutoff is the most that a better cycle can cost.
func (r *Incumbent) Cutoff() cost.Cost { return r.Length() - r.stride }

// Best returns the best cycle, which must not be changed, its cost, and the bound.
func (r *Incumbent) Best() (cycle []int32, length, bound cost.Cost) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.cycle, r.Length(), r.bound
}

// Offer keeps a copy of a cycle if it is the best so far.
func (r *Incumbent) Offer(cycle []int32, length cost.Cost) {
	if length >= r.Length() {
		return
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if length < r.Length() {
		r.cycle = slices.Clone(cycle)
		r.length.Store(int64(length))
		r.announce()
	}
}

// Raise records that no cycle costs less than bound.
func (r *Incumbent) Raise(bound cost.Cost) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.raise(bound)
}

// RaiseForBetter records that no cycle cheaper than the best costs less than bound.
// The optimum is such a cycle or the best one itself, so it is at least the lesser of the two.
func (r *Incumbent) RaiseForBetter(bound cost.Cost) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.raise(min(bound, r.Length()))
}

func (r *Incumbent) raise(bound cost.Cost) {
	if bound <= r.bound {
		return
	}
	r.bound = bound
	if r.cycle != nil {
		r.announce()
	}
}

func (r *Incumbent) announce() {
	r.bound = cost.RoundUp(r.bound, r.Length(), r.stride)
	r.changed(r.cycle, r.Length(), r.bound)
}
