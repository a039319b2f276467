//go:build !wasm

package polled

import "context"

// Yielding returns ctx, since the runtime here interrupts a search to run timers. See yield_wasm.go.
func Yielding(ctx context.Context) context.Context { return ctx }
