package gridtour

import (
	"math"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/angle"
)

// facing is a stop's own heading or, if it is served from afar, the way to its position. Otherwise it is nil.
func (p *Problem) facing(stop int, from grid.Cell) *float64 {
	s := &p.Stops[stop]
	if s.Heading != nil {
		return new(*s.Heading)
	}
	if len(s.AnyOf) > 0 || s.Within == 0 && !s.Nearest {
		return nil
	}
	to, _ := p.Grid.Locate(s.At)
	if to == from {
		return nil
	}
	frame, _ := p.Grid.Frame()
	return new(angle.Degrees(math.Atan2(float64(from.Y-to.Y), float64(to.X-from.X)) + frame.Yaw))
}

// sign gives a result what it repeats of the problem.
func (p *Problem) sign(r *Result) {
	if p.Grid.Floors() != nil {
		r.building = p.Grid
	}
	if !r.HasRoute() {
		return
	}
	if p.Heading != nil {
		r.Heading = new(*p.Heading)
	}
	if p.EndHeading != nil {
		r.EndHeading = new(*p.EndHeading)
	}
}
