//go:build js

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/app/jsonapi"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/mapfile"
)

// A reply becomes objects on the caller's heap, where running out of memory would end the caller's whole process.
const mostSteps, mostMatrixStops = 4_000_000, 4000

func solve(ctx context.Context, c call) ([]byte, error) {
	request := c.request()
	if c.input.Get("progress").Truthy() {
		var stop func()
		request.Options.Progress, stop = c.progressReporter()
		defer stop()
	}
	request.Review = func(result gridtour.Result, err error) error {
		if err == nil && result.Status == gridtour.Timeout {
			return ctx.Err()
		} else if result.Steps > mostSteps {
			return tooMany("steps in the route", result.Steps, mostSteps)
		}
		return err
	}
	reply, err := rowsService().Solve(ctx, request, c.text("problem"))
	return reply.JSON, err
}

func matrix(ctx context.Context, c call) ([]byte, error) {
	m, problem, err := c.problem()
	if err != nil {
		return nil, err
	} else if len(problem.Stops) > mostMatrixStops {
		return nil, tooMany("stops in a matrix", len(problem.Stops), mostMatrixStops)
	}
	request := c.request()
	costs, err := m.Planner().Matrix(ctx, problem, request.Options)
	if err != nil {
		return nil, err
	}
	for _, note := range routefile.SnapNotes(&problem, costs.Snapped) {
		request.Warn(note)
	}
	var text bytes.Buffer
	err = routefile.MatrixJSON(&text, costs, 1)
	return text.Bytes(), err
}

// check returns the result's first fault, or nothing.
func check(_ context.Context, c call) ([]byte, error) {
	_, problem, err := c.problem()
	if err != nil {
		return nil, err
	}
	result, err := routefile.ParseResult("result", c.text("result"), problem.Grid)
	if err != nil {
		return nil, err
	}
	err = gridtour.Check(problem, result)
	if fault, ok := errors.AsType[*gridtour.FaultError](err); ok {
		return []byte(fault.Cause), nil
	}
	return nil, err
}

func tooMany(what string, count, most int) error {
	return &gridtour.InputError{
		Field: "stops", Cause: fmt.Sprintf("%d %s are too many: the limit in JavaScript is %d", count, what, most),
	}
}

func rowsService() *jsonapi.Service {
	return &jsonapi.Service{
		FindMap: func(string, mapfile.Options) (*jsonapi.Map, error) {
			return nil, &gridtour.InputError{Field: "map", Cause: "this package reads no files; give the map as rows"}
		},
		FindMask: func(field problemspec.Field, _ string) (problemspec.Mask, error) {
			return problemspec.Mask{}, &gridtour.InputError{
				Field: field.Name(), Cause: "this package reads no files; draw the zones in rows",
			}
		},
	}
}

func (c call) text(name string) []byte { return []byte(c.input.Get(name).String()) }

func (c call) problem() (*jsonapi.Map, gridtour.Problem, error) {
	request := c.request()
	spec, err := problemspec.Parse(request.Name, c.text("problem"))
	if err != nil {
		return nil, gridtour.Problem{}, err
	}
	return rowsService().Problem(request, spec)
}

// request reads the options, which the caller has checked.
func (c call) request() jsonapi.Request {
	number := func(name string) float64 {
		if value := c.input.Get(name); value.Truthy() {
			return value.Float()
		}
		return 0
	}
	options := gridtour.Options{TimeLimit: gridtour.NoTimeLimit, Gap: number("gap"), Seed: uint64(number("seed"))}
	if nanoseconds := math.Ceil(number("timeLimit") * float64(time.Second)); nanoseconds < math.MaxInt64/2 {
		options.TimeLimit = time.Duration(nanoseconds)
	}
	return jsonapi.Request{Name: "problem", Options: options, Warn: func(warning string) { c.reply("warning", warning) }}
}

// progressReporter passes on the first progress at once, and then the latest up to 20 times a second.
func (c call) progressReporter() (report func(gridtour.Progress), stop func()) {
	const interval = 50 * time.Millisecond
	var latest gridtour.Progress
	var told time.Time
	timer := time.AfterFunc(math.MaxInt64, func() {
		told = time.Now()
		c.reply("progress", string(jsonapi.ProgressJSON(latest)))
	})
	return func(p gridtour.Progress) {
		latest = p
		timer.Reset(interval - time.Since(told))
	}, func() { timer.Stop() }
}
