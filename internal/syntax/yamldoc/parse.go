package yamldoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

const tooManyValues = "the file has too many values: the limit is %d"

// Parse reads a file in any encoding that [textio.Decode] does. After a fault it has no documents.
func Parse(name string, data []byte) *File {
	f := &File{name: name}
	if len(data) > textio.ListBytes {
		f.err = textio.TooLarge(name, textio.ListBytes)
		return f
	}
	data, f.err = textio.Decode(name, data)
	text := plainLines(plainEscapes(data))
	if valueMarks(text) > MaxValues {
		f.Fail(Node{}, tooManyValues, MaxValues)
	}
	c := converter{File: f, anchors: map[*yaml.Node]anchored{}}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); f.err == nil; {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return f
		}
		if err != nil {
			f.blameSpacing(text)
			f.blameBackslash(text)
			f.Fail(Node{}, "%v", err)
		} else if n := c.convert(document.Content[0], 1); n.Kind != Null {
			f.Documents = append(f.Documents, n)
		}
	}
	f.Documents = nil
	return f
}

// plainEscapes rewrites the two escapes of JSON that the library lacks: \/ and surrogate pairs.
func plainEscapes(data []byte) []byte {
	if bytes.IndexByte(data, '\\') < 0 || !json.Valid(data) {
		return data
	}
	escapes := regexp.MustCompile(`(\\u[dD][89a-fA-F]..)+|\\[\\/]`)
	return escapes.ReplaceAllFunc(data, func(escape []byte) []byte {
		var text string
		_ = json.Unmarshal([]byte(`"`+string(escape)+`"`), &text) // it is part of valid JSON
		return []byte(strings.Trim(strconv.Quote(text), `"`))
	})
}

// plainLines ends each line in LF, and blanks a %YAML line, since the library takes only version 1.1.
func plainLines(data []byte) []byte {
	text := make([]byte, 0, len(data)+1)
	for _, line := range textio.Lines(data) {
		if !bytes.HasPrefix(line, []byte("%YAML")) {
			text = append(text, line...)
		}
		text = append(text, '\n')
	}
	return text
}

// valueMarks counts the marks that bring in a value, so that a file is refused before the library holds all of it.
func valueMarks(text []byte) int {
	count := func(marks ...string) (total int) {
		for _, mark := range marks {
			total += bytes.Count(text, []byte(mark))
		}
		return total
	}
	return count(",", ":", "[", "?", "- ", "-\t", "-\n")
}

// blameSpacing names the blanks that look like spaces but break the syntax.
func (f *File) blameSpacing(text []byte) {
	for number, line := range textio.Lines(text) {
		at, rest := Node{Line: int32(number)}, bytes.TrimLeft(line, " ")
		switch {
		case number == 1 && bytes.IndexAny(rest, "[{") == 0:
			return // within brackets, tabs are allowed
		case bytes.HasPrefix(rest, []byte("\t")):
			f.Fail(at, "the line is indented with a tab; YAML takes only spaces")
		case bytes.HasPrefix(rest, []byte("\u00A0")), bytes.Contains(rest, []byte(":\u00A0")):
			f.Fail(at, noBreakSpace)
		}
	}
}

// BackslashAdvice is for a Windows path in double quotes.
const BackslashAdvice = "in double quotes a backslash begins an escape; use single quotes, or / between folders"

// blameBackslash names the first value in double quotes whose backslashes are not escapes.
func (f *File) blameBackslash(text []byte) {
	quoted := regexp.MustCompile(`^[^"'#]*: +("[^"]*\\[^"]*") *([,}#].*)?$`)
	for number, line := range textio.Lines(text) {
		if match := quoted.FindSubmatch(line); match != nil && yaml.Unmarshal(match[1], new(string)) != nil {
			f.Fail(Node{Line: int32(number)}, BackslashAdvice)
			return
		}
	}
}

const noBreakSpace = "the line has a no-break space, as text copied from a web page may; " +
	"type a plain space in its place"

// converter turns the library's nodes into ours, within the limits.
type converter struct {
	*File
	values  int
	anchors map[*yaml.Node]anchored
}

// anchored is a node that an alias may repeat, and its count of values.
type anchored struct {
	node   Node
	values int
}

func (c *converter) convert(from *yaml.Node, depth int) Node {
	n, before := Node{Line: int32(from.Line)}, c.values
	c.values++
	if depth > MaxDepth {
		c.Fail(n, "the values nest too deep: the limit is %d", MaxDepth)
	}
	switch {
	case c.err != nil:
	case from.Kind == yaml.AliasNode:
		n = c.repeat(from)
	case from.Kind == yaml.SequenceNode:
		n.Kind, n.Items = List, make([]Node, len(from.Content))
		for i, item := range from.Content {
			n.Items[i] = c.convert(item, depth+1)
		}
	case from.Kind == yaml.MappingNode:
		n.Kind, n.Items = Mapping, make([]Node, len(from.Content)/2)
		for i := range n.Items {
			n.Items[i] = c.field(from.Content[2*i], from.Content[2*i+1], depth+1)
		}
	case from.ShortTag() != "!!null":
		n.Kind, n.Text = Scalar, from.Value
	}
	if from.Anchor != "" {
		c.anchors[from] = anchored{n, c.values - before}
	}
	if len(c.anchors) > MaxAnchors {
		c.Fail(n, "the file has too many anchors: the limit is %d", MaxAnchors)
	}
	if c.values > MaxValues {
		c.Fail(n, tooManyValues, MaxValues)
	}
	return n
}

func (c *converter) repeat(alias *yaml.Node) Node {
	target, found := c.anchors[alias.Alias]
	n := target.node
	n.Line = int32(alias.Line)
	c.values += target.values
	if !found {
		c.Fail(n, "the alias %s must stand for a value that ends before it", textio.Excerpt(alias.Value))
	}
	return n
}

func (c *converter) field(key, value *yaml.Node, depth int) Node {
	n := c.convert(value, depth)
	n.Key, n.Line = key.Value, int32(key.Line)
	switch {
	case key.Kind != yaml.ScalarNode:
		c.Fail(n, "a key must be text")
	case key.ShortTag() == "!!merge":
		c.Fail(n, "the merge key << is not supported; write the fields out")
	case key.Style == 0 && strings.HasPrefix(key.Value, "\u00A0"):
		c.Fail(n, noBreakSpace)
	case key.Style == 0 && n.Kind == Null && strings.Contains(key.Value, ":"):
		c.Fail(n, "expected key: value, with a space after the colon, not %s", textio.Excerpt(key.Value))
	}
	return n
}
