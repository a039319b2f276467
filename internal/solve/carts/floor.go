package carts

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/carts/ladder"
)

// Floor is the exact costs among places.
type Floor struct {
	// Costs are finite, and leaving a stop out of a trip never makes it dearer.
	Costs *cost.Matrix
	// Ladder, if not nil, resembles the floor, and Points has each place's point on it, or nil.
	// Neither can make a bound false.
	Ladder *ladder.Ladder
	Points []*ladder.Point
}

// fit is a ladder laid over some spots. It trusts the ladder in nothing: lengths are weighed so that no leg is dearer
// there than on the floor. It is exact where the floor is the ladder.
type fit struct {
	*ladder.Pricer
	// points are by spot, and nil unless all its places are one point.
	points []*ladder.Point
	// A trip of some length costs at least (that × cost + ends) / length.
	cost, length, ends cost.Cost
}

// newFit has no weights yet. It lists the places of the spots that have a point.
func newFit(l *ladder.Ladder, byPlace []*ladder.Point, spots [][]int32) (f *fit, places []int32) {
	f = &fit{points: make([]*ladder.Point, len(spots))}
	var points []ladder.Point
	for spot, choices := range spots {
		point := byPlace[choices[0]]
		differs := func(place int32) bool { return byPlace[place] == nil || *byPlace[place] != *point }
		if point != nil && !slices.ContainsFunc(choices, differs) {
			places, points, f.points[spot] = append(places, choices...), append(points, *point), point
		}
	}
	f.Pricer = l.NewPricer(points)
	return f, places
}

// fitLadder finds the greatest ratio that the legs among spots allow, and then the ends that the first and the last
// leg do. It returns nil if the ladder is of no use.
func (floor *Floor) fitLadder(spots [][]int32) *fit {
	// This keeps every product below 2^62.
	const dearest = 1 << 32
	if floor.Ladder == nil || slices.Max(floor.Costs.Values) >= dearest {
		return nil
	}
	f, places := newFit(floor.Ladder, floor.Points, spots)
	for _, a := range places {
		for _, b := range places {
			length, joined := floor.Ladder.Distance(floor.Points[a], floor.Points[b])
			if !joined {
				return nil
			}
			c := floor.Costs.Between(int(a), int(b))
			if length > 0 && (f.length == 0 || c*f.length < f.cost*cost.Cost(length)) {
				f.cost, f.length = c, cost.Cost(length)
			}
		}
	}
	out, back := cost.None, cost.None
	for _, place := range places {
		there, goes := floor.Ladder.Distance(nil, floor.Points[place])
		home, comes := floor.Ladder.Distance(floor.Points[place], nil)
		if !goes || !comes {
			return nil
		}
		out = min(out, floor.Costs.Between(0, int(place))*f.length-cost.Cost(there)*f.cost)
		back = min(back, floor.Costs.Between(int(place), 0)*f.length-cost.Cost(home)*f.cost)
	}
	if f.length == 0 {
		return nil
	}
	f.ends = out + back
	return f
}

func (f *fit) marks(spots []int32) []uint64 {
	marks := make([]uint64, len(f.Ways))
	for _, spot := range spots {
		if f.points[spot] != nil {
			f.Mark(marks, *f.points[spot])
		}
	}
	return marks
}

func (f *fit) least(marks []uint64) cost.Cost {
	if slices.Max(marks) == 0 {
		return 0
	}
	return max(0, (cost.Cost(f.Length(marks))*f.cost+f.ends)/f.length)
}

// PriceOnLadder lets a search take a ladder for the floor, unchecked. In long trips, that is quicker than inserting
// stops and has no noise. The trips that [Improve] returns then have no stops.
func (p *Problem) PriceOnLadder(l *ladder.Ladder, points []*ladder.Point) {
	const fineness = 1024
	f, _ := newFit(l, points, p.Spots)
	f.cost, f.length = fineness, 1
	p.gauge = f.gauge(&p.Orders)
}

func (f *fit) gauge(o *Orders) *gauge {
	work := f.Work()
	g := &gauge{least: func(marks []uint64) (cost.Cost, int64) { return f.least(marks), work }}
	for _, spots := range o.Needs {
		g.marks = append(g.marks, f.marks(spots))
	}
	return g
}

// ByLadder returns a trip with its stops in the ladder's sequence, and a cost that no trip through them is below.
// Stops that the ladder does not know come last. It returns false if the ladder is of no use.
func (floor *Floor) ByLadder(o *Orders, t Trip) (_ Trip, least cost.Cost, _ bool) {
	f := floor.fitLadder(o.Spots)
	if f == nil {
		return t, 0, false
	}
	spots := make([]int32, len(t.Stops))
	for i, s := range t.Stops {
		spots[i] = s.Spot
	}
	marks, rank := f.marks(spots), map[ladder.Point]int{}
	for i, point := range f.Sequence(marks) {
		rank[point] = i - len(spots)
	}
	rankOf := func(s Stop) int {
		if point := f.points[s.Spot]; point != nil {
			return rank[*point]
		}
		return 0
	}
	t.Stops = slices.Clone(t.Stops)
	slices.SortStableFunc(t.Stops, func(a, b Stop) int { return rankOf(a) - rankOf(b) })
	return t, f.least(marks), true
}
