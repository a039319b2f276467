package cli

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/gridtour/gridtour/internal/base/atomicfile"
)

// hangUp is SIGHUP, which not every system names.
const hangUp = syscall.Signal(1)

// signals belong to the whole process.
var signals struct {
	watched sync.Once
	// interrupt, while set, is what the next Ctrl-C or SIGTERM does in place of ending the process.
	interrupt atomic.Pointer[context.CancelFunc]
}

// interruptible returns a context that Ctrl-C or SIGTERM ends. A second signal ends the process.
func interruptible(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(parent)
	outer := signals.interrupt.Swap(&cancel)
	watchSignals()
	return ctx, func() {
		signals.interrupt.CompareAndSwap(&cancel, outer)
		cancel()
	}
}

// watchSignals sees to it that no signal from now on leaves a temporary file behind.
func watchSignals() {
	signals.watched.Do(func() {
		received := make(chan os.Signal, 2)
		signal.Notify(received, os.Interrupt, syscall.SIGTERM)
		if !signal.Ignored(hangUp) { // as it is under nohup
			signal.Notify(received, hangUp)
		}
		go func() {
			for s := range received {
				interrupt := signals.interrupt.Swap(nil)
				if interrupt == nil || s == hangUp {
					atomicfile.Abandon()
					dieOf(s.(syscall.Signal))
				} else {
					(*interrupt)()
				}
			}
		}()
	})
}

// dieOf ends the process by the signal itself where it can, since that is what stops a shell's loop.
func dieOf(s syscall.Signal) {
	const delivery, shellOffset = 200 * time.Millisecond, 128
	signal.Reset(s)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
		time.Sleep(delivery)
	}
	os.Exit(shellOffset + int(s))
}
