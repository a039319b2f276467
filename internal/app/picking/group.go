package picking

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/gridtour/gridtour/internal/base/anneal"
	"github.com/gridtour/gridtour/internal/base/polled"
)

// The grouping goes in rounds, each a whole annealing of every wave with twice the steps of the last.
// The clock thus never steers it, yet whenever it is stopped, every wave has had a fair share of the time.
// Once a wave's rounds have become about as much work as its proof, every other one is preceded by an attempt at that.
const (
	firstStepsPerOrder = 8
	fewestRounds       = 6
	mostRounds         = 11
	// A wave is done once this many rounds in a row have gained nothing.
	mostIdleRounds = 2
	// No proof comes before this round, so that it has a good grouping to start from.
	firstProofRound = 3
)

// group moves orders between carts. If the time for it runs out, it returns the last round that it began and false.
func (r *run) group(ctx context.Context, random *anneal.Random) (round int, finished bool, err error) {
	deadline, limited := ctx.Deadline()
	available := time.Until(deadline)
	// sparing runs a phase that leaves time to prove the routes.
	sparing := func(phase func(ctx context.Context) error) error {
		if !limited {
			return phase(ctx)
		}
		reserve := min(available/2, available/20+time.Duration(r.proofWork()/int64(r.Options.Threads)))
		spared, cancel := context.WithDeadline(ctx, deadline.Add(-reserve))
		defer cancel()
		return phase(polled.Yielding(spared))
	}
	if err := sparing(r.clusterLargeWaves); err != nil {
		return 0, false, fault(err)
	}
	for _, w := range r.waves {
		w.proofWork = r.guessProof(w)
	}
	for round := range mostRounds + 1 {
		r.report(Progress{Cost: r.totalLength(r.carts())})
		// Rounds that gain nothing are not held against a wave while the whole run's are quick.
		quick := roundWork(len(r.orders), round) <= r.limits.quickRoundWork
		done := func(w *wave) bool {
			return round == mostRounds || round >= fewestRounds && w.idle >= mostIdleRounds && !quick || r.oneWayToGroup(w)
		}
		if due := r.dueForProof(round, done); len(due) > 0 {
			err = sparing(func(ctx context.Context) error { return r.prove(ctx, cartsOf(due), r.Options.Threads, func() {}) })
			if err == nil {
				err = sparing(func(searching context.Context) error {
					return each(ctx, r.Options.Threads, len(due), func(ctx context.Context, i int) error {
						return r.proveWave(ctx, searching, due[i], r.attemptWork(due[i], round, done(due[i])))
					})
				})
			}
		}
		if waves := slices.DeleteFunc(r.openWaves(), done); err == nil && len(waves) > 0 {
			err = sparing(func(ctx context.Context) error { return r.groupOnce(ctx, waves, firstStepsPerOrder<<round, random) })
		}
		if err != nil {
			return round, false, fault(err)
		}
	}
	return 0, true, nil
}

// roundWork is a rough guess at that of annealing some orders.
func roundWork(orders, round int) int64 {
	const workPerStep = 10e3
	return int64(orders) * workPerStep * firstStepsPerOrder << round
}

// attemptWork is the most for a search of listed carts before a round, which may be the wave's last.
func (r *run) attemptWork(w *wave, round int, last bool) int64 {
	const least, sharedAtLast = 4e8, 4e9
	if last {
		return max(least, sharedAtLast/int64(max(len(r.waves), 2)), roundWork(len(w.orders), round))
	}
	return max(least, 2*roundWork(len(w.orders), round))
}

// dueForProof lists the waves that get an attempt before a round, the easiest first.
func (r *run) dueForProof(round int, done func(*wave) bool) (due []*wave) {
	const patience = 16
	for _, w := range r.waves {
		if w.proofWork == 0 || w.nextAttempt > mostRounds+1 || r.closed(w) {
			continue
		}
		if done(w) {
			due, w.nextAttempt = append(due, w), math.MaxInt
			if !r.onLadder {
				w.proof.Reopen()
			}
		} else if !w.proof.Finished && round >= max(w.nextAttempt, firstProofRound) &&
			w.proofWork <= patience*roundWork(len(w.orders), round) {
			due, w.nextAttempt = append(due, w), round+2
		}
	}
	slices.SortStableFunc(due, func(a, b *wave) int { return cmp.Compare(a.proofWork, b.proofWork) })
	return due
}

// groupToTheLimit spends what the proofs have left of their reserve on more rounds like a given one.
// New carts are now kept only once they have been through the proofs. It needs a ctx that ends.
func (r *run) groupToTheLimit(ctx context.Context, round int, random *anneal.Random) (err error) {
	r.proveAsFound = true
	for err == nil {
		r.report(Progress{Cost: r.totalLength(r.carts())})
		waves := r.openWaves()
		if len(waves) == 0 {
			// The clock has had a say in this plan, so the run must not pass for one that repeats.
			<-ctx.Done()
		}
		err = r.groupOnce(ctx, waves, firstStepsPerOrder<<round, random)
	}
	return fault(err)
}

// openWaves lists those that another grouping might improve.
func (r *run) openWaves() []*wave {
	return slices.DeleteFunc(slices.Clone(r.waves), func(w *wave) bool { return r.oneWayToGroup(w) || r.closed(w) })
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
