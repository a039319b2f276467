package jsonpicks

import (
	"bytes"
	"encoding/csv"
	"maps"
	"slices"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/app/picking"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/jsondoc"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// floorFields are those of a problem that picks has too.
func floorFields() []string {
	return []string{"map", "rows", "walls", "free", "start", "end", "moves", "corners", "diagonal_cost", "costs",
		"wall_cost", "wall_distance", "blocked", "radius", "size", "unknown", "keepout", "speed_mask",
		"skip_unreachable", "snap"}
}

// Fields lists all, sorted. They are the command's flags, with _ for -.
func Fields() []string {
	return slices.Sorted(slices.Values(slices.AppendSeq(floorFields(), maps.Keys(new(Job).readers(nil)))))
}

// Parse reads the fields. The name is for messages.
func (j *Job) Parse(name string, body []byte) error {
	text, err := textio.Decode(name, body)
	if err != nil {
		return err
	}
	r := jsondoc.New(name, 1, text)
	readers := j.readers(r)
	r.Object(func(key []byte) {
		if read := readers[string(key)]; read != nil {
			read()
		} else if slices.Contains(floorFields(), string(key)) {
			j.Spec.ReadField(r, key)
		} else {
			problemspec.RefuseSearchOption(r, string(key))
			r.Fail("unknown field; those of picks are %s", strings.Join(Fields(), ", "))
		}
	})
	if r.Err() != nil {
		return r.Err()
	} else if j.Sources.Orders.Name == "" {
		return &gridtour.InputError{Field: "orders", Cause: "give a table of order lines"}
	}
	j.request.Settings.End, j.Spec.End, j.Spec.Given = j.Spec.End, nil, j.Spec.Given&^problemspec.End
	return j.request.Settings.Check()
}

// readers has a function that reads the value of each field that a problem lacks.
func (j *Job) readers(r *jsondoc.Reader) map[string]func() {
	const mostListed = 100
	s, columns, bins := &j.request.Settings, &j.Sources.Columns, &j.Sources.BinColumns
	text := func(to *string) func() { return func() { *to = r.Text() } }
	texts := func(add func(string)) func() {
		return func() {
			if r.IsList() {
				r.List(mostListed, func(int) { add(r.Text()) })
			} else {
				add(r.Text())
			}
		}
	}
	count := func(to *int) func() {
		return func() {
			if *to = r.Whole(); *to < 1 {
				r.Fail("%d is not 1 or more", *to)
			}
		}
	}
	positive := func(to *float64) func() {
		return func() {
			if *to = r.Number(); *to <= 0 {
				r.Fail("%v is not above 0", *to)
			}
		}
	}
	return map[string]func(){
		"bins":   func() { readTable(r, "bins", &j.Sources.Bins) },
		"orders": func() { readTable(r, "orders", &j.Sources.Orders) },
		"sheet":  texts(func(title string) { j.Sources.Sheets = append(j.Sources.Sheets, title) }),
		"only": func() {
			r.Object(func(key []byte) {
				if len(j.Sources.Only) == mostListed {
					r.Fail("there are too many: the limit is %d", mostListed)
				}
				j.Sources.Only = append(j.Sources.Only, table.Filter{Heading: string(key), Value: readCell(r)})
			})
		},
		"order_column": text(&columns.Order), "bin_column": text(&columns.Bin), "item_column": text(&columns.Item),
		"wave_column": texts(func(heading string) { columns.Waves = append(columns.Waves, heading) }),
		"name_column": text(&bins.Name), "side_column": text(&bins.Side), "position_column": text(&bins.Position.Both),
		"x_column": text(&bins.Position.X), "y_column": text(&bins.Position.Y),
		"unit": func() {
			var err error
			if bins.Unit, err = picking.ParseUnit(readCell(r)); err != nil {
				r.Fail("%v", err)
			}
		},
		"cart": count(&j.request.Cart), "cell_size": positive(&j.request.CellSize),
		"cart_limit": func() {
			r.Object(func(key []byte) { s.Limits = append(s.Limits, picking.Limit{Column: string(key), Most: r.Number()}) })
		},
		"quantity_column": text(&s.QuantityColumn), "due_column": text(&s.DueColumn), "shift_start": text(&s.ShiftStart),
		"pickers": count(&s.Pickers), "walk_speed": positive(&s.Speed),
		"pick_time": func() { s.PickTime = r.Number() }, "trip_time": func() { s.TripTime = r.Number() },
	}
}

// readTable takes a table's text, or a list of objects, whose keys become a header in the order in which they come.
func readTable(r *jsondoc.Reader, name string, file *picking.File) {
	const mostColumns = 256
	if file.Name != "" {
		r.Fail("the form has this file already")
	}
	if file.Name = name; !r.IsList() {
		file.Data = []byte(r.Text())
		return
	}
	var header []string
	var text bytes.Buffer
	columns, out := map[string]int{}, csv.NewWriter(&text)
	r.List(table.MaxRows, func(int) {
		var row []string
		r.Object(func(key []byte) {
			column, known := columns[string(key)]
			if !known && len(header) == mostColumns {
				r.Fail("there are too many columns: the limit is %d", mostColumns)
			} else if !known {
				column, columns[string(key)], header = len(header), len(header), append(header, string(key))
			}
			row = append(row, make([]string, max(0, column+1-len(row)))...)
			row[column] = readCell(r)
		})
		_ = out.Write(append(row, "")) // a Buffer never fails; the empty field keeps a row from reading as a comment
		if text.Len() > textio.ListBytes {
			r.Fail("the table is too large: the limit is %d MiB as CSV", textio.ListBytes>>20)
		}
	})
	out.Flush()
	var head bytes.Buffer
	_ = csv.NewWriter(&head).WriteAll([][]string{header})
	file.Data = append(head.Bytes(), text.Bytes()...)
}

// readCell takes text, or any other value as it is written, such as 7 or [3, 4].
func readCell(r *jsondoc.Reader) string {
	if r.IsText() {
		return r.Text()
	}
	return strings.Join(strings.Fields(string(r.Raw())), " ")
}
