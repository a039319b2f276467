package problemspec

import "github.com/gridtour/gridtour/internal/syntax/jsondoc"

// groundFields are about the traveller's shape and poses, and the kind of ground.
const groundFields = AnyStart | Heading | EndHeading | Size | AnyAngle | TurnCost | Floors | Links | Doors | Keys

func (s *Spec) readGroundField(r *jsondoc.Reader, field Field) {
	switch field {
	case AnyStart:
		s.AnyStart = r.Bool()
	case Heading:
		s.Heading = new(r.Number())
	case EndHeading:
		s.EndHeading = new(r.Number())
	case AnyAngle:
		s.AnyAngle = r.Bool()
	case TurnCost:
		s.TurnCost = r.Number()
	case Keys:
		s.Keys = r.Bool()
	case Floors:
		r.List(mostFloors, func(int) { s.Floors = append(s.Floors, s.readFloor(r)) })
		if s.Floors == nil {
			r.Fail("the list is empty")
		}
	case Links:
		r.List(mostListed, func(i int) { s.Links = append(s.Links, s.readLink(r, i)) })
	case Doors:
		r.List(mostListed, func(i int) { s.Doors = append(s.Doors, s.readDoor(r, i)) })
	case Size:
		s.Size = r.Whole()
	}
}

// groundOver lets a start replace base's any_start.
func (s *Spec) groundOver(base *Spec) {
	take(s, Start, &base.AnyStart, false)
	take(s, AnyStart, &base.AnyStart, s.AnyStart)
	take(s, Heading, &base.Heading, s.Heading)
	take(s, EndHeading, &base.EndHeading, s.EndHeading)
	take(s, AnyAngle, &base.AnyAngle, s.AnyAngle)
	take(s, TurnCost, &base.TurnCost, s.TurnCost)
	take(s, Links, &base.Links, s.Links)
	take(s, Doors, &base.Doors, s.Doors)
	take(s, Keys, &base.Keys, s.Keys)
	base.Levels = s.levelsOver(base.Levels)
	take(s, Size, &base.Size, s.Size)
}
