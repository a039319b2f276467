package server

import (
	"context"
	"math"
	"math/bits"
	"runtime"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/space/distance"
	"github.com/gridtour/gridtour/internal/space/site"
)

// estimatePlanner is about the most bytes that a planner keeps for one site. Each thread that has
// searched leaves scratch memory for the cells and for the obstacles' corners, which go by their edges.
func estimatePlanner(g *grid.Grid) int {
	const overhead, perCell, perEdge, fewestThreads = 64 << 10, 12, 128, 4
	open, edges := (*raster.Raster)(g).Open(), 0
	for _, word := range open.Words {
		edges += bits.OnesCount64((word ^ word>>1) << 1)
	}
	perThread := perCell*int64(open.Spots()) + perEdge*int64(edges)
	shared := overhead + int64(distance.SharedBytes(context.Background(), open.Spots()))
	return int(min(shared+perThread*int64(max(fewestThreads, runtime.GOMAXPROCS(0))), math.MaxInt/2))
}

// plannerFor returns an upload's shared planner, which is a cache within the budget: it keeps the indexes
// of one site, gives way to maps and to newer planners, and is not kept at all if it cannot fit.
func (s *store) plannerFor(m *loadedMap) *gridtour.Planner {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if m.planner != nil {
		return m.planner
	}
	planner := (*gridtour.Planner)(site.NewCache(m.floor.Grid, 1).Handle())
	if s.uploads[m.Name] == m && s.mapBytes+m.plannerBytes <= s.budget {
		s.evictPlanners(m.plannerBytes)
		m.planner = planner
		s.plannerBytes += m.plannerBytes
	}
	return planner
}

// evictPlanners drops planners, the longest unused first, until the budget has the given room.
func (s *store) evictPlanners(room int) {
	fits := func() bool { return s.mapBytes+s.plannerBytes+room <= s.budget }
	if fits() {
		return
	}
	for _, m := range s.byLastUse() {
		s.dropPlanner(m)
		if fits() {
			return
		}
	}
}

func (s *store) dropPlanner(m *loadedMap) {
	if m.planner != nil {
		m.planner = nil
		s.plannerBytes -= m.plannerBytes
	}
}
