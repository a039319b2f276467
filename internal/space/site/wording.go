package site

import (
	"fmt"
	"math"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/clearance"
)

func (r *Reason) String() string {
	if r.Cause == Blocked {
		return r.blockedText()
	}
	l, where := r.layout, ""
	if len(r.Target.AnyOf) == 0 {
		where = "at " + l.Spell(r.Target.At) + " "
	}
	switch {
	case r.Cause == NoWayOn && l.Request.Return:
		return where + "can be reached, but " + l.OneWays() + " leave no way from it back to the start"
	case r.Cause == NoWayOn:
		return where + "can be reached, but " + l.OneWays() + " leave no way from it to the end"
	}
	if l.Request.AnyStart {
		where += "cannot be reached from the best stop to begin at: "
	} else {
		where += "cannot be reached from the start: "
	}
	switch r.Cause {
	case Locked:
		return where + "doors shut it off, and their keys cannot be reached"
	case BlockedCells:
		return where + "blocked cells shut it off"
	case TooNarrow:
		return where + "every way there is too narrow for " + l.girth()
	case KeptOut:
		return where + "keepout zones shut it off"
	case UnknownCells:
		return where + "unknown cells shut it off"
	case AgainstOneWay:
		return where + "every way there runs against " + l.OneWays()
	case Unseen:
		return where + "no cell within " + l.length(r.Target.Within) + " that the route can go to has sight of it"
	case Unlinked:
		return where + "no link that the route can take leads to its floor"
	default:
		return where + "walls shut it off"
	}
}

func (r *Reason) blockedText() string {
	l := r.layout
	text := "at " + l.Spell(r.At) + " is " + l.Describe(r.Obstacle)
	if len(r.Target.AnyOf) > 1 {
		text += ", and its other places are blocked too"
	} else if r.Target.Within > 0 {
		text += ", and no cell within " + l.length(r.Target.Within) + " is usable"
		if r.Target.Sight {
			text += " and in sight of it"
		}
	}
	switch {
	case r.Looked == 0:
		return text
	case l.Layers().Pyramid().Empty():
		return text + "; the map has no usable cell at all"
	case len(r.Hint.Cells) == 0:
		return text + "; no usable cell that the route can go to lies in sight within " + l.length(Tidy(r.Looked))
	}
	// Rounded up, the distance works as a snap.
	distance := math.Ceil(r.Hint.Distance*1000/clearance.Slack) / 1000
	text += fmt.Sprintf("; the nearest usable cell is %s away, at %s", l.length(distance),
		l.Spell(l.Position(r.Hint.Cells[0])))
	if l.Request.Snap > 0 {
		text += ", which is beyond the snap distance"
	}
	return text
}

// Describe says where a cell with an obstacle is, as in "on a wall".
func (s *Site) Describe(obstacle clearance.Obstacle) string {
	switch obstacle {
	case clearance.None:
		return "in a locked door"
	case clearance.Blocked:
		return "on a blocked cell"
	case clearance.KeptOut:
		return "in a keepout zone"
	case clearance.Unknown:
		return "on an unknown cell"
	case clearance.TooTight:
		return fmt.Sprintf("where a traveller of size %d does not fit", s.Clearance.Size)
	case clearance.TooNear:
		text := "within the radius (" + s.length(s.Clearance.Radius) + ") of a wall"
		if s.Clearance.KeepOut != nil {
			text += " or a keepout zone"
		}
		return text
	default:
		return "on a wall"
	}
}

// Spell writes a position as a problem has it.
func (s *Site) Spell(p grid.Point) string { return Spell(s.Map, p) }

// Spell writes a position on a map, with its floor if the map has floors. The map may be nil.
func Spell(g *grid.Grid, p grid.Point) string {
	if g == nil || g.Floors() == nil {
		return p.String()
	}
	floor, at := g.FloorOf(p)
	return fmt.Sprintf("%v,%d", at, floor)
}

// OneWays names what can be passed in one direction only.
func (s *Site) OneWays() string {
	if s.hasOneWayLink() {
		return "one-way cells and links"
	}
	return "one-way cells"
}

func (s *Site) girth() string {
	radius, size := "the radius ("+s.length(s.Clearance.Radius)+")", fmt.Sprintf("the size (%d)", s.Clearance.Size)
	switch {
	case s.Clearance.Size <= 1:
		return radius
	case s.Clearance.Radius == 0:
		return size
	}
	return size + " and " + radius
}

func (s *Site) length(distance float64) string {
	if _, placed := s.Map.Frame(); placed {
		return fmt.Sprintf("%g m", distance)
	} else if distance == 1 {
		return "1 cell"
	}
	return fmt.Sprintf("%g cells", distance)
}
