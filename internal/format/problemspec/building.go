package problemspec

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/valid"
	"github.com/gridtour/gridtour/internal/syntax/jsondoc"
	"github.com/gridtour/gridtour/mapfile"
)

// Floor is one of a building's, with a map's name or its rows. Masks has a name for each of [MaskKinds].
type Floor struct {
	Name, MapName string
	Rows          []string
	Masks         [len(MaskKinds)]string
}

const mostFloors = 256

func (s *Spec) readFloor(r *jsondoc.Reader) (floor Floor) {
	r.Object(func(key []byte) {
		field := Named(string(key))
		switch kind := slices.IndexFunc(MaskKinds[:], func(k MaskKind) bool { return k.Field == field }); {
		case string(key) == "name":
			floor.Name = readName(r)
			if floor.Name != "" && slices.ContainsFunc(s.Floors, func(f Floor) bool { return f.Name == floor.Name }) {
				r.Fail("two floors are named %q", floor.Name)
			}
		case field == Map:
			floor.MapName = r.Text()
		case field == Rows:
			r.List(raster.MaxSide, func(int) { floor.Rows = append(floor.Rows, r.Text()) })
		case kind >= 0:
			floor.Masks[kind] = r.Text()
		default:
			failUnknown(r, string(key), []string{"name", "map", "rows", "keepout", "speed_mask"})
		}
	})
	if (floor.MapName == "") == (floor.Rows == nil) {
		r.Fail("a floor needs either map or rows")
	}
	return floor
}

func (s *Spec) readLink(r *jsondoc.Reader, index int) (link gridtour.Link) {
	given := 0
	r.Object(func(key []byte) {
		switch given++; string(key) {
		case "from":
			link.From = s.Levels.read(r, Slot{Links, index, 0})
		case "to":
			link.To = s.Levels.read(r, Slot{Links, index, 1})
		case "cost":
			link.Cost = r.Number()
		case "one_way":
			link.OneWay, given = r.Bool(), given-1
		default:
			failUnknown(r, string(key), []string{"from", "to", "cost", "one_way"})
		}
	})
	if given != 3 {
		r.Fail("a link needs from, to and cost")
	}
	return link
}

func (s *Spec) readDoor(r *jsondoc.Reader, index int) (door gridtour.Door) {
	r.Object(func(key []byte) {
		switch string(key) {
		case "key":
			door.Key = readName(r)
		case "cells":
			r.List(mostBlocked, func(i int) { door.Cells = append(door.Cells, s.Levels.read(r, Slot{Doors, index, i})) })
		default:
			failUnknown(r, string(key), []string{"key", "cells"})
		}
	})
	if door.Key == "" || door.Cells == nil {
		r.Fail("a door needs a stop's name as key, and some cells")
	}
	return door
}

// LoadFloors joins the floors' maps, places the spec's positions on them, and lays their masks side by side too.
// load returns the map or the mask that a field names.
func (s *Spec) LoadFloors(
	options mapfile.Options, load func(Field, string) (*mapfile.Map, error),
) (*mapfile.Map, error) {
	floors, width, height := make([]*mapfile.Map, len(s.Floors)), 0, 0
	for i, floor := range s.Floors {
		var err error
		if floor.Rows != nil {
			floors[i], err = mapfile.FromRows(floor.Rows, options)
		} else {
			floors[i], err = load(Map, floor.MapName)
		}
		if err != nil {
			return nil, fmt.Errorf("floors[%d]: %w", i, err)
		}
		width, height = width+floors[i].Grid.Width(), max(height, floors[i].Grid.Height())
		if most := cmp.Or(options.MaxCells, raster.MaxCells); int64(width)*int64(height) > int64(most) {
			return nil, InputError(valid.Faultf("floors", "side by side they are too large: the limit is %d cells", most))
		}
	}
	s.unmark(floors, Start, func(m *mapfile.Map) **grid.Point { return &m.Start })
	s.unmark(floors, End, func(m *mapfile.Map) **grid.Point { return &m.End })
	m, err := mapfile.Join(floors...)
	if err != nil {
		return nil, InputError(valid.Faultf("floors", "%v", err))
	}
	for i, floor := range s.Floors {
		(*raster.Raster)(m.Grid).Floors()[i].Name = floor.Name
	}
	err = s.Place(m.Grid)
	for kind := 0; err == nil && kind < len(MaskKinds); kind++ {
		err = s.joinMasks(m.Grid, kind, load)
	}
	return m, err
}

// unmark drops a start or an end that several floors draw, which leaves the choice to the problem.
func (s *Spec) unmark(floors []*mapfile.Map, field Field, mark func(*mapfile.Map) **grid.Point) {
	drawn := func(m *mapfile.Map) bool { return *mark(m) != nil }
	if first := slices.IndexFunc(floors, drawn); !slices.ContainsFunc(floors[first+1:], drawn) {
		return
	}
	s.drawnTwice |= field
	for i, shared := range floors {
		floors[i] = new(*shared)
		*mark(floors[i]) = nil
	}
}

// joinMasks samples the floors' masks of one kind into a grid like their joined map.
func (s *Spec) joinMasks(g *grid.Grid, kind int, load func(Field, string) (*mapfile.Map, error)) error {
	field, floors, masks := MaskKinds[kind].Field, g.Floors(), make([]*grid.Grid, len(s.Floors))
	frame, placed := g.Frame()
	for i, floor := range s.Floors {
		if floor.Masks[kind] == "" {
			continue
		}
		mask, err := load(field, floor.Masks[kind])
		if err != nil {
			return fmt.Errorf("floors[%d]: %w", i, err)
		}
		with := MaskKinds[kind].set(gridtour.Problem{}, mask)
		if fault := valid.Ground(floors[i], Ground(&with)); fault != nil {
			return InputError(fault.InItem("floors", i))
		}
		masks[i] = cmp.Or(with.KeepOut, with.SpeedMask)
	}
	if cmp.Or(masks...) == nil {
		return nil
	}
	joined, err := grid.New(g.Width(), g.Height(), func(c grid.Cell) grid.Terrain {
		if i, at := g.FloorOfCell(c); masks[i] != nil && floors[i].Contains(at) {
			return clearance.Sample(floors[i], masks[i], at)
		}
		return grid.Floor
	})
	if err == nil && placed {
		joined, err = joined.WithFrame(frame)
	}
	s.Given |= field
	s.setMask(kind, Mask{"of the floors", &mapfile.Map{Grid: joined, SpeedMask: joined}})
	return err
}
