package tiled

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Object is one of a layer's, with what its template supplies.
type Object struct {
	Name, Class string
	Line        int
	// Collides is the object's property, or else its tile's. Decided says that the object has one, true or false.
	Collides, Decided bool
	// IsPoint also holds for a rectangle of no size, which served as one before Tiled 1.1.
	IsPoint bool
	// MissingTemplate is why its template could not be read. Its shape is then not known.
	MissingTemplate error

	source *element
	// tileset is the element that describes a tile object's tileset, and nil for any other object.
	tileset *element
}

func isShape(name string) bool {
	return slices.Contains([]string{"point", "ellipse", "capsule", "polygon", "polyline", "text"}, name)
}

func (m *Map) readObjects(l *Layer) {
	for _, e := range l.source.children {
		if e.kind == "object" && m.err == nil {
			l.Objects = append(l.Objects, m.readObject(e))
		}
	}
}

func (m *Map) readObject(e *element) Object {
	o, tilesets := Object{Line: e.line, source: e}, m.tilesets
	if name := e.text("template"); name != "" {
		var t *template
		if t, o.MissingTemplate = m.template(e, name); t != nil {
			if e.text("gid") == "" {
				tilesets = t.tilesets
			}
			m.inherit(e, t.object)
		}
	}
	// Only Tiled 1.9 calls it class.
	o.Name, o.Class = strings.TrimSpace(e.text("name")), cmp.Or(e.text("class"), e.text("type"))
	o.Collides, o.Decided = e.flag("collides"), e.text("collides") != ""
	if id := int(int64(m.number(e, "gid", 0)) & idBits); id != 0 {
		set := tilesetOf(tilesets, id)
		o.tileset = set.source
		o.Collides = o.Collides || !o.Decided && set.tiles[id-set.first].Collides
	}
	sizeless := m.number(e, "width", 0) == 0 && m.number(e, "height", 0) == 0
	o.IsPoint = e.text("shape") == "point" ||
		e.text("shape") == "" && sizeless && o.tileset == nil && o.MissingTemplate == nil
	return o
}

// template has a tileset of its own if its object is a tile.
type template struct {
	object   *element
	tilesets []tileset
}

func (m *Map) template(from *element, name string) (*template, error) {
	root, err := m.follow(from, name, "template")
	if err != nil || m.templates[name] != nil {
		return m.templates[name], err
	}
	t := &template{object: root.child("object")}
	if set := root.child("tileset"); set.kind != "" {
		t.tilesets = []tileset{m.readTileset(set, name[:strings.LastIndexAny(name, `/\`)+1])}
	}
	m.templates[name] = t
	return t, nil
}

// inherit gives an object the fields that it lacks. Each counts towards the limit as if it were written out.
func (m *Map) inherit(e, from *element) {
	const bytesInValue = 16
	for _, f := range from.fields {
		own := slices.ContainsFunc(e.fields, func(other field) bool { return other.key == f.key })
		if !own && m.spend(e, len(f.value)/bytesInValue) {
			e.fields = append(e.fields, f)
		}
	}
}

// Shape returns the corners of an object's polygon or, if it is not closed, the points of its line. A point is a
// line of one, and a text has none. Afterwards, see [Map.Err].
func (m *Map) Shape(l *Layer, o Object) (points []grid.Point, closed bool) {
	e := o.source
	anchor := plus(m.inTiles(grid.Point{X: m.number(e, "x", 0), Y: m.number(e, "y", 0)}), l.offset)
	anchor = plus(anchor, grid.Point{X: -float64(m.Bounds.Min.X), Y: -float64(m.Bounds.Min.Y)})
	if o.tileset != nil && m.isometric {
		// The picture stands upright, on the tile whose bottom corner is the anchor.
		return []grid.Point{plus(anchor, grid.Point{X: -0.5, Y: -0.5})}, false
	}
	points, closed = m.pixels(o)
	sin, cos := math.Sincos(m.number(e, "rotation", 0) * math.Pi / 180)
	for i, p := range points {
		p = m.toScreen(m.inTiles(p))
		p = plus(anchor, m.fromScreen(grid.Point{X: p.X*cos - p.Y*sin, Y: p.X*sin + p.Y*cos}))
		// What a right angle turns onto a cell's border must lie exactly on it.
		points[i] = grid.Point{X: math.Round(p.X*1e6) / 1e6, Y: math.Round(p.Y*1e6) / 1e6}
	}
	m.spend(e, len(points)/8)
	return points, closed
}

// pixels is an object's shape, unturned and relative to its anchor.
func (m *Map) pixels(o Object) (points []grid.Point, closed bool) {
	e := o.source
	width, height := m.number(e, "width", 0), m.number(e, "height", 0)
	switch shape := e.text("shape"); {
	case o.IsPoint:
		return []grid.Point{{}}, false
	case shape == "text":
		return nil, false
	case shape == "polygon" || shape == "polyline":
		points = m.readPoints(e)
		return points, shape == "polygon" && len(points) > 2
	case o.tileset != nil:
		width = cmp.Or(width, m.number(o.tileset, "tilewidth", m.unit.X))
		height = cmp.Or(height, m.number(o.tileset, "tileheight", m.unit.Y))
		share := anchorOf(o.tileset.text("objectalignment"))
		return box(-share.X*width, -share.Y*height, width, height), true
	case width == 0 || height == 0:
		return []grid.Point{{}, {X: width, Y: height}}, false
	case shape == "ellipse":
		return rounded(width, height, width/2, height/2), true
	case shape == "capsule":
		return rounded(width, height, min(width, height)/2, min(width, height)/2), true
	}
	return box(0, 0, width, height), true
}

func (m *Map) readPoints(e *element) (points []grid.Point) {
	for pair := range strings.FieldsSeq(e.text("points")) {
		x, y, found := strings.Cut(pair, ",")
		if !found {
			m.fail(e, "object: a point should be x,y, not %s", textio.Excerpt(pair))
		}
		if !m.spend(e, 1) {
			return nil
		}
		points = append(points, grid.Point{X: m.parseNumber(e, "a point's x", x), Y: m.parseNumber(e, "a point's y", y)})
	}
	return points
}

// anchorOf is where a tile object's anchor lies, as shares of its width and height.
func anchorOf(alignment string) grid.Point {
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
	}
	share := func(low, high string) float64 {
		if strings.Contains(alignment, low) {
			return 0
		} else if strings.Contains(alignment, high) {
			return 1
		}
		return 0.5
	}
	return grid.Point{X: share("left", "right"), Y: share("top", "bottom")}
}

func box(x, y, width, height float64) []grid.Point {
	return []grid.Point{{X: x, Y: y}, {X: x + width, Y: y}, {X: x + width, Y: y + height}, {X: x, Y: y + height}}
}

// rounded is a box whose corners are quarters of an ellipse with the given radii.
func rounded(width, height, radiusX, radiusY float64) (points []grid.Point) {
	const steps = 16
	for quarter, centre := range box(radiusX, radiusY, width-2*radiusX, height-2*radiusY) {
		for step := range steps + 1 {
			sin, cos := math.Sincos((float64(quarter) + float64(step)/steps) * math.Pi / 2)
			points = append(points, grid.Point{X: centre.X - radiusX*cos, Y: centre.Y - radiusY*sin})
		}
	}
	return points
}
