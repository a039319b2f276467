package plan

import (
	"errors"
	"fmt"
	"io"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/evidence"
	"github.com/gridtour/gridtour/internal/space"
)

// Case is the evidence for the routes between one start and one end.
type Case[Place comparable] = evidence.Case[Place]

// Units say what a step costs.
type Units = evidence.Units

// TooLargeToCertifyError says that the stops have more than one order, and are too many for a certificate.
type TooLargeToCertifyError struct{ Stops, Most int }

func (e *TooLargeToCertifyError) Error() string {
	return fmt.Sprintf("%d stops are too many for a certificate: the limit is %d", e.Stops, e.Most)
}

// WriteCertificate asks for the cell of each place.
func WriteCertificate[Place comparable](
	w io.Writer, units Units, cases []Case[Place], cell func(Place) (x, y int),
) error {
	return evidence.Write(w, units, cases, cell)
}

// record keeps the best evidence of one search.
type record[Place comparable] struct{ proof *evidence.Proof[Place] }

// solveWithEvidence claims no more than the evidence shows.
func solveWithEvidence[Place comparable](
	clock *Clock, tasks []*Task[Place], searches []search[Place], options Options[Place],
) (Route[Place], error) {
	for i, s := range searches {
		if !s.fixed && len(s.Stops) > evidence.MostStops {
			return Route[Place]{}, &TooLargeToCertifyError{len(s.Stops), evidence.MostStops}
		}
		searches[i].record = &record[Place]{new(evidence.Proof[Place])}
	}
	route, err := solveSearches(clock, tasks, searches, options)
	for _, s := range searches {
		c := Case[Place]{Ends: []Place{s.start}, Proof: evidence.Lift(s.record.proof, s.indexOf, evidence.Alone)}
		if s.end != nil {
			c.Ends = append(c.Ends, *s.end)
		}
		route.Evidence, route.Bound = append(route.Evidence, c), min(route.Bound, c.Proof.Bound)
	}
	return route, err
}

func (s search[Place]) indexOf(stop int32) int32 { return int32(s.Indexes[stop]) }

// witness takes a new proof, which may be nil, once its route has been offered.
func (s search[Place]) witness(proof *evidence.Proof[Place]) {
	if s.record == nil || proof == nil {
		return
	}
	if s.end != nil && s.best.length != cost.None {
		proof.Bound = cost.RoundUp(proof.Bound, s.best.length, s.Ground.Traits().Stride)
	}
	s.record.proof = evidence.Better(s.record.proof, proof)
}

// witnessOrder takes the outcome of following the only order.
func (s search[Place]) witnessOrder(length cost.Cost, err error) {
	if _, parted := errors.AsType[*space.NoLegError](err); s.record != nil && parted {
		s.record.proof = &evidence.Proof[Place]{Bound: cost.Limit, Order: true}
	} else if s.record != nil && err == nil {
		s.record.proof = &evidence.Proof[Place]{Bound: length, Order: true}
	}
}

// witnessConflict takes some stops that no route serves. It is evidence if the checker can try all their sets.
func (s search[Place]) witnessConflict(stops []int32) {
	const mostStops, mostPlaces = 13, 4096
	proof, places := &evidence.Proof[Place]{Bound: cost.Limit}, 0
	for _, stop := range stops {
		listed := evidence.Stop[Place]{Index: stop}
		for _, place := range s.Stops[stop] {
			listed.Groups = append(listed.Groups, []Place{place})
		}
		proof.Stops, places = append(proof.Stops, listed), places+len(listed.Groups)
	}
	if s.record != nil && len(stops) <= mostStops && places <= mostPlaces {
		s.record.proof = proof
	}
}
