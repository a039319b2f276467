package picking

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/parallel"
	"github.com/gridtour/gridtour/internal/base/polled"
)

// each runs numbered tasks in parallel until one fails. It returns a task's error in preference to ctx's.
func each(ctx context.Context, threads, count int, task func(ctx context.Context, index int) error) error {
	working, stop := context.WithCancel(ctx)
	defer stop()
	working = polled.Yielding(working)
	failures := make([]error, count)
	_ = parallel.Each(working, threads, count, func(_, i int) { // ctx tells of its own end
		failures[i] = task(working, i)
		if fault(failures[i]) != nil {
			stop()
		}
	})
	if i := slices.IndexFunc(failures, func(err error) bool { return fault(err) != nil }); i >= 0 {
		return failures[i]
	}
	return cmp.Or(ctx.Err(), cmp.Or(failures...))
}

// fault drops an error that only tells of a context's end.
func fault(err error) error {
	if polled.Ended(err) {
		return nil
	}
	return err
}
