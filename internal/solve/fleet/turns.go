package fleet

import (
	"math/rand/v2"

	"github.com/gridtour/gridtour/internal/solve/fleet/search"
)

// solve shares the work among the methods, until the incumbent's context ends.
func solve(best *incumbent) error {
	random := rand.New(rand.NewPCG(best.options.Seed, 0))
	for best.ctx.Err() == nil {
		if plan, ok := search.Build(best.ctx, best.auditor, random); ok {
			best.Offer(plan)
		}
	}
	return nil
}
