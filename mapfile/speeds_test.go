package mapfile

import (
	"slices"
	"testing"

	"github.com/gridtour/gridtour/grid"
)

func TestASpeedMaskKeepsTheValuesBetweenFreeAndLethal(t *testing.T) {
	const header = "image: m.pgm\nresolution: 0.5\norigin: [1, 2, 0]\nnegate: 0\noccupied_thresh: 1\nfree_thresh: 0\nmode: "
	for _, c := range []struct {
		mode, image string
		want        []int
	}{
		{"scale", "P2 5 1 100 100 99 50 1 0", []int{0, 1, 50, 99, 0}},
		{"raw", "P2 5 1 255 0 1 99 100 255", []int{0, 1, 99, 0, 0}},
		{"trinary", "P2 2 1 255 254 128", nil},
		{"scale", "P2 2 1 255 255 0", nil},
	} {
		m, err := Parse("m.yaml", []byte(header+c.mode), Options{ReadFile: func(string) ([]byte, error) { return []byte(c.image), nil }})
		if err != nil {
			t.Fatal(err)
		}
		var got []int
		for x := 0; m.SpeedMask != nil && x < m.Grid.Width(); x++ {
			under, _ := m.SpeedMask.Locate(m.Grid.Centre(grid.Cell{X: x}))
			got = append(got, m.SpeedMask.At(under).Slowdown())
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s, %s: got %v; want %v", c.mode, c.image, got, c.want)
		}
	}
}
