package routefile

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/fleetview"
	"github.com/gridtour/gridtour/internal/syntax/clocktime"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Figures writes a plan's numbers for people.
type Figures struct {
	Problem *gridtour.Problem
	// Clock writes times as 14:30, and not as numbers.
	Clock bool
}

func (f Figures) time(value float64) string {
	if f.Clock {
		return clocktime.Format(value)
	}
	return Rounded(value, 3)
}

// Standing tells of a plan's objective, its bound and the gap, for a line of progress.
func (f Figures) Standing(p gridtour.Progress) string {
	name := "objective"
	if p.Objective == p.Cost && f.Problem.Objective != gridtour.Longest {
		name = "cost"
	}
	return fmt.Sprintf("%s %s  bound %s  gap %s", name, f.worth(p.Objective), f.worth(Floor(p.LowerBound)), Percent(p.Gap))
}

// worth writes an objective as a number, since penalties may be part of it.
func (f Figures) worth(value float64) string {
	if f.Problem.Objective == gridtour.Longest {
		return Rounded(value, 3)
	}
	return Length(f.Problem.Grid, value)
}

func amounts(load gridtour.Load) string {
	parts := make([]string, len(load))
	for kind, amount := range load {
		parts[kind] = Rounded(amount, 6)
	}
	return strings.Join(parts, "/")
}

// fleetSummary is a [FleetSummary] being written.
type fleetSummary struct {
	Figures
	table    *tabwriter.Writer
	mostRows int
	vehicles []fleetview.Vehicle
	// timed and loaded say which columns there are.
	timed, loaded bool
}

// FleetSummary is [Summary] for a result with an objective. With several vehicles it has a line for each, and then
// the visits of each unless those are more than mostRows in all.
func FleetSummary(w io.Writer, figures Figures, result gridtour.Result, mostRows int) error {
	p := figures.Problem
	s := fleetSummary{
		Figures: figures, table: tabwriter.NewWriter(w, 0, 0, 2, ' ', 0), mostRows: mostRows,
		vehicles: fleetview.Vehicles(p), timed: fleetview.HasTimes(p), loaded: fleetview.Kinds(p) > 0,
	}
	routes := fleetview.Routes(&result)
	stops, depotCalls := fleetview.Served(routes...)
	s.heading(&result, stops, depotCalls)
	if result.Routes != nil {
		s.fleet(routes)
	}
	if len(routes) > 1 && mostRows > 0 && stops+depotCalls > mostRows {
		fmt.Fprintln(s.table, "\n(--format csv lists the visits)")
	} else {
		for i := range routes {
			s.visits(&routes[i])
		}
	}
	writeSkipped(s.table, result.Skipped, mostRows)
	return s.table.Flush()
}

func (s *fleetSummary) row(cells ...string) {
	fmt.Fprintln(s.table, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
}

func (s *fleetSummary) heading(r *gridtour.Result, stops, depotCalls int) {
	figures, minimised := []string{"cost " + Length(s.Problem.Grid, r.Cost)}, r.Cost
	if s.Problem.Objective == gridtour.Longest {
		figures, minimised = []string{"finish " + s.time(r.Finish), figures[0]}, r.Finish
	} else if s.timed {
		figures = append(figures, "finish "+s.time(r.Finish))
	}
	if *r.Objective != minimised {
		figures = append([]string{"objective " + s.worth(*r.Objective)}, figures...)
	}
	verdict := "proven best"
	if r.Status != gridtour.Optimal {
		verdict = fmt.Sprintf("within %s of the best (lower bound %s)", Percent(r.Gap), s.worth(Floor(r.LowerBound)))
	}
	fmt.Fprintf(s.table, "%s: %s, %s\n", r.Status, strings.Join(figures, ", "), verdict)
	counts := []string{served(s.Problem, r, stops)}
	if r.Routes != nil {
		counts = append(counts, fmt.Sprintf("%d of %s", len(r.Routes), Count(len(s.vehicles), "vehicle")))
	}
	if len(s.Problem.Depots) > 0 {
		counts = append(counts, Count(depotCalls, "depot call"))
	}
	fmt.Fprintln(s.table, strings.Join(append(counts, Count(r.Steps, "step"), Count(r.Turns, "turn")), ", "))
}

// fleet writes a line for each vehicle that is used, and one for the others.
func (s *fleetSummary) fleet(routes []gridtour.Route) {
	const mostNamed = 10
	columns := func(name, stops, depotCalls, cost, finish, load string) {
		cells := []string{name}
		if s.Problem.Cover == nil {
			cells = append(cells, stops)
		}
		if len(s.Problem.Depots) > 0 {
			cells = append(cells, depotCalls)
		}
		s.row(append(append(cells, cost), s.optional(finish, load)...)...)
	}
	if len(routes) > 0 {
		s.row()
		columns("vehicle", "stops", "depot calls", "cost", "finish", "most aboard")
	}
	used := make([]bool, len(s.vehicles))
	for _, route := range routes {
		stops, depotCalls := fleetview.Served(route)
		columns(textio.Printable(route.Name), fmt.Sprint(stops), fmt.Sprint(depotCalls),
			Rounded(route.Cost, 3), s.time(route.Finish), amounts(peak(route.Visits)))
		used[route.Vehicle] = true
	}
	var idle []string
	for i, v := range s.vehicles {
		if !used[i] {
			idle = append(idle, textio.Printable(v.Name))
		}
	}
	if len(idle) > mostNamed {
		idle = append(idle[:mostNamed], fmt.Sprintf("and %d more", len(idle)-mostNamed))
	}
	if len(idle) > 0 {
		s.row("not used: " + strings.Join(idle, ", "))
	}
}

// peak is the most aboard, of each kind.
func peak(visits []gridtour.Visit) (most gridtour.Load) {
	for _, v := range visits {
		for kind, amount := range aboard(v) {
			if kind == len(most) {
				most = append(most, 0)
			}
			most[kind] = max(most[kind], amount)
		}
	}
	return most
}

func aboard(v gridtour.Visit) gridtour.Load { return *cmp.Or(v.Load, &gridtour.Load{}) }

// optional keeps the cells of the columns for time and load that there are.
func (s *fleetSummary) optional(time, load string) (cells []string) {
	if s.timed {
		cells = append(cells, time)
	}
	if s.loaded {
		cells = append(cells, load)
	}
	return cells
}

func (s *fleetSummary) visits(route *gridtour.Route) {
	g, vehicle := s.Problem.Grid, s.vehicles[route.Vehicle]
	columns := func(number, name, at, cost, time, load string) {
		s.row(append([]string{number, name, at, cost}, s.optional(time, load)...)...)
	}
	s.row()
	if len(s.Problem.Vehicles) > 0 {
		s.row("vehicle " + textio.Printable(route.Name))
	}
	columns("#", "stop", "at", "cost", "time", "aboard")
	columns("", "(start)", posed(g, fleetview.Point(g, route, 0), s.Problem.Heading), "0", s.time(vehicle.Leaves), "-")
	listChanges := changeLister(g, route, func(name, at string) {
		if s.mostRows == 0 || len(route.Visits) <= s.mostRows {
			columns("", name, at, "-", "-", "-")
		}
	})
	served := 0
	for i, v := range route.Visits {
		listChanges(v.Step)
		number, name := "", "("+textio.Printable(v.Name)+")"
		if v.Depot == nil {
			served++
			number, name = fmt.Sprint(served), textio.Printable(v.Name)
		}
		if s.mostRows == 0 || i < s.mostRows-1 || i == len(route.Visits)-1 {
			columns(number, name, posed(g, g.Centre(v.Cell), v.Heading),
				Rounded(v.Cost, 3), s.time(v.Time), amounts(aboard(v)))
		} else if i == s.mostRows-1 {
			columns("...", "(--format csv lists all)", "-", "-", "-", "-")
		}
	}
	listChanges(route.Steps)
	if vehicle.Return || vehicle.End != nil || s.Problem.Cover != nil {
		columns("", "(end)", posed(g, fleetview.Point(g, route, route.Steps), s.Problem.EndHeading),
			Rounded(route.Cost, 3), s.time(route.Finish), "")
	}
}
