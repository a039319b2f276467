package polled

import (
	"context"
	"errors"
	"time"
)

// extended outlasts its parent, and ends with the parent's kind of error.
type extended struct {
	context.Context
	parent context.Context
	late   time.Duration
	// instant is true if the parent's cancellation ends it at once.
	instant bool
}

func (e *extended) Deadline() (time.Time, bool) {
	deadline, limited := e.parent.Deadline()
	return deadline.Add(e.late), limited
}

func (e *extended) Err() error {
	inherited := e.parent.Err()
	if inherited != nil && (e.Context.Err() != nil || e.instant && errors.Is(inherited, context.Canceled)) {
		return inherited
	}
	return e.Context.Err()
}

// Extend returns a context that ends a while after its parent: late if the parent's deadline came,
// and afterStop if it was cancelled.
func Extend(parent context.Context, late, afterStop time.Duration) (context.Context, context.CancelFunc) {
	if parent.Done() == nil {
		return parent, func() {}
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	stop := context.AfterFunc(parent, func() {
		grace := late
		if errors.Is(parent.Err(), context.Canceled) {
			grace = afterStop
		}
		select {
		case <-time.After(grace):
			cancel()
		case <-ctx.Done():
		}
	})
	return &extended{ctx, parent, late, afterStop == 0}, func() {
		stop()
		cancel()
	}
}
