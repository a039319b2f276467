package plan

import (
	"context"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour"
	"github.com/gridtour/gridtour/internal/solve/tour/evidence"
	"github.com/gridtour/gridtour/internal/solve/tour/insertion"
)

// leaveStopsOut bounds the route by routes through some of the stops. Where regions overlap, free moves within clusters
// join up across the map, and these are much the better bounds. If a matrix has room for the needed places, it returns
// a search by insertion that may go on.
func (r *regionSearch[Place]) leaveStopsOut(ctx context.Context, needed [][]Place) (*insertion.Search, error) {
	limits := threshold.Of(ctx)
	if count := placeCount(needed); count <= limits.MostInserted && r.quickMatrix(ctx, count) {
		p, places := r.number(ctx, needed)
		if insertion.Fits(ctx, p.Stops) {
			costs, err := r.Ground.Matrix(ctx, places, r.threads)
			if err != nil {
				return nil, err
			}
			p.Costs, p.Direct = costs, true
			if r.end != nil {
				p.Stride = r.Ground.Traits().Stride
			}
			options := tour.Options{Gap: r.gap, MostWork: r.mostWork, Certify: r.record != nil}
			return p.Inserter(ctx, options, placeRecord[Place]{r.search, places}), nil
		}
	}
	if len(r.Stops) <= limits.FarStops {
		return nil, nil
	}
	bound, err := r.boundByFarStops(ctx, limits.FarStops)
	if err == nil {
		r.consider(ctx, r.best.build().stops, bound)
	}
	return nil, err
}

// sharing returns the interlude in which a search, if there is one, gets its share of another's work.
func (r *regionSearch[Place]) sharing(ctx context.Context, search *insertion.Search, finish func()) func(int64) {
	if search == nil {
		return nil
	}
	var shared int64
	return func(spent int64) {
		search.Share(ctx, spent-shared)
		if shared = spent; r.closed() {
			finish()
		}
	}
}

// placeRecord is a search's incumbent as an [insertion.Record] among numbered places.
type placeRecord[Place comparable] struct {
	search[Place]
	places []Place
}

func (r placeRecord[Place]) Best() (length, bound cost.Cost) { return r.best.length, r.best.bound }

func (r placeRecord[Place]) Raise(bound cost.Cost, proof *tour.Proof) {
	r.best.raise(bound)
	r.witness(evidence.Lift(proof, evidence.Same, func(place int32) []Place { return r.places[place:][:1] }))
}

func (r placeRecord[Place]) Offer(route []tour.Visit, length cost.Cost) {
	r.best.offer(length, 0, func() draft[Place] {
		return r.draftOf(stopsOf(route), func(i int) Place { return r.places[route[i].Place] })
	})
}
