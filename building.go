package gridtour

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/plan"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/site"
	"github.com/gridtour/gridtour/internal/space/turning"
	"github.com/gridtour/gridtour/internal/space/valid"
)

// Link is a lift, a stair or a teleporter between any two cells. Taking it is one step, and is never forced.
type Link struct {
	From, To grid.Point
	// Cost is in the map's units, and may be 0.
	Cost   float64
	OneWay bool
}

// Door is cells that are walls until a stop is served.
type Door struct {
	// Key is the stop's name. It may open several doors.
	Key   string
	Cells []grid.Point
}

func (p *Problem) siteLinks() (links []site.Link) {
	for _, link := range p.Links {
		links = append(links, site.Link(link))
	}
	return links
}

// validateBuilding returns the keys, in the order of their first doors.
func (p *Problem) validateBuilding() (keys []site.Key, _ *valid.Fault) {
	const dearestTurn = 1_000_000
	if !(p.TurnCost >= 0 && p.TurnCost <= dearestTurn) {
		return nil, valid.Faultf("turn_cost", "%v is not from 0 to %d", p.TurnCost, dearestTurn)
	} else if cells := p.Grid.Width() * p.Grid.Height(); p.TurnCost > 0 && cells > turning.MostCells {
		return nil, valid.Faultf("turn_cost", "the map has %d cells: with turn costs the limit is %d",
			cells, turning.MostCells)
	}
	for i := range p.Links {
		if fault := p.validateLink(&p.Links[i]); fault != nil {
			return nil, fault.InItem("links", i)
		}
	}
	if len(p.Doors) == 0 {
		return nil, nil
	}
	fields := p.fields()
	numbers, fault := fields.Names()
	for i := 0; fault == nil && i < len(p.Doors); i++ {
		if keys, fault = p.addDoor(keys, &p.Doors[i], numbers); fault != nil {
			fault = fault.InItem("doors", i)
		}
	}
	if fault == nil && len(p.Stops) > plan.MostKeyedWithPenalties && p.hasPenalties() {
		fault = valid.Faultf("doors", "with doors and penalties the limit is %d stops, not %d",
			plan.MostKeyedWithPenalties, len(p.Stops))
	}
	return keys, fault
}

func (p *Problem) validateLink(link *Link) *valid.Fault {
	const dearest = 1_000_000_000
	if fault := cmp.Or(valid.Position("from", p.Grid, link.From), valid.Position("to", p.Grid, link.To)); fault != nil {
		return fault
	}
	from, _ := p.Grid.Locate(link.From)
	to, _ := p.Grid.Locate(link.To)
	switch apart := max(to.X-from.X, from.X-to.X, to.Y-from.Y, from.Y-to.Y); {
	case !(link.Cost >= 0 && link.Cost <= dearest):
		return valid.Faultf("cost", "%v is not from 0 to %d", link.Cost, dearest)
	case apart == 0:
		return valid.Faultf("to", "a link cannot lead from a cell to itself")
	case apart == 1 && (p.TurnCost > 0 || len(p.Doors) > 0):
		return valid.Faultf("to",
			"with turn_cost or doors a link cannot join neighbours, since a path could not tell it from a step")
	}
	return nil
}

func (p *Problem) addDoor(keys []site.Key, door *Door, numbers map[string]int) ([]site.Key, *valid.Fault) {
	stop, known := numbers[door.Key]
	if !known {
		return nil, valid.Faultf("key", "no stop is named %q", door.Key)
	}
	bit := slices.IndexFunc(keys, func(k site.Key) bool { return k.Stop == stop })
	if bit < 0 && len(keys) == cost.MostKeys {
		return nil, valid.Faultf("key", "%q is one key too many: the limit is %d", door.Key, cost.MostKeys)
	} else if bit < 0 {
		bit, keys = len(keys), append(keys, site.Key{Stop: stop})
	}
	for _, position := range door.Cells {
		if fault := valid.Position("cells", p.Grid, position); fault != nil {
			return nil, fault
		}
		cell, _ := p.Grid.Locate(position)
		keys[bit].Doors = append(keys[bit].Doors, cell)
	}
	return keys, nil
}

func (p *Problem) hasPenalties() bool {
	return slices.ContainsFunc(p.Stops, func(s Stop) bool { return s.Penalty != nil })
}

// hasMoreThanPenalties reports whether anything else makes the problem a fleet's.
func (p *Problem) hasMoreThanPenalties() bool {
	without := *p
	without.Stops = slices.Clone(p.Stops)
	for i := range without.Stops {
		without.Stops[i].Penalty = nil
	}
	return without.isFleet()
}

// passageWarnings tell of the first few links that no route can take, and doors with a cell that no key opens.
func (l *layout) passageWarnings() (warnings []string) {
	const most = 10
	for i := 0; i < len(l.Links) && len(warnings) < most; i++ {
		for _, end := range [2]grid.Point{l.Links[i].From, l.Links[i].To} {
			if cell, _ := l.Grid.Locate(end); !l.site.Layers().Usable.Free(cell) {
				warnings = append(warnings, fmt.Sprintf("links[%d] is of no use: its end at %s is %s",
					i, l.site.Spell(end), l.site.Describe(l.site.Layers().At(cell))))
				break
			}
		}
	}
	for i := 0; i < len(l.Doors) && len(warnings) < most; i++ {
		for _, at := range l.Doors[i].Cells {
			// A door's sides are always too near its frame for a wide traveller.
			cell, _ := l.Grid.Locate(at)
			if o := l.site.Layers().At(cell); o != clearance.None && o != clearance.TooNear && o != clearance.TooTight {
				warnings = append(warnings, fmt.Sprintf("doors[%d] never opens at %s, which is %s",
					i, l.site.Spell(at), l.site.Describe(o)))
				break
			}
		}
	}
	return warnings
}
