package cli

import (
	"errors"
	"strings"

	"github.com/gridtour/gridtour/grid"
)

func (p *problemFlags) addCoverFlags() {
	flags, s := p.command.Flags(), &p.spec.Sweep
	flags.Float64Var(&s.Width, "cover", 0, "in place of stops, sweep the whole floor with a tool of this `WIDTH`")
	flags.Float64Var(&s.Share, "cover-share", 0, "let this `SHARE` of the floor be enough, such as 0.99 (default 1)")
	flags.Var(parsed{"X,Y/X,Y/X,Y|ROOM", p.setCoverArea}, "cover-area",
		"cover only a polygon, or a Valetudo map's room; repeat for more rooms")
}

// setCoverArea takes text that begins like a position for a polygon.
func (p *problemFlags) setCoverArea(text string) error {
	s, corners := &p.spec.Sweep, strings.Split(text, "/")
	if strings.Trim(corners[0], " []()+-.0123456789") != "," {
		s.Rooms = append(s.Rooms, text)
		return nil
	} else if s.Polygon != nil {
		return errors.New("give one polygon")
	}
	s.Polygon = make([]grid.Point, len(corners))
	for i, corner := range corners {
		var err error
		if s.Polygon[i], err = parsePoint(corner); err != nil {
			return err
		}
	}
	return nil
}
