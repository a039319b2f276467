// Package parallel spreads numbered tasks over goroutines.
package parallel

import (
	"context"
	"sync"
	"sync/atomic"
)

// Each calls task once for each index below count, on up to the given number of
// workers. No two calls with the same worker number overlap. Once ctx ends no
// further task starts, and its error is returned.
func Each(ctx context.Context, workers, count int, task func(worker, index int)) error {
	var next atomic.Int64
	work := func(worker int) {
		for ctx.Err() == nil {
			index := int(next.Add(1)) - 1
			if index >= count {
				return
			}
			task(worker, index)
		}
	}
	var group sync.WaitGroup
	for worker := 1; worker < min(workers, count); worker++ {
		group.Go(func() { work(worker) })
	}
	work(0)
	group.Wait()
	return ctx.Err()
}
