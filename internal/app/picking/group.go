package picking

import (
	"context"
	"slices"
	"time"

	"github.com/gridtour/gridtour/internal/solve/anneal"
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

// group moves orders between carts. If the time for it runs out, it returns the last round that it began and false.
func (r *run) group(ctx context.Context, random *anneal.Random) (round int, finished bool, err error) {
	deadline, limited := ctx.Deadline()
	available := time.Until(deadline)
	for round := range mostRounds {
		r.report(Progress{Cost: r.totalLength(r.carts())})
		waves := slices.DeleteFunc(r.sharingWaves(), func(w *wave) bool {
			return round >= fewestRounds && w.idle >= mostIdleRounds
		})
		if len(waves) == 0 {
			break
		}
		roundCtx, cancel := ctx, func() {}
		if limited {
			reserve := min(available/2, available/20+time.Duration(r.proofWork()/int64(r.Options.Threads)))
			roundCtx, cancel = context.WithDeadline(ctx, deadline.Add(-reserve))
		}
		err := r.groupOnce(roundCtx, waves, firstStepsPerOrder<<round, random)
		cancel()
		if err != nil {
			return round, false, fault(err)
		}
	}
	return 0, true, nil
}

// groupToTheLimit spends what the proofs have left of their reserve on more rounds like a given one.
// New carts are now kept only once they have been through the proofs. It needs a ctx that ends.
func (r *run) groupToTheLimit(ctx context.Context, round int, random *anneal.Random) (err error) {
	r.proveAsFound = true
	for err == nil {
		r.report(Progress{Cost: r.totalLength(r.carts())})
		err = r.groupOnce(ctx, r.sharingWaves(), firstStepsPerOrder<<round, random)
	}
	return fault(err)
}

// sharingWaves lists those whose orders can be grouped in more than one way.
func (r *run) sharingWaves() []*wave {
	return slices.DeleteFunc(slices.Clone(r.waves), func(w *wave) bool { return r.Cart == 1 || len(w.orders) == 1 })
}

// groupOnce keeps what it has gained even if ctx ends.
func (r *run) groupOnce(ctx context.Context, waves []*wave, stepsPerOrder int, random *anneal.Random) error {
	var parts []*part
	for _, w := range waves {
		parts = append(parts, r.split(w, w.carts, 2, func(carts []*cart) { arrangeAcross(carts, random) })...)
		w.carts, w.idle = nil, w.idle+1
	}
	// With the largest first, the threads finish together.
	slices.SortStableFunc(parts, func(a, b *part) int { return len(b.carts) - len(a.carts) })
	seeds := make([]anneal.Random, len(parts))
	for i := range seeds {
		seeds[i] = anneal.Random(random.Uint64())
	}
	err := each(ctx, r.Options.Threads, len(parts), func(ctx context.Context, i int) error {
		return r.improve(ctx, parts[i], stepsPerOrder, new(seeds[i]))
	})
	for _, p := range parts {
		p.wave.carts = append(p.wave.carts, p.carts...)
		if p.improved {
			p.wave.idle = 0
		}
	}
	return err
}
