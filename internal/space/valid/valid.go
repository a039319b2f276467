package valid

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/price"
	"github.com/gridtour/gridtour/internal/space/site"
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

// Ground checks the fields that say where one may go on a map, and at what cost.
func Ground(g *grid.Grid, ground site.Ground) *Fault {
	fault := cmp.Or(distance("radius", ground.Clearance.Radius), mask("keepout", g, ground.Clearance.KeepOut),
		rules(ground.Rules), mask("speed_mask", g, ground.Pricing.SpeedMask), wallCost(ground.Pricing),
		size(ground.Clearance.Size))
	if fault != nil {
		return fault
	}
	for i, position := range ground.Blocked {
		if fault := Position("", g, position); fault != nil {
			return fault.InItem("blocked", i)
		}
	}
	return nil
}

// The limits on a price.
const cheapest, dearest = 0.01, 1_000_000

func wallCost(s price.Settings) *Fault {
	switch fault := distance("wall_distance", s.WallDistance); {
	case fault != nil:
		return fault
	case s.WallCost != 0 && !(s.WallCost >= 0.1 && s.WallCost <= dearest):
		return Faultf("wall_cost", "%v is not 0, or from 0.1 to %d", s.WallCost, dearest)
	case s.WallCost != 0 && s.WallDistance == 0:
		return Faultf("wall_cost", "it needs a wall_distance, at which it has fallen to 0")
	}
	return nil
}

func size(side int) *Fault {
	if side < 0 {
		return Faultf("size", "%d is not a count of 1 or more cells", side)
	}
	return nil
}

func heading(field string, degrees *float64) *Fault {
	if degrees != nil && !(math.Abs(*degrees) <= 360) {
		return Faultf(field, "%v is not from -360 to 360 degrees", *degrees)
	}
	return nil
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

func rules(r grid.Rules) *Fault {
	switch {
	case r.Moves != 0 && r.Moves != 4 && r.Moves != 8:
		return Faultf("moves", "%d is not 4 or 8", r.Moves)
	case r.Corners != "" && r.Corners != grid.Strict && r.Corners != grid.Cut && r.Corners != grid.Squeeze:
		return Faultf("corners", "%q is not strict, cut or squeeze", r.Corners)
	case r.DiagonalCost != 0 && !(r.DiagonalCost >= 1 && r.DiagonalCost <= 2):
		return Faultf("diagonal_cost", "%v is not from 1 to 2", r.DiagonalCost)
	case len(r.Costs)+len(r.Prices) == 0:
		return nil
	}
	for _, terrain := range slices.Sorted(maps.Keys(r.Costs)) {
		if fault := priced(terrain, float64(r.Costs[terrain])); fault != nil {
			return fault
		}
	}
	for _, terrain := range slices.Sorted(maps.Keys(r.Prices)) {
		if fault := priced(terrain, r.Prices[terrain]); fault != nil {
			return fault
		}
	}
	return nil
}

func priced(terrain grid.Terrain, c float64) *Fault {
	const noise = 1e-6
	switch {
	case terrain == grid.Wall || terrain == grid.Unknown:
		return Faultf("costs", "walls and unknown cells cannot be priced")
	case !(c >= cheapest && c <= dearest):
		return Faultf("costs", "%q costs %.10g, which is not from %v to %d", rune(terrain), c, cheapest, dearest)
	case math.Abs(100*c-float64(price.Hundredths(c))) > noise:
		return Faultf("costs", "%q costs %v, but a price may have only two decimals", rune(terrain), c)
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
