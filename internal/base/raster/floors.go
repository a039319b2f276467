package raster

import (
	"fmt"
	"sort"
)

// Floor is one of the maps that lie side by side in a raster, from its top row and a column on.
type Floor struct {
	Left   int
	Raster *Raster
	// Name may be empty.
	Name string
}

// Floors is nil unless the raster is made of some.
func (r *Raster) Floors() []Floor { return r.floors }

// SetFloors takes them from left to right, with at least two columns between them.
func (r *Raster) SetFloors(floors []Floor) { r.floors = floors }

// FloorAt is the floor that has a column, or begins at the next, or else is the last before it. It is 0 with no floors.
func (r *Raster) FloorAt(x int) int {
	return max(0, sort.Search(len(r.floors), func(i int) bool { return r.floors[i].Left > x+1 })-1)
}

// FloorTitle is what people are told of a floor: its number, and any name.
func (r *Raster) FloorTitle(floor int) string {
	if name := r.floors[floor].Name; name != "" {
		return fmt.Sprintf("floor %d %q", floor, name)
	}
	return fmt.Sprint("floor ", floor)
}

// SpellCell writes a cell as a problem has it: X,Y or, among floors, X,Y,FLOOR.
func (r *Raster) SpellCell(x, y int) string {
	if r.floors == nil {
		return fmt.Sprintf("%d,%d", x, y)
	}
	floor := r.FloorAt(x)
	return fmt.Sprintf("%d,%d,%d", x-r.floors[floor].Left, y, floor)
}
