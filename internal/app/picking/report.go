package picking

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// This file has the parts of the summary that tell of loads and times.

func (r *run) describeCart() string {
	var limits []string
	if r.Cart > 0 {
		limits = append(limits, routefile.Count(r.Cart, "order"))
	}
	for _, limit := range r.Settings.Limits {
		limits = append(limits, strconv.FormatFloat(limit.Most, 'f', -1, 64)+" "+textio.Printable(limit.Column))
	}
	return strings.Join(limits, " and ")
}

// loadAndTurnHeadings are those over [Plan.loadAndTurn]. Both end each cell with a tab.
func (p *Plan) loadAndTurnHeadings() (cells string) {
	for _, limit := range p.run.Settings.Limits {
		cells += textio.Printable(limit.Column) + "\t"
	}
	if p.Scheduled() {
		cells += "picker\tfrom\tto\t"
	}
	return cells
}

func (p *Plan) loadAndTurn(t *Trip) (cells string) {
	for _, amount := range t.Loads {
		cells += routefile.Rounded(amount, 6) + "\t"
	}
	if p.Scheduled() {
		cells += fmt.Sprintf("%d\t%s\t%s\t", t.Turn.Picker, p.Clock(t.Turn.Begins), p.Clock(t.Turn.Ends))
	}
	return cells
}

// list writes a title and, unless mostRows is 0, no more than that many rows under it.
func list(out io.Writer, title string, count, mostRows int, row func(index int) string) {
	for i := range count {
		if i == 0 {
			fmt.Fprintf(out, "\n%s:\n", title)
		} else if i == mostRows {
			fmt.Fprintln(out, "  ... (--format json lists all)")
			break
		}
		fmt.Fprintf(out, "  %s\n", row(i))
	}
}

func (p *Plan) listSplits(out io.Writer, mostRows int) {
	title := routefile.Count(len(p.Splits), "order") + " too large for a cart, and split"
	list(out, title, len(p.Splits), mostRows, func(i int) string {
		trips := strings.Trim(fmt.Sprint(p.Splits[i].Trips), "[]")
		return fmt.Sprintf("order %s\tin trips %s", textio.Printable(p.Splits[i].Order), trips)
	})
}

func (p *Plan) listPickers(out io.Writer, mostRows int) {
	if !p.Scheduled() {
		return
	}
	pickers := min(max(p.run.Settings.Pickers, 1), len(p.Trips))
	trips, done := make([]int, pickers), make([]float64, pickers)
	for _, t := range p.Trips {
		trips[t.Turn.Picker-1]++
		done[t.Turn.Picker-1] = max(done[t.Turn.Picker-1], t.Turn.Ends)
	}
	list(out, "All is picked by "+p.Clock(p.Finish), pickers, mostRows, func(i int) string {
		return fmt.Sprintf("picker %d\t%s\tdone at %s", i+1, routefile.Count(trips[i], "trip"), p.Clock(done[i]))
	})
}

func (p *Plan) listLate(out io.Writer, mostRows int) {
	if p.Late != nil && len(p.Late) == 0 {
		fmt.Fprintln(out, "\nNo order is late.")
	}
	list(out, routefile.Count(len(p.Late), "order")+" late", len(p.Late), mostRows, func(i int) string {
		l := p.Late[i]
		return fmt.Sprintf("order %s\ttrip %d\tdue %s\tready %s", textio.Printable(l.Order), l.Trip, p.Clock(l.Due),
			p.Clock(l.Ready))
	})
	if len(p.Late) > 0 && p.mixesDueTimes() {
		fmt.Fprintf(out, "Some carts mix due times. To keep urgent orders together, add --wave-column %s.\n",
			textio.Excerpt(p.run.Settings.DueColumn))
	}
}

func (p *Plan) mixesDueTimes() bool {
	return slices.ContainsFunc(p.Trips, func(t Trip) bool {
		return slices.ContainsFunc(t.Orders, func(order string) bool {
			return p.shift.dueTime(order) != p.shift.dueTime(t.Orders[0])
		})
	})
}

// dueNote says when an order is due and whether a trip is too late for it. It is empty if the order has no due time.
func (p *Plan) dueNote(order string, t *Trip) string {
	if !p.Scheduled() || math.IsInf(p.shift.dueTime(order), 1) {
		return ""
	}
	due := p.shift.dueTime(order)
	if t.Turn.Ends > due {
		return "due " + p.Clock(due) + ", late"
	}
	return "due " + p.Clock(due)
}

// Cautions tell of what must not be missed by someone who reads no summary.
func (p *Plan) Cautions() (cautions []string) {
	if n := len(p.Splits); n > 0 {
		cautions = append(cautions, fmt.Sprintf("%s too large for a cart, and split; the first: %s",
			routefile.Count(n, "order"), textio.Excerpt(p.Splits[0].Order)))
	}
	if n := len(p.Late); n > 0 {
		l := p.Late[0]
		cautions = append(cautions, fmt.Sprintf("%s late; the latest: %s, due %s and ready %s",
			routefile.Count(n, "order"), textio.Excerpt(l.Order), p.Clock(l.Due), p.Clock(l.Ready)))
	}
	return cautions
}
