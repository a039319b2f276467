// Package yamldoc reads YAML into plain nodes, within limits, and words the faults in their values.
// It ignores tags, and refuses merge keys and keys that are not text.
package yamldoc

import (
	"math"
	"strconv"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Limits on a file, besides [textio.ListBytes]. An alias counts as all the values that it stands for.
const (
	MaxDepth   = 64
	MaxValues  = 3_000_000
	MaxAnchors = 250_000
)

// Kind is a node's shape.
type Kind uint8

// The kinds. A field that is absent is Null too.
const (
	Null Kind = iota
	Scalar
	List
	Mapping
)

// Node is one value.
type Node struct {
	Kind Kind
	Line int32
	// Key is set in the items of a mapping, and Text in a scalar.
	Key, Text string
	// Items are in the file's order.
	Items []Node
}

// File is a parsed file. It records the first fault, and its methods go on with zero values.
type File struct {
	// Documents leaves out those that are empty.
	Documents []Node
	name      string
	err       error
}

// Err is the first fault.
func (f *File) Err() error { return f.err }

// Fail records a fault in a node.
func (f *File) Fail(n Node, format string, args ...any) {
	if f.err == nil {
		f.err = textio.Errorf(f.name, int(n.Line), format, args...)
	}
}

// Field returns a mapping's value for a key. Anything but a mapping has no fields.
func (f *File) Field(n Node, key string) Node {
	field, found := Node{Line: n.Line, Key: key}, false
	for _, item := range n.Items {
		if item.Key == key {
			if found {
				f.Fail(item, "%s is given twice", key)
			}
			field, found = item, true
		}
	}
	return field
}

// Expected records that a node is not what it should be.
func (f *File) Expected(n Node, what string) {
	subject := "the value"
	if n.Key != "" {
		subject = n.Key[:min(len(n.Key), 40)]
	}
	switch n.Kind {
	case Null:
		f.Fail(n, "%s is missing; it should be %s", subject, what)
	case Scalar:
		f.Fail(n, "%s should be %s, not %s", subject, what, textio.Excerpt(n.Text))
	case List:
		f.Fail(n, "%s should be %s, not a list of %d", subject, what, len(n.Items))
	case Mapping:
		f.Fail(n, "%s should be %s, not a mapping", subject, what)
	}
}

// Text reads a scalar.
func (f *File) Text(n Node) string {
	if n.Kind != Scalar {
		f.Expected(n, "text")
	}
	return n.Text
}

// Number reads a finite number, which may be in quotes.
func (f *File) Number(n Node) float64 {
	value, err := strconv.ParseFloat(n.Text, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		f.Expected(n, "a number")
		return 0
	}
	return value
}

// Numbers reads a list of least to most numbers, and pads it with zeros to most. shape shows the form, for a message.
func (f *File) Numbers(n Node, least, most int, shape string) []float64 {
	values := make([]float64, most)
	if n.Kind != List || len(n.Items) < least || len(n.Items) > most {
		f.Expected(n, shape)
		return values
	}
	for i, item := range n.Items {
		item.Key = n.Key + "[" + strconv.Itoa(i) + "]"
		values[i] = f.Number(item)
	}
	return values
}
