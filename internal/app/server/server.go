// Package server is gridtour's HTTP API and its web page.
//
// A request passes the checks on its host and origin, is admitted by the limiter, has its body read, and
// only then takes a slot for computing. The slot is freed before the reply is written, so a slow client never
// keeps a core from others; the reply's memory counts against a budget until it is read. No code here
// opens a file: requests name maps in the store, never paths.
package server

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gridtour/gridtour/internal/app/jsonapi"
	"github.com/gridtour/gridtour/mapfile"
)

// Server is an [http.Handler] that keeps no state but maps.
type Server struct {
	limits  Limits
	log     *slog.Logger
	guard   guard
	limiter *limiter
	store   *store
	service jsonapi.Service
	replies *replyBudget
	mux     *http.ServeMux
}

// handler answers a request, or returns why it does not.
type handler func(*exchange) error

// New returns a server of the given maps, by name.
func New(config Config, given map[string]*mapfile.Map) *Server {
	s := &Server{
		limits: config.Limits, log: config.Log, mux: http.NewServeMux(),
		guard:   guard{hosts: config.Hosts, origins: config.Origins},
		limiter: newLimiter(config.Limits), store: newStore(given, config.Limits.MapMemory),
		replies: &replyBudget{limit: config.Limits.ReplyMemory},
	}
	s.service = jsonapi.Service{FindMap: s.findMap, FindMask: s.findMask, MaxCells: config.Limits.Cells}
	for path, methods := range s.routes() {
		s.mux.Handle(path, s.endpoint(byMethod(methods)))
	}
	s.mux.Handle("/", s.endpoint(noSuchRoute))
	return s
}

func (s *Server) routes() map[string]map[string]handler {
	return map[string]map[string]handler{
		"/{$}":            {http.MethodGet: servePage},
		"/page/{file}":    {http.MethodGet: servePage},
		warehousePath:     {http.MethodGet: serveWarehouse},
		healthPath:        {http.MethodGet: serveHealth},
		"/openapi.json":   {http.MethodGet: serveDescription},
		"/v1/maps":        {http.MethodGet: s.listMaps, http.MethodPost: s.limited(s.uploadMap)},
		"/v1/maps/{name}": {http.MethodDelete: s.dropMap},
		"/v1/solve":       {http.MethodPost: s.limited(s.solve)},
		"/v1/matrix":      {http.MethodPost: s.limited(s.matrix)},
		"/v1/picks":       {http.MethodPost: s.limited(s.picks)},
		"/v1/open":        {http.MethodPost: s.limited(s.open)},
		"/v1/cells":       {http.MethodPost: s.limited(s.cells)},
		"/v1/export":      {http.MethodPost: s.limited(s.export)},
	}
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// endpoint guards a handler, tells the client of its error, and logs the outcome.
func (s *Server) endpoint(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		x := &exchange{w: w, r: r, began: time.Now(), reply: replyShare{budget: s.replies}}
		defer x.reply.releaseAll()
		shared := s.guard.origins.share(w.Header(), r)
		err := s.guard.check(r)
		if err == nil && shared && isPreflight(r) {
			x.permit()
		} else if err == nil {
			err = handle(x)
		}
		if err != nil {
			x.refuse(err)
		}
		x.record(s.log, err)
	}
}

func byMethod(methods map[string]handler) handler {
	if get, ok := methods[http.MethodGet]; ok {
		methods[http.MethodHead] = get
	}
	return func(x *exchange) error {
		if handle, ok := methods[x.r.Method]; ok {
			return handle(x)
		}
		allowed := strings.Join(slices.Sorted(maps.Keys(methods)), ", ")
		x.w.Header().Set("Allow", allowed)
		return refuse(http.StatusMethodNotAllowed, "this route takes %s", allowed)
	}
}

func noSuchRoute(*exchange) error {
	return refuse(http.StatusNotFound, "there is no such route; /openapi.json lists them")
}

const healthPath = "/healthz"

func serveHealth(x *exchange) error {
	x.send(http.StatusOK, jsonType, []byte(`{"status":"ok"}`+"\n"))
	return nil
}

// Serve answers on a listener until ctx ends, and then drains: it takes no more connections, lets
// searches run for [Limits.Drain], and ends those that remain, which reply with their best route.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	searches, endSearches := context.WithCancelCause(context.WithoutCancel(ctx))
	defer endSearches(nil)
	web := &http.Server{
		Handler:           s,
		BaseContext:       func(net.Listener) context.Context { return searches },
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelError),
		MaxHeaderBytes:    32 << 10,
		ReadHeaderTimeout: gracePeriod,
		ReadTimeout:       2 * gracePeriod,
		WriteTimeout:      3 * gracePeriod,
		IdleTimeout:       2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	s.log.Info("draining", "limit", s.limits.Drain.String())
	stopping := refuse(http.StatusServiceUnavailable, "the server is stopping")
	defer time.AfterFunc(s.limits.Drain, func() { endSearches(stopping) }).Stop()
	replies, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.limits.Drain+2*gracePeriod)
	defer cancel()
	err := web.Shutdown(replies)
	if errors.Is(err, context.DeadlineExceeded) {
		s.log.Warn("closing connections that did not finish")
		err = web.Close()
	}
	s.log.Info("stopped")
	return err
}
