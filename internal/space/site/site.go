// Package site is a map as one traveller sees it. It turns a problem's positions into cells,
// snaps those that are blocked, and finds the reason why a stop cannot be served.
package site

import (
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
