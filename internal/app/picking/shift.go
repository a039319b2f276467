package picking

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/gridtour/gridtour/internal/base/minheap"
	"github.com/gridtour/gridtour/internal/syntax/clocktime"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// shift is when picking starts and when orders are due, in seconds from the midnight that begins its date.
type shift struct {
	// date is zero if no time has one.
	date  time.Time
	start float64
	// due has the earliest time among each order's lines. It is nil without a column of them.
	due map[string]float64
}

// readShift returns nil if no times are asked for. A start with no date has that of the earliest due time.
func (r *run) readShift() (*shift, error) {
	if !r.Settings.scheduled() {
		return nil, nil
	}
	start, err := parseMoment(cmp.Or(r.Settings.ShiftStart, "0:00"), 0)
	s := &shift{date: start.date, start: start.seconds}
	if err != nil || r.columns.due < 0 {
		return s, err
	}
	moments := map[string]moment{}
	for i := range r.Orders.lines {
		l := &r.Orders.lines[i]
		text := l.Text(r.columns.due)
		if _, read := moments[text]; read || isPlaceholder(text) {
			continue
		}
		m, err := parseMoment(text, secondsInDay)
		if err != nil {
			return nil, textio.Errorf(r.Orders.file, l.Line, "under %s, %v", textio.Excerpt(r.Settings.DueColumn), err)
		}
		if start.date.IsZero() && !m.date.IsZero() && (s.date.IsZero() || m.date.Before(s.date)) {
			s.date = m.date
		}
		// On a night shift, the small hours are those of the next day.
		if m.date.IsZero() && m.seconds < s.start-secondsInDay/2 {
			m.seconds += secondsInDay
		}
		moments[text] = m
	}
	s.due = map[string]float64{}
	for i := range r.Orders.lines {
		l := &r.Orders.lines[i]
		if m, given := moments[l.Text(r.columns.due)]; given {
			s.due[l.order] = min(s.dueTime(l.order), m.since(s.date))
		}
	}
	return s, nil
}

func (s *shift) dueTime(order string) float64 {
	if due, given := s.due[order]; given {
		return due
	}
	return math.Inf(1)
}

func (s *shift) format(seconds float64) string {
	seconds = math.Round(seconds)
	days := math.Floor(seconds / secondsInDay)
	if s.date.IsZero() || days == 0 {
		return clocktime.Format(seconds)
	}
	return s.date.AddDate(0, 0, int(days)).Format("2006-01-02 ") + clocktime.Format(seconds-days*secondsInDay)
}

// assign gives each trip in turn to the picker who is free first. Trips go by their earliest due time, which for
// one picker makes the worst lateness least (Jackson 1955), then by wave, and then longest first (Graham 1969).
func (s *shift) assign(p *Plan) {
	type job struct {
		trip, wave int
		due        float64
		takes      int64
	}
	// Times are added up in whole milliseconds.
	const second = 1e3
	settings := &p.run.Settings
	pace := cmp.Or(p.run.CellSize, 1) / cmp.Or(settings.Speed, 1)
	whole := func(seconds float64) int64 { return int64(min(math.Round(seconds*second), 1e12)) }
	jobs, wave := make([]job, len(p.Trips)), 0
	for i, t := range p.Trips {
		if i > 0 && t.Wave != p.Trips[i-1].Wave {
			wave++
		}
		due, takes := math.Inf(1), t.Cost*pace+settings.TripTime
		for _, order := range t.Orders {
			due = min(due, s.dueTime(order))
		}
		for _, pick := range t.Picks {
			takes += settings.PickTime * float64(len(pick.Lines))
		}
		jobs[i] = job{i, wave, due, whole(takes)}
	}
	slices.SortStableFunc(jobs, func(a, b job) int {
		return cmp.Or(cmp.Compare(a.due, b.due), a.wave-b.wave, cmp.Compare(b.takes, a.takes))
	})
	p.shift, p.Finish = s, s.start
	var busy minheap.Heap
	for _, j := range jobs {
		begins, picker := whole(s.start), int32(len(busy)+1)
		if len(busy) == max(settings.Pickers, 1) {
			free := busy.Pop()
			begins, picker = free.Key, free.Value
		}
		turn := &Turn{int(picker), float64(begins) / second, float64(begins+j.takes) / second}
		p.Trips[j.trip].Turn, p.Finish = turn, max(p.Finish, turn.Ends)
		busy.Push(begins+j.takes+whole(p.run.length(p.run.back)*pace), picker)
	}
	if s.due != nil {
		p.Late = s.late(p.Trips)
	}
}

func (s *shift) late(trips []Trip) []Late {
	late := []Late{}
	for i, t := range trips {
		for _, order := range t.Orders {
			if due := s.dueTime(order); t.Turn.Ends > due {
				late = append(late, Late{order, i + 1, due, t.Turn.Ends})
			}
		}
	}
	slices.SortStableFunc(late, func(a, b Late) int { return cmp.Compare(b.Ready-b.Due, a.Ready-a.Due) })
	return firstOfEach(late, func(l Late) string { return l.Order })
}
