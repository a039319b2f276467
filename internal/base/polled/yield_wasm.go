package polled

import (
	"context"
	"runtime"
	"time"
)

// turn is how long searches may keep the only thread.
const turn = 10 * time.Millisecond

// turnBegan needs no lock, as no goroutine is ever interrupted.
var turnBegan time.Time

// WaitForHost, if set, ends each turn. It should block until the host's event loop has run.
var WaitForHost func()

type yielding struct{ context.Context }

// Yielding returns a context whose Err reads the clock and, once a turn is over, lets all else run.
// WebAssembly interrupts no goroutine, so a search must poll such a context, or no timer fires and no limit holds.
// This package's contexts pass polls on to their parent. The standard ones do not, so wrap those again.
func Yielding(ctx context.Context) context.Context { return yielding{ctx} }

func (y yielding) Err() error {
	if time.Since(turnBegan) >= turn {
		if WaitForHost != nil {
			WaitForHost()
		}
		runtime.Gosched()
		turnBegan = time.Now()
	}
	return y.Context.Err()
}
