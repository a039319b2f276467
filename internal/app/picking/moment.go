package picking

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/gridtour/gridtour/internal/syntax/clocktime"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

const secondsInDay = 86400

// moment is a time of day, and a date unless that is zero.
type moment struct {
	date    time.Time
	seconds float64
}

var leadingDate = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?\.\d\d?\.\d{4})(?:$|[ T]+)`)
})

// parseMoment reads a time on a clock, a date, or both. A date alone has the seconds given. It has the year first,
// or is like 2.3.2026: with slashes, the day cannot be told from the month.
func parseMoment(text string, seconds float64) (m moment, err error) {
	clock := strings.TrimSpace(text)
	m.seconds = seconds
	if date := leadingDate().FindStringSubmatch(clock); date != nil {
		clock = clock[len(date[0]):]
		fields := strings.FieldsFunc(date[1], unicode.IsPunct)
		if len(fields[0]) < len(fields[2]) {
			slices.Reverse(fields)
		}
		if m.date, err = time.Parse("2006 1 2", strings.Join(fields, " ")); err == nil && clock == "" {
			return m, nil
		}
	}
	if err == nil {
		m.seconds, err = clocktime.Seconds(clock)
	}
	if err != nil {
		return m, fmt.Errorf("%s is not a time such as 14:30 or 2026-03-02 14:30, with the year first",
			textio.Excerpt(text))
	}
	return m, nil
}

// since counts seconds from the midnight that begins a date. A moment with no date is on that one.
func (m moment) since(date time.Time) float64 {
	if m.date.IsZero() {
		return m.seconds
	}
	return float64(m.date.Unix()-date.Unix()) + m.seconds
}
