package space

import "context"

type meterKey struct{}

// WithMeter returns a context under which a walk tells meter of its steps as it draws them, from any goroutine.
// An error from meter ends the walk. A server bounds the memory of all its routes this way.
func WithMeter(ctx context.Context, meter func(steps int) error) context.Context {
	return context.WithValue(ctx, meterKey{}, meter)
}

// Meter tells the meter, if there is one, of some more steps.
func Meter(ctx context.Context, steps int) error {
	if meter, metered := ctx.Value(meterKey{}).(func(int) error); metered {
		return meter(steps)
	}
	return nil
}
