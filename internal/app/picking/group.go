package picking

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/gridtour/gridtour/internal/base/parallel"
)

// The grouping goes in rounds, each a whole annealing of every wave with twice the steps of the last.
// The clock thus never steers it, yet whenever it is stopped, every wave has had a fair share of the time.
const (
	firstStepsPerOrder = 8
	fewestRounds       = 6
	mostRounds         = 11
	// A wave is done once this many rounds in a row have gained nothing.
	mostIdleRounds = 2
)

// group moves orders between carts, and reports whether it finished. It leaves time for proving the routes.
func (r *run) group(ctx context.Context) (finished bool) {
	random := rand.New(rand.NewPCG(r.Options.Seed, 0))
	deadline, limited := ctx.Deadline()
	available := time.Until(deadline)
	var reserve time.Duration
	for round := range mostRounds {
		r.report(Progress{Cost: totalCost(r.carts())})
		waves := slices.DeleteFunc(slices.Clone(r.waves), func(w *wave) bool {
			return r.Cart == 1 || len(w.carts) == 1 || round >= fewestRounds && w.idle >= mostIdleRounds
		})
		if len(waves) == 0 {
			break
		}
		// The first round changes the carts so much that their proofs are timed again after it.
		if round < 2 && limited {
			reserve = min(available/2, available/20+2*r.estimateProving(ctx, available/40))
		}
		roundCtx, cancel := ctx, func() {}
		if limited {
			roundCtx, cancel = context.WithDeadline(ctx, deadline.Add(-reserve))
		}
		err := r.groupOnce(roundCtx, waves, firstStepsPerOrder<<round, random)
		cancel()
		if err != nil {
			return false
		}
	}
	return true
}

// groupOnce keeps what it has gained even if ctx ends.
func (r *run) groupOnce(ctx context.Context, waves []*wave, stepsPerOrder int, random *rand.Rand) error {
	var parts []*part
	for _, w := range waves {
		parts = append(parts, r.split(w, w.carts, 2, func(carts []*cart) { arrangeAcross(carts, random) })...)
		w.carts, w.idle = nil, w.idle+1
	}
	// With the largest first, the threads finish together.
	slices.SortStableFunc(parts, func(a, b *part) int { return len(b.carts) - len(a.carts) })
	seed := random.Uint64()
	err := parallel.Each(ctx, r.Options.Threads, len(parts), func(_, i int) {
		r.improve(ctx, parts[i], stepsPerOrder, rand.New(rand.NewPCG(seed, uint64(i))))
	})
	for _, p := range parts {
		p.wave.carts = append(p.wave.carts, p.carts...)
		if p.improved {
			p.wave.idle = 0
		}
	}
	return err
}
