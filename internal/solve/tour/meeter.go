package tour

import (
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
	"github.com/gridtour/gridtour/internal/solve/tour/meeting"
)

// meeter gives the dynamic program from both ends its share of a team's leading goroutine. The zero value does nothing.
type meeter struct {
	team   *team
	search *meeting.Search
	// A pass starts when credit is not below 0. bound is that of the last, and atRoot that of the multipliers.
	credit        int64
	bound, atRoot cost.Cost
}

// await has the search start from the multipliers at the root of branch and cut, if the problem suits it.
// It leaves no evidence, and its passes keep to no limit on work.
func (m *meeter) await(t *team, rules precedence.Graph) {
	if t.options.Certify || t.options.MostWork > 0 || t.places() > len(t.Stops) || len(t.Stops) > meeting.MostStops {
		return
	}
	t.proof.AtRoot = func(byNode, byCut []float64, rows []*cuts.Cut, last bool) {
		p := meeting.Problem{Rules: rules, Leg: t.leg, Direct: t.Direct, Stride: max(t.Stride, 1)}
		m.team, m.search = t, meeting.New(p, t.incumbent.Length(), byNode, byCut, rows)
		_, _, m.atRoot = t.incumbent.Best()
		m.credit = threshold.Of(t.ctx).FirstMeetingWork
		m.share(0)
		if !last {
			m.finishOrDrop()
		}
	}
}

// finishOrDrop goes on only while the search is nearly done, since stronger multipliers are on their way.
func (m *meeter) finishOrDrop() {
	const headStarts = 15
	nearlyDone := headStarts * float64(threshold.Of(m.team.ctx).FirstMeetingWork)
	for m.search != nil && m.team.ctx.Err() == nil && m.search.Forecast(m.team.incumbent.Length()) < nearlyDone {
		m.credit = 0
		m.share(0)
	}
	m.search = nil
}

// leg numbers the start 0, the stops from 1, and the end last.
func (r *reduction) leg(from, to int) cost.Cost {
	if to <= len(r.Stops) {
		return r.apart(int32(from), int32(to))
	} else if r.End == Open {
		return 0
	} else if from == 0 {
		return r.Costs.Between(r.Start, r.End)
	}
	return r.Costs.Between(int(r.Stops[from-1][0]), r.End)
}

// share is told of the work of branch and cut, and returns its own.
func (m *meeter) share(work int64) (done int64) {
	const leading, trailing = 16, 16
	if m.search == nil {
		return 0
	}
	t := m.team
	if m.leads() {
		m.credit += work * leading
	} else {
		m.credit += work / trailing
	}
	for m.search != nil && m.credit >= 0 && t.ctx.Err() == nil {
		before := m.search.Spent
		bound, order, finished := m.search.Pass(t.ctx, t.incumbent.Length())
		spent := 1 + m.search.Spent - before
		m.bound, m.credit, done = bound, m.credit-spent, done+spent
		if order != nil {
			route := make([]Visit, len(order))
			for i, stop := range order {
				route[i] = Visit{Stop: stop, Place: t.Stops[stop][0]}
			}
			t.offer(t.incumbent, route)
		}
		if finished {
			t.incumbent.Raise(bound)
		}
		if !finished || bound >= t.incumbent.Length() {
			m.search = nil
		}
	}
	return done
}

// leads reports whether the search looks like finishing, or has the best bound on a gap too wide for branch and cut.
func (m *meeter) leads() bool {
	const withinReach, narrow = 1e10, 0.02
	_, length, bound := m.team.incumbent.Best()
	wide := float64(length-m.atRoot) > narrow*float64(length)
	return m.search.Forecast(length) < withinReach || wide && m.bound >= bound
}
