package valid

import (
	"cmp"
	"strconv"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/site"
)

// MaxStops is the most stops that a problem may have.
const MaxStops = 1_000_000

// Problem is the fields of a problem that can be judged without the rules on order.
type Problem struct {
	Grid   *grid.Grid
	Ground site.Ground
	Snap   float64
	// Start is nil if it is yet to be given.
	Start, End          *grid.Point
	Return              bool
	Heading, EndHeading *float64
	// Stops is a count, and Stop returns each of them.
	Stops int
	Stop  func(index int) Stop
}

// Stop has the fields of a gridtour.Stop that name it and place it.
type Stop struct {
	Name    string
	At      grid.Point
	Within  float64
	AnyOf   []grid.Point
	Sight   bool
	Heading *float64
}

// StopName is a stop's own name or, if that is empty, its number counted from 1.
func StopName(own string, index int) string {
	if own != "" {
		return own
	}
	return strconv.Itoa(index + 1)
}

// Fields checks everything but the stops' names.
func (p *Problem) Fields() *Fault {
	switch {
	case p.End != nil && p.Return:
		return Faultf("end", "a route cannot have both an end and return; drop one of them")
	case p.Stops > MaxStops:
		return Faultf("stops", "%d stops are too many: the limit is %d", p.Stops, MaxStops)
	}
	fault := cmp.Or(Ground(p.Grid, p.Ground), distance("snap", p.Snap),
		p.position("start", p.Start), p.position("end", p.End))
	if fault = cmp.Or(fault, heading("heading", p.Heading), heading("end_heading", p.EndHeading)); fault != nil {
		return fault
	}
	for i := range p.Stops {
		if fault := p.stop(i); fault != nil {
			return fault.InItem("stops", i)
		}
	}
	return nil
}

func (p *Problem) position(field string, at *grid.Point) *Fault {
	if at == nil {
		return nil
	}
	return Position(field, p.Grid, *at)
}

func (p *Problem) stop(index int) *Fault {
	s := p.Stop(index)
	if fault := cmp.Or(distance("within", s.Within), heading("heading", s.Heading)); fault != nil {
		return fault
	} else if s.Sight && s.Within == 0 {
		return Faultf("sight", "stop %q needs within, to say from how far it may be seen", StopName(s.Name, index))
	}
	field, positions := "at", []grid.Point{s.At}
	if len(s.AnyOf) > 0 {
		if s.Within > 0 {
			return Faultf("within", "stop %q has any_of, and within applies only to at", StopName(s.Name, index))
		}
		field, positions = "any_of", s.AnyOf
	}
	for _, at := range positions {
		if fault := Position(field, p.Grid, at); fault != nil {
			return Faultf(field, "stop %q: %s", StopName(s.Name, index), fault.Cause)
		}
	}
	return nil
}

// Names checks that no two stops share a name, and returns each name's index.
func (p *Problem) Names() (map[string]int, *Fault) {
	indexes := make(map[string]int, p.Stops)
	for i := range p.Stops {
		name := StopName(p.Stop(i).Name, i)
		if first, taken := indexes[name]; taken {
			fault := Faultf("name", "stops %d and %d, counted from 1, are both named %q", first+1, i+1, name)
			return nil, fault.InItem("stops", i)
		}
		indexes[name] = i
	}
	return indexes, nil
}
