package tiled

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gridtour/gridtour/internal/syntax/jsondoc"
)

type jsonReader struct {
	*reader
	doc *jsondoc.Reader
}

func (r *reader) parseJSON(name string, text []byte) (*element, error) {
	j, root := jsonReader{r, jsondoc.New(name, 1, text)}, &element{file: name}
	j.readElement(root, 1)
	root.kind = root.text("type")
	return root, cmp.Or(r.err, j.doc.Err())
}

func (j jsonReader) readElement(e *element, depth int) {
	j.doc.Object(func(raw []byte) {
		switch key := string(raw); key {
		case "layers", "tilesets", "objects", "chunks", "tiles":
			if key == "tiles" && !j.doc.IsList() {
				j.doc.Raw() // before Tiled 1.2 they held no properties
				return
			}
			j.doc.List(mostValues, func(int) { j.readChild(e, strings.TrimSuffix(key, "s"), depth) })
		case "objectgroup", "object", "tileset":
			j.readChild(e, key, depth)
		case "properties":
			j.readProperties(e)
		case "tileproperties":
			j.doc.Object(func(id []byte) {
				tile := j.adopt(e, "tile", j.doc.Line(), depth)
				tile.set("id", string(id))
				j.stopAtLimit()
				j.readProperties(tile)
			})
		case "data":
			if j.doc.IsList() {
				list := j.doc.Raw()
				e.data = list[1 : len(list)-1]
			} else {
				e.data = []byte(j.doc.Text())
			}
		case "polygon", "polyline":
			e.set("shape", key)
			e.set("points", j.readPoints())
		default:
			if value := j.readValue(); !isShape(key) {
				e.set(key, value)
			} else if value != "false" {
				e.set("shape", key)
			}
		}
	})
}

func (j jsonReader) stopAtLimit() {
	if j.err != nil {
		j.doc.Fail("%v", j.err)
	}
}

func (j jsonReader) readChild(parent *element, kind string, depth int) {
	child := j.adopt(parent, kind, j.doc.Line(), depth+1)
	j.stopAtLimit()
	j.readElement(child, depth+1)
	if sort := child.text("type"); kind == "layer" && sort != "tilelayer" {
		child.kind = sort
		if sort != "group" && sort != "objectgroup" && sort != "imagelayer" {
			j.doc.Fail("the layer's type should be tilelayer, objectgroup, imagelayer or group, not %.40q", sort)
		}
	}
}

// readValue gives a value as XML would spell it.
func (j jsonReader) readValue() string {
	if j.doc.IsText() {
		return j.doc.Text()
	}
	return string(j.doc.Raw())
}

// readProperties takes a list of names and values or, as before Tiled 1.2, an object.
func (j jsonReader) readProperties(e *element) {
	if !j.doc.IsList() {
		j.doc.Object(func(name []byte) { e.setProperty(string(name), j.readValue()) })
		return
	}
	j.doc.List(mostValues, func(int) { e.setProperty(j.readPair("name", "value")) })
}

func (j jsonReader) readPoints() string {
	var points strings.Builder
	j.doc.List(mostValues, func(int) {
		x, y := j.readPair("x", "y")
		fmt.Fprintf(&points, "%s,%s ", x, y)
	})
	return points.String()
}

// readPair reads two fields of an object.
func (j jsonReader) readPair(firstKey, secondKey string) (first, second string) {
	j.doc.Object(func(key []byte) {
		switch value := j.readValue(); string(key) {
		case firstKey:
			first = value
		case secondKey:
			second = value
		}
	})
	return first, second
}
