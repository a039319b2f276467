package gridtour

import (
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/resultjson"
)

// Status says what a search found.
type Status string

// The statuses.
const (
	// Optimal is a route that is proven cheapest.
	Optimal Status = "optimal"
	// Feasible is the best route found.
	Feasible Status = "feasible"
	// Infeasible is a proof that there is no route.
	Infeasible Status = "infeasible"
	// Timeout means that the time limit came, or the context ended, before any route was found.
	Timeout Status = "timeout"
)

// Result is a route, or the reason why there is none. Costs are in the map's units, and right to one part in a million.
type Result struct {
	Status Status `json:"status"`
	// Reason is set when there is no route.
	Reason string  `json:"reason,omitempty"`
	Cost   float64 `json:"cost"`
	// LowerBound is true: no legal route costs less.
	LowerBound float64 `json:"lower_bound"`
	// Gap is (Cost - LowerBound) / Cost, and 0 at cost 0.
	Gap   float64 `json:"gap"`
	Steps int     `json:"steps"`
	// Turns counts changes of direction. A reversal is one.
	Turns int `json:"turns"`
	// Visits are in serving order.
	Visits []Visit `json:"visits"`
	// Path is every cell walked, the start included.
	Path []grid.Cell `json:"path,omitempty"`
	// Waypoints are the path's ends, corners and visits, in the map's units.
	Waypoints []grid.Point `json:"waypoints,omitempty"`
	Skipped   []Skip       `json:"skipped"`
	Snapped   []Snap       `json:"snapped,omitempty"`
	// Unserved lists every stop that no route can go to, where that is why the status is [Infeasible].
	Unserved []Skip `json:"unserved,omitempty"`
}

// Visit is the serving of one stop.
type Visit struct {
	// Stop indexes [Problem.Stops].
	Stop int       `json:"stop"`
	Name string    `json:"name"`
	Cell grid.Cell `json:"cell"`
	// Step indexes [Result.Path].
	Step int `json:"step"`
	// Cost is the route's cost so far.
	Cost float64 `json:"cost"`
}

// Skip is a stop that is not served, and why.
type Skip struct {
	Stop   int    `json:"stop"`
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// Snap is a position that [Problem.Snap] moved.
type Snap struct {
	// What is "start", "end" or "stop". Name is set for a stop.
	What     string     `json:"what"`
	Name     string     `json:"name,omitempty"`
	From     grid.Point `json:"from"`
	To       grid.Point `json:"to"`
	Distance float64    `json:"distance"`
}

// HasRoute reports whether the status is [Optimal] or [Feasible].
func (r Result) HasRoute() bool { return r.Status == Optimal || r.Status == Feasible }

// MarshalJSON writes the result file's format. A result with no route has no cost, visits or path.
func (r Result) MarshalJSON() ([]byte, error) {
	w := resultjson.NewObject(256 + 72*len(r.Visits) + 10*len(r.Path) + 12*len(r.Waypoints))
	w.Text("status", string(r.Status))
	if r.Reason != "" {
		w.Text("reason", r.Reason)
	}
	if r.HasRoute() {
		w.Number("cost", r.Cost)
		w.Number("lower_bound", r.LowerBound)
		w.Number("gap", r.Gap)
		w.Whole("steps", r.Steps)
		w.Whole("turns", r.Turns)
		resultjson.Objects(w, "visits", r.Visits, func(v *Visit) {
			w.Whole("stop", v.Stop)
			w.Text("name", v.Name)
			w.Cell("cell", v.Cell)
			w.Whole("step", v.Step)
			w.Number("cost", v.Cost)
		})
	}
	if r.Path != nil {
		w.Cells("path", r.Path)
		w.Points("waypoints", r.Waypoints)
	}
	writeSkip := func(s *Skip) {
		w.Whole("stop", s.Stop)
		w.Text("name", s.Name)
		w.Text("reason", s.Reason)
	}
	resultjson.Objects(w, "skipped", r.Skipped, writeSkip)
	if len(r.Unserved) > 0 {
		resultjson.Objects(w, "unserved", r.Unserved, writeSkip)
	}
	if len(r.Snapped) > 0 {
		resultjson.Objects(w, "snapped", r.Snapped, func(s *Snap) {
			w.Text("what", s.What)
			if s.Name != "" {
				w.Text("name", s.Name)
			}
			w.Point("from", s.From)
			w.Point("to", s.To)
			w.Number("distance", s.Distance)
		})
	}
	return w.Close(), nil
}
