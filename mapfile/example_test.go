package mapfile_test

import (
	"fmt"
	"log"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/mapfile"
)

func ExampleParse() {
	m, err := mapfile.Parse("floor.txt", []byte("S.#*\n....\n"), mapfile.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Format, m.Grid.Width(), m.Grid.Height(), m.Start, m.Stops[0].At)
	// Output: text 4 2 0,0 3,0
}

// A ROS map names an image, which ReadFile supplies. [mapfile.Load] looks for it beside the YAML file.
func ExampleParse_ros() {
	const header = `
image: hall.pgm
resolution: 0.5
origin: [-1, 0, 0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
`
	image := func(string) ([]byte, error) { return []byte("P2 3 1 255  254 0 205"), nil }
	m, err := mapfile.Parse("hall.yaml", []byte(header), mapfile.Options{ReadFile: image})
	if err != nil {
		log.Fatal(err)
	}
	cell, _ := m.Grid.Locate(grid.Point{X: 0.2, Y: 0.1})
	fmt.Println(cell, m.Grid.At(cell) == grid.Unknown)
	// Output: 2,0 true
}
