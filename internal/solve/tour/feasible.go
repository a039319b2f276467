package tour

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
)

// anyRoute returns a route, however dear. With none, the error is a [ConflictError] or ctx's.
func anyRoute(ctx context.Context, p *Problem) ([]Visit, error) {
	rules := precedence.New(len(p.Stops), p.Before)
	sorted, _ := rules.Sorted()
	route := make([]Visit, len(p.Stops))
	for i, stop := range rules.StopsOf(sorted) {
		route[i] = Visit{Stop: stop, Place: p.Stops[stop][0]}
	}
	m, stored := p.Costs.(*cost.Matrix)
	if !stored || p.price(route) != cost.None {
		return route, nil
	}
	d := &descent{Problem: p, costs: m, rules: rules, sorted: sorted, served: make([]bool, len(sorted))}
	conflict := d.conflictingPair(ctx)
	if conflict != nil {
		return nil, &ConflictError{conflict}
	}
	d.findZones()
	if d.goOn(ctx, int32(p.Start)) {
		return d.route, nil
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// A stop with a place in every zone cannot be what stands in the way, unless it is in a rule.
	for stop, places := range p.Stops {
		misses := func(zone int32) bool { return !slices.ContainsFunc(places, d.inZone(zone)) }
		if slices.ContainsFunc(d.zones, misses) || len(rules.Earlier[stop])+len(rules.Later[stop]) > 0 {
			conflict = append(conflict, int32(stop))
		}
	}
	return nil, &ConflictError{conflict}
}

// descent searches for a route where some places have no way to others. A zone is places
// that all reach each other; a route never comes back to one, and loses nothing by serving
// all that it can in each. With one place for each stop the search never branches.
type descent struct {
	*Problem
	costs  *cost.Matrix
	rules  precedence.Graph
	sorted []int32
	// zones holds one place of each, and none reaches an earlier one.
	zones []int32
	// served is by stop and junction.
	served []bool
	route  []Visit
}

func (d *descent) reaches(from, to int32) bool {
	return d.costs.Between(int(from), int(to)) != cost.None
}

func (d *descent) inZone(zone int32) func(int32) bool {
	return func(place int32) bool { return d.reaches(zone, place) && d.reaches(place, zone) }
}

func (d *descent) canFollow(first, second int32) bool {
	return slices.ContainsFunc(d.Stops[first], func(from int32) bool {
		return slices.ContainsFunc(d.Stops[second], func(to int32) bool { return d.reaches(from, to) })
	})
}

func (d *descent) conflictingPair(ctx context.Context) []int32 {
	for _, rule := range d.Before {
		if !d.rules.IsJunction(max(rule[0], rule[1])) && !d.canFollow(rule[0], rule[1]) {
			return rule[:]
		}
	}
	for second := int32(0); int(second) < len(d.Stops) && ctx.Err() == nil; second++ {
		for first := range second {
			if !d.canFollow(first, second) && !d.canFollow(second, first) {
				return []int32{first, second}
			}
		}
	}
	return nil
}

func (d *descent) findZones() {
	unreached := make([]int, d.costs.Len())
	for _, place := range slices.Concat(d.Stops...) {
		if !slices.ContainsFunc(d.zones, d.inZone(place)) {
			d.zones = append(d.zones, place)
			for _, c := range d.costs.Row(int(place)) {
				if c == cost.None {
					unreached[place]++
				}
			}
		}
	}
	slices.SortStableFunc(d.zones, func(a, b int32) int { return cmp.Compare(unreached[a], unreached[b]) })
}

// goOn tries each zone that a place reaches as the next, and reports whether it finished the route.
func (d *descent) goOn(ctx context.Context, from int32) bool {
	for _, zone := range d.zones {
		if ctx.Err() != nil {
			return false
		}
		if !d.reaches(from, zone) || d.strands(zone) {
			continue
		}
		before := len(d.route)
		passed := d.serveIn(zone)
		if len(d.route) == len(d.Stops) || len(d.route) > before && d.goOn(ctx, zone) {
			return true
		}
		for _, node := range passed {
			d.served[node] = false
		}
		d.route = d.route[:before]
	}
	return false
}

// serveIn serves all that can be served in a zone, and returns those stops and the junctions that they free.
func (d *descent) serveIn(zone int32) (passed []int32) {
	unserved := func(node int32) bool { return !d.served[node] }
	for _, node := range d.sorted {
		if d.served[node] || slices.ContainsFunc(d.rules.Earlier[node], unserved) {
			continue
		}
		if !d.rules.IsJunction(node) {
			i := slices.IndexFunc(d.Stops[node], d.inZone(zone))
			if i < 0 {
				continue
			}
			d.route = append(d.route, Visit{Stop: node, Place: d.Stops[node][i]})
		}
		d.served[node] = true
		passed = append(passed, node)
	}
	return passed
}

// strands reports whether going to a zone puts some stop out of reach.
func (d *descent) strands(zone int32) bool {
	for stop, places := range d.Stops {
		if !d.served[stop] && !slices.ContainsFunc(places, func(place int32) bool { return d.reaches(zone, place) }) {
			return true
		}
	}
	return false
}
