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
	// Reason is set when there is no route, or no time was left for [Problem.FewestTurns].
	Reason string `json:"reason,omitempty"`
	// Cost is that of all travel. Like Steps and Turns, it is summed over the vehicles.
	Cost float64 `json:"cost"`
	// Objective is what was minimised. It is set if the problem has loads, time or vehicles, and
	// Status, LowerBound and Gap then speak of it in place of Cost.
	Objective *float64 `json:"objective,omitempty"`
	// LowerBound is true: no legal route costs less.
	LowerBound float64 `json:"lower_bound"`
	// Gap is (Cost - LowerBound) / Cost, and 0 at cost 0.
	Gap   float64 `json:"gap"`
	Steps int     `json:"steps"`
	// Turns counts changes of direction. A reversal is one.
	Turns int `json:"turns"`
	// Covered is the share that the route covers of the cells that [Problem.Cover] asks for.
	Covered float64 `json:"covered,omitempty"`
	// Finish is the latest time at which a route finishes, if Objective is set.
	Finish float64 `json:"finish,omitempty"`
	// Heading and EndHeading are the problem's.
	Heading    *float64 `json:"heading,omitempty"`
	EndHeading *float64 `json:"end_heading,omitempty"`
	// Routes stands in place of Visits, Path and Waypoints if the problem has [Problem.Vehicles], and is nil if not.
	// It has one for each vehicle that serves a stop.
	Routes []Route `json:"routes,omitempty"`
	// Visits are in serving order.
	Visits []Visit `json:"visits"`
	// Path is every cell walked, the start included. With [Problem.AnyAngle] there is none.
	Path []grid.Cell `json:"path,omitempty"`
	// Waypoints are the path's ends, corners and visits, in the map's units. With AnyAngle they are the
	// points of the line, and steps count and index those.
	Waypoints []grid.Point `json:"waypoints,omitempty"`
	Skipped   []Skip       `json:"skipped"`
	Snapped   []Snap       `json:"snapped,omitempty"`
	// Unserved lists every stop that no route can go to, where that is why the status is [Infeasible].
	Unserved []Skip `json:"unserved,omitempty"`
	// Warnings tell of vehicles, depots, links and doors that are of no use, and of floor that no tool can reach.
	Warnings []string `json:"warnings,omitempty"`
	// building is the map if it has floors, by which JSON has positions as [x, y, floor].
	building *grid.Grid
	evidence *evidence
}

// Route is one vehicle's part of a [Result], whose fields of the same names it has.
type Route struct {
	// Vehicle is its index, with counts expanded.
	Vehicle   int          `json:"vehicle"`
	Name      string       `json:"name"`
	Cost      float64      `json:"cost"`
	Steps     int          `json:"steps"`
	Turns     int          `json:"turns"`
	Finish    float64      `json:"finish"`
	Visits    []Visit      `json:"visits"`
	Path      []grid.Cell  `json:"path,omitempty"`
	Waypoints []grid.Point `json:"waypoints,omitempty"`
}

// Visit is the serving of one stop, or a call at a depot.
type Visit struct {
	// Stop indexes [Problem.Stops]. At a depot it is -1, and Depot is set and indexes [Problem.Depots].
	Stop  int       `json:"stop"`
	Depot *int      `json:"depot,omitempty"`
	Name  string    `json:"name"`
	Cell  grid.Cell `json:"cell"`
	// At is the cell's position in the map's units.
	At grid.Point `json:"at"`
	// Heading is the stop's own or, if it is served from afar, the way to it. Otherwise it is nil.
	Heading *float64 `json:"heading,omitempty"`
	// Step indexes the route's path.
	Step int `json:"step"`
	// Cost is the route's cost so far.
	Cost float64 `json:"cost"`
	// Time is when the service begins, as early as allowed, and Load what is aboard afterwards.
	// They are set if [Result.Objective] is. Load is a pointer so that == still applies to visits.
	Time float64 `json:"time,omitempty"`
	Load *Load   `json:"load,omitempty"`
}

// Skip is a stop that is not served, and why.
type Skip struct {
	Stop   int    `json:"stop"`
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// Snap is a position that [Problem.Snap] or [Stop.Nearest] moved.
type Snap struct {
	// What is "start", "end", "stop" or "depot". Name is a stop's or a depot's. Where vehicles start or end
	// in different places, it is that of the first to use this one.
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
	size := 256 + 88*len(r.Visits) + 10*len(r.Path) + 12*len(r.Waypoints)
	for _, route := range r.Routes {
		size += 128 + 120*len(route.Visits) + 10*len(route.Path) + 12*len(route.Waypoints)
	}
	w, timed := resultjson.NewObject(size), r.Objective != nil
	w.Building = r.building
	w.Text("status", string(r.Status))
	if r.Reason != "" {
		w.Text("reason", r.Reason)
	}
	if r.HasRoute() {
		w.Number("cost", r.Cost)
		if timed {
			w.Number("objective", *r.Objective)
		}
		w.Number("lower_bound", r.LowerBound)
		w.Number("gap", r.Gap)
		w.Whole("steps", r.Steps)
		w.Whole("turns", r.Turns)
		if r.Covered > 0 {
			w.Number("covered", r.Covered)
		}
		if timed {
			w.Number("finish", r.Finish)
		}
		writeHeading(w, "heading", r.Heading)
		writeHeading(w, "end_heading", r.EndHeading)
		if r.Routes != nil {
			resultjson.Objects(w, "routes", r.Routes, func(route *Route) { route.write(w) })
		} else {
			writeVisits(w, r.Visits, timed)
		}
	}
	writePath(w, r.Path, r.Waypoints)
	writeSkip := func(s *Skip) {
		w.Whole("stop", s.Stop)
		w.Text("name", s.Name)
		w.Text("reason", s.Reason)
	}
	resultjson.Objects(w, "skipped", r.Skipped, writeSkip)
	if len(r.Unserved) > 0 {
		resultjson.Objects(w, "unserved", r.Unserved, writeSkip)
	}
	if len(r.Warnings) > 0 {
		w.Texts("warnings", r.Warnings)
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

func (r *Route) write(w *resultjson.Object) {
	w.Whole("vehicle", r.Vehicle)
	w.Text("name", r.Name)
	w.Number("cost", r.Cost)
	w.Whole("steps", r.Steps)
	w.Whole("turns", r.Turns)
	w.Number("finish", r.Finish)
	writeVisits(w, r.Visits, true)
	writePath(w, r.Path, r.Waypoints)
}

func writeVisits(w *resultjson.Object, visits []Visit, timed bool) {
	resultjson.Objects(w, "visits", visits, func(v *Visit) {
		if v.Depot != nil {
			w.Whole("depot", *v.Depot)
		} else {
			w.Whole("stop", v.Stop)
		}
		w.Text("name", v.Name)
		w.Cell("cell", v.Cell)
		w.Point("at", v.At)
		writeHeading(w, "heading", v.Heading)
		w.Whole("step", v.Step)
		w.Number("cost", v.Cost)
		if timed {
			w.Number("time", v.Time)
		}
		if v.Load != nil {
			w.Amounts("load", *v.Load)
		}
	})
}

func writeHeading(w *resultjson.Object, key string, degrees *float64) {
	if degrees != nil {
		w.Number(key, *degrees)
	}
}

func writePath(w *resultjson.Object, path []grid.Cell, waypoints []grid.Point) {
	if path != nil {
		w.Cells("path", path)
	}
	if path != nil || waypoints != nil {
		w.Points("waypoints", waypoints)
	}
}
