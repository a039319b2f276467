// Package site is a map as one traveller sees it. It turns a problem's positions into cells,
// snaps those that are blocked, and finds the reason why a stop cannot be served.
package site

import (
	"sync"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/anyangle"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/distance"
	"github.com/gridtour/gridtour/internal/space/price"
)

// Ground is all that a problem says of where one may go, and at what cost.
type Ground struct {
	Rules     grid.Rules
	Clearance clearance.Settings
	Pricing   price.Settings
	// Blocked positions are walls too.
	Blocked []grid.Point
	Links   []Link
}

// Site is one map as a valid [Ground] leaves it. Each part is built when it is first needed.
type Site struct {
	Map *grid.Grid
	Ground
	Layers func() *clearance.Layers
	Prices func() *price.Field
	Engine func() *distance.Engine
	Lines  func() *anyangle.Ground
	// Hops lists the links that can be taken.
	Hops  func() []Hop
	cache *Cache
}

// New returns a site that shares nothing with others.
func New(g *grid.Grid, ground Ground) *Site { return NewCache(g, 0).Site(ground) }

// newSite takes no blocked positions.
func (c *Cache) newSite(ground Ground, heritage *distance.Heritage) *Site {
	s := &Site{Map: c.Map, Ground: ground, Hops: noHops, cache: c}
	s.Layers = sync.OnceValue(func() *clearance.Layers { return clearance.Apply(c.Map, ground.Clearance) })
	s.Prices = sync.OnceValue(func() *price.Field { return price.Lay(s.Layers(), ground.Rules, ground.Pricing) })
	s.Engine = sync.OnceValue(func() *distance.Engine {
		return distance.NewPriced(s.Layers().Usable, ground.Rules, s.Prices(), heritage)
	})
	s.Lines = sync.OnceValue(s.newLines)
	return s
}

func (s *Site) newLines() *anyangle.Ground {
	return anyangle.New(s.Open())
}

// block returns the site with some positions as walls. It is made from what s has built, which stays as it is.
func (s *Site) block(positions []grid.Point) *Site {
	if len(positions) == 0 {
		return s
	}
	cells := make([]grid.Cell, len(positions))
	for i, position := range positions {
		cells[i], _ = s.Map.Locate(position)
	}
	b := &Site{Map: s.Map, Ground: s.Ground, Hops: noHops, cache: s.cache}
	b.Blocked = positions
	b.Layers = sync.OnceValue(func() *clearance.Layers { return s.Layers().Block(cells) })
	b.Prices = sync.OnceValue(func() *price.Field { return s.Prices().WithWalls(b.Layers(), cells) })
	b.Engine = sync.OnceValue(func() *distance.Engine { return s.Engine().Blocked(b.Layers().Usable, b.Prices()) })
	b.Lines = sync.OnceValue(b.newLines)
	return b
}
