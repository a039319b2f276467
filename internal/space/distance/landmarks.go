package distance

import (
	"context"
	"math"
	"sync"
	"sync/atomic"

	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/base/threshold"
)

// landmarks bound costs from below by the triangle inequality (Goldberg and Harrelson 2005). They hold for any ground
// on which no step is cheaper, so they outlast blocked cells.
type landmarks struct {
	// bearings is by spot. Even lanes hold the cost to a landmark, and odd ones the complement of that from it.
	// Both are rounded down to whole units, and cut off at the lane's limit.
	bearings []kernel.Bearings
	// unit is a cost, and rounding is what that may have added to a difference.
	unit, rounding cost.Cost
	// These are the ground that was measured.
	metric *metric
	open   *bitmap.Bitmap
}

// survey is the landmarks that a line of engines hands on as its map changes.
type survey struct {
	latest atomic.Pointer[landmarks]
	// unaided counts the spots that single searches have expanded without landmarks.
	unaided  atomic.Int64
	building sync.Mutex
}

// verdict says whether some landmarks hold for an engine.
type verdict struct {
	landmarks *landmarks
	hold      bool
}

// usableLandmarks returns nil until searches without landmarks have done as much work as it takes to place them,
// in the area of a spot. So a lone query never pays for them, and many pay at most double.
func (p *plainSearch) usableLandmarks(ctx context.Context, from bitmap.Spot) *landmarks {
	if l := p.latest.Load(); l != nil && p.unblocked.heldBy(l) {
		return l
	}
	limits := threshold.Of(ctx)
	if p.open.Spots() > limits.MostSurveyed || p.unaided.Load() < int64(limits.SurveyPasses*p.open.Spots()) ||
		!p.building.TryLock() {
		return nil
	}
	defer p.building.Unlock()
	own := p.Engine
	p.Engine = own.unblocked
	l := p.placeLandmarks(ctx, from)
	p.Engine = own
	if ctx.Err() != nil {
		return nil
	}
	p.latest.Store(l)
	p.unaided.Store(0)
	return l
}

// heldBy takes time linear in the cells when it first sees some landmarks.
func (e *Engine) heldBy(l *landmarks) bool {
	v := e.verdict.Load()
	if v == nil || v.landmarks != l {
		v = &verdict{l, e.noCheaperThan(l.metric, l.open)}
		e.verdict.Store(v)
	}
	return v.hold
}

// noCheaperThan reports whether every step here is also one, at no higher cost, on a ground of the same size and rules.
func (e *Engine) noCheaperThan(m *metric, open *bitmap.Bitmap) bool {
	if e.lengths != m.lengths || e.diagonals != m.diagonals || !e.open.Within(open) || !e.arrows.include(m.arrows) {
		return false
	}
	for spot := bitmap.Spot(0); e.prices != m.prices && int(spot) < e.open.Spots(); spot++ {
		if e.prices.At(spot) < m.prices.At(spot) && e.open.Has(spot) {
			return false
		}
	}
	return true
}

// placeLandmarks puts each at the spot that is farthest from those before it.
func (p *plainSearch) placeLandmarks(ctx context.Context, from bitmap.Spot) *landmarks {
	const headroom = 2.5 // two spots may lie twice as far apart as either does from a third
	l := &landmarks{bearings: make([]kernel.Bearings, p.open.Spots()), metric: p.metric, open: p.open}
	landmark, farthest := p.searchAll(ctx, from, false)
	l.unit = 1 + cost.Cost(headroom*float64(farthest)/math.MaxUint16)
	l.rounding = l.unit - 1
	nearest := make([]uint16, len(l.bearings)) // the complement of the cost from the nearest landmark
	for lane := 0; lane < len(kernel.Bearings{}) && ctx.Err() == nil; lane += 2 {
		p.searchAll(ctx, landmark, true)
		for spot, mark := range p.marks {
			l.bearings[spot][lane] = l.coarse(mark)
		}
		if !p.Symmetric() {
			p.searchAll(ctx, landmark, false)
		}
		for spot, mark := range p.marks {
			l.bearings[spot][lane+1] = ^l.coarse(mark)
			nearest[spot] = max(nearest[spot], l.bearings[spot][lane+1])
		}
		for spot, near := range nearest {
			if near != 0 && near < nearest[landmark] {
				landmark = bitmap.Spot(spot)
			}
		}
	}
	return l
}

// coarse turns a mark into a lane's value.
func (l *landmarks) coarse(mark cost.Cost) uint16 {
	if mark == 0 {
		return math.MaxUint16
	}
	return uint16(min((mark-1)/l.unit, math.MaxUint16))
}

// searchAll settles all that a spot reaches, and returns the last.
func (p *plainSearch) searchAll(ctx context.Context, from bitmap.Spot, backward bool) (last bitmap.Spot, _ cost.Cost) {
	p.begin(ctx, backward)
	p.seed(from, 0)
	last = from
	for spot, _, ok := p.next(); ok; spot, _, ok = p.next() {
		last = spot
	}
	return last, p.costAt(last)
}
