// Package jsondoc walks a JSON document value by value, so that a fault is told with its
// line and field. encoding/json checks the syntax, but by itself it would take a repeated
// field, a field in the wrong case, or three numbers for a position without a word.
package jsondoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Reader is positioned before a value. Each method consumes one. After the first fault they all do nothing.
type Reader struct {
	file      string
	firstLine int
	data      []byte
	at, last  int // last is where the value read last began
	path      []step
	keys      [][]byte // of the objects being read
	err       error
	// counted is where the last call of Line stopped, and linesPassed how many lines end before that.
	counted, linesPassed int
	metClock             bool
}

// step is a key, or else an index.
type step struct {
	key   []byte
	index int
}

// New checks the syntax of decoded text that begins on the given line of a file. Values may nest 10,000 deep.
func New(file string, firstLine int, text []byte) *Reader {
	r := &Reader{file: file, firstLine: firstLine, data: text}
	if len(bytes.TrimSpace(text)) == 0 {
		r.Fail("there is no JSON here")
	} else if !json.Valid(text) {
		err := json.Unmarshal(text, new(json.RawMessage))
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			r.last = max(0, int(syntax.Offset)-1)
		}
		r.Fail("this is not valid JSON: %v", err)
	}
	return r
}

// Err is the first fault.
func (r *Reader) Err() error { return r.err }

// Line is where the next value begins.
func (r *Reader) Line() int {
	if r.peek() != 0 {
		for _, rest, found := textio.CutLine(r.data[r.counted:r.at]); found; _, rest, found = textio.CutLine(rest) {
			r.linesPassed++
		}
		r.counted = r.at
	}
	return r.firstLine + r.linesPassed
}

// Fail records a fault in the value read last.
func (r *Reader) Fail(format string, args ...any) {
	if r.err != nil {
		return
	}
	line := r.firstLine
	for number := range textio.Lines(r.data[:min(len(r.data), r.last+1)]) {
		line = r.firstLine + number - 1
	}
	var field strings.Builder
	for _, s := range r.path {
		if s.key == nil {
			fmt.Fprintf(&field, "[%d]", s.index)
		} else {
			fmt.Fprintf(&field, ".%.40s", s.key)
		}
	}
	if field.Len() > 0 {
		field.WriteString(": ")
	}
	r.err = textio.Errorf(r.file, line, "%s%s", strings.TrimPrefix(field.String(), "."), fmt.Sprintf(format, args...))
}

// peek moves to the next token and returns its first byte, or 0 after a fault.
func (r *Reader) peek() byte {
	for ; r.err == nil; r.at++ {
		if c := r.data[r.at]; c > ' ' && c != ',' && c != ':' {
			r.last = r.at
			return c
		}
	}
	return 0
}

// Raw returns a value as it is written.
func (r *Reader) Raw() []byte {
	if r.peek() == 0 {
		return nil
	}
	for depth := 0; ; {
		switch r.data[r.at] {
		case '"':
			for r.at++; r.data[r.at] != '"'; r.at++ {
				if r.data[r.at] == '\\' {
					r.at++
				}
			}
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		r.at++
		if depth == 0 && (r.at == len(r.data) || r.data[r.at] <= ' ' || endsValue(r.data[r.at])) {
			return r.data[r.last:r.at]
		}
	}
}

func endsValue(c byte) bool { return c == ',' || c == ':' || c == ']' || c == '}' }

// Expected consumes a value and records that it is of the wrong kind.
func (r *Reader) Expected(what string) { r.mismatch(what, r.Raw()) }

func (r *Reader) mismatch(what string, raw []byte) {
	r.Fail("expected %s, not %.40s", what, bytes.Join(bytes.Fields(raw[:min(len(raw), 200)]), []byte(" ")))
}

// Object calls field for each key whose value is not null. field must consume the value, or fail.
func (r *Reader) Object(field func(key []byte)) {
	const mostCompared = 300
	if r.peek() != '{' {
		r.Expected("an object in { }")
		return
	}
	begin, base := r.at, len(r.keys)
	for r.at++; r.peek() == '"'; r.path = r.path[:len(r.path)-1] {
		key := r.text()
		r.path = append(r.path, step{key: key})
		if slices.ContainsFunc(r.keys[base:], func(seen []byte) bool { return bytes.Equal(seen, key) }) {
			r.Fail("the field is given twice")
		} else if len(r.keys)-base < mostCompared {
			r.keys = append(r.keys, key)
		}
		if c := r.peek(); c == 'n' {
			r.Raw()
		} else if c != 0 {
			field(key)
		}
	}
	r.at, r.last, r.keys = r.at+1, begin, r.keys[:base]
}

// List calls item for each element, of which there may be up to most. item must consume it, or fail.
func (r *Reader) List(most int, item func(index int)) {
	if r.peek() != '[' {
		r.Expected("a list in [ ]")
		return
	}
	begin := r.at
	r.at++
	for index := 0; r.peek() != ']' && r.err == nil; index++ {
		if index == most {
			r.Fail("the list is too long: the limit is %d", most)
			return
		}
		r.path = append(r.path, step{index: index})
		item(index)
		r.path = r.path[:len(r.path)-1]
	}
	r.at, r.last = r.at+1, begin
}

func (r *Reader) text() []byte {
	raw := r.Raw()
	if bytes.IndexByte(raw, '\\') < 0 {
		return raw[1 : len(raw)-1]
	}
	var text string
	_ = json.Unmarshal(raw, &text) // the syntax is checked
	return []byte(text)
}
