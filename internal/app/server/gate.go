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

// gate bounds the requests that are held, the bytes of their bodies, and the requests that compute.
type gate struct {
	limits          Limits
	held, heldBytes atomic.Int64
	// turns has an element for each request that computes.
	turns chan struct{}
}

const (
	longestWait = 2 * time.Second
	// largestBodies is how many bodies of the largest size may be in memory at once.
	largestBodies = 4
	// smallBody is what any held request may read, so that large bodies never shut out small ones.
	smallBody = 16 << 10
)

func newGate(limits Limits) *gate {
	return &gate{limits: limits, turns: make(chan struct{}, limits.Solves)}
}

func (g *gate) full() error {
	return refuse(http.StatusServiceUnavailable,
		"the server is busy: it solves %d at once (--max-solves) and holds %d more (--max-waiting) for up to %v; try again",
		g.limits.Solves, g.limits.Waiting, longestWait)
}

// admitted reads the body for a handler, unless the server holds all that it may.
func (s *Server) admitted(handle handler) handler {
	g := s.gate
	return func(x *exchange) error {
		if x.r.ContentLength > int64(g.limits.Body) {
			return g.tooLarge()
		}
		defer g.held.Add(-1)
		if g.held.Add(1) > int64(g.limits.Solves+g.limits.Waiting) {
			return g.full()
		}
		charged, err := g.readBody(x)
		defer g.heldBytes.Add(-charged)
		if err != nil {
			return err
		}
		return handle(x)
	}
}

func (g *gate) tooLarge() error {
	return refuse(http.StatusRequestEntityTooLarge, "the request's body is too large: the limit is %s (--max-body)",
		Size(g.limits.Body))
}

func (g *gate) bodiesFull() error {
	return refuse(http.StatusServiceUnavailable,
		"the server is busy with other large requests: the limit for all bodies is %d times %s (--max-body); try again",
		largestBodies, Size(g.limits.Body))
}

// readBody sets memory aside as bytes arrive, not as they are promised, and returns what it added to heldBytes.
func (g *gate) readBody(x *exchange) (charged int64, err error) {
	// The spare byte lets the last read report the end, or an excess.
	most := g.limits.Body + 1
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
			if g.heldBytes.Add(growth) > largestBodies*int64(g.limits.Body) {
				return charged, g.bodiesFull()
			}
			body = append(make([]byte, 0, size), body...)
		}
		_ = connection.SetReadDeadline(x.began.Add(timeFor(len(body)))) // only a writer without a connection fails
		var n int
		n, err = x.r.Body.Read(body[len(body):cap(body)])
		body = body[:len(body)+n]
	}
	switch {
	case len(body) > g.limits.Body:
		return charged, g.tooLarge()
	case errors.Is(err, os.ErrDeadlineExceeded):
		return charged, refuse(http.StatusRequestTimeout,
			"the request's body came too slowly: after %v, the least is %s a second", patience, Size(slowestRate))
	case !errors.Is(err, io.EOF):
		return charged, refuse(http.StatusBadRequest, "the request's body is cut short: %v", err)
	}
	x.body = body
	return charged, nil
}

// inTurn waits a short while for a turn, and calls work with its share of the cores.
func inTurn[T any](ctx context.Context, g *gate, work func(threads int) (T, error)) (result T, err error) {
	select {
	case g.turns <- struct{}{}:
	default:
		select {
		case g.turns <- struct{}{}:
		case <-time.After(longestWait):
			return result, g.full()
		case <-ctx.Done():
			return result, interruption(ctx)
		}
	}
	defer func() { <-g.turns }()
	return work(max(1, runtime.GOMAXPROCS(0)/len(g.turns)))
}
