package server

import (
	"maps"
	"math"
	"math/bits"
	"runtime"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/space/clearance"
)

// setting is the part of a problem for which a planner builds indexes.
type setting struct {
	rules     grid.Rules
	clearance clearance.Settings
}

func settingOf(p *gridtour.Problem) setting {
	return setting{p.Rules, clearance.Settings{Radius: p.Radius, KeepOut: p.KeepOut, UnknownFree: p.UnknownFree}}
}

func (a setting) equal(b setting) bool {
	return a.clearance == b.clearance && a.rules.Moves == b.rules.Moves && a.rules.Corners == b.rules.Corners &&
		a.rules.DiagonalCost == b.rules.DiagonalCost && maps.Equal(a.rules.Costs, b.rules.Costs)
}

// estimatePlanner is about the most bytes that a planner keeps for one setting. Each thread that has
// searched leaves scratch memory for the cells and for the obstacles' corners, which go by their edges.
func estimatePlanner(g *grid.Grid) int {
	const overhead, perCell, perEdge, fewestThreads = 64 << 10, 12, 128, 4
	open, edges := (*raster.Raster)(g).Open(), 0
	for _, word := range open.Words {
		edges += bits.OnesCount64((word ^ word>>1) << 1)
	}
	perThread := perCell*int64(open.Spots()) + perEdge*int64(edges)
	return int(min(overhead+perThread*int64(max(fewestThreads, runtime.GOMAXPROCS(0))), math.MaxInt/2))
}

// plannerFor returns the map's shared planner. An upload's is a cache within the budget: it serves
// one setting, gives way to maps and to newer planners, and is not kept at all if it cannot fit.
func (s *store) plannerFor(m *loadedMap, p *gridtour.Problem) *gridtour.Planner {
	if !m.Uploaded {
		return m.planner
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if m.planner != nil && m.plannedFor.equal(settingOf(p)) {
		return m.planner
	}
	s.dropPlanner(m)
	planner := gridtour.NewPlanner(m.floor.Grid)
	if s.uploads[m.Name] == m && s.mapBytes+m.plannerBytes <= s.budget {
		s.shedPlanners(m.plannerBytes)
		m.planner, m.plannedFor = planner, settingOf(p)
		s.plannerBytes += m.plannerBytes
	}
	return planner
}

// shedPlanners drops planners, the longest unused first, until the budget has the given room.
func (s *store) shedPlanners(room int) {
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
		m.planner, m.plannedFor = nil, setting{}
		s.plannerBytes -= m.plannerBytes
	}
}
