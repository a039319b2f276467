// Package tiled reads the maps of the Tiled editor, in XML or JSON, with their tilesets and templates.
// It gives positions in tiles from the map's top left corner, and leaves to its caller what is a wall.
package tiled

import (
	"bytes"
	"cmp"
	"image"
	"math"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/jsondoc"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Map is for one goroutine.
type Map struct {
	// Bounds is the map in Tiled's own coordinates. Only an infinite map's may begin elsewhere than at 0,0.
	Bounds image.Rectangle
	// Layers are in the file's order, and a group comes before its members.
	Layers []*Layer
	// MissingTileset is why the first tileset that could not be read was not.
	MissingTileset error

	reader
	projection
	tilesets  []tileset
	templates map[string]*template
	tiles     int64
	unpacker  unpacker
}

// Layer holds tiles or objects, or is a group. One that is hidden counts like any other.
type Layer struct {
	Name string
	Line int
	// Group is nil at the top.
	Group *Layer
	// Collides is the layer's own property.
	Collides bool
	Objects  []Object
	// Misaligned says that the layer has tiles, and an offset that was rounded to whole ones.
	Misaligned bool

	source *element
	// offset is in tiles, and includes the groups'.
	offset grid.Point
	chunks []chunk
}

// Is reports whether decoded text begins as one of Tiled's files does, or is JSON with the keys of its maps.
func Is(text []byte) bool {
	text = bytes.TrimLeft(text, " \t\r\n")
	begins := func(prefix string) bool { return bytes.HasPrefix(text, []byte(prefix)) }
	has := func(key string) bool { return jsondoc.HasKey(text, key) }
	return begins("<?xml ") || begins("<map ") || begins("{") && (has("tilewidth") || has("infinite") && has("layers"))
}

// Parse reads decoded text. readFile takes names relative to the map, and may be nil.
// Tiles are unpacked only by [Map.Tiles].
func Parse(name string, text []byte, readFile func(name string) ([]byte, error)) (*Map, error) {
	m := &Map{reader: reader{readFile: readFile, files: map[string]linked{}}, templates: map[string]*template{}}
	root, err := m.parse(name, text)
	if err != nil {
		return nil, err
	}
	if root.kind = cmp.Or(root.kind, "map"); root.kind != "map" {
		return nil, textio.Errorf(name, 0, "this is a Tiled %.40s, not a map; give the map that uses it", root.kind)
	}
	m.readProjection(root)
	m.readTilesets(root)
	m.readLayers(root, root, nil)
	if !root.flag("infinite") || m.Bounds.Empty() {
		m.Bounds = image.Rect(0, 0, m.whole(root, "width", 1, required), m.whole(root, "height", 1, required))
	}
	if m.tiles > mostTiles {
		m.fail(root, "the layers have too many tiles: the limit is %d in all", mostTiles)
	}
	return m, m.err
}

// Err is the first fault, which [Map.Shape] may add.
func (m *Map) Err() error { return m.err }

func (m *Map) readLayers(root, parent *element, group *Layer) {
	for _, e := range parent.children {
		if m.err != nil || e.kind != "layer" && e.kind != "objectgroup" && e.kind != "group" {
			continue
		}
		l := &Layer{Name: e.text("name"), Line: e.line, Group: group, Collides: e.flag("collides"), source: e}
		l.offset = m.fromScreen(grid.Point{X: m.number(e, "offsetx", 0), Y: m.number(e, "offsety", 0)})
		if group != nil {
			l.offset = plus(l.offset, group.offset)
		}
		m.Layers = append(m.Layers, l)
		switch e.kind {
		case "group":
			m.readLayers(root, e, l)
		case "layer":
			m.readChunks(root, l)
		default:
			m.readObjects(l)
		}
	}
}

// readChunks takes a finite map's layer as one chunk.
func (m *Map) readChunks(root *element, l *Layer) {
	if max(math.Abs(l.offset.X), math.Abs(l.offset.Y)) > idBits {
		m.fail(l.source, "layer: the offset is too large: the limit is %d tiles", idBits)
		return
	}
	shift := image.Pt(int(math.Round(l.offset.X)), int(math.Round(l.offset.Y)))
	l.Misaligned = math.Hypot(l.offset.X-float64(shift.X), l.offset.Y-float64(shift.Y)) > 1e-6
	add := func(e *element, corner, size image.Point) {
		c := chunk{e, image.Rectangle{Min: corner, Max: corner.Add(size)}.Add(shift)}
		l.chunks, m.Bounds = append(l.chunks, c), m.Bounds.Union(c.box)
		m.tiles = min(m.tiles+int64(size.X)*int64(size.Y), mostTiles+1)
	}
	for _, e := range l.source.children {
		if e.kind == "chunk" {
			add(e, image.Pt(m.whole(e, "x", -idBits, required), m.whole(e, "y", -idBits, required)),
				image.Pt(m.whole(e, "width", 0, required), m.whole(e, "height", 0, required)))
		}
	}
	if l.chunks == nil && (!root.flag("infinite") || len(bytes.TrimSpace(l.source.data)) > 0) {
		side := func(key string) int { return m.whole(l.source, key, 1, m.whole(root, key, 1, required)) }
		add(l.source, image.Point{}, image.Pt(side("width"), side("height")))
	}
}
