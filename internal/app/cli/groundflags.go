package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/problemspec"
)

// addGroundFlags adds the flags for poses and for the kinds of ground that only a route has.
func (p *problemFlags) addGroundFlags() {
	flags, s := p.command.Flags(), &p.spec
	flags.BoolVar(&s.AnyAngle, "any-angle", false, "take the shortest line of straight segments, at any angle")
	flags.BoolVar(&s.AnyStart, "any-start", false, "in place of a start, begin at whichever stop is best")
	flags.Var(optionalNumber("DEGREES", &s.Heading), "heading", "how the traveller faces at the start: 0 is right, 90 up")
	flags.Var(optionalNumber("DEGREES", &s.EndHeading), "end-heading", "how the traveller faces at the end")
	flags.Float64Var(&s.TurnCost, "turn-cost", 0, "the `COST` of turning 90 degrees; other angles in proportion")
	flags.Var(parsed{"X,Y/X,Y=COST", p.addLink}, "link",
		"a lift or a teleporter between two positions; with > in place of /, one way only. Repeat for more")
	flags.Var(parsed{"KEY=X,Y[/X,Y]", p.addDoor}, "door",
		"cells that are walls until the stop named KEY is served; repeat for more")
	flags.BoolVar(&s.Keys, "keys", false,
		"read a text map as a puzzle: @ is the start, each small letter a stop, and its capital that stop's door")
}

func (p *problemFlags) addLink(text string) error {
	ends, fare, priced := strings.Cut(text, "=")
	i := strings.IndexAny(ends, "/>")
	if !priced || i < 0 {
		return errors.New("give two positions and a cost, as in 3,4/9,1=5")
	}
	from, badFrom := p.position(ends[:i], problemspec.Links, len(p.spec.Links), 0)
	to, badTo := p.position(ends[i+1:], problemspec.Links, len(p.spec.Links), 1)
	cost, badCost := parseNumber(fare)
	p.spec.Links = append(p.spec.Links, gridtour.Link{From: from, To: to, Cost: cost, OneWay: ends[i] == '>'})
	return cmp.Or(badFrom, badTo, badCost)
}

func (p *problemFlags) addDoor(text string) error {
	i := strings.LastIndexByte(text, '=')
	if i < 1 {
		return errors.New("give a stop's name and the door's cells, as in key=3,4/3,5")
	}
	door := gridtour.Door{Key: text[:i]}
	for cell := range strings.SplitSeq(text[i+1:], "/") {
		at, err := p.position(cell, problemspec.Doors, len(p.spec.Doors), len(door.Cells))
		if err != nil {
			return err
		}
		door.Cells = append(door.Cells, at)
	}
	p.spec.Doors = append(p.spec.Doors, door)
	return nil
}

func optionalNumber(shape string, to **float64) parsed {
	return parsed{shape, func(text string) error {
		value, err := parseNumber(text)
		*to = &value
		return err
	}}
}
