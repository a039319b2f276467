package gridtour

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/plan"
	"github.com/gridtour/gridtour/internal/verify/certificate"
)

// WriteCertificate writes the evidence for the lower bound, which [CheckCertificate] verifies.
// The result must have a route, and be from a search with [Options.Certify].
func (r Result) WriteCertificate(w io.Writer) error {
	if r.evidence == nil {
		return errors.New("the result has no certificate: it has no route, or Options.Certify was not set")
	}
	return plan.WriteCertificate(w, r.evidence.units, r.evidence.cases, func(c grid.Cell) (x, y int) { return c.X, c.Y })
}

// CheckCertificate is [Check], and then returns a [FaultError] unless a certificate proves the result's lower
// bound. That check shares no code with [Solve], finds its own distances, and uses exact arithmetic.
// It may also return the reader's error, or ctx's.
func CheckCertificate(ctx context.Context, problem Problem, result Result, evidence io.Reader) error {
	if err := Check(problem, result); err != nil {
		return err
	}
	l, err := NewPlanner(problem.Grid).accept(&problem)
	if err != nil {
		return err
	} else if field := l.uncertified(); field != "" {
		return faultError("there is no certificate for a problem with %s", field)
	}
	if result.Status == Optimal && !l.meets(result.LowerBound, result.Path) {
		return faultError("the status is optimal, but the path costs more than the lower bound %v", result.LowerBound)
	}
	stated, err := l.forChecker(ctx)
	if err != nil {
		return err
	}
	err = certificate.Check(ctx, stated, result.LowerBound, evidence)
	if refusal, ok := errors.AsType[*certificate.Refusal](err); ok {
		return faultError("the certificate does not prove the lower bound: %v", refusal)
	}
	return err
}

// meets reports whether a bound is a legal path's cost, but for the rounding of a diagonal's length and of print.
func (l *layout) meets(bound float64, path []grid.Cell) bool {
	const printed, summed, diagonals = 1e-6, 1e-9, 1e-7
	walked, judge := 0.0, l.newReferee()
	for i := 1; i < len(path); i++ {
		step, _ := judge.Step(path[i-1], path[i])
		if path[i].X != path[i-1].X && path[i].Y != path[i-1].Y {
			step *= 1 - diagonals
		}
		walked += step * l.Grid.CellSize()
	}
	return bound >= walked*(1-summed)-printed
}

// uncertified names what a problem has for which there is no certificate, or is empty.
// docs/certificates.md repeats the list.
func (l *layout) uncertified() string {
	anyStop := func(has func(Stop) bool) bool { return slices.ContainsFunc(l.Stops, has) }
	for _, field := range [...]struct {
		name string
		used bool
	}{
		{"doors", len(l.Doors) > 0},
		{"vehicles, loads, times, ranges or penalties", l.roster != nil},
		{"cover", l.Cover != nil},
		{"any_angle", l.AnyAngle},
		{"any_start", l.AnyStart},
		{"turn_cost", l.TurnCost > 0},
		{"floors", l.Grid.Floors() != nil},
		{"links", len(l.Links) > 0},
		{"size", l.Size > 1},
		{"wall_cost", l.WallCost > 0},
		{"sight", anyStop(func(s Stop) bool { return s.Sight })},
		{"nearest", anyStop(func(s Stop) bool { return s.Nearest })},
		{"a map of more than 8192x8192 cells", l.Grid.Width()*l.Grid.Height() > certificate.MostCells},
	} {
		if field.used {
			return field.name
		}
	}
	return ""
}

// forChecker states the problem as it was given. Only the cells of its ends, and of what is snapped, are worked out.
func (l *layout) forChecker(ctx context.Context) (*certificate.Problem, error) {
	p := &certificate.Problem{
		Map: l.Grid, Rules: l.Rules, KeepOut: l.KeepOut, SpeedMask: l.SpeedMask, Blocked: l.Blocked, Radius: l.Radius,
		UnknownFree: l.UnknownFree, Before: l.before, SkipUnreachable: l.SkipUnreachable,
	}
	for i := range l.Stops {
		target := l.Stops[i].target()
		p.Stops = append(p.Stops, certificate.Stop{At: target.Positions(), Within: target.Within})
	}
	layouts, err := l.lay(ctx, (&checker{layout: l, referee: l.newReferee()}).reach)
	for _, one := range layouts {
		snapped := map[int][]grid.Cell{}
		for stop, at := range one.cells.Stops {
			if at.From != nil {
				snapped[stop] = at.Cells
			}
		}
		for _, pair := range one.cells.Apart() {
			ends := slices.Concat(pair.Start.Cells, pair.End.Cells)
			if l.Return {
				ends = append(ends, ends[0])
			}
			p.Cases = append(p.Cases, certificate.Case{Ends: ends, Snapped: snapped})
		}
	}
	return p, err
}

// evidence is what a certificate is written from.
type evidence struct {
	units plan.Units
	cases []plan.Case[grid.Cell]
}

// evidenceOf returns nil unless a route is on cells and has evidence.
func evidenceOf[Place comparable](l *layout, route plan.Route[Place]) *evidence {
	cases, onCells := any(route.Evidence).([]plan.Case[grid.Cell])
	if !onCells || cases == nil {
		return nil
	}
	e := &evidence{cases: cases}
	e.units.Straight, e.units.Diagonal, e.units.Quantum = l.site.Engine().Units()
	return e
}
