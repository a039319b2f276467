package stopfile

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/syntax/clocktime"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// demandColumns are those about loads, time and vehicles.
type demandColumns struct {
	// loads has one for each kind.
	loads                          []int
	service, window, opens, closes int
	penalty, vehicles              int
	// seconds is, by column, what a plain number in it stands for.
	seconds map[int]float64
	// between parts the two times of a window.
	between *regexp.Regexp
}

// findNumeric passes over a column that has text but no digit: it means something else by its heading.
func (r *rowReader) findNumeric(c table.Column) int {
	if !slices.ContainsFunc(r.Candidates(c), r.mayBeNumeric) {
		return -1
	}
	return r.find(c)
}

func (r *rowReader) mayBeNumeric(column int) bool {
	hasDigit := func(row table.Row) bool { return strings.ContainsAny(row.Text(column), "0123456789") }
	return slices.ContainsFunc(r.Rows, hasDigit)
}

func (r *rowReader) findDemands(given Columns) {
	d := &r.demands
	r.findLoads(given.Loads)
	d.service = r.findNumeric(table.Called("service", "service time"))
	d.window = r.findNumeric(table.Called("window", "time window"))
	d.opens = r.findNumeric(table.Called("opens", "window opens", "window start"))
	d.closes = r.findNumeric(table.Called("closes", "window closes", "window end"))
	d.penalty = r.findNumeric(table.Called("penalty"))
	d.vehicles = r.find(table.Called("vehicles", "allowed vehicles"))
	if d.window >= 0 && max(d.opens, d.closes) >= 0 {
		r.err = cmp.Or[error](r.err, textio.Errorf(r.Name, r.Header.Line, "the columns %s both give the window; keep one",
			r.Header.Quote([]int{d.window, max(d.opens, d.closes)})))
	}
	if d.window >= 0 {
		d.between = regexp.MustCompile(`\s*(?:[-–—;/~]|\.\.+|,\s|\bto\b)\s*`)
	}
	r.findTimeUnits()
}

// findLoads takes the named columns, or else each one that is headed load, alone or before another word.
func (r *rowReader) findLoads(named string) {
	d := &r.demands
	if named != "" {
		for heading := range strings.SplitSeq(named, ",") {
			d.loads = append(d.loads, r.find(table.Called("load").NamedBy("--load-column", heading)))
		}
		return
	}
	other := table.Called("no load").OrEndingIn("id", "no", "nr", "number", "name", "time", "date", "type", "order")
	for _, column := range r.Unread() {
		heading := strings.TrimSpace(r.Header.Cells[column])
		rest, isLoad := strings.CutPrefix(strings.ToLower(heading), "load")
		isLoad = isLoad && (rest == "" || rest[0] < 'a' || rest[0] > 'z') && !other.Matches(heading)
		if isLoad && r.mayBeNumeric(column) {
			d.loads = append(d.loads, r.Take(column))
		}
	}
}

// findTimeUnits reads the headings' minutes and hours as such if the table has times on a clock, which are seconds.
func (r *rowReader) findTimeUnits() {
	d := &r.demands
	columns := slices.DeleteFunc([]int{d.service, d.window, d.opens, d.closes}, func(c int) bool { return c < 0 })
	for _, column := range columns {
		onClock := func(row table.Row) bool { return clocktime.Is(row.Text(column)) }
		r.list.Clock = r.list.Clock || slices.ContainsFunc(r.Rows, onClock)
	}
	d.seconds = map[int]float64{}
	for _, column := range columns {
		heading := strings.ToLower(strings.TrimRight(r.Header.Cells[column], " )]."))
		seconds := map[string]float64{
			"min": 60, "mins": 60, "minutes": 60, "h": 3600, "hr": 3600, "hrs": 3600, "hours": 3600,
		}[strings.TrimSpace(heading[strings.LastIndexAny(heading, "([")+1:])]
		if r.list.Clock {
			d.seconds[column] = seconds
		} else if seconds != 0 {
			r.list.warn(r.Header.Line, "the times under %s are read as they stand, so speed and all other times need that unit",
				r.Header.Quote([]int{column}))
		}
	}
}

// time reads some text of a row's column, and gives a default if that is empty.
func (r *rowReader) time(row table.Row, column int, text, what string, absent float64) float64 {
	if clocktime.Is(text) {
		seconds, err := clocktime.Seconds(text)
		if err != nil {
			r.err = cmp.Or[error](r.err, textio.Errorf(r.Name, row.Line, "%s: %v", what, err))
		}
		return seconds
	} else if text == "" {
		return absent
	}
	value, unit := r.number(table.Row{Line: row.Line, Cells: []string{text}}, 0, what, absent), r.demands.seconds[column]
	if r.list.Clock && unit == 0 && value != 0 && column != r.demands.service {
		r.err = cmp.Or[error](r.err, textio.Errorf(r.Name, row.Line,
			"%s is %s, but other times are on a clock; write this one like 14:30 too", what, textio.Excerpt(text)))
	} else if r.list.Clock && unit == 0 && value != 0 {
		r.list.warn(row.Line, "the service is read in seconds, as other times are on a clock; "+
			"for minutes, head it service (min)")
	}
	return value * cmp.Or(unit, 1)
}

func (r *rowReader) readWindow(row table.Row) *gridtour.Window {
	d := &r.demands
	opens, closes, opensIn, closesIn := row.Text(d.opens), row.Text(d.closes), d.opens, d.closes
	if text := strings.Trim(row.Text(d.window), "[]() "); text != "" {
		parts := d.between.Split(text, -1)
		if len(parts) == 1 && text != row.Text(d.window) {
			parts = strings.Split(text, ",")
		}
		if len(parts) != 2 {
			r.err = cmp.Or[error](r.err, textio.Errorf(r.Name, row.Line,
				"window is %s, which is not two times such as 0-60 or 8:00-9:30", textio.Excerpt(text)))
			return nil
		}
		opens, closes, opensIn, closesIn = parts[0], parts[1], d.window, d.window
		if clocktime.Is(opens) && clocktime.Is(closes) && clocktime.HasHalf(opens) != clocktime.HasHalf(closes) {
			r.err = cmp.Or[error](r.err, textio.Errorf(r.Name, row.Line,
				"window is %s; write AM or PM after both times, or after neither", textio.Excerpt(text)))
		}
	}
	if opens == "" && closes == "" {
		return nil
	}
	return &gridtour.Window{
		Opens: r.time(row, opensIn, opens, "opens", 0), Closes: r.time(row, closesIn, closes, "closes", math.Inf(1)),
	}
}

func (r *rowReader) readDemands(row table.Row, stop *gridtour.Stop) {
	d := &r.demands
	for _, column := range d.loads {
		stop.Load = append(stop.Load, r.number(row, column, "load", 0))
	}
	stop.Service = r.time(row, d.service, row.Text(d.service), "service", 0)
	stop.Window = r.readWindow(row)
	if row.Text(d.penalty) != "" {
		stop.Penalty = new(r.number(row, d.penalty, "penalty", 0))
	}
	separates := func(r rune) bool { return strings.ContainsRune(",;|", r) }
	for name := range strings.FieldsFuncSeq(row.Text(d.vehicles), separates) {
		if name = strings.TrimSpace(name); name != "" {
			stop.Vehicles = append(stop.Vehicles, name)
		}
	}
}
