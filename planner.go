package gridtour

import (
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/site"
)

// Planner solves problems on one map, and keeps what it learns of the map for later ones.
// It is safe for concurrent use. Its memory is bounded: it remembers the few sets of
// movement rules, prices, radius and masks that were used last.
type Planner site.Handle

// NewPlanner does no work yet. Each index is built when a problem first needs it.
func NewPlanner(g *grid.Grid) *Planner { return (*Planner)(site.NewCache(g, 0).Handle()) }

// Changed returns a planner for another version of the map, as from [grid.Grid.With]. It is cheap enough for every
// frame of a game: it keeps p's scratch memory, and what p has learnt for as long as no way has become cheaper.
// Both planners stay usable. For a few walls that last one problem, [Problem.Blocked] is simpler.
func (p *Planner) Changed(g *grid.Grid) *Planner { return (*Planner)(p.cache().Changed(g).Handle()) }

func (p *Planner) cache() *site.Cache { return (*site.Handle)(p).Cache() }
