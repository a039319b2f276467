package server

import (
	"context"
	"errors"
	"math"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/app/jsonapi"
)

// solveStreaming replies with JSON Lines. The reply begins with its first line, so bad input still gets its status.
func (s *Server) solveStreaming(x *exchange, options gridtour.Options) error {
	var latest atomic.Pointer[gridtour.Progress]
	options.Progress = func(p gridtour.Progress) { latest.Store(&p) }
	searching, searched := context.WithCancel(x.r.Context())
	defer searched()
	var reporter sync.WaitGroup
	reporter.Go(func() { x.reportProgress(searching, &latest) })
	result, err := s.search(x, options)
	searched()
	reporter.Wait()
	if err != nil {
		return err
	}
	if x.sendLine("result", result) != nil {
		x.status = statusClientLeft
	}
	return nil
}

// reportProgress samples the search until ctx ends, so the search never waits for the client.
// A failed write ends the request's context, and with it the search.
func (x *exchange) reportProgress(ctx context.Context, latest *atomic.Pointer[gridtour.Progress]) {
	// After a route is drawn and sent, the next waits restPerDraw times as long as that took.
	const interval, restPerDraw = 50 * time.Millisecond, 4
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	var told *gridtour.Progress
	drawnCost, nextDraw := math.Inf(1), time.Time{}
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		p := latest.Load()
		if p != told && x.sendLine("progress", jsonapi.ProgressJSON(*p)) != nil {
			return
		}
		told = p
		if p == nil || p.Objective >= drawnCost || time.Now().Before(nextDraw) {
			continue
		}
		began := time.Now()
		if x.sendRoute(ctx, p) != nil {
			return
		}
		drawnCost, nextDraw = p.Objective, time.Now().Add(restPerDraw*time.Since(began))
	}
}

// sendRoute leaves out a route that the budget has no room for.
func (x *exchange) sendRoute(ctx context.Context, p *gridtour.Progress) error {
	text, err := x.reply.routeJSON(ctx, p.Result)
	if _, full := errors.AsType[*refusal](err); full {
		return nil
	} else if err != nil {
		return err
	}
	defer x.reply.adjust(-cap(text))
	return x.sendLine("route", text)
}

// sendLine writes an object of one field as a line of a stream, at once.
func (x *exchange) sendLine(field string, value []byte) error {
	if x.status == 0 {
		x.w.Header().Set("X-Accel-Buffering", "no") // or nginx would hold the lines back
		x.begin(http.StatusOK, linesType)
	}
	if err := x.writeAll([]byte(`{"`+field+`":`), value, []byte("}\n")); err != nil {
		return err
	}
	return http.NewResponseController(x.w).Flush()
}
