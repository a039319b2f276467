// Package parts divides a plan into parts that are routing problems of their own, and joins their plans again.
// Small problems fit the processor's cache and can be searched side by side (Taillard 1993). Long routes are cut
// into pieces, so that one vehicle's many trips are searched as a fleet's routes are.
package parts

import (
	"cmp"
	"slices"

	"github.com/gridtour/gridtour/internal/base/anneal"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/unionfind"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// Division is a plan in parts. Any plans of the parts that are no worse than theirs join into one that is no worse.
type Division struct {
	*vrp.Auditor
	Parts  []Part
	pieces []piece
	random *anneal.Random
	// groupOf is by stop the number of those that rules join, or -1.
	groupOf []int32
	// collected says, by kind, whether stops have such a load. divisible says that no shipment has one of those.
	collected []bool
	divisible bool
	// latest is the plan's worth under vrp.Longest, and else vrp.Unlimited.
	latest vrp.Time
}

// Divisible reports whether a problem's objective is one that parts can serve. A part cannot weigh a penalty
// against a finishing time that other parts decide.
func Divisible(p *vrp.Problem) bool {
	optional := func(s vrp.Stop) bool { return s.Penalty != vrp.Required }
	return p.Objective == vrp.Total || !slices.ContainsFunc(p.Stops, optional)
}

// Divide makes up to count parts of stops that lie near each other, from pieces of about longest calls at most.
// The problem must be [Divisible], and the plan legal and of the given worth. It takes about linear time.
func Divide(a *vrp.Auditor, plan vrp.Plan, worth cost.Cost, count, longest int, random *anneal.Random) *Division {
	d := &Division{Auditor: a, random: random, latest: vrp.Unlimited}
	if a.Objective == vrp.Longest {
		d.latest = vrp.Time(worth)
	}
	groups := d.survey()
	for _, route := range plan {
		d.cutRoute(route, longest)
	}
	d.bisect(d.clusters(groups), count)
	d.shareVehicles(plan)
	return d
}

// survey notes what limits the cuts, and returns the groups of stops that rules join.
func (d *Division) survey() [][]int32 {
	d.collected, d.divisible = make([]bool, d.Kinds), true
	for kind := range d.collected {
		d.collected[kind] = slices.ContainsFunc(d.Stops, func(s vrp.Stop) bool { return s.Load[kind] > 0 })
		if d.collected[kind] && slices.ContainsFunc(d.Shipments, func(s vrp.Shipment) bool { return s.Load[kind] > 0 }) {
			d.divisible = false
		}
	}
	groups := d.Rules.Groups()
	d.groupOf = slices.Repeat([]int32{-1}, len(d.Stops))
	for number, group := range groups {
		for _, stop := range group {
			d.groupOf[stop] = int32(number)
		}
	}
	return groups
}

// cluster is pieces and stops that go into one part. The stops are those of the pieces, and some that are left out.
type cluster struct {
	pieces, stops []int32
	// places are a few that stand for it, and lean is how much nearer they are to one pole than to the other.
	places []int32
	lean   float64
}

func (d *Division) clusters(groups [][]int32) []cluster {
	stops := int32(len(d.Stops))
	sets, anchored := unionfind.New(len(d.Stops)+len(d.pieces)), make([]bool, stops)
	for i, p := range d.pieces {
		for _, c := range p.Calls {
			if !c.AtDepot() {
				sets.Join(c.Node, stops+int32(i))
			}
		}
		if len(p.anchor) > 0 && !p.anchor[0].AtDepot() {
			anchored[p.anchor[0].Node] = true
		}
	}
	for _, group := range groups {
		for _, stop := range group {
			sets.Join(stop, group[0])
		}
	}
	var clusters []cluster
	numbers := make([]int, len(sets)) // by set, from 1
	for i := range int32(len(sets)) {
		if i < stops && anchored[i] {
			continue
		}
		number := &numbers[sets.Find(i)]
		if *number == 0 {
			clusters = append(clusters, cluster{})
			*number = len(clusters)
		}
		if c := &clusters[*number-1]; i < stops {
			c.stops = append(c.stops, i)
		} else {
			c.pieces = append(c.pieces, i-stops)
		}
	}
	for i := range clusters {
		d.sample(&clusters[i])
	}
	return clusters
}

func (d *Division) sample(c *cluster) {
	const samples = 4
	for range min(samples, len(c.stops)) {
		if places := d.Stops[c.stops[d.random.Below(len(c.stops))]].Places; len(places) > 0 {
			c.places = append(c.places, places[0])
		}
	}
	if c.places == nil && c.pieces != nil && d.pieces[c.pieces[0]].own != nil {
		c.places = []int32{d.pieces[c.pieces[0]].own.Start}
	} else if c.places == nil {
		c.places = []int32{0}
	}
}

// bisect splits clusters along the line between two random poles, until there are count parts of about one size.
func (d *Division) bisect(clusters []cluster, count int) {
	if count == 1 || len(clusters) <= 1 {
		part := Part{division: d}
		for _, c := range clusters {
			part.pieces, part.stops = append(part.pieces, c.pieces...), append(part.stops, c.stops...)
		}
		d.Parts = append(d.Parts, part)
		return
	}
	pole := func() []cost.Cost { return d.Costs.Row(int(clusters[d.random.Below(len(clusters))].places[0])) }
	near, far, total := pole(), pole(), 0
	for i := range clusters {
		c := &clusters[i]
		c.lean = 0
		for _, place := range c.places {
			// Squares make the border straight on a plane.
			a, b := float64(near[place]), float64(far[place])
			c.lean += (a - b) * (a + b) / float64(len(c.places))
		}
		total += len(c.stops)
	}
	slices.SortFunc(clusters, func(a, b cluster) int { return cmp.Compare(a.lean, b.lean) })
	half := 1
	for size := len(clusters[0].stops); half < len(clusters)-1 && size < total*(count/2)/count; half++ {
		size += len(clusters[half].stops)
	}
	d.bisect(clusters[:half], count/2)
	d.bisect(clusters[half:], count-count/2)
}

// shareVehicles deals out those that have no route.
func (d *Division) shareVehicles(plan vrp.Plan) {
	used := make([]int, len(d.Vehicles))
	for _, route := range plan {
		used[route.Vehicle]++
	}
	for i := range d.Parts {
		d.Parts[i].counts = make([]int, len(d.Vehicles))
	}
	for vehicle, v := range d.Vehicles {
		idle, first := v.Count-used[vehicle], d.random.Below(len(d.Parts))
		for i := range d.Parts {
			count := idle / (len(d.Parts) - i)
			d.Parts[(first+i)%len(d.Parts)].counts[vehicle] = count
			idle -= count
		}
	}
}

// Join returns the plan with all that its parts have been given.
func (d *Division) Join() vrp.Plan {
	plan := vrp.Plan{}
	var calls []vrp.Call
	for _, p := range d.pieces {
		if p.own == nil {
			continue
		}
		calls = append(append(calls, p.Calls...), p.anchor...)
		if len(p.anchor) > 0 {
			continue
		}
		if d.Vehicles[p.Vehicle].Always || slices.ContainsFunc(calls, func(c vrp.Call) bool { return !c.AtDepot() }) {
			// An emptied trip leaves two calls at one depot.
			plan = append(plan, vrp.Route{Vehicle: p.Vehicle, Calls: slices.Compact(calls)})
		}
		calls = nil
	}
	for i := range d.Parts {
		plan = append(plan, d.Parts[i].wholeRoutes()...)
	}
	return plan
}
