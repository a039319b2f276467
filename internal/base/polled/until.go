package polled

import (
	"context"
	"sync/atomic"
	"time"
)

// patient ends with its inner context, which ends with the last, and also with the usual one once it is content.
type patient struct {
	context.Context
	usual   context.Context
	content atomic.Bool
}

func (p *patient) Deadline() (time.Time, bool) { return p.usual.Deadline() }

func (p *patient) Err() error {
	if p.content.Load() {
		if err := p.usual.Err(); err != nil {
			return err
		}
	}
	return p.Context.Err()
}

// Until returns a context for work that must have some outcome. Once content has been called, from any
// goroutine, it ends with usual. Until then it ends only with last.
func Until(usual, last context.Context) (_ context.Context, content func(), _ context.CancelFunc) {
	inner, cancel := WithCancel(last)
	p := &patient{Context: inner, usual: usual}
	content = func() {
		if !p.content.Swap(true) {
			stop := context.AfterFunc(usual, cancel)
			context.AfterFunc(inner, func() { stop() })
		}
	}
	return p, content, cancel
}
