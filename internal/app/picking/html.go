package picking

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"html"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gridtour/gridtour/internal/format/render"
	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/syntax/table"
)

//go:embed sheets.css
var sheetStyle string

// markup is HTML that is being built. Package html/template would slow every command's start.
type markup struct{ bytes.Buffer }

// add writes a format, which must be a constant, with its values escaped.
func (m *markup) add(format string, values ...string) {
	escaped := make([]any, len(values))
	for i, value := range values {
		escaped[i] = html.EscapeString(value)
	}
	fmt.Fprintf(m, format, escaped...)
}

// WriteHTML writes a sheet to print for each trip, and one for any skipped lines; or, if only is not 0, the sheet of
// the trip with that number. The file has no script, and needs no other.
func (p *Plan) WriteHTML(ctx context.Context, w io.Writer, only int) error {
	const batch = 64
	_, err := io.WriteString(w, `<!doctype html>`+"\n"+`<html lang="en"><meta charset="utf-8">`+
		`<meta name="viewport" content="width=device-width"><title>Pick sheets</title>`+"\n<style>\n"+sheetStyle+"</style>\n")
	first, end := 0, len(p.Trips)
	if only > 0 {
		first, end = only-1, only
	}
	splits := map[string][]int{}
	for _, split := range p.Splits {
		splits[split.Order] = split.Trips
	}
	for ; first < end && err == nil; first += batch {
		sheets := make([]markup, min(batch, end-first))
		err = each(ctx, p.run.Options.Threads, len(sheets), func(ctx context.Context, i int) error {
			return p.writeSheet(ctx, &sheets[i], first+i, splits)
		})
		for i := 0; i < len(sheets) && err == nil; i++ {
			_, err = sheets[i].WriteTo(w)
		}
	}
	if err != nil {
		return err
	}
	var last markup
	if only == 0 {
		p.writeSkipped(&last)
	}
	last.add("</html>\n")
	_, err = last.WriteTo(w)
	return err
}

func (p *Plan) writeSheet(ctx context.Context, m *markup, index int, splits map[string][]int) error {
	t := &p.Trips[index]
	title := fmt.Sprintf("Trip %d of %d", index+1, len(p.Trips))
	m.add("<section>\n<header><h1>%s</h1><dl>", title)
	for _, f := range p.facts(t) {
		m.add("<div><dt>%s</dt><dd><bdi>%s</bdi> %s</dd></div>", f.Name, f.Value, f.Unit)
	}
	m.add("</dl></header>\n" + `<ul class="totes">`)
	for i, order := range t.Orders {
		m.add(`<li><span class="tote">%s</span> <bdi>%s</bdi>`, strconv.Itoa(i+1), order)
		if trips := splits[order]; trips != nil {
			m.add(" <i>part %s of %s</i>", strconv.Itoa(slices.Index(trips, index+1)+1), strconv.Itoa(len(trips)))
		}
		if note := p.dueNote(order, t); note != "" {
			m.add(" <i>%s</i>", note)
		}
		m.add("</li>")
	}
	m.add("</ul>\n")
	p.writePicks(m, t, index+1)
	scene, err := p.Scene(ctx, index)
	if err != nil {
		return err
	}
	scene.Title, scene.Caption, scene.CellSize = "", title, p.run.CellSize
	m.add("<figure>")
	if err := render.SVG(m, scene); err != nil {
		return err
	}
	m.add("</figure>\n</section>\n")
	return nil
}

// task is one row of a sheet: some lines that differ at most in their quantities.
type task struct {
	tote                     int
	order, item, description string
}

// tasks joins the lines of a bin that put one item in one tote, as where an export has a line for each unit.
// With no column of quantities, each line counts for one.
func (p *Plan) tasks(pick Pick, details []int) (tasks []task, quantities map[task][]string) {
	quantities = map[task][]string{}
	for _, line := range pick.Lines {
		t := task{line.Tote, line.Order, line.Item, p.describe(line, details)}
		if p.run.columns.quantity < 0 {
			line.Quantity = "1"
		}
		if quantities[t] == nil {
			tasks = append(tasks, t)
		}
		quantities[t] = append(quantities[t], line.Quantity)
	}
	return tasks, quantities
}

var descriptionColumn = sync.OnceValue(func() table.Column {
	return table.Called(slices.Concat(table.Names{"description", "desc"},
		table.Names{"item", "product", "article", "material", "sku"}.Join("description", "desc", "name", "title"))...)
})

// detailColumns are those that tell a picker which thing to take.
func (p *Plan) detailColumns() (columns []int) {
	description := descriptionColumn()
	variant := table.Called("size", "colour", "color", "variant", "lot", "batch", "lot no", "batch no", "uom", "unit")
	for column, heading := range p.run.Orders.header.Cells {
		if column != p.run.columns.quantity && (description.Matches(heading) || variant.Matches(heading)) {
			columns = append(columns, column)
		}
	}
	return columns
}

// describe gives each of a line's details, after its heading unless that only says "description".
func (p *Plan) describe(line Line, details []int) string {
	var parts []string
	for _, column := range details {
		heading, value := p.run.Orders.header.Text(column), p.run.Orders.lines[line.index].Text(column)
		if value != "" && descriptionColumn().Matches(heading) {
			parts = append(parts, value)
		} else if value != "" {
			parts = append(parts, heading+" "+value)
		}
	}
	return strings.Join(parts, " · ")
}

// sum adds whole numbers, and leaves any other quantities side by side.
func sum(quantities []string) string {
	total := int64(0)
	for _, quantity := range quantities {
		count, err := strconv.ParseInt(strings.TrimSuffix(quantity, ".0"), 10, 32)
		if err != nil {
			return strings.Join(quantities, " + ")
		}
		total += count
	}
	return strconv.FormatInt(total, 10)
}

func (p *Plan) writePicks(m *markup, t *Trip, number int) {
	details := p.detailColumns()
	hasItems := p.run.columns.item >= 0 || details != nil
	// The head of the table is printed again on each page.
	m.add(`<table><thead><tr><th>Stop<th>Bin`)
	if hasItems {
		m.add("<th>Item")
	}
	if p.run.columns.quantity >= 0 {
		m.add(`<th class="count">Quantity`)
	} else {
		m.add(`<th class="count">Lines`)
	}
	m.add(`<th>Tote<th>Order<th class="done">Trip %s</thead>`+"\n", strconv.Itoa(number))
	for i, pick := range t.Picks {
		tasks, quantities := p.tasks(pick, details)
		m.add("<tbody>")
		for k, task := range tasks {
			if k == 0 {
				m.add(`<tr><td>%s<td class="bin">%s`, strconv.Itoa(i+1), pick.Bin)
			} else {
				m.add("<tr><td><td>")
			}
			if hasItems {
				m.add("<td>%s <small>%s</small>", task.item, task.description)
			}
			m.add(`<td class="count">%s<td><span class="tote">%s</span><td>%s<td class="done"><span></span>`+"\n",
				sum(quantities[task]), strconv.Itoa(task.tote), task.order)
		}
	}
	m.add("</table>\n")
}

func (p *Plan) writeSkipped(m *markup) {
	if len(p.Skipped) == 0 {
		if len(p.Trips) == 0 {
			m.add("<section><h1>Nothing to pick</h1></section>\n")
		}
		return
	}
	m.add("<section><h1>%s in no trip</h1>\n<table><thead><tr><th>Line<th>Order<th>Why</thead>\n",
		routefile.Count(len(p.Skipped), "line"))
	for _, skip := range p.Skipped {
		l := &p.run.Orders.lines[skip.line]
		m.add("<tr><td>%s<td>%s<td>%s\n", strconv.Itoa(l.Line), l.order, skip.Reason)
	}
	m.add("</table></section>\n")
}
