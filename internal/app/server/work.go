package server

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

const csvType = "text/csv; charset=utf-8"

// fileWork computes something, and writes it in the format asked for. Its context ends if the client leaves, memory
// runs short or the server stops.
type fileWork func(ctx context.Context, options gridtour.Options, w io.Writer) error

// noResult is an outcome that only JSON can tell as a result.
type noResult struct {
	status gridtour.Status
	reason string
}

func (n *noResult) Error() string { return n.reason }

// sendFile runs work in a slot, and sends its file. types has the content type of each format; the default is json.
func (s *Server) sendFile(x *exchange, query url.Values, types map[string]string, work fileWork) error {
	contentType, known := types[cmp.Or(query.Get("format"), "json")]
	if !known {
		return refuse(http.StatusBadRequest, "format: %s is not one of %s",
			textio.Excerpt(query.Get("format")), strings.Join(slices.Sorted(maps.Keys(types)), ", "))
	}
	options, _, err := s.searchOptions(query)
	if err != nil {
		return err
	}
	file, err := withSlot(x.r.Context(), s.limiter, func(threads int) ([][]byte, error) {
		ctx, stop := watchMemory(x.r.Context(), s.limits.SolveMemory)
		defer stop()
		options.Threads = min(threads, cmp.Or(options.Threads, threads))
		file := replyBuffer{reservation: reservation{share: &x.reply}}
		buffered := bufio.NewWriterSize(&file, 64<<10)
		err := work(ctx, options, buffered)
		if ctx.Err() != nil && (errors.Is(err, context.Canceled) || interruption(ctx).Status == statusClientLeft) {
			return nil, interruption(ctx)
		} else if errors.Is(err, context.DeadlineExceeded) {
			err = &noResult{gridtour.Timeout, "the time limit came before the distances were known; raise time_limit"}
		}
		if none, ok := errors.AsType[*noResult](err); ok && cmp.Or(query.Get("format"), "json") == "json" {
			x.outcome, err = none.status, routefile.JSON(buffered, gridtour.Result{Status: none.status, Reason: none.reason})
		} else if ok {
			err = refuse(http.StatusUnprocessableEntity, "%s", none.reason)
		}
		err = cmp.Or(buffered.Flush(), err)
		return file.pieces, err
	})
	if err == nil {
		x.send(http.StatusOK, contentType, file...)
	}
	return err
}

// warn adds headers to the reply, up to a number that any client takes.
func (x *exchange) warn(warnings ...string) {
	const most = 30
	for _, warning := range warnings {
		if len(x.w.Header().Values(warningHeader)) < most {
			x.w.Header().Add(warningHeader, strconv.QuoteToASCII(clipped(warning)))
		}
	}
}
