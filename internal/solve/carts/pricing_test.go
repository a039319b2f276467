package carts

import (
	"math/rand/v2"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/partition"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// watched lets a test see duals, which only a search can make.
type watched struct {
	*allCarts
	see func(partition.Duals)
}

func (w watched) Price(duals *partition.Duals, effort partition.Effort, host partition.Host) partition.Priced {
	w.see(*duals)
	return w.allCarts.Price(duals, effort, host)
}

func TestExactPricingAgreesWithTryingEveryCart(t *testing.T) {
	oracle.Trials(t, 40, func(random *rand.Rand) {
		w, groups := randomWave(random)
		p := &prover{
			Wave: w, ctx: t.Context(), stride: 1, gauge: sampleGauge(w, 1e9), known: map[orderSet]cost.Cost{},
			tightest: random.IntN(2), work: 1e12, ceiling: 0,
		}
		for _, orders := range groups {
			p.cutoff += 1 + p.column(orders).Cost
		}
		all, trips := &allCarts{prover: p}, tripCosts(w)
		partition.Solve(t.Context(), p.problem(), watched{all, func(duals partition.Duals) {
			duals.Items = make([]partition.Scaled, len(w.Needs))
			for order := range duals.Items {
				duals.Items[order] = partition.Scaled((random.Float64() - 0.1) * float64(duals.Scale(trips[1<<order])))
			}
			var want partition.Scaled
			for set := 1; set < len(trips); set++ {
				if trips[set] != cost.None {
					want = min(want, duals.Reduced(&partition.Column{Cost: trips[set], Items: (&orderSet{uint64(set)}).list()}))
				}
			}
			if got := all.Price(&duals, partition.Exact, p); got.Least[0] != want || !got.Exact {
				t.Fatalf("got %+v, want %d", got, want)
			}
		}}, partition.Start{}, p)
	})
}
