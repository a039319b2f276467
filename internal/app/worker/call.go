package worker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/app/jsonapi"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/space/valid"
	"github.com/gridtour/gridtour/internal/syntax/jsondoc"
	"github.com/gridtour/gridtour/mapfile"
)

// request is the body of a call.
type request struct {
	Action string
	Folder folder
	// Planner, if not empty, is the key of a definition, which Problem lies over.
	Planner    string
	Definition *definition

	Problem, Result json.RawMessage
	// Orders and Bins are the paths of tables that Problem does not hold.
	Orders, Bins string
	Certificate  string
	// Outputs are the files to write a plan of picks to.
	Outputs []string
	// Sums are those of the files that Result was solved on, in the order in which they were read.
	Sums []string

	// TimeLimit is as in [gridtour.Options].
	TimeLimit time.Duration
	Gap       float64
	Seed      uint64
	Threads   int
	Progress  bool
}

// call is a request being answered.
type call struct {
	request
	shelf shelf
	send  func(kind, []byte)

	service jsonapi.Service
	spec    problemspec.Spec
	// base is nil without a planner.
	base *base
	// inputs are the files that the problem comes from.
	inputs []stamp
	warned map[string]bool
}

func (c *call) run(ctx context.Context, body []byte) ([]byte, error) {
	if err := json.Unmarshal(body, &c.request); err != nil {
		return nil, err
	} else if err := problemspec.InputError(valid.Options(c.Gap, c.Threads)); err != nil {
		return nil, err
	}
	c.service, c.warned = jsonapi.Service{FindMap: c.findMap, FindMask: c.findMask}, map[string]bool{}
	if c.Action == "picks" {
		return c.picks(ctx)
	}
	action := map[string]func(context.Context) ([]byte, error){
		"solve": c.solve, "matrix": c.matrix, "check": c.check, "draw": c.draw, "load": c.load, "files": c.files,
	}[c.Action]
	if action == nil {
		return nil, fmt.Errorf("there is no action %q", c.Action)
	} else if err := c.readProblem(); err != nil {
		return nil, err
	}
	reply, err := action(ctx)
	if err != nil && c.base != nil {
		err = blameFile(&c.base.Input, c.spec, err)
	}
	return reply, err
}

// readProblem sets the spec, and has the service lay it over any planner's.
func (c *call) readProblem() (err error) {
	if c.spec, err = parseProblem(c.Problem); err != nil || c.Planner == "" {
		return err
	}
	const mapFields = problemspec.Map | problemspec.Rows | problemspec.Floors | problemspec.Walls | problemspec.Free |
		problemspec.WallLayers | problemspec.Keys
	if given := c.spec.Given & mapFields; given != 0 {
		return &gridtour.InputError{Field: given.Name(), Cause: "a planner reads its map once; give this to Planner()"}
	}
	if c.base, c.inputs, err = c.shelf.loadPlanner(c.Planner, c.Definition); err != nil {
		return err
	}
	c.warn(c.base.Warnings...)
	c.service.Defaults = c.base.Spec
	c.service.Pin(c.base.shared, &c.spec)
	return nil
}

// parseProblem counts lines from 0, which leaves them out of messages: the caller never saw the text.
func parseProblem(text []byte) (spec problemspec.Spec, err error) {
	r := jsondoc.New(problemName, 0, text)
	r.Object(func(key []byte) { spec.ReadField(r, key) })
	return spec, r.Err()
}

// blameFile names the input file in an error about a field, unless a spec that lies over the file gives that field.
func blameFile(in *problemspec.Input, over problemspec.Spec, err error) error {
	field := ""
	if fault, ok := errors.AsType[*gridtour.InputError](err); ok {
		field, _ = (*valid.Fault)(fault).Place()
	} else if fault, ok := errors.AsType[*problemspec.FileError](err); ok {
		field = fault.Field.Name()
	}
	if named := problemspec.Named(field); named == 0 || over.Has(named) || in.Name == problemName {
		return err
	}
	return fmt.Errorf("%s: %w", in.Name, err)
}

func (c *call) findMap(name string, options mapfile.Options) (*jsonapi.Map, error) {
	return c.find(problemspec.Map, name, options)
}

func (c *call) findMask(field problemspec.Field, name string) (problemspec.Mask, error) {
	reader := &c.spec
	if c.base != nil {
		reader = &c.base.Spec
	}
	m, err := c.find(field, name, reader.MapOptions())
	if err != nil {
		return problemspec.Mask{}, err
	}
	return problemspec.Mask{Name: name, Map: m.Floor}, nil
}

func (c *call) find(field problemspec.Field, name string, options mapfile.Options) (*jsonapi.Map, error) {
	m, inputs, err := c.shelf.loadMap(c.Folder, field, name, options)
	c.inputs = append(c.inputs, inputs...)
	return m, err
}

func (c *call) apiRequest() jsonapi.Request {
	return jsonapi.Request{
		Name:    problemName,
		Options: gridtour.Options{TimeLimit: c.TimeLimit, Gap: c.Gap, Seed: c.Seed, Threads: c.Threads},
		Warn:    func(text string) { c.warn(text) },
	}
}

// warn sends each text once.
func (c *call) warn(texts ...string) {
	for _, text := range texts {
		if !c.warned[text] {
			c.warned[text] = true
			c.send(warning, []byte(text))
		}
	}
}

// reporter returns a function that never waits, and has the latest state sent some twenty times a second until
// ctx ends. It is nil if the caller wants no progress.
func reporter[State any](ctx context.Context, c *call, encode func(State) []byte) func(State) {
	if !c.Progress {
		return nil
	}
	var latest atomic.Pointer[State]
	go func() {
		for ticks := time.Tick(50 * time.Millisecond); ctx.Err() == nil; <-ticks {
			if state := latest.Swap(nil); state != nil {
				c.send(progress, encode(*state))
			}
		}
	}()
	return func(state State) { latest.Store(&state) }
}
