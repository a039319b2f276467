package gridtour

import (
	"maps"
	"slices"
	"sync"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/clearance"
	"github.com/gridtour/gridtour/internal/distance"
)

// Planner solves problems on one map, and keeps what it learns of the map for later ones.
// It is safe for concurrent use. Its memory is bounded: it remembers the few sets of
// movement rules, radius and keep-out mask that were used last.
type Planner struct {
	grid  *grid.Grid
	mutex sync.Mutex
	sites []*site // the most recently used first
}

// NewPlanner does no work yet. Each index is built when a problem first needs it.
func NewPlanner(g *grid.Grid) *Planner { return &Planner{grid: g} }

// site is the map as one robot sees it.
type site struct {
	rules    grid.Rules
	settings clearance.Settings
	layers   func() *clearance.Layers
	engine   func() *distance.Engine
}

func (p *Planner) site(rules grid.Rules, settings clearance.Settings) *site {
	const mostSites = 6
	p.mutex.Lock()
	defer p.mutex.Unlock()
	i := slices.IndexFunc(p.sites, func(s *site) bool {
		return s.settings == settings && s.rules.Moves == rules.Moves && s.rules.Corners == rules.Corners &&
			s.rules.DiagonalCost == rules.DiagonalCost && maps.Equal(s.rules.Costs, rules.Costs)
	})
	if i < 0 {
		rules.Costs = maps.Clone(rules.Costs)
		s := &site{rules: rules, settings: settings}
		s.layers = sync.OnceValue(func() *clearance.Layers { return clearance.Apply(p.grid, settings) })
		s.engine = sync.OnceValue(func() *distance.Engine { return distance.New(s.layers().Usable, rules) })
		i = min(len(p.sites), mostSites-1)
		p.sites = append(p.sites[:i], s)
	}
	s := p.sites[i]
	copy(p.sites[1:], p.sites[:i])
	p.sites[0] = s
	return s
}
