package site

import (
	"cmp"
	"maps"
	"sync"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/lru"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/distance"
)

// Cache keeps the sites of one map that were used last. It is safe for concurrent use.
type Cache struct {
	Map *grid.Grid
	// Capacity is the most sites that are kept. Zero means a few.
	Capacity int
	once     sync.Once
	sites    *lru.Cache[key, *Site]
}

// Handle hides a cache's fields, so that a public type can be defined as one: gridtour.Planner is.
type Handle struct{ cache Cache }

// NewHandle returns a handle on an empty cache.
func NewHandle(g *grid.Grid, capacity int) *Handle { return &Handle{Cache{Map: g, Capacity: capacity}} }

// Cache returns what the handle hides.
func (h *Handle) Cache() *Cache { return &h.cache }

// key is everything that tells one site of a map from another.
type key struct {
	rules    grid.Rules
	settings clearance.Settings
}

func (a key) equal(b key) bool {
	return a.settings == b.settings && a.rules.Moves == b.rules.Moves && a.rules.Corners == b.rules.Corners &&
		a.rules.DiagonalCost == b.rules.DiagonalCost && maps.Equal(a.rules.Costs, b.rules.Costs)
}

// Site needs rules that are valid.
func (c *Cache) Site(rules grid.Rules, settings clearance.Settings) *Site {
	const few = 6
	c.once.Do(func() { c.sites = lru.NewFunc[key, *Site](cmp.Or(c.Capacity, few), key.equal) })
	rules.Costs = maps.Clone(rules.Costs) // the caller may change its own
	return c.sites.Get(key{rules, settings}, func() *Site { return c.newSite(rules, settings) })
}

func (c *Cache) newSite(rules grid.Rules, settings clearance.Settings) *Site {
	s := &Site{Map: c.Map, Rules: rules, Settings: settings, cache: c}
	s.Layers = sync.OnceValue(func() *clearance.Layers { return clearance.Apply(c.Map, settings) })
	s.Engine = sync.OnceValue(func() *distance.Engine { return distance.New(s.Layers().Usable, rules) })
	return s
}

// with returns the site under other settings. A cache of one site goes on keeping s.
func (s *Site) with(settings clearance.Settings) *Site {
	if s.cache.Capacity == 1 {
		return s.cache.newSite(s.Rules, settings)
	}
	return s.cache.Site(s.Rules, settings)
}
