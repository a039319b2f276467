package plan

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/polled"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour"
	"github.com/gridtour/gridtour/internal/solve/tour/evidence"
	"github.com/gridtour/gridtour/internal/solve/tour/insertion"
	"github.com/gridtour/gridtour/internal/space"
)

// regionSearch orders stops that have too many places for a matrix.
//
// A first route comes from one place of each stop. Then each stop's places are grouped into a
// few clusters, within which moving is free. The best route among clusters bounds the true one,
// and its order, with the best places for it, is a true route. The clusters that it used are
// split, and so on until the two meet.
type regionSearch[Place comparable] struct {
	search[Place]
	regions space.Regional[Place]
	placed  map[string]bool // the orders tried
}

const (
	// Where clusters follow, the first route is taken once it is within a gap, or after some work.
	firstRouteGap, firstRouteWork = 0.03, 1e9
	// firstRoundWork is what the first clusters of a few stops may take.
	firstRoundWork = 1e8
	// detourWork is what a bound from the route through the centres may take.
	detourWork = 1e9
	// placingWalks is how many walks' worth of time is kept for choosing an order's places.
	placingWalks = 4
	// workPerRound is how much of a limit on work earns one more round of splitting clusters.
	workPerRound = 1e9
)

// amongRegions needs every stop's place to reach every other's. Some cheapest route uses only the needed places.
func (s search[Place]) amongRegions(ctx context.Context, ground space.Regional[Place], needed [][]Place) error {
	r := &regionSearch[Place]{search: s, regions: ground, placed: map[string]bool{}}
	limits := threshold.Of(ctx)
	clustered := len(s.Stops) < limits.MostClusters && s.quickMatrix(ctx, len(s.Stops))
	ordering, arm, cancel := early(ctx, placingWalks*s.Ground.WalkWork(len(s.Stops), 0))
	defer cancel()
	err := r.throughCentres(ordering, clustered, !clustered || len(s.Stops) > limits.MostFirstClusters, arm)
	if s.best.build == nil || err != nil && !polled.Ended(err) {
		return err
	}
	r.consider(ctx, s.best.build().stops, 0)
	if !clustered {
		return nil
	}
	rounds := math.MaxInt
	if s.mostWork > 0 {
		rounds = int(min(1+s.mostWork/workPerRound, math.MaxInt))
	}
	return r.refine(ctx, ordering, needed, rounds, s.mostWork)
}

// throughCentres orders the stops by one place of each. Its bound, less the detours to those places, is true
// for all routes.
func (r *regionSearch[Place]) throughCentres(ctx context.Context, rough, bounding bool, found func()) error {
	centres, stops := make([]Place, len(r.Stops)), make([][]Place, len(r.Stops))
	for stop, places := range r.Stops {
		centres[stop] = r.central(places)
		stops[stop] = centres[stop : stop+1]
	}
	var detours cost.Cost
	bounding = bounding && r.record == nil
	if bounding {
		detours, bounding = r.regions.Detours(ctx, r.Stops, centres, detourWork)
	}
	first := r.search
	first.record = nil
	first.best = newIncumbent(func(length, bound cost.Cost, build func() draft[Place]) {
		found()
		if !bounding {
			bound = 0
		}
		r.best.offer(length, bound-min(bound, detours), build)
	})
	if !rough {
		return first.amongPlaces(ctx, stops, r.mostWork)
	}
	first.gap = max(r.gap, firstRouteGap)
	return first.amongPlaces(ctx, stops, min(firstRouteWork, cmp.Or(r.mostWork, firstRouteWork)))
}

// consider takes a true bound, and an order with its best places, unless ctx ends first.
func (r *regionSearch[Place]) consider(ctx context.Context, stops []int32, bound cost.Cost) {
	if key := fmt.Sprint(stops); !r.placed[key] {
		r.placed[key] = true
		if d, length, err := r.bestPlaces(ctx, stops); err == nil {
			r.best.offer(length, bound, func() draft[Place] { return d })
		}
	}
	bound = max(bound, r.best.bound)
	if r.end != nil {
		bound = cost.RoundUp(bound, r.best.length, r.Ground.Traits().Stride)
	}
	r.best.raise(bound)
}

// refine needs a route. It orders clusters until ordering ends, which leaves ctx some time to place the last order.
// It stops after some rounds, each of some work unless that is 0.
func (r *regionSearch[Place]) refine(
	ctx, ordering context.Context, needed [][]Place, rounds int, roundWork int64,
) error {
	limits := threshold.Of(ctx)
	c := r.newClusters(needed, limits.MostFirstClusters)
	ordering, finish := polled.WithCancel(ordering)
	defer finish()
	var inserter *insertion.Search
	for round, loosest := 0, 1.0; round < rounds && !r.closed(); round++ {
		if round == 1 {
			var err error
			if inserter, err = r.leaveStopsOut(ordering, needed); err != nil || r.closed() {
				return err
			}
		}
		// While the clusters are coarse, a proof among them is not worth its time.
		options := tour.Options{Gap: min(loosest, r.best.gap()/4), MostWork: roundWork, Threads: r.threads, Seed: r.seed}
		options.Interlude = r.sharing(ordering, inserter, finish)
		options.Certify = r.record != nil
		if round == 0 && len(r.Stops) <= limits.MostFirstClusters {
			// Clusters that overlap may have no bound to speak of, and must not keep the other methods waiting.
			options.MostWork = min(firstRoundWork, cmp.Or(roundWork, firstRoundWork))
		}
		route, err := c.solve(ordering, options)
		if polled.Ended(err) {
			return nil
		} else if err != nil {
			return err
		}
		proof := evidence.Lift(route.Evidence, evidence.Same, func(cluster int32) []Place { return c.members[cluster] })
		split := false
		for _, v := range route.Visits {
			if len(c.members) < limits.MostClusters && c.split(v.Stop, v.Place) {
				split = true
			}
		}
		r.consider(ctx, stopsOf(route.Visits), route.Bound)
		r.witness(proof)
		if !split && options.Gap == 0 {
			break
		} else if !split {
			loosest = 0
		}
	}
	return nil
}

// central returns the place nearest the mean of some places.
func (s search[Place]) central(places []Place) Place {
	var meanX, meanY float64
	for _, place := range places {
		x, y := s.Ground.Sketch(place)
		meanX += float64(x) / float64(len(places))
		meanY += float64(y) / float64(len(places))
	}
	away := func(place Place) float64 {
		x, y := s.Ground.Sketch(place)
		dx, dy := float64(x)-meanX, float64(y)-meanY
		return dx*dx + dy*dy
	}
	return slices.MinFunc(places, func(a, b Place) int { return cmp.Compare(away(a), away(b)) })
}

// squaredGap is how far apart two places look.
func (s search[Place]) squaredGap(a, b Place) int {
	ax, ay := s.Ground.Sketch(a)
	bx, by := s.Ground.Sketch(b)
	return (ax-bx)*(ax-bx) + (ay-by)*(ay-by)
}
