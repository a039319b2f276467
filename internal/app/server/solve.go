package server

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

func solveParameters() []string { return []string{"time_limit", "gap", "seed", "threads", "stream"} }

func (s *Server) solve(x *exchange) error {
	query, err := x.query(solveParameters()...)
	if err != nil {
		return err
	}
	options, streamed, err := s.searchOptions(query)
	if err != nil {
		return err
	}
	if streamed {
		return s.solveStreaming(x, options)
	}
	result, err := s.search(x, options)
	if err == nil {
		x.send(http.StatusOK, jsonType, result, []byte("\n"))
	}
	return err
}

// search returns the result as JSON. It ends early if the client leaves, memory runs short or the server stops.
func (s *Server) search(x *exchange, options gridtour.Options) ([]byte, error) {
	return withSlot(x.r.Context(), s.limiter, func(threads int) ([]byte, error) {
		ctx, stop := watchMemory(x.r.Context(), s.limits.SolveMemory)
		defer stop()
		work := reservation{share: &x.reply}
		defer work.release()
		request := s.newRequest(x)
		request.Options = options
		request.Options.Threads = min(threads, cmp.Or(options.Threads, threads))
		request.Review = func(result gridtour.Result, err error) error {
			if err == nil && ctx.Err() != nil {
				if cause := interruption(ctx); cause.Status == statusClientLeft || result.Status == gridtour.Timeout {
					return cause
				}
			}
			x.outcome = result.Status
			return cmp.Or(work.growForText(result), err)
		}
		reply, err := s.service.Solve(work.meter(ctx), request, x.body)
		x.reply.adjust(cap(reply.JSON))
		return reply.JSON, err
	})
}

// searchOptions reads the parameters that are the command line's search flags, and stream.
func (s *Server) searchOptions(query url.Values) (options gridtour.Options, streamed bool, err error) {
	bad := func(name, wanted string) error {
		return refuse(http.StatusBadRequest, "%s: %s is not %s", name, textio.Excerpt(query.Get(name)), wanted)
	}
	options.TimeLimit = min(gridtour.DefaultTimeLimit, s.limits.Time)
	if query.Has("time_limit") {
		asked, err := time.ParseDuration(query.Get("time_limit"))
		if err != nil || asked < 0 {
			return options, false, bad("time_limit", "a time with its unit, such as 500ms, 30s or 2m")
		}
		if asked > s.limits.Time {
			return options, false, refuse(http.StatusBadRequest, "time_limit: %v is too long: the limit is %v (--max-time)",
				asked, s.limits.Time)
		}
		options.TimeLimit = cmp.Or(asked, s.limits.Time)
	}
	if query.Has("gap") {
		if options.Gap, err = strconv.ParseFloat(query.Get("gap"), 64); err != nil {
			return options, false, bad("gap", "a share from 0 to 1")
		}
	}
	if query.Has("seed") {
		if options.Seed, err = strconv.ParseUint(query.Get("seed"), 10, 64); err != nil {
			return options, false, bad("seed", "a whole number of 0 or more")
		}
	}
	if query.Has("threads") {
		options.Threads, err = strconv.Atoi(query.Get("threads"))
		if err != nil || options.Threads < 0 {
			return options, false, bad("threads", "a whole number of 0 or more")
		}
	}
	if query.Has("stream") {
		if streamed, err = strconv.ParseBool(query.Get("stream")); err != nil {
			return options, false, bad("stream", "true or false")
		}
	}
	return options, streamed, nil
}
