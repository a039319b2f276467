package gridtour

import (
	"math"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/verify/referee"
)

// coverage checks paths that have been walked already.
func (c *checker) coverage() error {
	if c.Cover == nil {
		return nil
	}
	var paths [][]grid.Cell
	for _, route := range c.result.Routes {
		paths = append(paths, route.Path)
	}
	if len(c.Vehicles) == 0 {
		paths = append(paths, c.result.Path)
	} else if paths == nil {
		return faultError("no vehicle has a route, so nothing is covered")
	}
	blocked, listed := map[grid.Cell]bool{}, map[grid.Cell]bool{}
	for _, position := range c.Blocked {
		cell, _ := c.Grid.Locate(position)
		blocked[cell] = true
	}
	for _, cell := range c.Cover.Cells {
		listed[cell] = true
	}
	isFloor := func(cell grid.Cell) bool {
		open := c.Grid.Free(cell) || c.UnknownFree && c.Grid.At(cell) == grid.Unknown
		return open && !blocked[cell] && (len(listed) == 0 || listed[cell])
	}
	targets, missed, example := referee.Coverage{
		Referee: c.referee, IsFloor: isFloor, Reach: c.Cover.Width / 2 / c.Grid.CellSize(), Area: c.Cover.Area,
	}.Judge(paths)
	switch share := 1 - float64(missed)/float64(max(targets, 1)); {
	case share < c.Cover.share()-1e-12:
		return faultError("%d of %d cells are not covered, such as the one at %s",
			missed, targets, c.site.Spell(c.site.Position(example)))
	case math.Abs(share-c.result.Covered) > 1e-4:
		return faultError("the share covered is given as %v, but it is %.6g", c.result.Covered, share)
	}
	return nil
}
