package server

import (
	"encoding/json"
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

const (
	jsonType    = "application/json"
	problemType = "application/problem+json"
	linesType   = "application/x-ndjson"
	htmlType    = "text/html; charset=utf-8"
)

// A client has gracePeriod to begin sending or reading, and must then keep up slowestRate, in bytes a second.
const (
	gracePeriod = 5 * time.Second
	slowestRate = 64 << 10
)

func timeFor(bytes int) time.Duration {
	return gracePeriod + time.Duration(bytes)*(time.Second/slowestRate)
}

// exchange is one request and its reply.
type exchange struct {
	w     http.ResponseWriter
	r     *http.Request
	began time.Time
	body  []byte
	reply replyShare
	// readBy is when a client at the slowest rate will have read what has been written.
	readBy time.Time
	// status is 0 until the reply begins.
	status int
	// mapName, stops and outcome are for the log.
	mapName string
	stops   int
	outcome gridtour.Status
}

// query returns the URL's parameters, each of which must be known and given once.
func (x *exchange) query(known ...string) (url.Values, error) {
	if x.r.URL.RawQuery == "" {
		return nil, nil
	}
	values, err := url.ParseQuery(x.r.URL.RawQuery)
	if err != nil {
		return nil, refuse(http.StatusBadRequest, "the URL's query: %v", err)
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		switch {
		case len(known) == 0:
			return nil, refuse(http.StatusBadRequest, "%s: unknown parameter; this route has none", textio.Excerpt(name))
		case !slices.Contains(known, name):
			return nil, refuse(http.StatusBadRequest, "%s: unknown parameter; the parameters are %s",
				textio.Excerpt(name), strings.Join(known, ", "))
		case len(values[name]) > 1 && name != wallLayerParameter:
			return nil, refuse(http.StatusBadRequest, "%s: the parameter is given twice", name)
		}
	}
	return values, nil
}

func (x *exchange) begin(status int, contentType string) {
	setSafeHeaders(x.w.Header(), contentType, x.r.URL.Path)
	x.status = status
	x.w.WriteHeader(status)
}

// Write gives up on a client that reads too slowly.
func (x *exchange) Write(data []byte) (written int, err error) {
	const piece = 4 * slowestRate
	for len(data) > written && err == nil {
		next := data[written:min(len(data), written+piece)]
		// Only a writer without a connection fails.
		_ = http.NewResponseController(x.w).SetWriteDeadline(x.allowFor(len(next)))
		var n int
		n, err = x.w.Write(next)
		written += n
	}
	return written, err
}

// allowFor returns the deadline for writing more bytes. Time that earlier writes did not need is carried over, up to
// what a socket can buffer, since the system makes room in bursts however steadily the client reads.
func (x *exchange) allowFor(bytes int) time.Time {
	const mostBuffered = 4 << 20
	now := time.Now()
	carried := min(max(0, x.readBy.Sub(now)), timeFor(mostBuffered)-gracePeriod)
	deadline := now.Add(carried + timeFor(bytes))
	x.readBy = deadline.Add(-gracePeriod)
	return deadline
}

func (x *exchange) writeAll(pieces ...[]byte) error {
	for _, piece := range pieces {
		if _, err := x.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

// send writes a whole reply.
func (x *exchange) send(status int, contentType string, pieces ...[]byte) {
	length := 0
	for _, piece := range pieces {
		length += len(piece)
	}
	x.w.Header()["Content-Length"] = []string{strconv.Itoa(length)}
	x.begin(status, contentType)
	if x.writeAll(pieces...) != nil {
		x.status = statusClientLeft
	}
}

// sendJSON is for replies that are not worth a writer of their own.
func sendJSON[T any](x *exchange, status int, value T) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if err := x.reply.take(cap(text)); err != nil {
		return err
	}
	x.send(status, jsonType, text, []byte("\n"))
	return nil
}

// record logs a line for the request. Routine traffic that says nothing of the work is at the debug level.
func (x *exchange) record(log *slog.Logger, err error) {
	level := slog.LevelInfo
	switch {
	case x.status == http.StatusInternalServerError:
		level = slog.LevelError
	case x.status == http.StatusServiceUnavailable || x.status == http.StatusForbidden:
		level = slog.LevelWarn
	case err == nil && !strings.HasPrefix(x.r.URL.Path, "/v1/"):
		level = slog.LevelDebug
	}
	if !log.Enabled(x.r.Context(), level) {
		return
	}
	// Going to the handler saves the logger's search for the caller's line.
	now := time.Now()
	line := slog.NewRecord(now, level, "request", 0)
	line.AddAttrs(slog.String("method", clipped(x.r.Method)), slog.String("path", clipped(x.r.URL.Path)),
		slog.Int("status", x.status),
		slog.Float64("ms", float64(now.Sub(x.began).Microseconds())/1000), slog.String("client", x.r.RemoteAddr))
	switch {
	case err != nil:
		line.AddAttrs(slog.String("error", clipped(err.Error())))
	case x.outcome != "":
		line.AddAttrs(slog.String("map", x.mapName), slog.Int("stops", x.stops), slog.String("result", string(x.outcome)))
	case x.mapName != "":
		line.AddAttrs(slog.String("map", x.mapName))
	}
	_ = log.Handler().Handle(x.r.Context(), line) // a log that cannot be written must not fail requests
}

func clipped(text string) string {
	const most = 300
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "..."
	}
	return text
}
