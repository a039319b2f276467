package sequence

import (
	"context"
	"time"

	"github.com/gridtour/gridtour/internal/cost"
)

func duration(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }

// secondsLeft is a long while if ctx has no deadline.
func secondsLeft(ctx context.Context) float64 {
	if deadline, limited := ctx.Deadline(); limited {
		return time.Until(deadline).Seconds()
	}
	return 100
}

// withShare returns a context that lasts for a share of the seconds left.
func withShare(ctx context.Context, share float64) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, duration(share*secondsLeft(ctx)))
}

// sparing returns a context that ends some seconds before ctx's deadline, but no sooner than halfway to it.
func sparing(ctx context.Context, seconds float64) (context.Context, context.CancelFunc) {
	const negligible = 0.002
	deadline, limited := ctx.Deadline()
	if !limited || seconds < negligible {
		return ctx, func() {}
	}
	return context.WithDeadline(ctx, deadline.Add(-duration(min(seconds, secondsLeft(ctx)/2))))
}

// sparingForWalk returns a context that ends in time to draw the route. Long legs may take
// long to draw, so it listens to the search, and ends sooner if the best route has those.
func (t *Task) sparingForWalk(ctx context.Context, options *Options) (context.Context, context.CancelFunc) {
	least := t.Engine.WalkWork(len(t.Stops), 0, t.FewestTurns)
	deadline, limited := ctx.Deadline()
	ctx, release := sparing(ctx, least)
	if !limited || t.Engine.WalkWork(len(t.Stops), cost.Limit, t.FewestTurns) == least {
		return ctx, release
	}
	ctx, cancel := context.WithCancel(ctx)
	alarm, most, listener := time.AfterFunc(time.Until(deadline), cancel), 0.8*time.Until(deadline).Seconds(), options.Progress
	options.Progress = func(length, bound cost.Cost, draw func(context.Context) (Route, error)) {
		if alarm.Reset(time.Until(deadline) - duration(min(most, t.Engine.WalkWork(len(t.Stops), length, t.FewestTurns)))); listener != nil {
			listener(length, bound, draw)
		}
	}
	return ctx, func() {
		alarm.Stop()
		cancel()
		release()
	}
}

// withGrace returns a context that ends a while after ctx does: a tenth of the seconds allowed
// if those ran out, and longer if someone stopped the search in order to get its route.
func withGrace(ctx context.Context, allowed float64) (context.Context, context.CancelFunc) {
	const least, afterStop = 0.4, 5
	graced, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		grace := max(least, allowed/10)
		if ctx.Err() == context.Canceled {
			grace = afterStop
		}
		select {
		case <-time.After(duration(grace)):
			cancel()
		case <-graced.Done():
		}
	})
	return graced, func() {
		stop()
		cancel()
	}
}
