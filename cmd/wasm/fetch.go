//go:build js && !rowsonly

package main

import (
	"bytes"
	"context"
	"log/slog"
	"net/http"
	"os"
	"syscall/js"

	"github.com/gridtour/gridtour/internal/app/server"
)

// newFetch returns a method that has the server's own handler answer a request, with no network between.
func newFetch() method {
	limits := server.DefaultLimits()
	// A long search must not shut out an upload or a download, and all must fit in 4 GiB.
	limits.Solves, limits.SolveMemory, limits.MapMemory, limits.ReplyMemory = 8, 1<<30, 256<<20, 256<<20
	log := slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{Level: slog.LevelError}))
	handler := server.New(server.Config{Limits: limits, Log: log}, nil)
	return func(ctx context.Context, c call) ([]byte, error) {
		body := make([]byte, c.input.Get("body").Length())
		js.CopyBytesToGo(body, c.input.Get("body"))
		request, err := http.NewRequestWithContext(ctx, c.input.Get("method").String(), c.input.Get("url").String(),
			bytes.NewReader(body))
		if err != nil {
			return nil, err
		}
		for headers, i := c.input.Get("headers"), 0; i < headers.Length(); i++ {
			request.Header.Add(headers.Index(i).Index(0).String(), headers.Index(i).Index(1).String())
		}
		w := &replyWriter{call: c, header: http.Header{}}
		handler.ServeHTTP(w, request)
		w.WriteHeader(http.StatusOK)
		return nil, nil
	}
}

// replyWriter sends a head, and then each write at once as a chunk.
type replyWriter struct {
	call   call
	header http.Header
	begun  bool
}

func (w *replyWriter) Header() http.Header { return w.header }

func (w *replyWriter) WriteHeader(status int) {
	if w.begun {
		return
	}
	w.begun = true
	var headers []any
	for name, values := range w.header {
		for _, value := range values {
			headers = append(headers, []any{name, value})
		}
	}
	w.call.reply("head", map[string]any{"status": status, "headers": headers})
}

func (w *replyWriter) Write(data []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	chunk := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(chunk, data)
	w.call.reply("chunk", chunk)
	return len(data), nil
}

func (*replyWriter) Flush() {}
