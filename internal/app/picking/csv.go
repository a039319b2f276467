package picking

import (
	"encoding/csv"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/internal/syntax/workbook"
)

// records yields a header, and then every line of the orders file with all its columns, in walking order. It adds the
// line's trip and its bin's place in that trip. With SkipUnreachable, the skipped lines come last and a third column
// says why. With turns, the last columns are the tote and any picker. Each record is valid until the next.
func (p *Plan) records(turns bool) iter.Seq[[]string] {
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
	last := len(added)
	if turns {
		added = append(added, "tote")
		if p.Scheduled() {
			added = append(added, "picker")
		}
	}
	for i := range added {
		for slices.ContainsFunc(orders.header.Cells, func(heading string) bool {
			return strings.EqualFold(strings.TrimSpace(heading), added[i])
		}) {
			added[i] = "planned_" + added[i]
		}
	}
	width := len(orders.header.Cells)
	return func(yield func([]string) bool) {
		record := make([]string, width+len(added))
		write := func(cells []string, more ...string) bool {
			clear(record)
			copy(record[:width], cells)
			copy(record[width:], more)
			return yield(record)
		}
		if !write(orders.header.Cells, added...) {
			return
		}
		for t, trip := range p.Trips {
			for sequence, pick := range trip.Picks {
				for _, line := range pick.Lines {
					more := []string{strconv.Itoa(t + 1), strconv.Itoa(sequence + 1), ""}[:chosen]
					more = append(more, pick.Bin, line.Quantity)[:last]
					more = append(more, strconv.Itoa(line.Tote))
					if trip.Turn != nil {
						more = append(more, strconv.Itoa(trip.Turn.Picker))
					}
					if !write(orders.lines[line.index].Cells, more...) {
						return
					}
				}
			}
		}
		for _, skip := range p.Skipped {
			if !write(orders.lines[skip.line].Cells, "", "", skip.Reason) {
				return
			}
		}
	}
}

// WriteCSV writes the lines in walking order, for a program: in UTF-8, with commas.
func (p *Plan) WriteCSV(w io.Writer) error { return p.writeRecords(csv.NewWriter(w), inert) }

func (p *Plan) writeRecords(out *csv.Writer, guard func(string) string) error {
	for record := range p.records(p.Scheduled()) {
		for i, field := range record {
			record[i] = guard(field)
		}
		_ = out.Write(record) // Error tells of it
	}
	out.Flush()
	return out.Error()
}

// WriteSpreadsheetCSV is [Plan.WriteCSV] for the spreadsheet that the orders came from: with their semicolons, if they
// have those, and with the byte order mark that Excel needs for text that is not ASCII. With keepCodes, a code that
// would be taken for a number or a date is written as ="007", which other programs do not understand.
func (p *Plan) WriteSpreadsheetCSV(w io.Writer, keepCodes bool) error {
	beyondASCII := func(field string) bool { return utf8.RuneCountInString(field) < len(field) }
	if p.firstField(beyondASCII) != "" {
		if _, err := io.WriteString(w, "\uFEFF"); err != nil {
			return err
		}
	}
	out, fragile := csv.NewWriter(w), fragileCodes()
	if p.run.Orders.table.Separator == ';' {
		out.Comma = ';'
	}
	return p.writeRecords(out, func(field string) string {
		if keepCodes && fragile(field) {
			return `="` + strings.TrimSpace(field) + `"`
		}
		return inert(field)
	})
}

// FragileCode returns a value that a spreadsheet would change on opening a CSV file, if there is one.
func (p *Plan) FragileCode() string { return p.firstField(fragileCodes()) }

func (p *Plan) firstField(wanted func(string) bool) string {
	for record := range p.records(p.Scheduled()) {
		if i := slices.IndexFunc(record, wanted); i >= 0 {
			return record[i]
		}
	}
	return ""
}

// fragileCodes tells values that lose zeros or digits as numbers, such as 007 and 1E5, or that become dates,
// such as 3-12 and 01-02-03.
func fragileCodes() func(string) bool {
	pattern := regexp.MustCompile(`^(0\d+|\d{12,}|\d+[eE]\d+|\d\d?-\d\d?(-\d\d?)?)$`)
	return func(field string) bool {
		field = strings.TrimSpace(field)
		return beginsWithDigit(field) && !workbook.IsPlainNumber(field) && pattern.MatchString(field)
	}
}

// inert lets ="007" pass: that is how exports keep a code's zeros in a spreadsheet, and it can only be text.
func inert(field string) string {
	if text, guarded := strings.CutPrefix(field, `="`); guarded && text != "" &&
		strings.IndexByte(text, '"') == len(text)-1 {
		return field
	}
	return textio.Inert(field)
}
