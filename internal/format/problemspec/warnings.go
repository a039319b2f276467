package problemspec

import (
	"fmt"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/mapfile"
)

// Warnings tells of the spec's fields that change nothing on a map.
func (s *Spec) Warnings(m *mapfile.Map) (warnings []string) {
	var missing []rune
	present := (*raster.Raster)(m.Grid).Symbols()[1:]
	for terrain := range s.Priced() {
		if terrain != grid.Floor && !slices.Contains(present, rune(terrain)) {
			missing = append(missing, rune(terrain))
		}
	}
	if len(missing) > 0 {
		slices.Sort(missing)
		warnings = append(warnings, "costs: no open cell of the map is drawn with "+textio.Excerpt(string(missing))+
			", so that price changes nothing")
	}
	if s.WallDistance > 0 && s.WallCost == 0 {
		warnings = append(warnings, "wall_distance changes nothing without a wall_cost")
	} else if s.WallCost > 0 && s.WallDistance > 0 && s.WallDistance <= max(m.Grid.CellSize(), s.Radius) {
		warnings = append(warnings, "wall_cost changes nothing, since no usable cell is nearer a wall than wall_distance")
	}
	if s.Walls+s.Free != "" && m.Format != mapfile.Text && m.Format != mapfile.CSV {
		warnings = append(warnings,
			fmt.Sprintf("walls and free are for text maps and floor plans, and change nothing in the format %s",
				m.Format))
	}
	if len(s.WallLayers) > 0 && m.Format != mapfile.Tiled {
		warnings = append(warnings,
			fmt.Sprintf("wall_layers is for Tiled maps, and changes nothing in the format %s", m.Format))
	}
	if s.Keys && m.Format != mapfile.Text && m.Format != mapfile.CSV {
		warnings = append(warnings, fmt.Sprintf("keys is for text maps, and changes nothing in the format %s", m.Format))
	}
	if s.EndHeading != nil && s.End == nil && m.End == nil && !s.Return && len(s.Vehicles) == 0 {
		warnings = append(warnings, "end_heading changes nothing without an end or return; give the last stop a heading")
	}
	if s.floorDoubt != "" {
		warnings = append(warnings, s.floorDoubt)
	}
	return slices.Concat(warnings, s.coverWarnings(m.Grid), s.fleetWarnings())
}

// reviewKeepOut warns if a keep-out mask blocks nothing on a floor.
func reviewKeepOut(name string, m *mapfile.Map, floor *grid.Grid) (warnings []string) {
	mask := m.Grid
	_, placed := floor.Frame()
	_, maskPlaced := mask.Frame()
	switch subject := "the keep-out mask " + name; {
	case placed != maskPlaced: // the problem will be refused
	case !clearance.Overlaps(floor, mask):
		return append(warnings, subject+" does not overlap the map, so it blocks nothing; "+
			"check its origin and resolution")
	case !blocksSome(mask, floor):
		return append(warnings, subject+" blocks nothing: none of its occupied cells lies on the map's floor; "+
			"check its thresholds, negate and origin")
	}
	return warnings
}

// reviewSpeedMask warns if a speed mask slows nothing on a floor.
func reviewSpeedMask(name string, m *mapfile.Map, floor *grid.Grid) []string {
	mask := speedsOf(m)
	_, placed := floor.Frame()
	_, maskPlaced := mask.Frame()
	slowed := func(c grid.Cell) bool { return floor.Free(c) && clearance.Sample(floor, mask, c).Slowdown() > 0 }
	switch subject := "the speed mask " + name; {
	case placed != maskPlaced: // the problem will be refused
	case m.SpeedMask == nil:
		return []string{subject + " slows nothing: it has no value from 1 to 99, as greys give in mode scale or raw"}
	case !anyCell(floor, slowed):
		return []string{subject + " slows nothing: none of its values from 1 to 99 lies on the map's floor; " +
			"check its origin and resolution"}
	}
	return nil
}

// blocksSome reports whether a floor has a cell that is no wall, and whose centre is on a wall of the mask.
func blocksSome(mask, floor *grid.Grid) bool {
	blocked := func(c grid.Cell) bool {
		if floor.At(c) == grid.Wall {
			return false
		}
		under, inside := mask.Locate(floor.Centre(c))
		return inside && mask.At(under) == grid.Wall
	}
	// Looking under the mask's walls nearly always finds one, and is far quicker than placing every cell.
	leadsToOne := func(c grid.Cell) bool {
		if mask.Free(c) || mask.At(c) != grid.Wall {
			return false
		}
		under, inside := floor.Locate(mask.Centre(c))
		return inside && blocked(under)
	}
	return anyCell(mask, leadsToOne) || anyCell(floor, blocked)
}

func anyCell(g *grid.Grid, holds func(grid.Cell) bool) bool {
	for y := range g.Height() {
		for x := range g.Width() {
			if holds(grid.Cell{X: x, Y: y}) {
				return true
			}
		}
	}
	return false
}
