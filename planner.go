package gridtour

import (
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/site"
)

// Planner solves problems on one map, and keeps what it learns of the map for later ones.
// It is safe for concurrent use. Its memory is bounded: it remembers the few sets of
// movement rules, radius and keep-out mask that were used last.
type Planner site.Handle

// NewPlanner does no work yet. Each index is built when a problem first needs it.
func NewPlanner(g *grid.Grid) *Planner { return (*Planner)(site.NewHandle(g, 0)) }

func (p *Planner) cache() *site.Cache { return (*site.Handle)(p).Cache() }
