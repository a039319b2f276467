// Package polled derives contexts whose Err asks the parent on every call. The standard ones hear
// of the parent's end only through its channel, which hides a search's polls from a parent that counts them.
package polled

import (
	"context"
	"errors"
	"time"
)

type child struct {
	context.Context
	parent context.Context
}

func (c *child) Err() error {
	inherited := c.parent.Err()
	if own := c.Context.Err(); own != nil {
		return own
	}
	return inherited
}

// WithCancel is like [context.WithCancel].
func WithCancel(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(parent)
	return &child{ctx, parent}, cancel
}

// WithDeadline is like [context.WithDeadline].
func WithDeadline(parent context.Context, deadline time.Time) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithDeadline(parent, deadline)
	return &child{ctx, parent}, cancel
}

// Ended reports whether an error is that of a context that has ended.
func Ended(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}
