package gridtour

import (
	"context"
	"runtime"
	"time"

	"github.com/gridtour/gridtour/internal/base/polled"
	"github.com/gridtour/gridtour/internal/space/valid"
)

const (
	// DefaultTimeLimit applies when neither [Options.TimeLimit] nor the context sets one.
	DefaultTimeLimit = 10 * time.Second
	// NoTimeLimit, as [Options.TimeLimit], leaves it to the context to end the search.
	NoTimeLimit time.Duration = -1
)

// Options steer the search. The zero value works.
//
// With the same problem and seed, a search that ends before its time limit gives the same
// cost on any number of threads, and the same result on one.
type Options struct {
	// TimeLimit bounds all planning. Zero means the context's deadline, or [DefaultTimeLimit] if it has none.
	TimeLimit time.Duration
	// Gap, from 0 to 1, ends the search once [Result.Gap] is no larger.
	Gap float64
	// Threads is how many goroutines may work at once. Zero means all cores.
	Threads int
	Seed    uint64
	// Certify has [Solve] keep the evidence for its bound, for [Result.WriteCertificate]. It then uses no method
	// that leaves none, and refuses a problem for which there is no certificate.
	Certify bool
	// Progress, if not nil, hears of each better route or bound in a search that takes more
	// than an instant. Calls never overlap, and the search waits for each.
	Progress func(Progress)
}

// Progress is the state of a search that has found a route.
type Progress struct {
	Cost, LowerBound, Gap float64
	// Objective is what LowerBound and Gap speak of. It is Cost unless [Result.Objective] is set.
	Objective float64
	draw      func(context.Context) (Result, error)
}

// Result draws the route that this progress tells of. That takes time, so call it from
// another goroutine, during the search or after it. It fails if ctx ends or the route is past the limit on steps.
func (p Progress) Result(ctx context.Context) (Result, error) { return p.draw(ctx) }

// begin checks the options, fills in the thread count, and starts the clock.
func (o *Options) begin(ctx context.Context) (context.Context, context.CancelFunc, error) {
	if fault := valid.Options(o.Gap, o.Threads); fault != nil {
		return nil, nil, asError(fault)
	}
	if o.Threads == 0 {
		o.Threads = runtime.GOMAXPROCS(0)
	}
	ctx = polled.Yielding(ctx)
	limit := o.TimeLimit
	if _, limited := ctx.Deadline(); limit == 0 && !limited {
		limit = DefaultTimeLimit
	}
	if limit <= 0 {
		return ctx, func() {}, nil
	}
	ctx, cancel := polled.WithDeadline(ctx, time.Now().Add(limit))
	return ctx, cancel, nil
}
