//go:build js

// Command wasm is the WebAssembly module of the npm package and of the static site. It runs in a worker, where
// npm/src/host.js hands it calls. The tag rowsonly leaves out the file readers and the server, for the package.
package main

import (
	"context"
	"errors"
	"runtime/debug"
	"syscall/js"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/base/polled"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// call is a request from the worker's owner. npm/src/protocol.d.ts lists its replies.
type call struct {
	host js.Value
	id   int
	// input has the method's arguments, by name.
	input js.Value
}

// method returns the text that ends a call. It may send other replies first.
type method func(context.Context, call) ([]byte, error)

func main() {
	// The collector must not aim past the 4 GiB that WebAssembly can address.
	debug.SetMemoryLimit(3 << 30)
	host := js.Global().Get("gridtourHost")
	polled.WaitForHost = eventLoopWaiter(host)
	methods := map[string]method{"solve": solve, "matrix": matrix, "check": check, "fetch": newFetch()}
	running := map[int]context.CancelFunc{}
	// A function that JavaScript calls must not block, so each call has a goroutine.
	start := js.FuncOf(func(_ js.Value, args []js.Value) any {
		c, answer := call{host, args[0].Int(), args[2]}, methods[args[1].String()]
		ctx, cancel := context.WithCancel(context.Background())
		running[c.id] = cancel
		go func() {
			defer delete(running, c.id)
			defer cancel()
			c.finish(answer(ctx, c))
		}()
		return nil
	})
	abort := js.FuncOf(func(_ js.Value, args []js.Value) any {
		if cancel, found := running[args[0].Int()]; found {
			cancel()
		}
		return nil
	})
	host.Call("ready", map[string]any{"start": start, "abort": abort})
	select {}
}

// eventLoopWaiter returns a function that blocks until the worker has read its messages.
// Goroutines that wait together are woken one at a time, in order, so searches take turns.
func eventLoopWaiter(host js.Value) func() {
	turns := make(chan struct{})
	wake := js.FuncOf(func(js.Value, []js.Value) any {
		turns <- struct{}{}
		return nil
	})
	return func() {
		host.Call("later", wake)
		<-turns
	}
}

func (c call) reply(kind string, value any) { c.host.Call("reply", c.id, kind, value) }

func (c call) finish(text []byte, err error) {
	_, inText := errors.AsType[*textio.Error](err)
	_, inProblem := errors.AsType[*gridtour.InputError](err)
	switch {
	case err == nil:
		c.reply("done", string(text))
	case inText || inProblem:
		c.reply("refused", err.Error())
	case errors.Is(err, context.Canceled):
		c.reply("aborted", "")
	case errors.Is(err, context.DeadlineExceeded):
		c.reply("late", "")
	default:
		c.reply("failed", err.Error())
	}
}
