package tour

import (
	"context"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour/insertion"
)

// Inserter returns a search by insertion that has had its head start, or nil if the problem does not suit one or ctx
// ends. The record must have a route.
func (p *Problem) Inserter(ctx context.Context, options Options, record insertion.Record) *insertion.Search {
	m, stored := p.Costs.(*cost.Matrix)
	if !stored || !p.Direct || p.places() == len(p.Stops) || !insertion.Fits(ctx, p.Stops) {
		return nil
	}
	var listed *Proof
	if options.Certify {
		listed = p.proofOf(0, nil)
	}
	search := insertion.New(ctx, insertion.Problem{
		Costs: m, Symmetric: p.Symmetric, Start: p.Start, End: p.End, Stops: p.Stops, Before: p.Before, Stride: p.Stride,
		Gap: options.Gap, MostWork: options.MostWork, Listed: listed,
	}, record)
	if search != nil {
		search.Run(ctx, threshold.Of(ctx).FirstInsertionWork)
	}
	return search
}

// teamRecord is a team's incumbent as an [insertion.Record].
type teamRecord struct{ *team }

func (t teamRecord) Best() (length, bound cost.Cost) {
	_, length, bound = t.incumbent.Best()
	return length, bound
}

func (t teamRecord) Offer(route []Visit, _ cost.Cost) { t.offer(t.incumbent, route) }
func (t teamRecord) Raise(bound cost.Cost, proof *Proof) {
	t.raise(Route{Bound: bound, Evidence: proof})
}
