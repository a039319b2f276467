package keyed

import (
	"context"
	"errors"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/solve/tour"
)

// relax solves the problem with every door open, within some work unless that is 0, and follows each order that it
// hears of. Every stop must be required.
func (s *solver) relax(ctx context.Context, work int64) error {
	p, possible := s.opened(ctx)
	if ctx.Err() != nil {
		return ctx.Err()
	} else if !possible {
		s.offer(tour.Route{Cost: cost.None, Bound: cost.None})
		return nil
	}
	rules, followed := precedence.New(len(s.Stops), s.rules()), cost.None
	hear := func(length, bound cost.Cost, visits func() []tour.Visit) {
		route := tour.Route{Cost: cost.None}
		if length < followed {
			followed, route = length, s.follow(ctx, rules, visits())
		}
		route.Bound = bound
		s.offer(route)
	}
	options := s.options
	options.MostWork, options.Progress = work, hear
	route, err := tour.Solve(ctx, p, options)
	if _, proven := errors.AsType[*tour.ConflictError](err); proven {
		s.offer(tour.Route{Cost: cost.None, Bound: cost.None})
		return nil
	} else if err == nil {
		hear(route.Cost, route.Bound, func() []tour.Visit { return route.Visits })
	}
	return err
}

// opened adds a rule for each key without which a stop cannot be reached. It returns false if that leaves no route.
func (s *solver) opened(ctx context.Context) (p tour.Problem, possible bool) {
	m, start := cost.NewMatrix(s.Places, s.Places), int32(s.Start)
	for from := 0; from < s.Places && ctx.Err() == nil; from++ {
		copy(m.Row(from), s.legs.open(int32(from)).costs)
	}
	p = tour.Problem{Costs: m, Symmetric: true, Start: s.Start, End: s.End, Before: s.rules()}
	for i := 0; i < len(m.Values) && p.Symmetric; i++ {
		p.Symmetric = m.Values[i] == m.Between(i%s.Places, i/s.Places)
	}
	for _, places := range s.Stops {
		places = slices.DeleteFunc(slices.Clone(places), func(place int32) bool {
			return m.Between(s.Start, int(place)) == cost.None || s.End != tour.Open && m.Between(int(place), s.End) == cost.None
		})
		if len(places) == 0 {
			return p, false
		}
		p.Stops = append(p.Stops, places)
	}
	for giver, keys := range s.Keys {
		reached := func(place int32) bool { return s.legs.between(start, place, s.legs.all&^keys) != cost.None }
		for stop := 0; stop < len(p.Stops) && keys != 0; stop++ {
			if !slices.ContainsFunc(p.Stops[stop], reached) {
				p.Before = append(p.Before, precedence.Rule{int32(giver), int32(stop)})
			}
		}
	}
	return p, precedence.New(len(p.Stops), p.Before).Cycle() == nil
}

// follow keeps to an order as far as the doors allow: it always goes to the first stop that it may serve and can get
// to, and then improves on that. Its cost is cost.None if it gets stuck.
func (s *solver) follow(ctx context.Context, rules precedence.Graph, order []tour.Visit) tour.Route {
	route, served := tour.Route{}, make([]bool, len(s.Stops))
	at, held := int32(s.Start), cost.Keys(0)
	waiting := func(stop int32) bool { return !served[stop] }
	for left := slices.Clone(order); len(left) > 0; {
		i := slices.IndexFunc(left, func(v tour.Visit) bool {
			return !slices.ContainsFunc(rules.Earlier[v.Stop], waiting) && s.legs.between(at, v.Place, held) != cost.None
		})
		if i < 0 {
			return tour.Route{Cost: cost.None}
		}
		at, held, served[left[i].Stop] = left[i].Place, held|s.Keys[left[i].Stop], true
		route.Visits, left = append(route.Visits, left[i]), slices.Delete(left, i, i+1)
	}
	route.Cost = s.price(route.Visits)
	s.advanceKeys(ctx, rules, &route)
	return route
}

// advanceKeys moves keys to earlier in a route for as long as that makes it cheaper.
func (s *solver) advanceKeys(ctx context.Context, rules precedence.Graph, route *tour.Route) {
	for i := 1; i < len(route.Visits); i++ {
		key := route.Visits[i]
		if s.Keys[key.Stop] == 0 {
			continue
		}
		trial := slices.Clone(route.Visits)
		for k := i; k > 0 && !slices.Contains(rules.Earlier[key.Stop], trial[k-1].Stop) && ctx.Err() == nil; k-- {
			trial[k-1], trial[k] = key, trial[k-1]
			if c := s.price(trial); c < route.Cost {
				route.Visits, route.Cost = slices.Clone(trial), c
			}
		}
	}
}

func (s *solver) price(visits []tour.Visit) (total cost.Cost) {
	at, held := int32(s.Start), cost.Keys(0)
	for _, v := range visits {
		total = cost.Plus(total, s.legs.between(at, v.Place, held))
		at, held = v.Place, held|s.Keys[v.Stop]
	}
	return cost.Plus(total, s.legs.between(at, int32(s.End), held))
}
