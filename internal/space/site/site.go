// Package site is a map as one traveller sees it. It turns a problem's positions into cells,
// snaps those that are blocked, and finds the reason why a stop cannot be served.
package site

import (
	"maps"
	"slices"
	"sync"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/distance"
)

// Site is one map under one set of rules. Each part is built when it is first needed.
type Site struct {
	Map      *grid.Grid
	Rules    grid.Rules
	Settings clearance.Settings
	Layers   func() *clearance.Layers
	Engine   func() *distance.Engine
	cache    *Cache
}

// Cache keeps the few sites of one map that were used last. It is safe for concurrent use.
type Cache struct {
	Map   *grid.Grid
	mutex sync.Mutex
	sites []*Site // the most recently used first
}

// Site needs rules that are valid.
func (c *Cache) Site(rules grid.Rules, settings clearance.Settings) *Site {
	const mostSites = 6
	c.mutex.Lock()
	defer c.mutex.Unlock()
	i := slices.IndexFunc(c.sites, func(s *Site) bool { return s.Settings == settings && sameRules(s.Rules, rules) })
	if i < 0 {
		rules.Costs = maps.Clone(rules.Costs)
		s := &Site{Map: c.Map, Rules: rules, Settings: settings, cache: c}
		s.Layers = sync.OnceValue(func() *clearance.Layers { return clearance.Apply(c.Map, settings) })
		s.Engine = sync.OnceValue(func() *distance.Engine { return distance.New(s.Layers().Usable, rules) })
		i = min(len(c.sites), mostSites-1)
		c.sites = append(c.sites[:i], s)
	}
	s := c.sites[i]
	copy(c.sites[1:], c.sites[:i])
	c.sites[0] = s
	return s
}

func sameRules(a, b grid.Rules) bool {
	return a.Moves == b.Moves && a.Corners == b.Corners && a.DiagonalCost == b.DiagonalCost && maps.Equal(a.Costs, b.Costs)
}
