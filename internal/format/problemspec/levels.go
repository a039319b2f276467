package problemspec

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/valid"
	"github.com/gridtour/gridtour/internal/syntax/jsondoc"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Slot names a position in a spec: its field, the item of that list, and which of the item's. A vehicle's end and
// a link's to are part 1, and a stop's any_of and a door's cells count from 0.
type Slot struct {
	Field      Field
	Item, Part int
}

// Level is a floor as it was given: its index or, from a table, some text. On a map with no floors, text is ignored.
type Level struct {
	Index int
	// Text is a name or else an index, and only an index if Counted. Name is only a name.
	Text, Name string
	Counted    bool
}

// Levels has the floor of each position that gives one, until the map is known and [Spec.Place] can use them.
type Levels map[Slot]Level

// Set takes nil levels.
func (l *Levels) Set(slot Slot, level Level) {
	if *l == nil {
		*l = Levels{}
	}
	(*l)[slot] = level
}

// Point notes the floor among two or three numbers.
func (l *Levels) Point(slot Slot, numbers []float64) (grid.Point, error) {
	if len(numbers) == 3 {
		if floor := numbers[2]; floor != math.Trunc(floor) || floor < 0 || floor > math.MaxInt32 {
			return grid.Point{}, fmt.Errorf("a position's third number is its floor, counted from 0, and %v is none", floor)
		}
		l.Set(slot, Level{Index: int(numbers[2])})
	}
	return grid.Point{X: numbers[0], Y: numbers[1]}, nil
}

func (l *Levels) read(r *jsondoc.Reader, slot Slot) grid.Point {
	const shape = "a position, [x, y]"
	var numbers [3]float64
	count := 0
	if !r.IsList() {
		r.Expected(shape)
	}
	r.List(1<<30, func(i int) { numbers[min(i, 2)], count = r.Number(), i+1 })
	if count != 2 && count != 3 {
		r.Fail("expected %s, but the list has %d items", shape, count)
		return grid.Point{}
	}
	p, err := l.Point(slot, numbers[:count])
	failOn(r, err)
	return p
}

// levelsOver keeps base's levels of the fields that s does not give.
func (s *Spec) levelsOver(base Levels) Levels {
	if len(base) == 0 {
		return s.Levels
	}
	levels := maps.Clone(base)
	maps.DeleteFunc(levels, func(slot Slot, _ Level) bool { return s.Has(slot.Field) })
	maps.Copy(levels, s.Levels)
	return levels
}

// Place turns the positions on floors into those of their joined map. It changes no list that another spec shares.
func (s *Spec) Place(g *grid.Grid) error {
	floors := g.Floors()
	if floors == nil && len(s.Levels) == 0 {
		return nil
	}
	for i, mask := range s.Masks {
		if floors != nil && mask.Name != "" {
			return InputError(valid.Faultf(MaskKinds[i].Field.Name(), "a building's masks belong to its floors; give it there"))
		}
	}
	var first *valid.Fault
	s.eachPosition(func(slot Slot, field string, at *grid.Point) {
		if first != nil {
			return
		}
		floor, fault := s.floorOf(slot, len(floors))
		if fault == nil && floors != nil {
			if fault = valid.Position("", floors[floor], *at); fault == nil {
				*at = g.OnFloor(floor, *at)
			} else {
				fault.Cause = fmt.Sprintf("on floor %d, %s", floor, fault.Cause)
			}
		}
		if first = fault; fault != nil && slot.Field&(Start|End) != 0 {
			first.Field = field
		} else if fault != nil {
			fault.Field = field
			first = fault.InItem(slot.Field.Name(), slot.Item)
		}
	})
	s.Levels = nil
	return InputError(first)
}

// floorOf returns the index of a position's floor.
func (s *Spec) floorOf(slot Slot, floors int) (_ int, fault *valid.Fault) {
	level, given := s.Levels[slot]
	switch written := level.Text != "" || level.Name != ""; {
	case floors == 0 && given && !written:
		return 0, valid.Faultf("", "expected a position, [x, y], but it has 3 items, and the problem has no floors")
	case floors == 0:
		return 0, nil
	case !given:
		return 0, valid.Faultf("", "the problem has floors, so a position needs one: "+
			"X,Y,FLOOR in a flag, [x, y, floor] in JSON, or a column floor in a table")
	case written:
		if level.Index, fault = s.readLevel(level); fault != nil {
			return 0, fault
		}
	}
	if level.Index < 0 || level.Index >= floors {
		return 0, valid.Faultf("", "there is no floor %d: the floors are 0 to %d", level.Index, floors-1)
	}
	return level.Index, nil
}

// readLevel finds the floor that a table means, and notes the first text that could mean two.
func (s *Spec) readLevel(level Level) (int, *valid.Fault) {
	name := cmp.Or(level.Name, level.Text)
	named := slices.IndexFunc(s.Floors, func(f Floor) bool { return strings.TrimSpace(f.Name) == name })
	number, err := strconv.Atoi(level.Text)
	switch numbered := err == nil; {
	case level.Name == "" && numbered && (level.Counted || named < 0):
		return number, nil
	case named < 0:
		return 0, valid.Faultf("", "no floor is named %s; %s", textio.Excerpt(name), s.floorNames())
	case !numbered || number == named:
	case level.Name != "":
		return 0, valid.Faultf("", "the floor named %s is number %d, counted from 0, but the row also says %d",
			textio.Excerpt(name), named, number)
	case number >= 0 && number < len(s.Floors) && s.floorDoubt == "":
		s.floorDoubt = fmt.Sprintf("the stops' floor %s is read as the name of floor %d, not as floor %d; "+
			"head the column floor_name or floor_index to say which", textio.Excerpt(name), named, number)
	}
	return named, nil
}

func (s *Spec) floorNames() string {
	const most = 20
	var names []string
	for _, floor := range s.Floors {
		if floor.Name != "" {
			names = append(names, textio.Excerpt(floor.Name))
		}
	}
	if names == nil {
		return "the floors have only numbers, from 0"
	} else if len(names) > most {
		names = append(names[:most], "...")
	}
	return "the names are " + strings.Join(names, ", ")
}

// eachPosition gives the spec lists of its own, and then visits each position with the name of its field.
func (s *Spec) eachPosition(visit func(slot Slot, field string, at *grid.Point)) {
	optional := func(slot Slot, field string, at **grid.Point) {
		if *at != nil {
			*at = new(**at)
			visit(slot, field, *at)
		}
	}
	list := func(slot Slot, field string, all *[]grid.Point) {
		for *all = slices.Clone(*all); slot.Part < len(*all); slot.Part++ {
			visit(slot, field, &(*all)[slot.Part])
		}
	}
	if s.Has(Start) {
		visit(Slot{Field: Start}, "start", &s.Start)
	}
	optional(Slot{Field: End}, "end", &s.End)
	s.Stops, s.Blocked, s.Depots = slices.Clone(s.Stops), slices.Clone(s.Blocked), slices.Clone(s.Depots)
	s.Vehicles, s.Links, s.Doors = slices.Clone(s.Vehicles), slices.Clone(s.Links), slices.Clone(s.Doors)
	for i := range s.Stops {
		if list(Slot{Stops, i, 0}, "any_of", &s.Stops[i].AnyOf); len(s.Stops[i].AnyOf) == 0 {
			visit(Slot{Stops, i, 0}, "at", &s.Stops[i].At)
		}
	}
	for i := range s.Blocked {
		visit(Slot{Blocked, i, 0}, "", &s.Blocked[i])
	}
	for i := range s.Depots {
		visit(Slot{Depots, i, 0}, "at", &s.Depots[i].At)
	}
	for i := range s.Vehicles {
		optional(Slot{Vehicles, i, 0}, "start", &s.Vehicles[i].Start)
		optional(Slot{Vehicles, i, 1}, "end", &s.Vehicles[i].End)
	}
	for i := range s.Links {
		visit(Slot{Links, i, 0}, "from", &s.Links[i].From)
		visit(Slot{Links, i, 1}, "to", &s.Links[i].To)
	}
	for i := range s.Doors {
		list(Slot{Doors, i, 0}, "cells", &s.Doors[i].Cells)
	}
}
