package server

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"

	"github.com/gridtour/gridtour/internal/app/picking"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/jsondoc"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// picksBody is a request for picks. Its fields are the command's flags, with _ for -.
type picksBody struct {
	spec    problemspec.Spec
	sources picking.Sources
	// floor is a map that is sent in the form.
	floor picking.File
	// request has the cart, the settings and the cell size.
	request picking.Request
}

// picksFloorFields are those of a problem that picks has too.
func picksFloorFields() []string {
	return []string{"map", "rows", "walls", "free", "start", "end", "moves", "corners", "diagonal_cost", "costs",
		"wall_cost", "wall_distance", "blocked", "radius", "size", "unknown", "keepout", "speed_mask",
		"skip_unreachable", "snap"}
}

// parsePicks takes JSON, or a form of files with the other fields as JSON in its part settings.
func parsePicks(contentType string, body []byte) (b *picksBody, err error) {
	b = new(picksBody)
	if kind, parameters, _ := mime.ParseMediaType(contentType); kind == "multipart/form-data" {
		if body, err = b.readForm(multipart.NewReader(bytes.NewReader(body), parameters["boundary"])); err != nil {
			return nil, err
		}
	}
	text, err := textio.Decode(requestName, body)
	if err != nil {
		return nil, err
	}
	r := jsondoc.New(requestName, 1, text)
	fields := b.fields(r)
	r.Object(func(key []byte) {
		if read := fields[string(key)]; read != nil {
			read()
		} else if slices.Contains(picksFloorFields(), string(key)) {
			b.spec.ReadField(r, key)
		} else {
			r.Fail("unknown field; /openapi.json lists those of picks")
		}
	})
	if r.Err() != nil {
		return nil, r.Err()
	} else if b.sources.Orders.Name == "" {
		return nil, refuse(http.StatusBadRequest, "orders: give a table of order lines")
	}
	b.request.Settings.End, b.spec.End, b.spec.Given = b.spec.End, nil, b.spec.Given&^problemspec.End
	return b, b.request.Settings.Check()
}

func (b *picksBody) readForm(form *multipart.Reader) (settings []byte, err error) {
	var other picking.File
	parts := map[string]*picking.File{
		"bins": &b.sources.Bins, "orders": &b.sources.Orders, "map": &b.floor, "settings": &other,
	}
	for {
		part, err := form.NextPart()
		if err == io.EOF && other.Name == "" { //nolint:errorlint // a wrapped EOF is a form that is cut short
			return []byte("{}"), nil
		} else if err == io.EOF { //nolint:errorlint // likewise
			return other.Data, nil
		}
		var data []byte
		if err == nil {
			data, err = io.ReadAll(part)
		}
		if err != nil {
			return nil, refuse(http.StatusBadRequest, "the form cannot be read: %s", clipped(err.Error()))
		}
		file := parts[part.FormName()]
		if file == nil || file.Name != "" {
			return nil, refuse(http.StatusBadRequest, "the form's part %s is unknown or given twice; "+
				"send the files orders, bins and map, and the other fields as JSON in settings", textio.Excerpt(part.FormName()))
		}
		*file = picking.File{Name: cmp.Or(clipped(baseName(part.FileName())), part.FormName()), Data: data}
	}
}

// fields has a function that reads the value of each.
func (b *picksBody) fields(r *jsondoc.Reader) map[string]func() {
	const mostListed = 100
	s, columns, bins := &b.request.Settings, &b.sources.Columns, &b.sources.BinColumns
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
		"bins":   func() { readTable(r, "bins", &b.sources.Bins) },
		"orders": func() { readTable(r, "orders", &b.sources.Orders) },
		"sheet":  texts(func(title string) { b.sources.Sheets = append(b.sources.Sheets, title) }),
		"only": func() {
			r.Object(func(key []byte) {
				if len(b.sources.Only) == mostListed {
					r.Fail("there are too many: the limit is %d", mostListed)
				}
				b.sources.Only = append(b.sources.Only, table.Filter{Heading: string(key), Value: readCell(r)})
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
		"cart": count(&b.request.Cart), "cell_size": positive(&b.request.CellSize),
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
