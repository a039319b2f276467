package picking

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/workbook"
)

// WriteXLSX writes a workbook: the lines in walking order, the trips, any late orders, and the summary.
func (p *Plan) WriteXLSX(w io.Writer) error {
	pages := []workbook.Page{p.picksPage(), p.tripsPage()}
	if len(p.Late) > 0 {
		late := workbook.Page{Title: "Late", Rows: [][]string{{"order", "trip", "due", "ready"}}, Text: []int{0}}
		for _, l := range p.Late {
			late.Rows = append(late.Rows, []string{l.Order, strconv.Itoa(l.Trip), p.Clock(l.Due), p.Clock(l.Ready)})
		}
		pages = append(pages, late)
	}
	summary, err := p.summaryPage()
	if err != nil {
		return err
	}
	return workbook.Write(w, append(pages, summary)...)
}

func (p *Plan) picksPage() workbook.Page {
	page := workbook.Page{Title: "Picks", Text: append(slices.Clone(p.run.Orders.names), p.run.columns.item)}
	for record := range p.records(true) {
		row := make([]string, len(record))
		for i := range row {
			row[i] = table.Row{Cells: record}.Text(i)
		}
		page.Rows = append(page.Rows, row)
	}
	// A column with one code such as 007 is a column of codes.
	fragile := fragileCodes()
	for column, heading := range page.Rows[0] {
		if strings.HasSuffix(heading, "pick_bin") ||
			slices.ContainsFunc(page.Rows, func(row []string) bool { return fragile(row[column]) }) {
			page.Text = append(page.Text, column)
		}
	}
	return page
}

func (p *Plan) tripsPage() workbook.Page {
	const mostNamed = 100
	page := workbook.Page{Title: "Trips", Text: []int{1}}
	for i := range p.Trips {
		orders := nameSome(p.Trips[i].Orders, mostNamed)
		headings, row := []string{"trip", "orders"}, []string{strconv.Itoa(i + 1), orders}
		for _, f := range p.facts(&p.Trips[i]) {
			if f.Unit != "" {
				f.Name += " (" + f.Unit + ")"
			}
			headings, row = append(headings, f.Name), append(row, f.Value)
		}
		if i == 0 {
			page.Rows = append(page.Rows, append(headings, "route"))
		}
		page.Rows = append(page.Rows, append(row, string(p.Trips[i].Status)))
	}
	return page
}

// summaryPage has the text's head, down to its list of trips.
func (p *Plan) summaryPage() (workbook.Page, error) {
	var text strings.Builder
	err := p.WriteSummary(&text, p.run.CellSize, 1)
	head, _, _ := strings.Cut(text.String(), "\ntrip  ")
	page := workbook.Page{Title: "Summary"}
	for line := range strings.Lines(head) {
		var row []string
		for i, cell := range strings.Split(line, "  ") {
			if cell = strings.TrimSpace(cell); cell != "" || i == 0 {
				row = append(row, cell)
			}
		}
		page.Rows = append(page.Rows, row)
	}
	for _, caution := range p.Cautions() {
		page.Rows = append(page.Rows, []string{caution})
	}
	return page, err
}

// fact is a figure of a trip, for people.
type fact struct{ Name, Value, Unit string }

// facts has the same names for every trip.
func (p *Plan) facts(t *Trip) (facts []fact) {
	r, lines := p.run, 0
	if r.Orders.hasWaves {
		facts = append(facts, fact{Name: "wave", Value: t.Wave})
	}
	if t.Turn != nil {
		facts = append(facts, fact{Name: "picker", Value: strconv.Itoa(t.Turn.Picker)},
			fact{Name: "from", Value: p.Clock(t.Turn.Begins)}, fact{Name: "to", Value: p.Clock(t.Turn.Ends)})
	}
	for _, pick := range t.Picks {
		lines += len(pick.Lines)
	}
	walk := fact{"walk", routefile.Rounded(t.Cost, 1), "m"}
	if _, inMetres := r.site.Map.Frame(); r.CellSize > 0 {
		walk.Value = routefile.Rounded(t.Cost*r.CellSize, 1)
	} else if !inMetres {
		walk.Unit = "cells"
	}
	facts = append(facts, fact{Name: "bins", Value: strconv.Itoa(len(t.Picks))},
		fact{Name: "lines", Value: strconv.Itoa(lines)}, walk)
	for i, limit := range r.Settings.Limits {
		facts = append(facts, fact{Name: limit.Column, Value: routefile.Rounded(t.Loads[i], 6)})
	}
	return facts
}

func nameSome(names []string, most int) string {
	text := strings.Join(names[:min(len(names), most)], ", ")
	if len(names) > most {
		text += " and " + strconv.Itoa(len(names)-most) + " more"
	}
	return text
}
