package valid

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/clearance"
)

// Options checks the gap and the count of threads of a search.
func Options(gap float64, threads int) *Fault {
	const mostThreads = 1024
	switch {
	case !(gap >= 0 && gap <= 1):
		return Faultf("gap", "%v is not a share from 0 to 1; write 0.01 for 1%%", gap)
	case threads < 0 || threads > mostThreads:
		return Faultf("threads", "%d is not from 1 to %d, or 0 for all cores", threads, mostThreads)
	}
	return nil
}

// Clearance checks the fields that say which cells of a map may be used.
func Clearance(g *grid.Grid, s clearance.Settings) *Fault {
	return cmp.Or(distance("radius", s.Radius), mask("keepout", g, s.KeepOut))
}

func distance(field string, d float64) *Fault {
	if d >= 0 && !math.IsInf(d, 1) {
		return nil
	}
	return Faultf(field, "%v is not a distance of 0 or more", d)
}

func mask(field string, g, mask *grid.Grid) *Fault {
	if mask == nil {
		return nil
	}
	_, mapPlaced := g.Frame()
	if _, maskPlaced := mask.Frame(); maskPlaced != mapPlaced {
		return Faultf(field,
			"one of the map and the mask is in metres and the other in cells; give both as ROS maps, or neither")
	}
	return nil
}

// Rules checks the rules of movement.
func Rules(r grid.Rules) *Fault {
	const dearest = 1_000_000
	switch {
	case r.Moves != 0 && r.Moves != 4 && r.Moves != 8:
		return Faultf("moves", "%d is not 4 or 8", r.Moves)
	case r.Corners != "" && r.Corners != grid.Strict && r.Corners != grid.Cut && r.Corners != grid.Squeeze:
		return Faultf("corners", "%q is not strict, cut or squeeze", r.Corners)
	case r.DiagonalCost != 0 && !(r.DiagonalCost >= 1 && r.DiagonalCost <= 2):
		return Faultf("diagonal_cost", "%v is not from 1 to 2", r.DiagonalCost)
	case len(r.Costs) == 0:
		return nil
	}
	for _, terrain := range slices.Sorted(maps.Keys(r.Costs)) {
		if terrain == grid.Wall || terrain == grid.Unknown {
			return Faultf("costs", "walls and unknown cells cannot be priced")
		}
		if c := r.Costs[terrain]; c < 1 || c > dearest {
			return Faultf("costs", "%q costs %d, which is not from 1 to %d", rune(terrain), c, dearest)
		}
	}
	return nil
}

// Position checks that a field's position names a cell of a map. The cell may be blocked.
func Position(field string, g *grid.Grid, p grid.Point) *Fault {
	_, inside := g.Locate(p)
	_, placed := g.Frame()
	switch {
	case !inside:
		low, high := g.Extent()
		return Faultf(field, "%v is outside the map, which spans x from %.9g to %.9g and y from %.9g to %.9g",
			p, low.X, high.X, low.Y, high.Y)
	case !placed && (p.X != math.Trunc(p.X) || p.Y != math.Trunc(p.Y)):
		return Faultf(field, "%v is not a cell: this map's positions are whole numbers", p)
	}
	return nil
}
