package plan

import (
	"context"
	"errors"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour"
	"github.com/gridtour/gridtour/internal/solve/tour/evidence"
	"github.com/gridtour/gridtour/internal/space"
)

// mostInMatrix bounds the matrix where nothing can stand in for it: for parted stops, and on a ground with no regions.
const mostInMatrix = 8192

// inAnyOrder orders two or more stops.
func (s search[Place]) inAnyOrder(ctx context.Context) error {
	limits, needed := threshold.Of(ctx), s.neededPlaces(ctx)
	places := placeCount(needed)
	few := places <= min(max(limits.FewChoices, limits.ChoicesEach*len(s.Stops)), limits.MostChoices)
	ground, regional := s.Ground.(space.Regional[Place])
	if !regional && s.fewOrders(ctx, places) {
		if err := s.inEachOrder(ctx); err != nil || s.closed() {
			return err
		}
	}
	switch {
	case (s.Parted || !regional) && places > mostInMatrix:
		return &TooLargeError{Places: places, Most: mostInMatrix}
	case s.Parted || places == len(s.Stops) || few || !regional:
		return s.amongPlaces(ctx, needed, s.mostWork)
	}
	return s.amongRegions(ctx, ground, needed)
}

// neededPlaces keeps only the places that some cheapest route needs: a stop that waits for no
// other may as well be served as soon as the route comes to one of its places.
func (s search[Place]) neededPlaces(ctx context.Context) [][]Place {
	ground, regional := s.Ground.(space.Regional[Place])
	if !regional || placeCount(s.Stops) == len(s.Stops) {
		return s.Stops
	}
	waits := make([]bool, len(s.Stops))
	for _, rule := range s.Before {
		if int(rule[1]) < len(s.Stops) {
			waits[rule[1]] = true
		}
	}
	needed := slices.Clone(s.Stops)
	for stop, places := range s.Stops {
		switch {
		case waits[stop] || len(places) == 1 || ctx.Err() != nil:
		case slices.Contains(places, s.start):
			needed[stop] = []Place{s.start}
		default:
			needed[stop] = ground.Entrances(places)
		}
	}
	return needed
}

// amongPlaces has the tour solver choose among the given places of each stop, within some work unless that is 0.
//
// Costs come from a matrix where that is quick to find, and on demand where it is slow. In between,
// costs on demand give a first route, in a part of the time that the matrix then takes.
func (s search[Place]) amongPlaces(ctx context.Context, stops [][]Place, mostWork int64) error {
	const firstRouteShare, beforeClusters = 4, 1e8
	limits := threshold.Of(ctx)
	p, places := s.number(ctx, stops)
	ground, onDemand := s.Ground.(space.OnDemand[Place])
	if onDemand && !s.Parted && placeCount(stops) == len(stops) && len(places) >= limits.FewestOnDemand {
		matrixWork, lazyWork := ground.TableWork(ctx, len(places))
		stored := len(places) <= limits.MostStored && matrixWork <= limits.MostMatrixWork ||
			!p.Symmetric && len(places) <= limits.MostDirected
		if !stored || matrixWork > max(limits.QuickMatrixWork, limits.LazyShare*lazyWork) {
			costs, err := ground.Lazy(ctx, places, s.threads)
			if err != nil {
				return err
			}
			if !stored {
				return s.order(ctx, p, costs, places, mostWork)
			}
			if err := s.order(ctx, p, costs, places, 1+matrixWork/firstRouteShare); err != nil || s.closed() {
				return err
			}
		}
	}
	costs, err := s.Ground.Matrix(ctx, places, s.threads)
	if err != nil {
		return err
	}
	// Past its rings the tour solver proves only a few stops. For more, clusters raise the bound, and for a moderate
	// count they improve the route sooner too.
	_, regional := s.Ground.(space.Regional[Place])
	clustered := !regional && !s.Parted && mostWork == 0 && len(stops) < limits.MostClusters &&
		placeCount(stops) > max(limits.MostInRings, len(stops))
	if clustered && len(stops) > limits.MostForSmallSubsets && partsPerSplit*len(stops) <= limits.MostFirstClusters {
		mostWork = beforeClusters
	}
	err = s.order(ctx, p, costs, places, mostWork)
	if ctx.Err() != nil && !s.Parted && !s.closed() {
		s.offerCurve(costs, places)
	}
	if clustered && err == nil && ctx.Err() == nil && !s.closed() {
		return s.amongClusters(ctx, costs, places)
	}
	return err
}

// order runs the tour solver.
func (s search[Place]) order(
	ctx context.Context, p tour.Problem, costs cost.Table, places []Place, mostWork int64,
) error {
	p.Costs, p.Direct = costs, true
	if s.end != nil {
		p.Stride = s.Ground.Traits().Stride
	}
	ground, pocketed := s.Ground.(space.Pocketed[Place])
	if pocketed && p.Symmetric && ground.PocketsWork() < int64(len(places))*threshold.Of(ctx).PocketWorkEach {
		p.Pockets = func() tour.Pockets { return s.pockets(ctx, ground, places, p.End) }
	}
	offer := func(length, bound cost.Cost, visits func() []tour.Visit) {
		s.best.offer(length, bound, func() draft[Place] {
			route := visits()
			return s.draftOf(stopsOf(route), func(i int) Place { return places[route[i].Place] })
		})
	}
	options := tour.Options{
		Gap: s.gap, MostWork: mostWork, Threads: s.threads, Seed: s.seed, Progress: offer, Certify: s.record != nil,
	}
	route, err := tour.Solve(ctx, p, options)
	if err == nil {
		offer(route.Cost, route.Bound, func() []tour.Visit { return route.Visits })
		s.witness(evidence.Lift(route.Evidence, evidence.Same, func(place int32) []Place { return places[place:][:1] }))
	} else if conflict, ok := errors.AsType[*ConflictError](err); ok {
		s.witnessConflict(conflict.Stops)
	}
	return err
}

func stopsOf(visits []tour.Visit) []int32 {
	stops := make([]int32, len(visits))
	for i, v := range visits {
		stops[i] = v.Stop
	}
	return stops
}

func (s search[Place]) pockets(
	ctx context.Context, ground space.Pocketed[Place], places []Place, end int,
) tour.Pockets {
	var pockets tour.Pockets
	pockets.Places, pockets.Groups = ground.Pockets(ctx, places, end)
	pockets.Among = func(numbers []int32) *cost.Matrix {
		some := make([]Place, len(numbers))
		for i, number := range numbers {
			some[i] = places[number]
		}
		if !s.quickMatrix(ctx, len(some)) {
			return nil
		}
		m, err := s.Ground.Matrix(ctx, some, s.threads)
		if err != nil {
			return nil
		}
		return m
	}
	return pockets
}

// quickMatrix reports whether a matrix is worth its work, where there is another way.
func (s search[Place]) quickMatrix(ctx context.Context, places int) bool {
	ground, onDemand := s.Ground.(space.OnDemand[Place])
	if !onDemand {
		return true
	}
	work, _ := ground.TableWork(ctx, places)
	return work <= threshold.Of(ctx).MostMatrixWork
}

// number returns the ordering problem, less its costs, and the distinct places by number. The start is number 0.
func (s search[Place]) number(ctx context.Context, stops [][]Place) (tour.Problem, []Place) {
	count := placeCount(stops)
	places := make([]Place, 0, count+2)
	var numbers map[Place]int32
	if count > threshold.Of(ctx).MostScanned {
		numbers = make(map[Place]int32, count)
	}
	numberOf := func(place Place) int32 {
		number, known := numbers[place]
		if numbers == nil {
			number = int32(slices.Index(places, place))
			known = number >= 0
		}
		if known {
			return number
		}
		places = append(places, place)
		if numbers != nil {
			numbers[place] = int32(len(places) - 1)
		}
		return int32(len(places) - 1)
	}
	p := tour.Problem{
		Symmetric: s.Ground.Traits().Symmetric, Start: int(numberOf(s.start)), End: tour.Open, Before: s.Before,
	}
	if s.end != nil {
		p.End = int(numberOf(*s.end))
	}
	all := make([]int32, 0, count)
	p.Stops = make([][]int32, len(stops))
	for _, stop := range s.numberingOrder(ctx, stops) {
		choices := stops[stop]
		for _, place := range choices {
			all = append(all, numberOf(place))
		}
		p.Stops[stop] = slices.Clip(all[len(all)-len(choices):])
	}
	return p, places
}
