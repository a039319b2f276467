package mapfile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour/grid"
)

// Join returns the floors of a building as one map, as [grid.Join] does, with all that they draw. One floor may draw
// the start, and one the end. Stars are numbered on from floor to floor, and the digits of all floors form one chain.
// A room or a point whose name an earlier floor has is named like "hall (floor 1)".
// The format and the usual moves are the first floor's.
func Join(floors ...*Map) (*Map, error) {
	grids := make([]*grid.Grid, len(floors))
	for i, floor := range floors {
		grids[i] = floor.Grid
	}
	g, err := grid.Join(grids...)
	if err != nil {
		return nil, err
	}
	m, stars := &Map{Grid: g, Format: floors[0].Format, Moves: floors[0].Moves, floors: floors}, 0
	var digits []string
	taken := map[string]bool{}
	for i, floor := range floors {
		mark := func(to **grid.Point, at *grid.Point, what string) error {
			if at != nil && *to != nil {
				return fmt.Errorf("floor %d draws a second %s", i, what)
			} else if at != nil {
				*to = new(g.OnFloor(i, *at))
			}
			return nil
		}
		if err := cmp.Or(mark(&m.Start, floor.Start, "start"), mark(&m.End, floor.End, "end")); err != nil {
			return nil, err
		}
		drawn := floor.Format == Text || floor.Format == CSV || floor.Format == XLSX
		for _, stop := range floor.Stops {
			if drawn && strings.HasPrefix(stop.Name, "*") {
				stars++
				stop.Name = "*" + strconv.Itoa(stars)
			} else if drawn && strings.Trim(stop.Name, "123456789") == "" {
				digits = append(digits, stop.Name)
			} else if !drawn && taken[stop.Name] {
				stop.Name += fmt.Sprintf(" (floor %d)", i)
			}
			taken[stop.Name] = true
			stop.At, stop.AnyOf = g.OnFloor(i, stop.At), onFloor(g, i, stop.AnyOf)
			m.Stops = append(m.Stops, stop)
		}
		for _, door := range floor.Doors {
			door.Cells = onFloor(g, i, door.Cells)
			m.Doors = append(m.Doors, door)
		}
		for _, warning := range floor.Warnings {
			m.Warnings = append(m.Warnings, fmt.Sprintf("floors[%d]: %s", i, warning))
		}
	}
	slices.Sort(digits)
	for i := 1; i < len(digits); i++ {
		m.Before = append(m.Before, [2]string{digits[i-1], digits[i]})
	}
	return m, nil
}

func onFloor(g *grid.Grid, floor int, positions []grid.Point) (joined []grid.Point) {
	for _, at := range positions {
		joined = append(joined, g.OnFloor(floor, at))
	}
	return joined
}
