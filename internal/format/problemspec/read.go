package problemspec

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/syntax/jsondoc"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// mostBlocked bounds the blocked positions of one problem.
const mostBlocked = 1_000_000

const mostWallLayers = 10_000

// Looks reports whether a file's content begins as a problem does.
func Looks(data []byte) bool {
	// These are the bytes of blanks and byte order marks, in any encoding.
	const skipped = " \t\r\n\x00\xEF\xBB\xBF\xFE\xFF"
	var marks []byte
	for _, c := range data[:min(len(data), 1<<16)] {
		if strings.IndexByte(skipped, c) < 0 {
			marks = append(marks, c)
			if len(marks) == 2 {
				break
			}
		}
	}
	return bytes.HasPrefix(marks, []byte("{")) && !bytes.HasPrefix(marks, []byte("{."))
}

// Parse reads a problem file's content.
func Parse(name string, data []byte) (Spec, error) {
	if len(data) > textio.ListBytes {
		return Spec{}, textio.TooLarge(name, textio.ListBytes)
	}
	text, err := textio.Decode(name, data)
	if err != nil {
		return Spec{}, err
	}
	var s Spec
	r := jsondoc.New(name, 1, text)
	r.Object(func(key []byte) { s.ReadField(r, key) })
	return s, r.Err()
}

// ReadField reads the value of one key of a problem.
func (s *Spec) ReadField(r *jsondoc.Reader, key []byte) {
	field := Named(string(key))
	s.Given |= field
	switch field {
	case Map:
		s.MapName = r.Text()
	case Rows:
		r.List(raster.MaxSide, func(int) { s.Rows = append(s.Rows, r.Text()) })
	case Start:
		s.Start = s.Levels.read(r, Slot{Field: Start})
	case End:
		s.End = new(s.Levels.read(r, Slot{Field: End}))
	case Return:
		s.Return = r.Bool()
	case Stops:
		s.Stops = s.readStops(r)
	case Ordered:
		s.Ordered = r.Bool()
	case AnyOrder:
		s.AnyOrder = r.Bool()
	case Before:
		r.List(4*gridtour.MaxStops, func(int) {
			s.Before = append(s.Before, jsondoc.Pair(r, "two names, [first, second]", func() string { return readName(r) }))
		})
	case Moves:
		s.Rules.Moves = r.Whole()
	case Corners:
		s.Rules.Corners = grid.Corners(r.Text())
	case DiagonalCost:
		s.Rules.DiagonalCost = r.Number()
	case Costs:
		r.Object(func(symbol []byte) { failOn(r, s.SetCost(string(symbol), r.Number())) })
	case FewestTurns:
		s.FewestTurns = r.Bool()
	case SkipUnreachable:
		s.SkipUnreachable = r.Bool()
	case Radius:
		s.Radius = r.Number()
	case Unknown:
		failOn(r, s.SetUnknown(r.Text()))
	case Snap:
		s.Snap = r.Number()
	case Blocked:
		s.Blocked = nil
		r.List(mostBlocked, func(i int) { s.Blocked = append(s.Blocked, s.Levels.read(r, Slot{Blocked, i, 0})) })
	case WallCost:
		s.WallCost = r.Number()
	case WallDistance:
		s.WallDistance = r.Number()
	case Walls:
		s.Walls = r.Text()
	case WallLayers:
		r.List(mostWallLayers, func(int) { s.WallLayers = append(s.WallLayers, r.Text()) })
	case Free:
		s.Free = r.Text()
	default:
		if i := slices.IndexFunc(MaskKinds[:], func(k MaskKind) bool { return k.Field == field }); i >= 0 {
			s.Masks[i].Name = r.Text()
		} else if field&groundFields != 0 {
			s.readGroundField(r, field)
		} else if field&fleetFields != 0 {
			s.readFleetField(r, field)
		} else if field&coverFields != 0 {
			s.Sweep.read(r, field)
		} else {
			RefuseSearchOption(r, string(key))
			failUnknown(r, string(key), Names[:])
		}
	}
	s.Clock = r.MetClock()
	failOn(r, s.Check(field))
}

func failOn(r *jsondoc.Reader, err error) {
	if err != nil {
		r.Fail("%v", err)
	}
}

// Check refuses the values of a field that the library would take for "not given".
func (s *Spec) Check(field Field) error {
	switch {
	case field == Moves && s.Rules.Moves == 0:
		return fmt.Errorf("%d is not 4 or 8", s.Rules.Moves)
	case field == DiagonalCost && s.Rules.DiagonalCost == 0:
		return fmt.Errorf("%v is not from 1 to 2", s.Rules.DiagonalCost)
	case field == Speed && s.Speed == 0:
		return fmt.Errorf("%v is not a speed above 0", s.Speed)
	case field == CoverShare && s.Sweep.Share == 0:
		return fmt.Errorf("%v is not above 0 and at most 1", s.Sweep.Share)
	case field == Size && s.Size == 0:
		return fmt.Errorf("%d is not a count of 1 or more cells", s.Size)
	case field&(Start|AnyStart) != 0 && s.Has(Start) && s.AnyStart:
		return errors.New("give start or any_start, not both")
	case field&(Map|Rows|Floors) != 0 && s.Has(Floors) && s.Has(Map|Rows):
		return errors.New("with floors, each has its own map or rows")
	case field&(Map|Rows) != 0 && s.Has(Map) && s.Has(Rows):
		return fmt.Errorf("give %s or %s, not both", Names[0], Names[1])
	}
	return nil
}

// SetUnknown takes "blocked" or "free".
func (s *Spec) SetUnknown(value string) error {
	s.UnknownFree = value == "free"
	if !s.UnknownFree && value != "blocked" {
		return fmt.Errorf("%s is not blocked or free", textio.Excerpt(value))
	}
	return nil
}

// readName takes a number for a name too, as it is written.
func readName(r *jsondoc.Reader) string {
	if r.IsText() {
		return r.Text()
	}
	raw := r.Raw()
	if len(raw) > 0 && (raw[0] < '0' || raw[0] > '9') {
		r.Fail("expected a name in quotes, not %.40s", raw)
	}
	return string(raw)
}

func (s *Spec) readStops(r *jsondoc.Reader) []gridtour.Stop {
	stops := make([]gridtour.Stop, 0, 16)
	r.List(gridtour.MaxStops, func(i int) { stops = append(stops, ReadStop(r, i, &s.Levels)) })
	return stops
}

// ReadStop reads an object, or a bare position, as the stop with an index.
func ReadStop(r *jsondoc.Reader, index int, levels *Levels) (stop gridtour.Stop) {
	if r.IsList() {
		return gridtour.Stop{At: levels.read(r, Slot{Stops, index, 0})}
	}
	placed := false
	r.Object(func(key []byte) {
		switch string(key) {
		case "name":
			stop.Name = readName(r)
		case "at":
			stop.At = levels.read(r, Slot{Stops, index, 0})
			placed = true
		case "within":
			stop.Within = r.Number()
		case "sight":
			stop.Sight = r.Bool()
		case "nearest":
			stop.Nearest = r.Bool()
		case "heading":
			stop.Heading = new(r.Number())
		case "any_of":
			r.List(gridtour.MaxStops, func(i int) { stop.AnyOf = append(stop.AnyOf, levels.read(r, Slot{Stops, index, i})) })
			if stop.AnyOf == nil {
				r.Fail("the list is empty")
			}
		default:
			if !readStopDemand(r, string(key), &stop) {
				failUnknown(r, string(key), []string{
					"name", "at", "within", "sight", "any_of", "nearest", "heading",
					"load", "service", "window", "penalty", "vehicles",
				})
			}
		}
	})
	if placed == (stop.AnyOf != nil) {
		r.Fail("a stop needs either at or any_of")
	}
	return stop
}

// RefuseSearchOption fails if a key is one of the search's options, which are easily taken for a problem's fields.
func RefuseSearchOption(r *jsondoc.Reader, key string) {
	if slices.Contains([]string{"time_limit", "timeLimit", "gap", "seed", "threads"}, key) {
		r.Fail("this is an option of the search, not a field; give it beside the problem, " +
			"as an argument of the call, a flag or a query parameter")
	}
}

func failUnknown(r *jsondoc.Reader, key string, known []string) {
	const farthest = 2
	nearest, least := "", math.MaxInt
	for _, name := range known {
		if distance := editDistance(strings.ToLower(key[:min(len(key), 40)]), name); distance < least {
			nearest, least = name, distance
		}
	}
	if least <= farthest && least < len(nearest) {
		r.Fail("unknown field; did you mean %q?", nearest)
	}
	r.Fail("unknown field; the fields are %s", strings.Join(known, ", "))
}

// editDistance is Levenshtein's.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
