// Package distance finds exact costs and paths between cells. It knows nothing of ordering.
//
// An [Engine] picks among these methods. On plain ground, where only the corners of obstacles matter:
//
//   - board: all pairs on a map of up to 32x32 with four moves, a row to a word;
//   - bridges: one chain of legs with four moves, on a map with few loops ([ChainOnce]);
//   - flood: one pair with four moves, 64 cells at a time;
//   - corner search: one pair with eight moves or in a maze, by A* over the corners;
//   - sweeps: many pairs, 16 sources at a time over the graph of the corners.
//
// On any ground, with prices, one-way cells or cut corners:
//
//   - plain: Dijkstra over cells, for what lies near one, and the twin of the rest in tests;
//   - aimed: one pair, by A* over cells, with landmarks once they pay;
//   - dissection: many pairs, by elimination in dense blocks (package dissect).
//
// Every cell passed in must be open.
package distance

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/distance/dissect"
	"github.com/gridtour/gridtour/internal/space/price"
)

// Engine answers distance queries on one map under one set of rules. It builds each
// index on first use and shares it between concurrent callers.
type Engine struct {
	*metric
	*Heritage
	open *bitmap.Bitmap
	// unblocked is the engine from which [Engine.Blocked] made this one, or else itself.
	unblocked *Engine
	verdict   atomic.Pointer[verdict]

	cornerCount func() int
	corners     func() *corners
	dissection  func() *dissect.Ground
	graph       atomic.Pointer[graph]
	graphTurn   chan struct{} // held while the graph is built
	lastArea    atomic.Pointer[bitmap.Bitmap]
	lastReach   [2]atomic.Pointer[reach] // forward, then backward
	// scanned is the work of corner searches that had no graph, and matrices counts the small ones asked for.
	scanned, matrices atomic.Int64
	memory            memory
}

// Heritage is what the engines for the versions of a changing map share: scratch memory and landmarks.
type Heritage struct {
	survey
	mutex sync.Mutex
	idle  []*searcher
}

// New returns an engine for rules that are already validated, with no prices but theirs.
func New(g *grid.Grid, rules grid.Rules) *Engine {
	return NewPriced(g, rules, price.Lay(clearance.Apply(g, clearance.Settings{}), rules, price.Settings{}), nil)
}

// NewPriced returns an engine that takes its prices from a field, and the rest from valid rules. It does no
// preprocessing. Unless earlier is nil, it keeps what still holds of that, which must be for the same rules on a map
// of the same size.
func NewPriced(g *grid.Grid, rules grid.Rules, prices *price.Field, earlier *Heritage) *Engine {
	r := (*raster.Raster)(g)
	return newEngine(newMetric(r, rules, prices), r.Open(), cmp.Or(earlier, new(Heritage)))
}

// Blocked returns an engine for the same map with fewer open cells, and prices that are no lower in the same quanta.
func (e *Engine) Blocked(g *grid.Grid, prices *price.Field) *Engine {
	m := *e.metric
	m.prices = prices
	blocked := newEngine(&m, (*raster.Raster)(g).Open(), e.Heritage)
	blocked.unblocked = e.unblocked
	return blocked
}

func newEngine(m *metric, open *bitmap.Bitmap, h *Heritage) *Engine {
	e := &Engine{metric: m, Heritage: h, open: open, graphTurn: make(chan struct{}, 1)}
	e.unblocked = e
	e.cornerCount = sync.OnceValue(func() int { return countCorners(open) })
	e.corners = sync.OnceValue(func() *corners { return newCorners(open, m) })
	e.dissection = sync.OnceValue(e.newDissection)
	return e
}

func (e *Engine) spot(c grid.Cell) bitmap.Spot { return e.open.Spot(c.X, c.Y) }

func (e *Engine) cell(s bitmap.Spot) grid.Cell {
	x, y := e.open.Cell(s)
	return grid.Cell{X: x, Y: y}
}

// searcher is one goroutine's scratch memory. Each method allocates its part on first use.
type searcher struct {
	*Engine
	plain  plainSearch
	flood  floodSearch
	astar  cornerSearch
	sweeps sweepSearch
	board  *Board
	turns  turnCounts
	runs   []stretch      // for straighten
	marked *bitmap.Bitmap // empty between calls
}

func (e *Engine) borrow() *searcher {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if last := len(e.idle) - 1; last >= 0 {
		s := e.idle[last]
		e.idle = e.idle[:last]
		if s.Engine != e {
			s.serve(e)
		}
		return s
	}
	return &searcher{Engine: e, plain: plainSearch{Engine: e}, flood: floodSearch{open: e.open}}
}

// serve moves a searcher to another version of the map.
func (s *searcher) serve(e *Engine) {
	s.Engine, s.plain.Engine, s.flood.open, s.astar.goal = e, e, e.open, nil
	s.sweeps = sweepSearch{}
}

func (s *searcher) release() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.idle = append(s.idle, s)
}

// workers caps a thread count so that the threads' scratch memory stays within a fixed
// allowance, or within the first thread's share where that is larger.
func workers(threads, bytesEach int) int {
	const allowance = 400 << 20
	return max(1, min(threads, allowance/max(bytesEach, 1)))
}

// SharedBytes is the most that an engine's prices, arrows and landmarks take on a map of so many spots.
func SharedBytes(ctx context.Context, spots int) int {
	const perSpot, perSpotSurveyed = 7, 32
	if spots > threshold.Of(ctx).MostSurveyed {
		return perSpot * spots
	}
	return (perSpot + perSpotSurveyed) * spots
}
