package cover

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/space/clearance"
)

// NoEnd, as [Vehicle.End], lets a route finish anywhere.
const NoEnd = -1

// Vehicle has limits of [cost.Limit], or of infinity, where it has none.
type Vehicle struct {
	// Start and End index [Fleet.Hubs].
	Start, End     int
	Range, MaxCost cost.Cost
	// Pace is the time that a unit of cost takes.
	Leaves, Closes, Pace float64
	FixedCost            float64
}

// Fleet is who sweeps a floor.
type Fleet struct {
	// Hubs are the depots, and then where vehicles start and end. A route takes the first of a hub's cells.
	Hubs [][]grid.Cell
	// Services has the time of a call at each depot.
	Services []float64
	Vehicles []Vehicle
	// Longest minimises the latest finish, in place of all costs, of which a unit is worth UnitLength.
	Longest    bool
	UnitLength float64
}

// Crew is a fleet on a floor. It is for one goroutine.
type Crew struct {
	Fleet
	floor *Floor
	// outward and homeward are by hub.
	outward, homeward []*tree
	// swerve is the dearest turn. Plans allow for one wherever two ways meet.
	swerve cost.Cost
	relays map[cost.Cost][][]relay
}

// usage is what driving and calling have used up.
type usage struct {
	cost  cost.Cost
	pause float64
}

func (u usage) plus(c cost.Cost, pause float64) usage {
	return usage{cost.Plus(u.cost, c), u.pause + pause}
}

// relay is the cheapest way between two hubs on some range, with its calls at the depots between them.
type relay struct {
	usage
	next int
}

// The limits on hubs. Trees take 9 bytes a cell, and on priced ground a hub has two.
const MostHubs, mostTreeCells = 256, 1 << 26

// ErrTooManyHubs says that a floor of this size cannot have so many.
var ErrTooManyHubs = errors.New("too many hubs")

// Enlist searches the floor from each hub. The error is [ErrTooManyHubs] or ctx's.
func (f *Floor) Enlist(ctx context.Context, fleet Fleet) (*Crew, error) {
	c := &Crew{Fleet: fleet, floor: f, swerve: f.turns[0][4], relays: map[cost.Cost][][]relay{}}
	type key struct {
		root     grid.Cell
		homeward bool
	}
	trees := map[key]*tree{}
	plant := func(k key) *tree {
		if trees[k] == nil {
			trees[k] = &tree{Floor: f, homeward: k.homeward, withTurns: true}
		}
		return trees[k]
	}
	for _, cells := range fleet.Hubs {
		c.outward = append(c.outward, plant(key{cells[0], false}))
		c.homeward = append(c.homeward, plant(key{cells[0], !f.Engine.Symmetric()}))
	}
	if len(fleet.Hubs) > MostHubs || len(trees) > 2 && len(trees)*len(f.exits) > mostTreeCells {
		return nil, ErrTooManyHubs
	}
	for k, t := range trees {
		t.grow(ctx, []grid.Cell{k.root}, nil)
	}
	return c, ctx.Err()
}

// relay is by Floyd and Warshall's method, through the depots alone.
func (c *Crew) relay(reach cost.Cost) [][]relay {
	if known := c.relays[reach]; known != nil {
		return known
	}
	ways := make([][]relay, len(c.Hubs))
	for from := range ways {
		for to, cells := range c.Hubs {
			direct := c.outward[from].cost(cells[0])
			if direct > 0 {
				direct += c.swerve
			}
			if direct > reach {
				direct = cost.None
			}
			ways[from] = append(ways[from], relay{usage{cost: direct}, to})
		}
	}
	for depot, service := range c.Services {
		for from := range ways {
			for to, rest := range ways[depot] {
				first := ways[from][depot]
				if via := first.plus(rest.cost, service+rest.pause); via.cost < ways[from][to].cost {
					ways[from][to] = relay{via, first.next}
				}
			}
		}
	}
	c.relays[reach] = ways
	return ways
}

// Bound is at most the objective of any plan whose routes cost at least so much in all.
func (c *Crew) Bound(travel cost.Cost) float64 {
	if !c.Longest {
		fixed := math.Inf(1)
		for _, v := range c.Vehicles {
			fixed = min(fixed, v.FixedCost)
		}
		return float64(travel)*c.UnitLength + fixed
	}
	// Of the vehicles that leave first, each more is worth having until it leaves after the others have finished.
	early := slices.SortedFunc(slices.Values(c.Vehicles),
		func(a, b Vehicle) int { return cmp.Compare(a.Leaves, b.Leaves) })
	finish, work, speed := math.Inf(1), float64(travel), 0.0
	for i := 0; i < len(early) && early[i].Leaves < finish; i++ {
		work, speed = work+early[i].Leaves/early[i].Pace, speed+1/early[i].Pace
		finish = work / speed
	}
	return finish
}

// MostTravel is at least what the routes of any plan cost in all.
func (c *Crew) MostTravel() (most float64) {
	for _, v := range c.Vehicles {
		limit := min(float64(v.MaxCost), (v.Closes-v.Leaves)/v.Pace)
		if len(c.Services) == 0 {
			limit = min(limit, float64(v.Range))
		}
		most += limit
	}
	return most
}

// Narrowed returns the floor whose paths the crew shares out. Where a share is enough, that has only the targets that
// the vehicle with the most range can cover from anywhere, if there are enough of those.
func (c *Crew) Narrowed(ctx context.Context) *Floor {
	f, v := c.floor, slices.MaxFunc(c.Vehicles, func(a, b Vehicle) int { return cmp.Compare(a.Range, b.Range) })
	if f.spare == 0 || v.Range == cost.Limit {
		return f
	}
	ways, far := c.relay(v.Range), f.reached.Blank()
	for spot := range f.reached.All(ctx) {
		lead, back := c.outward[v.Start].costs[spot], cost.Cost(0)
		if v.End != NoEnd {
			back = c.homeward[v.End].costs[spot]
		}
		for depot := range c.Services {
			if ways[v.Start][depot].cost != cost.None && (v.End == NoEnd || ways[depot][v.End].cost != cost.None) {
				lead, back = min(lead, c.outward[depot].costs[spot]), min(back, c.homeward[depot].costs[spot])
			}
		}
		if lead+back+3*c.swerve > v.Range {
			far.Set(spot)
		}
	}
	targets := f.targets.Clone()
	for i, word := range clearance.Grown(far, f.Reach).Words {
		targets.Words[i] &^= word
	}
	if lost := f.count - targets.Count(); lost > 0 && lost <= f.spare {
		narrow := *f
		narrow.whole, narrow.count, narrow.spare = f, f.count-lost, f.spare-lost
		narrow.aim(targets)
		c.floor = &narrow
	}
	return c.floor
}

// OutOfRange returns a target that no vehicle can cover and then reach a depot or its end, if there are so many of
// those that no plan covers enough. Call it before [Crew.Narrowed].
func (c *Crew) OutOfRange(ctx context.Context) (target grid.Cell, found bool) {
	f, reach, open := c.floor, cost.Cost(0), false
	sources, sinks := slices.Concat(c.Hubs[:len(c.Services)]...), slices.Concat(c.Hubs[:len(c.Services)]...)
	for _, v := range c.Vehicles {
		reach, open, sources = max(reach, v.Range), open || v.End == NoEnd, append(sources, c.Hubs[v.Start]...)
		if v.End != NoEnd {
			sinks = append(sinks, c.Hubs[v.End]...)
		}
	}
	if reach == cost.Limit || f.Rivalled {
		return target, false
	}
	there, back := &tree{Floor: f}, &tree{Floor: f, homeward: true}
	there.grow(ctx, sources, nil)
	back.grow(ctx, sinks, nil)
	inRange := f.reached.Blank()
	for spot := range f.reached.All(ctx) {
		if c := there.costs[spot]; open && c <= reach || cost.Plus(c, back.costs[spot]) <= reach {
			inRange.Set(spot)
		}
	}
	covered, missed := clearance.Grown(inRange, f.Reach), 0
	for spot := range f.targets.All(ctx) {
		if !covered.Has(spot) {
			target, missed = f.cell(spot), missed+1
		}
	}
	return target, missed > f.spare && ctx.Err() == nil
}
