package grid_test

import (
	"fmt"
	"log"

	"github.com/gridtour/gridtour/grid"
)

func Example() {
	rows := []string{
		"..#.",
		"....",
	}
	g, err := grid.New(4, 2, func(c grid.Cell) grid.Terrain { return grid.Terrain(rows[c.Y][c.X]) })
	if err != nil {
		log.Fatal(err)
	}
	// With a frame, positions are in metres and y grows upwards.
	g, err = g.WithFrame(grid.Frame{Resolution: 0.5, Origin: grid.Point{X: 10, Y: 20}})
	if err != nil {
		log.Fatal(err)
	}
	cell, _ := g.Locate(grid.Point{X: 11.1, Y: 20.9})
	fmt.Println(cell, g.Free(cell), g.Centre(cell))
	// Output: 2,0 false 11.25,20.75
}
