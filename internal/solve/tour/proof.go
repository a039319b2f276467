package tour

import (
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/evidence"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// Proof is evidence in a problem's own stops and places.
type Proof = evidence.Proof[int32]

// proofOf lists every stop, with each place as a group of its own.
func (p *Problem) proofOf(bound cost.Cost, cycle *evidence.Cycle) *Proof {
	proof := &Proof{Bound: bound, Cycle: cycle, Stops: make([]evidence.Stop[int32], len(p.Stops))}
	for stop, places := range p.Stops {
		proof.Stops[stop].Index = int32(stop)
		for _, place := range places {
			proof.Stops[stop].Groups = append(proof.Stops[stop].Groups, []int32{place})
		}
	}
	return proof
}

// bySets adds the evidence, if it is wanted, to a route that a dynamic program could prove.
func (p *Problem) bySets(route Route, options *Options) Route {
	if options.Certify {
		route.Evidence = p.proofOf(route.Bound, nil)
	}
	return route
}

// bestEvidence needs the search to be over.
func (t *team) bestEvidence() *Proof {
	if t.proof.Record == nil {
		return nil
	}
	cycle, bound := t.proof.Record.Evidence()
	if cycle == nil {
		return t.evidence
	}
	switch {
	case t.directed:
		cycle.Form = evidence.Directed
	case t.graph.Nodes[0].Mate == tsp.Nowhere:
		cycle.Form = evidence.Loop
	default:
		cycle.Form = evidence.Path
	}
	length := t.incumbent.Length()
	return evidence.Better(t.evidence, t.proofOf(cost.RoundUp(min(bound, length), length, max(t.Stride, 1)), cycle))
}
