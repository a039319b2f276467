package problemspec

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/syntax/jsondoc"
)

// limitFields are those of [gridtour.Limits], and fleetFields all that are about loads, time and vehicles.
const (
	limitFields = Capacity | Range | MaxCost | Window | Speed | FixedCost
	fleetFields = limitFields | Vehicles | Depots | Shipments | Objective
)

// mostListed bounds a list before the library judges its length.
const mostListed = gridtour.MaxStops

func (s *Spec) readFleetField(r *jsondoc.Reader, field Field) {
	switch field {
	case Vehicles:
		s.Vehicles = s.readVehicles(r)
	case Depots:
		r.List(mostListed, func(i int) { s.Depots = append(s.Depots, s.readDepot(r, i)) })
	case Shipments:
		r.List(mostListed, func(int) { s.Shipments = append(s.Shipments, readShipment(r)) })
	case Objective:
		s.Objective = gridtour.Objective(r.Text())
	default:
		readLimit(r, field, &s.Limits)
	}
}

func (s *Spec) fleetOver(base *Spec) {
	take(s, Vehicles, &base.Vehicles, s.Vehicles)
	take(s, Capacity, &base.Capacity, s.Capacity)
	take(s, Range, &base.Range, s.Range)
	take(s, MaxCost, &base.MaxCost, s.MaxCost)
	take(s, Window, &base.Window, s.Window)
	take(s, Speed, &base.Speed, s.Speed)
	take(s, FixedCost, &base.FixedCost, s.FixedCost)
	take(s, Depots, &base.Depots, s.Depots)
	take(s, Shipments, &base.Shipments, s.Shipments)
	take(s, Objective, &base.Objective, s.Objective)
	base.Clock = base.Clock || s.Clock
}

func readLimit(r *jsondoc.Reader, field Field, l *gridtour.Limits) {
	switch field {
	case Capacity:
		l.Capacity = ReadLoad(r)
	case Range:
		l.Range = new(r.Number())
	case MaxCost:
		l.MaxCost = new(r.Number())
	case Window:
		l.Window = readWindow(r)
	case Speed:
		l.Speed = r.Number()
		if l.Speed == 0 {
			r.Fail("0 is not a speed above 0")
		}
	case FixedCost:
		l.FixedCost = new(r.Number())
	}
}

// ReadLoad reads a number, or a list with one for each kind of load.
func ReadLoad(r *jsondoc.Reader) (load gridtour.Load) {
	if !r.IsList() {
		return gridtour.Load{r.Number()}
	}
	r.List(mostListed, func(int) { load = append(load, r.Number()) })
	if load == nil {
		r.Fail("the list is empty")
	}
	return load
}

// readWindow takes null for an end that is not limited.
func readWindow(r *jsondoc.Reader) *gridtour.Window {
	unlimited := 0.0
	pair := jsondoc.Pair(r, "two times, [opens, closes]", func() float64 {
		otherwise := unlimited
		unlimited = math.Inf(1)
		if r.IsNull() {
			r.Raw()
			return otherwise
		}
		return r.Time()
	})
	return &gridtour.Window{Opens: pair[0], Closes: pair[1]}
}

func readCount(r *jsondoc.Reader) int {
	count := r.Whole()
	if count < 1 {
		r.Fail("%d is not a count of 1 or more", count)
	}
	return count
}

func (s *Spec) readVehicles(r *jsondoc.Reader) (vehicles []gridtour.Vehicle) {
	if !r.IsList() {
		return []gridtour.Vehicle{{Count: readCount(r)}}
	}
	r.List(mostListed, func(i int) { vehicles = append(vehicles, s.readVehicle(r, i)) })
	if vehicles == nil {
		r.Fail("the list is empty")
	}
	return vehicles
}

func (s *Spec) readVehicle(r *jsondoc.Reader, index int) (v gridtour.Vehicle) {
	r.Object(func(key []byte) {
		switch field := Named(string(key)); {
		case string(key) == "name":
			v.Name = readName(r)
		case string(key) == "count":
			v.Count = readCount(r)
		case field == Start:
			v.Start = new(s.Levels.read(r, Slot{Vehicles, index, 0}))
		case field == End:
			v.End = new(s.Levels.read(r, Slot{Vehicles, index, 1}))
		case field == Return:
			v.Return = new(r.Bool())
		case field&limitFields != 0:
			readLimit(r, field, &v.Limits)
		default:
			failUnknown(r, string(key), []string{
				"name", "count", "start", "end", "return", "capacity", "range", "max_cost", "window", "speed", "fixed_cost",
			})
		}
	})
	return v
}

// readDepot reads an object, or a bare [x, y].
func (s *Spec) readDepot(r *jsondoc.Reader, index int) (depot gridtour.Depot) {
	if r.IsList() {
		return gridtour.Depot{At: s.Levels.read(r, Slot{Depots, index, 0})}
	}
	placed := false
	r.Object(func(key []byte) {
		switch string(key) {
		case "name":
			depot.Name = readName(r)
		case "at":
			depot.At = s.Levels.read(r, Slot{Depots, index, 0})
			placed = true
		case "service":
			depot.Service = r.Time()
		default:
			failUnknown(r, string(key), []string{"name", "at", "service"})
		}
	})
	if !placed {
		r.Fail("a depot needs at")
	}
	return depot
}

func readShipment(r *jsondoc.Reader) (shipment gridtour.Shipment) {
	r.Object(func(key []byte) {
		switch string(key) {
		case "from":
			shipment.From = readName(r)
		case "to":
			shipment.To = readName(r)
		case "load":
			shipment.Load = ReadLoad(r)
		default:
			failUnknown(r, string(key), []string{"from", "to", "load"})
		}
	})
	if shipment.From == "" || shipment.To == "" {
		r.Fail("a shipment needs the names of two stops, as from and to")
	}
	return shipment
}

// readStopDemand reads one of a stop's fields about loads, time and vehicles. It returns false for any other key.
func readStopDemand(r *jsondoc.Reader, key string, stop *gridtour.Stop) bool {
	switch key {
	case "load":
		stop.Load = ReadLoad(r)
	case "service":
		stop.Service = r.Time()
	case "window":
		stop.Window = readWindow(r)
	case "penalty":
		stop.Penalty = new(r.Number())
	case "vehicles":
		r.List(mostListed, func(int) { stop.Vehicles = append(stop.Vehicles, readName(r)) })
		if stop.Vehicles == nil {
			r.Fail("the list is empty; leave it out to allow every vehicle")
		}
	default:
		return false
	}
	return true
}

func (s *Spec) fleetWarnings() (warnings []string) {
	some := func(holds func(gridtour.Limits) bool) bool {
		return holds(s.Limits) || slices.ContainsFunc(s.Vehicles, func(v gridtour.Vehicle) bool { return holds(v.Limits) })
	}
	charged := func(l gridtour.Limits) bool { return l.FixedCost != nil && *l.FixedCost > 0 }
	if s.Objective == gridtour.Longest && some(charged) {
		warnings = append(warnings, "fixed_cost plays no part with the objective longest")
	}
	leavesLate := func(l gridtour.Limits) bool { return l.Window != nil && l.Window.Opens > 0 }
	required := func(stop gridtour.Stop) bool { return stop.Penalty == nil }
	if s.Objective == gridtour.Longest && len(s.Vehicles) > 0 && some(leavesLate) &&
		len(s.Stops) > 0 && !slices.ContainsFunc(s.Stops, required) {
		warnings = append(warnings, "the objective longest counts time from 0, and not from when vehicles leave, "+
			"so leaving every stop out may be best; give one stop no penalty")
	}
	metered := func(l gridtour.Limits) bool { return l.Range != nil || l.Window != nil || l.Speed != 0 }
	timed := func(stop gridtour.Stop) bool { return stop.Window != nil }
	if s.WallCost > 0 && (some(metered) || slices.ContainsFunc(s.Stops, timed)) {
		warnings = append(warnings, "wall_cost is part of the cost, so it takes time and range too")
	}
	return warnings
}
