package mapfile

import (
	"errors"
	"image"
	"image/color"
	"maps"
	"slices"
	"testing"
)

// fuzz checks that any content gives an [Error] with a file's name, or a map within the limit whose marks are
// on free cells.
func fuzz(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	options := withImage("P2 3 1 255 0 205 254")
	options.MaxCells = 1 << 14
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Parse(name, data, options)
		if fault, ok := errors.AsType[*Error](err); ok && fault.File != "" && fault.Cause != "" {
			return
		} else if err != nil {
			t.Fatalf("the error %v has no file or no cause", err)
		}
		if cells := m.Grid.Width() * m.Grid.Height(); cells < 1 || cells > options.MaxCells {
			t.Errorf("the map has %d cells", cells)
		}
		for _, stop := range m.Stops {
			if cell, inside := m.Grid.Locate(stop.At); !inside || !m.Grid.Free(cell) && m.Format != Tiled {
				t.Errorf("stop %v is not on a free cell", stop)
			}
		}
	})
}

func FuzzText(f *testing.F) {
	fuzz(f, "m.txt", "S.#*\n>é1E\n", "2 1\r\no*\r\n0 0\r\n", "\xFF\xFES\x00*\x00")
}

func FuzzMovingAI(f *testing.F) { fuzz(f, "m.map", movingAIHeader+".@S\nTG.\n") }

func FuzzFloorPlan(f *testing.F) {
	fuzz(f, "m.csv", "S,#,*\n,,\n", "sep=;\r\nA title;\r\n\"é\"; *\r\n1", "S\t*")
}

func FuzzROS(f *testing.F) {
	fuzz(f, "m.yaml", rosYAML(), rosYAML("[-1, 2.0, 0]", "\n- 1\n- 2\n- 3")+"mode: \"scale\" # c")
}

func FuzzNetpbm(f *testing.F) { fuzz(f, "m.pgm", slices.Sorted(maps.Keys(netpbmForms))...) }

func FuzzJPEG(f *testing.F) {
	fuzz(f, "m.jpg", encodeJPEG(f, greys(9, 2)), encodeJPEG(f, image.NewRGBA(image.Rect(0, 0, 3, 17))))
}

func FuzzPNGAndBMP(f *testing.F) {
	var seeds []string
	box := image.Rect(0, 0, 3, 2)
	for _, img := range []image.Image{
		greys(3, 2), image.NewNRGBA64(box), image.NewPaletted(box, color.Palette{color.Black, color.Transparent}),
	} {
		seeds = append(seeds, encodePNG(f, img), encodeBMP(f, img))
	}
	fuzz(f, "m.png", seeds...)
}

func FuzzTiled(f *testing.F) {
	var seeds []string
	for _, c := range tiledWalls {
		seeds = append(seeds, c.file)
	}
	fuzz(f, "m.tmx", seeds...)
}

func FuzzValetudo(f *testing.F) {
	fuzz(f, "m.json", vacuumMap("#aa?/.bb#", dock("5,5"), entity("no_go_area", "0,0,9,0,9,9"),
		entity("virtual_wall", "0,0,29,29")))
}
