package tiled

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

type xmlReader struct {
	*reader
	*xml.Decoder
}

func (r *reader) parseXML(name string, text []byte) (*element, error) {
	x, document := xmlReader{r, xml.NewDecoder(bytes.NewReader(text))}, &element{file: name}
	x.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	err := x.readContent(document, "", 0)
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return nil, textio.Errorf(name, syntax.Line, "this is not valid XML: %.200s", syntax.Msg)
	} else if r.err != nil {
		return nil, r.err
	} else if !errors.Is(err, io.EOF) {
		return nil, textio.Errorf(name, 0, "this is not valid XML: %v", err)
	} else if len(document.children) != 1 {
		return nil, textio.Errorf(name, 0, "this is not a Tiled file, which has one <map>, <tileset> or <template>")
	}
	return document.children[0], nil
}

// readContent reads up to the end of a tag, whose content belongs to e.
func (x xmlReader) readContent(e *element, tag string, depth int) error {
	for x.err == nil {
		line, _ := x.InputPos()
		token, err := x.Token()
		switch token := token.(type) {
		case xml.StartElement:
			err = x.readTag(e, tag, token, line, depth+1)
		case xml.CharData:
			if tag == "data" || tag == "chunk" {
				e.data = append(e.data, token...)
			}
		case xml.EndElement:
			return nil
		}
		if err != nil {
			return err
		}
	}
	return x.err
}

func (x xmlReader) readTag(e *element, within string, start xml.StartElement, line, depth int) error {
	tag := start.Name.Local
	switch {
	case tag == "tile" && (within == "data" || within == "chunk"):
		e.data = append(append(e.data, cmp.Or(attribute(start, "gid"), "0")...), ',')
	case tag == "property" && within == "properties":
		e.setProperty(attribute(start, "name"), attribute(start, "value"))
	case within == "object" && isShape(tag):
		e.set("shape", tag)
		e.set("points", attribute(start, "points"))
	case tag == "properties" && within != tag, tag == "data" && within == "layer":
		if tag == "data" {
			e.set("encoding", attribute(start, "encoding"))
			e.set("compression", attribute(start, "compression"))
		}
		return x.readContent(e, tag, depth)
	case isKind(tag):
		child := x.adopt(e, tag, line, depth)
		for _, a := range start.Attr {
			child.set(a.Name.Local, a.Value)
		}
		return x.readContent(child, tag, depth)
	}
	return x.Skip()
}

func isKind(tag string) bool {
	switch tag {
	case "map", "tileset", "template", "tile", "layer", "chunk", "group", "objectgroup", "object":
		return true
	}
	return false
}

func attribute(start xml.StartElement, name string) string {
	for _, a := range start.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
