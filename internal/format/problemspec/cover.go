package problemspec

import (
	"fmt"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/site"
	"github.com/gridtour/gridtour/internal/syntax/jsondoc"
	"github.com/gridtour/gridtour/mapfile"
)

const coverFields = Cover | CoverShare | CoverArea

// Sweep is the fields for covering a floor. [Spec.On] makes a [gridtour.Cover] of them.
type Sweep struct {
	Width, Share float64
	// An area is a polygon, or some rooms.
	Polygon []grid.Point
	Rooms   []string
}

func (s *Sweep) read(r *jsondoc.Reader, field Field) {
	switch {
	case field == Cover:
		s.Width = r.Number()
	case field == CoverShare:
		s.Share = r.Number()
	case !r.IsList():
		s.Rooms = []string{readName(r)}
	default:
		r.List(mostListed, func(int) {
			if r.IsList() {
				corner := jsondoc.Pair(r, "a corner, [x, y]", r.Number)
				s.Polygon = append(s.Polygon, grid.Point{X: corner[0], Y: corner[1]})
			} else if r.IsText() {
				s.Rooms = append(s.Rooms, r.Text())
			} else {
				r.Fail("expected a corner, [x, y], or a room's name")
			}
		})
		if s.Polygon == nil && s.Rooms == nil {
			r.Fail("the list is empty")
		}
	}
}

func (s *Spec) sweepOver(base *Spec) {
	take(s, Cover, &base.Sweep.Width, s.Sweep.Width)
	take(s, CoverShare, &base.Sweep.Share, s.Sweep.Share)
	take(s, CoverArea, &base.Sweep.Polygon, s.Sweep.Polygon)
	take(s, CoverArea, &base.Sweep.Rooms, s.Sweep.Rooms)
}

// Tool is a cover as its site takes it.
func Tool(c *gridtour.Cover) site.Tool {
	return site.Tool{Width: c.Width, Area: c.Area, Cells: c.Cells}
}

// coverOn returns nil if the spec has none of the fields.
func (s *Spec) coverOn(m *mapfile.Map) (*gridtour.Cover, error) {
	switch given := s.Given & coverFields; {
	case given == 0:
		return nil, nil
	case !s.Has(Cover):
		return nil, &gridtour.InputError{Field: given.Name(), Cause: "it needs cover, the width of the tool"}
	case s.Sweep.Polygon != nil && s.Sweep.Rooms != nil:
		return nil, &gridtour.InputError{Field: CoverArea.Name(), Cause: "give a polygon or rooms, not both"}
	}
	cells, err := m.Rooms(s.Sweep.Rooms...)
	return &gridtour.Cover{Width: s.Sweep.Width, Share: s.Sweep.Share, Area: s.Sweep.Polygon, Cells: cells}, err
}

func (s *Spec) coverWarnings(g *grid.Grid) (warnings []string) {
	if !s.Has(Cover) || !(s.Sweep.Width > 0) {
		return nil
	}
	cell := g.CellSize()
	lane := float64(2*clearance.HalfWidth(s.Sweep.Width/2/cell, 0)+1) * cell
	if _, inMetres := g.Frame(); inMetres && lane > s.Sweep.Width*(1+1e-6) {
		advice := fmt.Sprintf("a cover of %v leaves no gaps", site.Tidy(lane-2*cell))
		if lane == cell {
			advice = "the map is too coarse for so narrow a tool"
		}
		warnings = append(warnings, fmt.Sprintf("cover: a cell counts once its centre is covered, "+
			"so lanes may lie %v m apart, which is more than the tool's width; %s", site.Tidy(lane), advice))
	}
	several := len(s.Vehicles) > 1 || len(s.Vehicles) == 1 && s.Vehicles[0].Count > 1
	if several && !s.Has(Objective|MaxCost|Window) {
		warnings = append(warnings, "the least cost in all takes as few vehicles as can do it; "+
			"to share the floor out, set the objective longest")
	}
	return warnings
}
