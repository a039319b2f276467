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
	// A step takes 16 bytes as a cell, and as much again: first to join the legs, and then as text.
	const perStep, perRemark = 32, 256
	work := claim{share: s}
	defer work.release()
	result, err := draw(space.WithMeter(ctx, func(steps int) error { return work.grow(perStep * steps) }))
	remarks := 1 + len(result.Visits) + len(result.Skipped) + len(result.Snapped)
	if err := cmp.Or(work.grow(perStep*len(result.Waypoints)+perRemark*remarks), err); err != nil {
		return nil, err
	}
	text, err := result.MarshalJSON()
	s.adjust(cap(text))
	return text, err
}

// claim is the part of a share that grows while something is built. Its first refusal is final, and gives all back at
// once, so that of several that grow together one gets through.
type claim struct {
	share   *replyShare
	mutex   sync.Mutex
	taken   int
	refusal error
}

func (c *claim) grow(bytes int) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.refusal != nil {
		return c.refusal
	}
	c.refusal = c.share.take(bytes)
	if c.refusal != nil {
		c.share.adjust(-c.taken)
		c.taken = 0
		return c.refusal
	}
	c.taken += bytes
	return nil
}

func (c *claim) release() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.share.adjust(-c.taken)
	c.taken = 0
}

// replyBuffer collects a reply of unknown length. It keeps pieces, so growing copies nothing.
type replyBuffer struct {
	claim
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
