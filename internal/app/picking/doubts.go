package picking

import (
	"cmp"

	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Doubts tell of order lines that were planned as they stand, but may be meant otherwise.
func (p *Plan) Doubts() (doubts []string) {
	r := p.run
	if r.columns.quantity < 0 {
		return nil
	}
	o := r.Orders
	quantity := o.header.Text(r.columns.quantity)
	if first, count := r.oddQuantities(); count > 0 {
		doubts = append(doubts, textio.Errorf(o.file, first.Line, "%s is %q, which is no amount to pick; %s like that",
			textio.Excerpt(quantity), first.Text(r.columns.quantity), routefile.Count(count, "line")).Error())
	}
	for i, factors := range r.columns.limited {
		if limit := r.Settings.Limits[i]; len(factors) == 1 && r.seemsPerUnit(factors[0]) {
			doubts = append(doubts, textio.Errorf(o.file, o.header.Line,
				"%s is read as each line's total, but does not grow with %s; if it is for one unit, limit %s",
				textio.Excerpt(limit.Column), textio.Excerpt(quantity), textio.Excerpt(limit.Column+"*"+quantity)).Error())
		}
	}
	return doubts
}

func (r *run) oddQuantities() (first *line, count int) {
	for i := range r.Orders.lines {
		l := &r.Orders.lines[i]
		if units, err := r.Orders.table.Number(l.Row, r.columns.quantity, ""); err != nil || units <= 0 {
			first, count = cmp.Or(first, l), count+1
		}
	}
	return first, count
}

// seemsPerUnit reports whether most lines that take another quantity of the same thing have the same value.
func (r *run) seemsPerUnit(column int) bool {
	firstLines, votes := map[string]*line{}, 0
	for i := range r.Orders.lines {
		l := &r.Orders.lines[i]
		thing := cmp.Or(l.Text(r.columns.item), l.bin)
		switch first := firstLines[thing]; {
		case first == nil:
			firstLines[thing] = l
		case first.Text(r.columns.quantity) == l.Text(r.columns.quantity):
		case first.Text(column) == l.Text(column):
			votes++
		default:
			votes--
		}
	}
	return votes > 0
}
