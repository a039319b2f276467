package problemspec

import "github.com/gridtour/gridtour/internal/syntax/jsondoc"

// groundFields are about the traveller's shape and poses, and the kind of ground.
const groundFields = AnyStart | Heading | EndHeading | Size | AnyAngle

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
	take(s, Size, &base.Size, s.Size)
}
