// Package distance finds exact costs and paths between cells. It knows nothing of ordering.
//
// An [Engine] picks among five methods:
//
//   - board: all pairs on a map of up to 32x32 with four moves, a row to a word;
//   - flood: one pair with four moves, 64 cells at a time;
//   - corner search: one pair with eight moves or in a maze, by A* over obstacle corners;
//   - sweeps: many pairs, 16 sources at a time over the graph of those corners;
//   - plain: Dijkstra over cells, for every other rule, and the twin of the rest in tests.
//
// Every cell passed in must be open.
package distance

import (
	"sync"
	"sync/atomic"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/raster"
)

// Engine answers distance queries on one map under one set of rules. It builds each
// index on first use and shares it between concurrent callers.
type Engine struct {
	metric
	open *bitmap.Bitmap

	cornerCount func() int
	corners     func() *corners
	graph       atomic.Pointer[graph]
	graphTurn   chan struct{} // held while the graph is built
	lastArea    atomic.Pointer[bitmap.Bitmap]
	lastReach   [2]atomic.Pointer[reach] // forward, then backward
	// scanned is the work of corner searches that had no graph, and matrices counts the small ones asked for.
	scanned, matrices atomic.Int64
	memory            memory

	mutex sync.Mutex
	idle  []*searcher
}

// New returns an engine for rules that are already validated. It does no preprocessing.
func New(g *grid.Grid, rules grid.Rules) *Engine {
	r := (*raster.Raster)(g)
	e := &Engine{metric: newMetric(r, rules), open: r.Open(), graphTurn: make(chan struct{}, 1)}
	e.cornerCount = sync.OnceValue(func() int { return countCorners(e.open) })
	e.corners = sync.OnceValue(func() *corners { return newCorners(e.open, &e.metric) })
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
	plain    plainSearch
	flood    floodSearch
	astar    cornerSearch
	sweeps   sweepSearch
	board    *Board
	turnings []turning      // by spot
	runs     []stretch      // for straighten
	marked   *bitmap.Bitmap // empty between calls
}

func (e *Engine) borrow() *searcher {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if last := len(e.idle) - 1; last >= 0 {
		s := e.idle[last]
		e.idle = e.idle[:last]
		return s
	}
	return &searcher{Engine: e, plain: plainSearch{Engine: e}, flood: floodSearch{open: e.open}}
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
