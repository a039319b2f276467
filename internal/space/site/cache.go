package site

import (
	"cmp"
	"maps"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/lru"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/space/distance"
)

// Cache keeps the sites of one map that were used last. It is safe for concurrent use.
type Cache struct {
	Map      *grid.Grid
	capacity int
	sites    *lru.Cache[Ground, *Site]
	// heritages is shared with the caches of the map's other versions.
	heritages *lru.Cache[Ground, *distance.Heritage]
}

// NewCache keeps so many sites, or a few if that is 0.
func NewCache(g *grid.Grid, capacity int) *Cache {
	const few = 6
	c := &Cache{Map: g, capacity: cmp.Or(capacity, few)}
	c.sites = lru.NewFunc[Ground, *Site](c.capacity, sameUnblocked)
	c.heritages = lru.NewFunc[Ground, *distance.Heritage](c.capacity, sameUnblocked)
	return c
}

// Changed returns a cache for another version of the map, whose engines keep what still holds of c's.
func (c *Cache) Changed(g *grid.Grid) *Cache {
	next := NewCache(g, c.capacity)
	if old, changed := openOf(c.Map), openOf(g); old != nil && changed != nil &&
		old.Width == changed.Width && old.Height == changed.Height {
		next.heritages = c.heritages
	}
	return next
}

// openOf returns nil for what is no map.
func openOf(g *grid.Grid) *bitmap.Bitmap {
	if g == nil {
		return nil
	}
	return (*raster.Raster)(g).Open()
}

// Handle hides a cache's fields, so that a public type can be defined as one: gridtour.Planner is.
type Handle struct{ cache Cache }

// Handle returns a handle that shares c's sites.
func (c *Cache) Handle() *Handle { return &Handle{*c} }

// Cache returns what the handle hides.
func (h *Handle) Cache() *Cache { return &h.cache }

func sameUnblocked(a, b Ground) bool {
	return a.Clearance == b.Clearance && a.Pricing == b.Pricing &&
		a.Rules.Moves == b.Rules.Moves && a.Rules.Corners == b.Rules.Corners &&
		a.Rules.DiagonalCost == b.Rules.DiagonalCost &&
		maps.Equal(a.Rules.Costs, b.Rules.Costs) && maps.Equal(a.Rules.Prices, b.Rules.Prices)
}

// Site needs a ground that is valid. Blocked positions and links take no room in the cache.
func (c *Cache) Site(ground Ground) *Site {
	kept := ground
	kept.Blocked, kept.Links = nil, nil
	// The caller may change its prices.
	kept.Rules.Costs, kept.Rules.Prices = maps.Clone(kept.Rules.Costs), maps.Clone(kept.Rules.Prices)
	heritage := c.heritages.Get(kept, func() *distance.Heritage { return new(distance.Heritage) })
	return c.sites.Get(kept, func() *Site { return c.newSite(kept, heritage) }).block(ground.Blocked).linked(ground.Links)
}

// with returns the site of the same map on another ground. A cache of one site goes on keeping s.
func (s *Site) with(ground Ground) *Site {
	if s.cache.capacity == 1 {
		return New(s.Map, ground)
	}
	return s.cache.Site(ground)
}
