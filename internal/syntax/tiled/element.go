package tiled

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Limits on a map together with its tilesets and templates.
const (
	mostBytes  = textio.ListBytes
	mostFiles  = 10_000
	mostValues = 4_000_000
	mostDepth  = 64
	mostTiles  = 1 << 27
)

// element is a part of a file, in one shape for XML and JSON. Its kind is its tag in XML. An object's shape, a
// layer's data and the property collides are not children, but belong to the element itself.
type element struct {
	kind, file string
	line       int
	fields     []field
	children   []*element
	// data is a layer's or a chunk's tiles, in base64 or else between commas.
	data []byte
}

type field struct{ key, value string }

// set keeps only the fields that are read, so an element has few.
func (e *element) set(key, value string) {
	switch key {
	case "orientation", "infinite", "tilewidth", "tileheight", "skewx", "skewy", "firstgid", "source",
		"objectalignment", "id", "name", "type", "class", "x", "y", "width", "height", "offsetx", "offsety",
		"encoding", "compression", "rotation", "gid", "template", "shape", "points", "collides":
		e.fields = slices.DeleteFunc(e.fields, func(f field) bool { return f.key == key })
		e.fields = append(e.fields, field{key, value})
	}
}

func (e *element) setProperty(name, value string) {
	if strings.EqualFold(strings.TrimSpace(name), "collides") {
		e.set("collides", value)
	}
}

func (e *element) text(key string) string {
	for _, f := range e.fields {
		if f.key == key {
			return f.value
		}
	}
	return ""
}

func (e *element) flag(key string) bool {
	value := strings.TrimSpace(e.text(key))
	return value == "1" || strings.EqualFold(value, "true")
}

// child returns the first of a kind, or an empty element.
func (e *element) child(kind string) *element {
	if i := slices.IndexFunc(e.children, func(c *element) bool { return c.kind == kind }); i >= 0 {
		return e.children[i]
	}
	return new(element)
}

func (e *element) errorf(format string, args ...any) error {
	return textio.Errorf(e.file, e.line, format, args...)
}

// reader keeps the first fault, and counts towards the limits.
type reader struct {
	readFile      func(name string) ([]byte, error)
	err           error
	bytes, values int
	files         map[string]linked
}

// linked is a tileset's or a template's file.
type linked struct {
	root *element
	err  error
}

func (r *reader) fail(at *element, format string, args ...any) {
	if r.err == nil {
		r.err = at.errorf(format, args...)
	}
}

// spend counts some values, and reports whether reading may go on.
func (r *reader) spend(at *element, values int) bool {
	r.values += values
	if r.values > mostValues {
		r.fail(at, "the map has too many layers, tiles' definitions, objects and points: the limit is %d values",
			mostValues)
	}
	return r.err == nil
}

// adopt gives an element a new child, which counts as much as its memory does.
func (r *reader) adopt(parent *element, kind string, line, depth int) *element {
	const weight = 8
	child := &element{kind: kind, file: parent.file, line: line}
	parent.children = append(parent.children, child)
	if r.spend(child, weight) && depth > mostDepth {
		r.fail(child, "the groups are nested too deeply: the limit is %d", mostDepth)
	}
	return child
}

// number gives a default for a field that is absent.
func (r *reader) number(e *element, key string, absent float64) float64 {
	if e.text(key) == "" {
		return absent
	}
	return r.parseNumber(e, key, e.text(key))
}

func (r *reader) parseNumber(e *element, key, text string) float64 {
	const largest = 1e12
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(math.Abs(value) <= largest) {
		r.fail(e, "%s: %s should be a number no larger than 1e12, not %s", e.kind, key, textio.Excerpt(text))
		return 0
	}
	return value
}

// required as a default makes a field's absence a fault.
const required = math.MinInt32

// whole reads an integer from least to 2^28.
func (r *reader) whole(e *element, key string, least, absent int) int {
	value := r.number(e, key, float64(absent))
	if e.text(key) == "" && absent == required {
		r.fail(e, "%s: %s is missing", e.kind, key)
	} else if value != math.Trunc(value) || value < float64(least) || value > idBits {
		r.fail(e, "%s: %s should be a whole number from %d to %d, not %s",
			e.kind, key, least, idBits, textio.Excerpt(e.text(key)))
	} else {
		return int(value)
	}
	return least
}

// parse reads decoded text in either syntax. In JSON, the root's kind is its type, if it has one.
func (r *reader) parse(name string, text []byte) (*element, error) {
	r.bytes += len(text)
	if r.bytes > mostBytes {
		r.err = cmp.Or(r.err, textio.TooLarge(name, mostBytes))
		return nil, r.err
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return r.parseJSON(name, text)
	}
	return r.parseXML(name, text)
}

// follow reads a file that an element names, once. The failure is the caller's to weigh, unless a limit is passed.
func (r *reader) follow(from *element, name, kind string) (*element, error) {
	file, known := r.files[name]
	if !known && len(r.files) == mostFiles {
		r.fail(from, "the map names too many files: the limit is %d", mostFiles)
		return nil, r.err
	} else if !known {
		file.root, file.err = r.load(name)
		r.files[name] = file
	}
	if file.err != nil {
		return nil, from.errorf("%s: %v", kind, file.err)
	} else if file.root.kind != kind && file.root.kind != "" {
		return nil, from.errorf("%s is not a %s", textio.Excerpt(name), kind)
	}
	return file.root, nil
}

func (r *reader) load(name string) (*element, error) {
	if r.readFile == nil {
		return nil, textio.Errorf(name, 0, "no other file can be read here")
	}
	data, err := r.readFile(name)
	if err != nil {
		return nil, err
	}
	text, err := textio.Decode(name, data)
	if err != nil {
		return nil, err
	}
	return r.parse(name, text)
}
