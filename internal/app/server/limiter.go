package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"runtime"
	"sync/atomic"
	"time"
)

// limiter bounds the requests that are held, the bytes of their bodies, and the requests that compute.
type limiter struct {
	limits          Limits
	held, heldBytes atomic.Int64
	// slots has an element for each request that computes.
	slots chan struct{}
}

const (
	longestWait = 2 * time.Second
	// largestBodies is how many bodies of the largest size may be in memory at once.
	largestBodies = 4
	// smallBody is what any held request may read, so that large bodies never shut out small ones.
	smallBody = 16 << 10
)

func newLimiter(limits Limits) *limiter {
	return &limiter{limits: limits, slots: make(chan struct{}, limits.Solves)}
}

func (l *limiter) full() error {
	return refuse(http.StatusServiceUnavailable,
		"the server is busy: it solves %d at once (--max-solves) and holds %d more (--max-waiting) for up to %v; try again",
		l.limits.Solves, l.limits.Waiting, longestWait)
}

// limited reads the body for a handler, unless the server holds all that it may.
func (s *Server) limited(handle handler) handler {
	l := s.limiter
	return func(x *exchange) error {
		if x.r.ContentLength > int64(l.limits.Body) {
			return l.tooLarge()
		}
		defer l.held.Add(-1)
		if l.held.Add(1) > int64(l.limits.Solves+l.limits.Waiting) {
			return l.full()
		}
		charged, err := l.readBody(x)
		defer l.heldBytes.Add(-charged)
		if err != nil {
			return err
		}
		return handle(x)
	}
}

func (l *limiter) tooLarge() error {
	return refuse(http.StatusRequestEntityTooLarge, "the request's body is too large: the limit is %s (--max-body)",
		Size(l.limits.Body))
}

func (l *limiter) bodiesFull() error {
	return refuse(http.StatusServiceUnavailable,
		"the server is busy with other large requests: the limit for all bodies is %d times %s (--max-body); try again",
		largestBodies, Size(l.limits.Body))
}

// readBody sets memory aside as bytes arrive, not as they are promised, and returns what it added to heldBytes.
func (l *limiter) readBody(x *exchange) (charged int64, err error) {
	// The spare byte lets the last read report the end, or an excess.
	most := l.limits.Body + 1
	if x.r.ContentLength >= 0 {
		most = int(x.r.ContentLength) + 1
	}
	connection := http.NewResponseController(x.w)
	body := make([]byte, 0, min(most, smallBody))
	for err == nil && len(body) < most {
		if len(body) == cap(body) {
			size := min(most, 2*len(body))
			growth := int64(size - len(body))
			charged += growth
			if l.heldBytes.Add(growth) > largestBodies*int64(l.limits.Body) {
				return charged, l.bodiesFull()
			}
			body = append(make([]byte, 0, size), body...)
		}
		_ = connection.SetReadDeadline(x.began.Add(timeFor(len(body)))) // only a writer without a connection fails
		var n int
		n, err = x.r.Body.Read(body[len(body):cap(body)])
		body = body[:len(body)+n]
	}
	switch {
	case len(body) > l.limits.Body:
		return charged, l.tooLarge()
	case errors.Is(err, os.ErrDeadlineExceeded):
		return charged, refuse(http.StatusRequestTimeout,
			"the request's body came too slowly: after %v, the least is %s a second", gracePeriod, Size(slowestRate))
	case !errors.Is(err, io.EOF):
		return charged, refuse(http.StatusBadRequest, "the request's body is cut short: %v", err)
	}
	x.body = body
	return charged, nil
}

// withSlot waits a short while for a slot, and calls work with its share of the cores.
func withSlot[T any](ctx context.Context, l *limiter, work func(threads int) (T, error)) (result T, err error) {
	select {
	case l.slots <- struct{}{}:
	default:
		select {
		case l.slots <- struct{}{}:
		case <-time.After(longestWait):
			return result, l.full()
		case <-ctx.Done():
			return result, interruption(ctx)
		}
	}
	defer func() { <-l.slots }()
	return work(max(1, runtime.GOMAXPROCS(0)/len(l.slots)))
}
