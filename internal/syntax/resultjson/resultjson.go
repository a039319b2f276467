// Package resultjson appends JSON without reflection. In a batch, encoding/json would take longer than the search.
package resultjson

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"

	"github.com/gridtour/gridtour/grid"
)

// Object is a JSON object being written. Keys must need no escaping.
type Object struct {
	text []byte
	// Building, if not nil, is a joined map, whose cells and positions are written as [x, y, floor].
	Building *grid.Grid
}

// NewObject starts an object of about the given size.
func NewObject(bytes int) *Object { return &Object{text: append(make([]byte, 0, bytes), '{')} }

// Close returns the finished object.
func (o *Object) Close() []byte { return append(o.text, '}') }

func (o *Object) separate() {
	if last := o.text[len(o.text)-1]; last != '{' && last != '[' {
		o.text = append(o.text, ',')
	}
}

func (o *Object) key(key string) []byte {
	o.separate()
	return append(append(append(o.text, '"'), key...), '"', ':')
}

// Text adds a string.
func (o *Object) Text(key, value string) { o.text = AppendText(o.key(key), value) }

// Texts adds a list of strings.
func (o *Object) Texts(key string, values []string) {
	list(o, key, values, func(value *string) { o.text = AppendText(o.text, *value) })
}

// Whole adds an integer.
func (o *Object) Whole(key string, value int) {
	o.text = strconv.AppendInt(o.key(key), int64(value), 10)
}

// Number adds a finite number.
func (o *Object) Number(key string, value float64) { o.text = AppendNumber(o.key(key), value) }

// Amounts adds one finite number alone, and any other count of them as a list.
func (o *Object) Amounts(key string, amounts []float64) {
	if len(amounts) == 1 {
		o.Number(key, amounts[0])
		return
	}
	list(o, key, amounts, func(amount *float64) { o.text = AppendNumber(o.text, *amount) })
}

// Cell adds [x, y].
func (o *Object) Cell(key string, c grid.Cell) { o.text = o.appendCell(o.key(key), c) }

// Point adds [x, y].
func (o *Object) Point(key string, p grid.Point) { o.text = o.appendPoint(o.key(key), p) }

// Cells adds a list of [x, y].
func (o *Object) Cells(key string, cells []grid.Cell) {
	list(o, key, cells, func(c *grid.Cell) { o.text = o.appendCell(o.text, *c) })
}

// Points adds a list of [x, y].
func (o *Object) Points(key string, points []grid.Point) {
	list(o, key, points, func(p *grid.Point) { o.text = o.appendPoint(o.text, *p) })
}

// Objects adds a list of objects, whose fields write adds to o.
func Objects[T any](o *Object, key string, items []T, write func(*T)) {
	list(o, key, items, func(item *T) {
		o.text = append(o.text, '{')
		write(item)
		o.text = append(o.text, '}')
	})
}

func list[T any](o *Object, key string, items []T, write func(*T)) {
	o.text = append(o.key(key), '[')
	for i := range items {
		o.separate()
		write(&items[i])
	}
	o.text = append(o.text, ']')
}

func (o *Object) appendCell(text []byte, c grid.Cell) []byte {
	floor := 0
	if o.Building != nil {
		floor, c = o.Building.FloorOfCell(c)
	}
	text = strconv.AppendInt(append(text, '['), int64(c.X), 10)
	return o.closePosition(strconv.AppendInt(append(text, ','), int64(c.Y), 10), floor)
}

func (o *Object) appendPoint(text []byte, p grid.Point) []byte {
	floor := 0
	if o.Building != nil {
		floor, p = o.Building.FloorOf(p)
	}
	return o.closePosition(AppendNumber(append(AppendNumber(append(text, '['), p.X), ','), p.Y), floor)
}

func (o *Object) closePosition(text []byte, floor int) []byte {
	if o.Building != nil {
		text = strconv.AppendInt(append(text, ','), int64(floor), 10)
	}
	return append(text, ']')
}

// AppendNumber appends a finite number exactly, with no exponent.
func AppendNumber(text []byte, value float64) []byte {
	if math.Abs(value) < 1<<53 && value == math.Trunc(value) {
		return strconv.AppendInt(text, int64(value), 10)
	}
	// Costs have six decimals, and are much quicker to write as two integers.
	if micros := math.RoundToEven(value * 1e6); value >= 1 && value < 1e9 && micros/1e6 == value {
		text = strconv.AppendInt(text, int64(micros)/1e6, 10)
		point := len(text)
		text = strconv.AppendInt(text, 1e6+int64(micros)%1e6, 10)
		text[point] = '.'
		return bytes.TrimRight(text, "0")
	}
	return strconv.AppendFloat(text, value, 'f', -1, 64)
}

// AppendText appends a quoted string, escaped as encoding/json does.
func AppendText(text []byte, value string) []byte {
	for _, b := range []byte(value) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' || b == '<' || b == '>' || b == '&' {
			quoted, _ := json.Marshal(value) // a string always encodes
			return append(text, quoted...)
		}
	}
	return append(append(append(text, '"'), value...), '"')
}
