package server

import (
	"bytes"
	"net/http"
	"sync"
	"unsafe"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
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

// settle gives back bytes that were taken, and holds others in their place.
func (s *replyShare) settle(taken, kept int) {
	s.budget.mutex.Lock()
	defer s.budget.mutex.Unlock()
	s.held += kept - taken
	s.budget.used += kept - taken
}

func (s *replyShare) releaseAll() {
	s.budget.mutex.Lock()
	defer s.budget.mutex.Unlock()
	s.budget.used -= s.held
	s.held = 0
}

// marshal counts the route and an estimate of its text while it builds that, and afterwards holds the text's capacity.
func (s *replyShare) marshal(result gridtour.Result) ([]byte, error) {
	const perStep, perRemark = int(unsafe.Sizeof(grid.Cell{})) + 12, 256
	building := perStep*(len(result.Path)+len(result.Waypoints)) +
		perRemark*(1+len(result.Visits)+len(result.Skipped)+len(result.Snapped))
	if err := s.take(building); err != nil {
		return nil, err
	}
	text, err := result.MarshalJSON()
	s.settle(building, cap(text))
	return text, err
}

// replyBuffer collects a reply of unknown length within a share. It keeps pieces, so growing copies nothing.
type replyBuffer struct {
	share  *replyShare
	pieces [][]byte
}

func (b *replyBuffer) Write(data []byte) (int, error) {
	if err := b.share.take(len(data)); err != nil {
		return 0, err
	}
	b.pieces = append(b.pieces, bytes.Clone(data))
	return len(data), nil
}
