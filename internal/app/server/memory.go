package server

import (
	"context"
	"net/http"
	"runtime"
	"time"
)

// watchMemory returns a context that ends once the heap has grown by more than limit bytes. No limit on
// a request's size rules that out: a few stops in order on a winding map can ask for tens of millions of steps.
// The heap is the whole process's, so solves that run together count against each other. A quick solve costs one timer.
func watchMemory(parent context.Context, limit int) (ctx context.Context, stop func()) {
	const interval = 50 * time.Millisecond
	ctx, cancel := context.WithCancelCause(parent)
	timer := time.AfterFunc(interval, func() {
		ticker, most := time.NewTicker(interval), heapBytes()+uint64(limit)
		defer ticker.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			if heapBytes() <= most {
				continue
			}
			// What counts is the memory in use, not garbage.
			runtime.GC()
			if heapBytes() > most {
				cancel(refuse(http.StatusServiceUnavailable,
					"memory grew by more than %s (--max-solve-memory) before any route was found; "+
						"try a smaller problem, or a quieter time", Size(limit)))
			}
		}
	})
	return ctx, func() {
		timer.Stop()
		cancel(nil)
	}
}

// heapBytes does without runtime/metrics, whose set-up would slow every command's start.
func heapBytes() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
