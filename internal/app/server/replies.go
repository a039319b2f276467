package server

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"sync"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/space"
)

// replyBudget bounds the memory of replies, from before they are built until their clients have read them.
type replyBudget struct {
	limit int
	mutex sync.Mutex
	used  int
}

// replyShare is the part of the budget that one request holds.
type replyShare struct {
	budget *replyBudget
	// held is guarded by the budget's mutex.
	held int
}

// take sets bytes aside, or refuses with a 503. A small share always fits, so that large replies never shut out
// small ones. Any share fits while the others hold little, so that a reply past the whole budget can be served.
func (s *replyShare) take(bytes int) error {
	const smallPart, littlePart, retrySeconds = 1024, 8, 10
	b := s.budget
	b.mutex.Lock()
	defer b.mutex.Unlock()
	small, quiet := s.held+bytes <= b.limit/smallPart, b.used-s.held <= b.limit/littlePart
	if b.used+bytes > b.limit && !small && !quiet {
		full := refuse(http.StatusServiceUnavailable,
			"other replies leave no room for this one: the limit for all together is %s (--max-reply-memory); try again",
			Size(b.limit))
		full.retrySeconds = retrySeconds
		return full
	}
	s.held += bytes
	b.used += bytes
	return nil
}

// adjust gives bytes back, or counts some that are already in memory.
func (s *replyShare) adjust(bytes int) {
	s.budget.mutex.Lock()
	defer s.budget.mutex.Unlock()
	s.held += bytes
	s.budget.used += bytes
}

func (s *replyShare) releaseAll() {
	s.budget.mutex.Lock()
	defer s.budget.mutex.Unlock()
	s.budget.used -= s.held
	s.held = 0
}

// resultFunc finds or draws a route.
type resultFunc func(context.Context) (gridtour.Result, error)

// routeJSON builds a result's text within the share, from the first leg drawn. Afterwards the share holds the text's
// capacity.
func (s *replyShare) routeJSON(ctx context.Context, draw resultFunc) ([]byte, error) {
	work := reservation{share: s}
	defer work.release()
	result, err := draw(work.meter(ctx))
	if err := cmp.Or(work.growForText(result), err); err != nil {
		return nil, err
	}
	text, err := result.MarshalJSON()
	s.adjust(cap(text))
	return text, err
}

// reservation is the part of a share that grows while something is built. Its first refusal is final, and
// gives all back at once, so that of several that grow together one gets through.
type reservation struct {
	share   *replyShare
	mutex   sync.Mutex
	taken   int
	refusal error
}

func (r *reservation) grow(bytes int) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.refusal != nil {
		return r.refusal
	}
	r.refusal = r.share.take(bytes)
	if r.refusal != nil {
		r.share.adjust(-r.taken)
		r.taken = 0
		return r.refusal
	}
	r.taken += bytes
	return nil
}

// A step takes 16 bytes as a cell, and as much again: first to join the legs, and then as text.
const bytesPerStep, bytesPerRemark = 32, 256

// meter returns a context under which each leg of a route is counted before it is drawn.
func (r *reservation) meter(ctx context.Context) context.Context {
	return space.WithMeter(ctx, func(steps int) error { return r.grow(bytesPerStep * steps) })
}

// growForText counts what a result's text holds besides its steps.
func (r *reservation) growForText(result gridtour.Result) error {
	remarks := 1 + len(result.Visits) + len(result.Skipped) + len(result.Snapped) + len(result.Warnings)
	waypoints, amounts := len(result.Waypoints), countAmounts(result.Visits)
	for _, route := range result.Routes {
		remarks += 1 + len(route.Visits)
		waypoints += len(route.Waypoints)
		amounts += countAmounts(route.Visits)
	}
	return r.grow(bytesPerStep*(waypoints+amounts) + bytesPerRemark*remarks)
}

// countAmounts counts the numbers in some visits' loads.
func countAmounts(visits []gridtour.Visit) int {
	if len(visits) == 0 || visits[0].Load == nil {
		return 0
	}
	return len(visits) * len(*visits[0].Load)
}

func (r *reservation) release() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.share.adjust(-r.taken)
	r.taken = 0
}

// replyBuffer collects a reply of unknown length. It keeps pieces, so growing copies nothing.
type replyBuffer struct {
	reservation
	pieces [][]byte
}

func (b *replyBuffer) Write(data []byte) (int, error) {
	if err := b.grow(len(data)); err != nil {
		b.pieces = nil
		return 0, err
	}
	b.pieces = append(b.pieces, bytes.Clone(data))
	return len(data), nil
}
