package gridtour

import (
	"cmp"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
)

// clash is two fields that cannot go together.
type clash struct {
	field, other string
	holds        bool
}

// refuseClashes holds the one table of the combinations that are not supported. docs/problems.md repeats it.
func (p *Problem) refuseClashes() error {
	doors, cover := len(p.Doors) > 0, p.Cover != nil
	for _, c := range [...]clash{
		{"cover", "stops, whether given or drawn on the map", cover && len(p.Stops) > 0},
		{"cover", "any_start", cover && p.AnyStart},
		{"cover", "any_angle", cover && p.AnyAngle},
		{"cover", "size", cover && p.Size > 1},
		{"cover", "floors", cover && p.Grid.Floors() != nil},
		{"cover", "links", cover && len(p.Links) > 0},
		{"cover", "doors", cover && doors},
		{"cover", "one-way cells", cover && hasArrows(p.Grid)},
		{"any_start", "loads, time or vehicles", p.AnyStart && p.isFleet()},
		{"any_start", "turn_cost", p.AnyStart && p.TurnCost > 0},
		{"any_start", "doors", p.AnyStart && doors},
		{"doors", "loads, time or vehicles, other than penalties", doors && p.hasMoreThanPenalties()},
		{"fewest_turns", "turn_cost", p.FewestTurns && p.TurnCost > 0},
		{"fewest_turns", "links", p.FewestTurns && len(p.Links) > 0},
		{"fewest_turns", "doors", p.FewestTurns && doors},
		{"wall_cost", "floors", p.WallCost != 0 && p.Grid.Floors() != nil},
		{"any_angle", "turn_cost", p.AnyAngle && p.TurnCost > 0},
		{"any_angle", "doors", p.AnyAngle && doors},
		{"any_angle", "costs", p.AnyAngle && len(p.Rules.Costs)+len(p.Rules.Prices) > 0},
		{"any_angle", "speed_mask", p.AnyAngle && p.SpeedMask != nil},
		{"any_angle", "wall_cost", p.AnyAngle && p.WallCost != 0},
		{"any_angle", "one-way cells", p.AnyAngle && hasArrows(p.Grid)},
		{"any_angle", "corners other than strict", p.AnyAngle && cmp.Or(p.Rules.Corners, grid.Strict) != grid.Strict},
		{"any_angle", "fewest_turns", p.AnyAngle && p.FewestTurns},
	} {
		if c.holds {
			return inputError(c.field, "it cannot be combined with %s", c.other)
		}
	}
	return nil
}

func hasArrows(g *grid.Grid) bool {
	return slices.ContainsFunc((*raster.Raster)(g).Symbols(), func(symbol rune) bool {
		dx, dy := grid.Terrain(symbol).Arrow()
		return dx != dy
	})
}

// matrixField names a field whose ground has no way to its costs but a whole matrix, or is empty.
func (p *Problem) matrixField() string {
	switch {
	case p.AnyAngle:
		return "any_angle"
	case p.TurnCost > 0:
		return "turn_cost"
	case len(p.Doors) > 0:
		return "doors"
	case len(p.Links) > 0:
		return "links"
	case p.AnyStart && !p.Return:
		return "any_start"
	}
	return ""
}
