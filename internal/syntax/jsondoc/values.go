package jsondoc

import (
	"bytes"
	"strconv"

	"github.com/gridtour/gridtour/internal/syntax/clocktime"
)

// IsText and IsList look at the next value without consuming it.
func (r *Reader) IsText() bool { return r.peek() == '"' }

// IsList is like IsText.
func (r *Reader) IsList() bool { return r.peek() == '[' }

// IsNull is like IsText.
func (r *Reader) IsNull() bool { return r.peek() == 'n' }

// Text reads a string.
func (r *Reader) Text() string {
	if !r.IsText() {
		r.Expected("text in quotes")
		return ""
	}
	return string(r.text())
}

// Bool reads true or false.
func (r *Reader) Bool() bool {
	raw := r.Raw()
	if string(raw) != "true" && string(raw) != "false" {
		r.mismatch("true or false", raw)
	}
	return string(raw) == "true"
}

// Number reads a finite number.
func (r *Reader) Number() float64 {
	raw := r.Raw()
	value, err := strconv.ParseFloat(string(raw), 64)
	if err != nil {
		r.mismatch("a number", raw)
	}
	return value
}

// Time reads a number, or a time on a clock in quotes, which stands for seconds.
func (r *Reader) Time() float64 {
	if !r.IsText() {
		return r.Number()
	}
	r.metClock = true
	seconds, err := clocktime.Seconds(r.Text())
	if err != nil {
		r.Fail("%v", err)
	}
	return seconds
}

// MetClock reports whether Time has read a time on a clock.
func (r *Reader) MetClock() bool { return r.metClock }

// Whole reads an integer that fits 32 bits. It may be written as 4.0.
func (r *Reader) Whole() int {
	value := r.Number()
	if value != float64(int32(value)) {
		r.mismatch("a whole number below 2^31", r.data[r.last:min(r.at, len(r.data))])
	}
	return int(int32(value))
}

// Pair reads a list of exactly two values. shape shows the form, for a message.
func Pair[T any](r *Reader, shape string, read func() T) (pair [2]T) {
	count := 0
	if !r.IsList() {
		r.Expected(shape)
	}
	r.List(1<<30, func(index int) {
		pair[min(index, 1)] = read()
		count = index + 1
	})
	if count != 2 {
		r.Fail("expected %s, but the list has %d items", shape, count)
	}
	return pair
}

// HasKey reports whether some text, which need not be valid JSON, has a key at any depth.
func HasKey(text []byte, key string) bool {
	for quoted, found := []byte(`"`+key+`"`), true; found; {
		_, text, found = bytes.Cut(text, quoted)
		if bytes.HasPrefix(bytes.TrimLeft(text, " \t\r\n"), []byte(":")) {
			return true
		}
	}
	return false
}
