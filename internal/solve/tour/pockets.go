package tour

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/base/unionfind"
	"github.com/gridtour/gridtour/internal/solve/tour/subset"
)

// Pockets describes the groups of places that a single point shuts off from the start and
// the end, as a bridge does. Some cheapest route serves each group in one run, and the best
// run does not depend on the rest, so a group can be solved alone and then stand as one stop.
// A maze with no loops is solved entirely in this way.
type Pockets struct {
	// Places lists all places, the start first, so that each group is a range of them.
	Places []int32
	// Groups holds each range's first index and one past its last. Inner groups come before outer ones.
	Groups [][2]int32
	// Among returns the costs among a few places, or nil. It is needed only if the problem's costs are no matrix.
	Among func(places []int32) *cost.Matrix
}

// member is a stop, or a group that is solved.
type member struct {
	// place stands for the member in all costs to the outside.
	place int32
	// toEnd is what it adds to end an open route here.
	toEnd cost.Cost
	// through and ending are a group's members in the best order for passing on, and for ending the route.
	through, ending []*member
	stop            int32
}

// folding solves groups from the inside out.
type folding struct {
	*Problem
	// saved is the cost within the groups solved, over what their places stand for.
	saved cost.Cost
	plans []*subset.Plan // by the count of members
}

// solveByPockets takes a symmetric problem with no rules. Where pockets are no help, it solves the whole.
func solveByPockets(ctx context.Context, p *Problem, options Options) (Route, error) {
	limits, pockets := threshold.Of(ctx), p.Pockets()
	f := &folding{Problem: p, plans: make([]*subset.Plan, limits.MostInPocket+1)}
	left := f.foldAll(ctx, pockets)
	if len(left) == len(p.Stops) || len(left) == 0 {
		return solveAsCycle(ctx, p, options)
	}
	if len(left) <= limits.MostInPocket {
		order, total := f.order(int32(p.Start), left, int32(p.End))
		return Route{Visits: unfold(nil, order, p.End == Open), Cost: total + f.saved, Bound: total + f.saved}, nil
	}
	rest := f.among(left, pockets, limits.MostOutside)
	if rest == nil {
		return solveAsCycle(ctx, p, options)
	}
	visitsOf := func(visits []Visit) []Visit {
		order := make([]*member, len(visits))
		for i, v := range visits {
			order[i] = left[v.Stop]
		}
		return unfold(nil, order, p.End == Open)
	}
	outer := options
	options.settled += f.saved
	options.Progress = func(length, bound cost.Cost, visits func() []Visit) {
		outer.Progress(length+f.saved, bound+f.saved, func() []Visit { return visitsOf(visits()) })
	}
	route, err := solveAsCycle(ctx, rest, options)
	if err != nil {
		return Route{}, err
	}
	return Route{Visits: visitsOf(route.Visits), Cost: route.Cost + f.saved, Bound: route.Bound + f.saved}, nil
}

// foldAll solves each group that is small enough, and returns the members that are left.
func (f *folding) foldAll(ctx context.Context, pockets Pockets) []*member {
	if len(pockets.Groups) == 0 {
		return nil
	}
	mostInPocket := len(f.plans) - 1
	byPlace := make([]*member, f.Costs.Len())
	for stop, places := range f.Stops {
		byPlace[places[0]] = &member{place: places[0], stop: int32(stop)}
	}
	// onward leads from an index to the next that holds a member.
	members, onward := make([]*member, len(pockets.Places)), unionfind.New(len(pockets.Places)+1)
	for i, place := range pockets.Places {
		members[i] = byPlace[place]
		if members[i] == nil {
			onward.Join(int32(i), int32(i+1))
		}
	}
	for _, group := range pockets.Groups {
		var indexes []int32
		var inside []*member
		for i := onward.Find(group[0]); i < group[1] && len(inside) <= mostInPocket; i = onward.Find(i + 1) {
			indexes = append(indexes, i)
			inside = append(inside, members[i])
		}
		if len(inside) < 2 || len(inside) > mostInPocket || ctx.Err() != nil {
			continue
		}
		members[indexes[0]] = f.fold(pockets.Places[group[0]-1], inside)
		for _, i := range indexes[1:] {
			members[i] = nil
			onward.Join(i, i+1)
		}
	}
	return slices.DeleteFunc(members, func(m *member) bool { return m == nil })
}

// fold solves a group. Every way in passes the same point, so any place outside can stand for that.
func (f *folding) fold(outside int32, inside []*member) *member {
	group := new(member)
	var roundTrip, oneWay cost.Cost
	group.through, roundTrip = f.order(outside, inside, outside)
	group.place = group.through[0].place
	if f.End == Open {
		// Standing at the best place to end keeps toEnd from going below zero.
		group.ending, oneWay = f.order(outside, inside, Open)
		group.place = group.ending[len(inside)-1].place
	}
	direct := f.Costs.Between(int(outside), int(group.place))
	f.saved += roundTrip - 2*direct
	if f.End == Open {
		group.toEnd = oneWay - roundTrip + direct
	}
	return group
}

// order finds the best way through a few members.
func (f *folding) order(start int32, members []*member, end int32) ([]*member, cost.Cost) {
	count := len(members)
	m, stops := cost.NewMatrix(count+2, count+2), make([][]int32, count)
	for i, from := range members {
		m.Set(count, i, f.Costs.Between(int(start), int(from.place)))
		m.Set(i, count+1, from.toEnd)
		if end != Open {
			m.Set(i, count+1, f.Costs.Between(int(from.place), int(end)))
		}
		for j, to := range members {
			m.Set(i, j, f.Costs.Between(int(from.place), int(to.place)))
		}
		stops[i] = []int32{int32(i)}
	}
	if f.plans[count] == nil {
		f.plans[count] = subset.NewPlan(make([]uint64, count), 1<<count)
	}
	visits, total := f.plans[count].Solve(context.Background(), m, count, count+1, stops)
	ordered := make([]*member, count)
	for i, v := range visits {
		ordered[i] = members[v.Stop]
	}
	return ordered, total
}

// among returns the problem whose stops are some members, or nil if no matrix can be had for them.
func (f *folding) among(members []*member, pockets Pockets, mostPlaces int) *Problem {
	rest := &Problem{Costs: f.Costs, Symmetric: true, Start: f.Start, End: f.End, Stride: f.Stride}
	for _, m := range members {
		rest.Stops = append(rest.Stops, []int32{m.place})
		rest.toEnd = append(rest.toEnd, m.toEnd)
	}
	if _, stored := f.Costs.(*cost.Matrix); stored {
		return rest
	} else if len(members) > mostPlaces {
		return nil
	}
	var places []int32
	renumber := func(place int) int {
		places = append(places, int32(place))
		return len(places) - 1
	}
	rest.Start = renumber(f.Start)
	if f.End == f.Start {
		rest.End = rest.Start
	} else if f.End != Open {
		rest.End = renumber(f.End)
	}
	for _, stop := range rest.Stops {
		stop[0] = int32(renumber(int(stop[0])))
	}
	m := pockets.Among(places)
	rest.Costs = m
	if m == nil {
		return nil
	}
	return rest
}

// unfold appends the stops of some members. If ends is true, the route ends in the last.
func unfold(visits []Visit, members []*member, ends bool) []Visit {
	for i, m := range members {
		if m.through == nil {
			visits = append(visits, Visit{Stop: m.stop, Place: m.place})
		} else if ends && i == len(members)-1 {
			visits = unfold(visits, m.ending, true)
		} else {
			visits = unfold(visits, m.through, false)
		}
	}
	return visits
}
