package render

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

func xy(x, y float64) grid.Point { return grid.Point{X: x, Y: y} }

func solved(t *testing.T, p gridtour.Problem) Scene {
	t.Helper()
	result, err := gridtour.Solve(t.Context(), p, gridtour.Options{Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	return Scene{Problem: p, Result: result}
}

func generated(t *testing.T, width, height int, terrain func(grid.Cell) grid.Terrain) *grid.Grid {
	t.Helper()
	g, err := grid.New(width, height, terrain)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func allFloor(grid.Cell) grid.Terrain { return grid.Floor }

func encoded[T Scene | Heat](t *testing.T, encode func(io.Writer, T) error, subject T) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := encode(&file, subject); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// texts parses an SVG file strictly, and returns what its text elements hold.
func texts(t *testing.T, file []byte) (all []string) {
	t.Helper()
	if bytes.Contains(file, []byte(" NaN")) || bytes.Contains(file, []byte("MNaN")) {
		t.Fatal("a coordinate is not a number")
	}
	for decoder := xml.NewDecoder(bytes.NewReader(file)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return all
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "text" {
			all = append(all, "")
			err = decoder.DecodeElement(&all[len(all)-1], &start)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

// wantWords checks that an SVG file's text has each phrase, and lacks each that begins with "!".
func wantWords(t *testing.T, file []byte, phrases ...string) {
	t.Helper()
	all := strings.Join(texts(t, file), "|")
	for _, phrase := range phrases {
		if words, absent := strings.CutPrefix(phrase, "!"); strings.Contains(all, words) == absent {
			t.Errorf("want %q in %q", phrase, all)
		}
	}
}

// photo is a decoded PNG file, and where its cells are.
type photo struct {
	image.Image
	view
}

func photograph(t *testing.T, file []byte, s subject) photo {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return photo{decoded, s.layout().view}
}

// toneAt is the colour some pixels from a cell's centre.
func (p photo) toneAt(x, y int, offset point) tone {
	at := p.centre(grid.Cell{X: x, Y: y}).plus(offset)
	c := color.NRGBAModel.Convert(p.At(int(at.x), int(at.y))).(color.NRGBA)
	return tone(c.R)<<16 | tone(c.G)<<8 | tone(c.B)
}

func (p photo) want(t *testing.T, x, y int, offset point, want tone) {
	t.Helper()
	if got := p.toneAt(x, y, offset); got != want {
		t.Errorf("cell %d,%d%+v is %06x, want %06x", x, y, offset, got, want)
	}
}
