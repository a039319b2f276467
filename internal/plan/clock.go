package plan

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/polled"
)

// Clock shares out one run's time. The search stops at the limit, less what the drawing is likely to take.
// The work without which there is no route at all may go on a little past it.
type Clock struct {
	ctx context.Context
	// overtime has the later deadline, if ctx has one.
	overtime context.Context
	release  func()
}

const (
	// The overtime is a share of the limit, but no less than the least.
	leastOvertime, overtimeShare = 400 * time.Millisecond, 10
	// afterStop is how long the best route may take to draw once someone has stopped the search in order to get it.
	afterStop = 5 * time.Second
)

// Start returns the clock of a run that ctx limits. Call Stop when the run is over.
func Start(ctx context.Context) *Clock {
	c := &Clock{ctx: ctx, overtime: ctx, release: func() {}}
	if deadline, limited := ctx.Deadline(); limited && !c.stopped() && time.Since(deadline) < leastOvertime {
		c.overtime, c.release = polled.Extend(ctx, max(leastOvertime, time.Until(deadline)/overtimeShare), 0)
	}
	return c
}

// Stop frees the clock's resources.
func (c *Clock) Stop() { c.release() }

// Overtime returns the context for work that any route needs. It outlasts the limit, but not a cancellation.
func (c *Clock) Overtime() context.Context { return c.overtime }

// stopped reports whether the run was cancelled, as opposed to running out of time.
func (c *Clock) stopped() bool { return errors.Is(c.ctx.Err(), context.Canceled) }

// reason is the error of a search that ended with no route: the context's, unless it ended by itself.
func (c *Clock) reason(err error) error {
	switch {
	case c.stopped():
		return context.Canceled
	case err != nil:
		return context.DeadlineExceeded
	}
	return cost.Contradiction("the search ended with no route and no reason")
}

// Finishing returns the context in which to draw the best route.
func (c *Clock) Finishing() (context.Context, context.CancelFunc) {
	return polled.Extend(c.overtime, 0, afterStop)
}

// reserve ends a search in time to draw its route.
type reserve struct {
	deadline time.Time
	most     time.Duration
	work     func(length cost.Cost) int64
	alarm    *time.Timer // nil if there is no limit, or the drawing takes no time to speak of
	cancel   context.CancelFunc
}

// sparing returns the context for the search, given the work of drawing a route of some length, or of 0 if unknown.
func (c *Clock) sparing(work func(length cost.Cost) int64) (context.Context, reserve) {
	const negligible, mostShare = 2 * time.Millisecond, 0.8
	deadline, limited := c.ctx.Deadline()
	if !limited || time.Duration(work(cost.Limit)) < negligible {
		return c.ctx, reserve{}
	}
	ctx, cancel := polled.WithCancel(c.ctx)
	left := time.Until(deadline)
	r := reserve{deadline: deadline, most: time.Duration(mostShare * float64(left)), work: work, cancel: cancel}
	r.alarm = time.AfterFunc(left-min(left/2, time.Duration(work(0))), cancel)
	return ctx, r
}

// adjust moves the alarm for a new best route, since long legs may take long to draw.
func (r reserve) adjust(length cost.Cost) {
	if r.alarm != nil {
		r.alarm.Reset(time.Until(r.deadline) - min(r.most, time.Duration(r.work(length))))
	}
}

func (r reserve) release() {
	if r.alarm != nil {
		r.alarm.Stop()
		r.cancel()
	}
}

// early returns a context that, once arm is called, ends before ctx's deadline by the time of some work,
// but no sooner than halfway to it.
func early(ctx context.Context, work int64) (_ context.Context, arm func(), _ context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if !limited {
		return ctx, func() {}, func() {}
	}
	deadline = deadline.Add(-min(time.Duration(work), time.Until(deadline)/2))
	ctx, cancel := polled.WithCancel(ctx)
	alarm := time.AfterFunc(math.MaxInt64, cancel)
	return ctx, func() { alarm.Reset(time.Until(deadline)) }, func() {
		alarm.Stop()
		cancel()
	}
}
