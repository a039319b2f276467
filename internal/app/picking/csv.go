package picking

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour/internal/syntax/table"
)

// WriteCSV writes every line of the orders file with all its columns, in walking order, and adds its trip and
// its bin's place in that trip. With SkipUnreachable, the skipped lines come last and a third column says why.
func (p *Plan) WriteCSV(w io.Writer) error {
	orders := p.run.Orders
	added := []string{"trip", "sequence"}
	if p.run.Floor.SkipUnreachable {
		added = append(added, "skipped")
	}
	// Where the plan chooses a line's bin, or divides its quantity, the line alone does not tell what to pick.
	chosen := len(added)
	if p.ChoosesBins() || p.DividesLines() {
		added = append(added, "pick_bin", "pick_quantity")
	}
	for i := range added {
		for slices.ContainsFunc(orders.header.Cells, func(heading string) bool {
			return strings.EqualFold(strings.TrimSpace(heading), added[i])
		}) {
			added[i] = "planned_" + added[i]
		}
	}
	out, width := csv.NewWriter(w), len(orders.header.Cells)
	record := make([]string, width+len(added))
	write := func(cells []string, more ...string) {
		clear(record)
		copy(record[:width], cells)
		copy(record[width:], more)
		for i, field := range record {
			record[i] = inert(field)
		}
		_ = out.Write(record) // Error tells of it
	}
	write(orders.header.Cells, added...)
	for t, trip := range p.Trips {
		for sequence, pick := range trip.Picks {
			for _, line := range pick.Lines {
				more := []string{strconv.Itoa(t + 1), strconv.Itoa(sequence + 1), ""}[:chosen]
				write(orders.lines[line.index].Cells, append(more, pick.Bin, line.Quantity)...)
			}
		}
	}
	for _, skip := range p.Skipped {
		write(orders.lines[skip.line].Cells, "", "", skip.Reason)
	}
	out.Flush()
	return out.Error()
}

// inert lets ="007" pass: that is how exports keep a code's zeros in a spreadsheet, and it can only be text.
func inert(field string) string {
	if text, guarded := strings.CutPrefix(field, `="`); guarded && text != "" &&
		strings.IndexByte(text, '"') == len(text)-1 {
		return field
	}
	return table.Inert(field)
}
