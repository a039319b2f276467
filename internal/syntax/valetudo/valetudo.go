// Package valetudo reads the maps of Valetudo, the firmware for robot vacuums: the JSON of its HTTP API, and the
// same compressed with zlib, as MQTT carries it.
package valetudo

import (
	"bytes"
	"compress/zlib"
	"io"
	"math"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/jsondoc"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Limits on a map, besides [textio.ListBytes].
const (
	MaxLayers    = 255
	mostEntities = 100_000
	mostNumbers  = 12_000_000
	mostSide     = 1 << 20
)

// Map has its origin at the top left, and y downwards.
type Map struct {
	// Width and Height are the canvas's, in pixels. It holds every layer.
	Width, Height int
	// PixelSize is in centimetres.
	PixelSize float64
	Layers    []Layer
	Entities  []Entity
}

// Layer is a set of pixels.
type Layer struct {
	// Type is floor, wall or segment, which is a room.
	Type string
	Line int
	// ID and Name are a segment's. Either may be empty.
	ID, Name string
	Runs     []Run
}

// Run is some pixels of a row, from X rightwards.
type Run struct{ X, Y, Count int32 }

// Entity is a point, a line or a polygon.
type Entity struct {
	Type string
	Line int
	// Points are in centimetres.
	Points []grid.Point
}

// Is reports whether decoded text is JSON with the keys of a map.
func Is(text []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(text, " \t\r\n"), []byte("{")) &&
		(jsondoc.HasKey(text, "pixelSize") || jsondoc.HasKey(text, "compressedPixels"))
}

// IsPacked reports whether data is a zlib stream that begins as JSON does.
func IsPacked(data []byte) bool {
	if len(data) == 0 || data[0] != 'x' {
		return false
	}
	stream, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return false
	}
	var first [1]byte
	_, err = io.ReadFull(stream, first[:])
	return err == nil && first[0] == '{'
}

// Unpack stops at [textio.ListBytes].
func Unpack(name string, data []byte) (text []byte, err error) {
	stream, err := zlib.NewReader(bytes.NewReader(data))
	if err == nil {
		text, err = io.ReadAll(io.LimitReader(stream, textio.ListBytes+1))
	}
	if err != nil {
		return nil, textio.Errorf(name, 0, "the compressed map is damaged or cut short: %v", err)
	} else if len(text) > textio.ListBytes {
		return nil, textio.Errorf(name, 0, "the map is too large: the limit is %d MiB unpacked", textio.ListBytes>>20)
	}
	return text, nil
}

type reader struct {
	*jsondoc.Reader
	Map
	numbers int
}

// Parse reads decoded text, of either version of the format.
func Parse(name string, text []byte) (*Map, error) {
	if len(text) > textio.ListBytes {
		return nil, textio.TooLarge(name, textio.ListBytes)
	}
	r := &reader{Reader: jsondoc.New(name, 1, text)}
	var size grid.Point
	r.Object(func(key []byte) {
		switch string(key) {
		case "pixelSize":
			if r.PixelSize = r.Number(); !(r.PixelSize >= 0.01 && r.PixelSize <= 1000) {
				r.Fail("%v is not a pixel's side in centimetres, from 0.01 to 1000", r.PixelSize)
			}
		case "size":
			r.fields(map[string]func(){"x": func() { size.X = r.centimetres() }, "y": func() { size.Y = r.centimetres() }})
		case "metaData":
			r.fields(map[string]func(){"version": r.checkVersion})
		case "layers":
			r.List(MaxLayers, func(int) { r.readLayer() })
		case "entities":
			r.List(mostEntities, func(int) { r.readEntity() })
		default:
			r.Raw()
		}
	})
	if r.PixelSize == 0 {
		r.Fail("pixelSize is missing; give the JSON of GET /api/v2/robot/state/map")
	} else if r.Width == 0 {
		r.Fail("no layer has any pixels; let the robot map its rooms first")
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	r.Width = max(r.Width, int(math.Ceil(size.X/r.PixelSize)))
	r.Height = max(r.Height, int(math.Ceil(size.Y/r.PixelSize)))
	return &r.Map, nil
}

// fields reads some keys of an object, and skips the rest.
func (r *reader) fields(read map[string]func()) {
	r.Object(func(key []byte) {
		if field := read[string(key)]; field != nil {
			field()
		} else {
			r.Raw()
		}
	})
}

func (r *reader) checkVersion() {
	if version := r.Whole(); version != 1 && version != 2 {
		r.Fail("only versions 1 and 2 of Valetudo's format are known, not %d", version)
	}
}

func (r *reader) centimetres() float64 {
	const farthest = 1e7
	value := r.Number()
	if math.Abs(value) > farthest {
		r.Fail("%v cm is too far: the limit is %.0f", value, farthest)
	}
	return value
}

// label takes a number for text too.
func (r *reader) label() string {
	if r.IsText() {
		return r.Text()
	}
	return string(r.Raw())
}

// tuples reads a flat list, and yields its numbers some at a time. shape names them, for a message.
func (r *reader) tuples(size int, shape string, read func() float64, yield func(tuple [3]float64)) {
	var tuple [3]float64
	count := 0
	r.List(mostNumbers+1, func(int) {
		tuple[count%size] = read()
		count, r.numbers = count+1, r.numbers+1
		if r.numbers > mostNumbers {
			r.Fail("the map has too many numbers: the limit is %d", mostNumbers)
		} else if count%size == 0 {
			yield(tuple)
		}
	})
	if count%size != 0 {
		r.Fail("the list has %d numbers, which do not divide into %s", count, shape)
	}
}

func (r *reader) pixel() float64 {
	value := r.Whole()
	if value < 0 || value > mostSide {
		r.Fail("%d is not a number of pixels from 0 to %d", value, mostSide)
	}
	return float64(value)
}

func (r *reader) readLayer() {
	l := Layer{Line: r.Line()}
	add := func(x, y, count float64) {
		if count > 0 {
			l.Runs = append(l.Runs, Run{int32(x), int32(y), int32(count)})
			r.Width, r.Height = max(r.Width, int(x+count)), max(r.Height, int(y)+1)
		}
	}
	r.fields(map[string]func(){
		"type": func() { l.Type = r.Text() },
		"metaData": func() {
			r.fields(map[string]func(){"segmentId": func() { l.ID = r.label() }, "name": func() { l.Name = r.label() }})
		},
		"pixels": func() { r.tuples(2, "pairs of x and y", r.pixel, func(t [3]float64) { add(t[0], t[1], 1) }) },
		"compressedPixels": func() {
			r.tuples(3, "triples of x, y and a count", r.pixel, func(t [3]float64) { add(t[0], t[1], t[2]) })
		},
	})
	if l.Type == "" {
		r.Fail("the layer has no type")
	}
	r.Layers = append(r.Layers, l)
}

func (r *reader) readEntity() {
	e := Entity{Line: r.Line()}
	add := func(t [3]float64) { e.Points = append(e.Points, grid.Point{X: t[0], Y: t[1]}) }
	r.fields(map[string]func(){
		"type":   func() { e.Type = r.Text() },
		"points": func() { r.tuples(2, "pairs of x and y", r.centimetres, add) },
	})
	least := map[string]int{"no_go_area": 3, "virtual_wall": 2, "charger_location": 1, "robot_position": 1}[e.Type]
	if e.Type == "" {
		r.Fail("the entity has no type")
	} else if len(e.Points) < least {
		r.Fail("the %s has too few points: it needs %d", e.Type, least)
	}
	r.Entities = append(r.Entities, e)
}
