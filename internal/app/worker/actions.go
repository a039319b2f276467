package worker

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/app/jsonapi"
	"github.com/gridtour/gridtour/internal/format/render"
	"github.com/gridtour/gridtour/internal/format/routefile"
)

func (c *call) solve(ctx context.Context) ([]byte, error) {
	var problem gridtour.Problem
	request := c.apiRequest()
	request.Options.Certify = c.Certificate != ""
	request.Options.Progress = reporter(ctx, c, jsonapi.ProgressJSON)
	request.Admit = func(_ *jsonapi.Map, admitted gridtour.Problem) error {
		problem = admitted
		return c.admitCertificate()
	}
	request.Review = func(result gridtour.Result, err error) error {
		if err != nil {
			return err
		}
		c.warn(routefile.SnapNotes(&problem, result.Snapped)...)
		c.warn(result.Warnings...)
		return c.writeCertificate(result)
	}
	reply, err := c.service.SolveSpec(ctx, request, c.spec)
	if err != nil {
		return nil, err
	}
	return c.withSums(reply.JSON)
}

func (c *call) matrix(ctx context.Context) ([]byte, error) {
	request := c.apiRequest()
	m, problem, err := c.service.Problem(request, c.spec)
	if err != nil {
		return nil, err
	}
	matrix, err := m.Planner().Matrix(ctx, problem, request.Options)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("the time limit came before the matrix was whole; raise time_limit (%w)", err)
	} else if err != nil {
		return nil, err
	}
	c.warn(routefile.SnapNotes(&problem, matrix.Snapped)...)
	var text bytes.Buffer
	err = routefile.MatrixJSON(&text, matrix, cmp.Or(c.Threads, runtime.GOMAXPROCS(0)))
	return text.Bytes(), err
}

func (c *call) check(ctx context.Context) ([]byte, error) {
	scene, err := c.checkedScene()
	if err != nil || c.Certificate == "" {
		return nil, err
	}
	return nil, c.checkCertificate(ctx, scene.Problem, scene.Result)
}

func (c *call) checkedScene() (scene render.Scene, err error) {
	scene.Clock = c.spec.Clock || c.service.Defaults.Clock
	if _, scene.Problem, err = c.service.Problem(c.apiRequest(), c.spec); err != nil {
		return scene, err
	}
	if scene.Result, err = routefile.ParseResultToShow("result", c.Result, scene.Problem.Grid); err != nil {
		return scene, err
	}
	return scene, gridtour.Check(scene.Problem, scene.Result)
}

// load refuses a planner whose fields would fail all its problems.
func (c *call) load(context.Context) ([]byte, error) {
	return nil, c.base.Spec.CheckDefaults(c.base.Floor.Grid)
}

// files answers with a planner's [definition.Files].
func (c *call) files(context.Context) (_ []byte, err error) {
	files := map[string][]byte{}
	for _, input := range c.inputs {
		if input.info == nil {
			continue
		} else if files[input.name], err = c.Folder.read(input.path); err != nil {
			return nil, err
		}
	}
	return json.Marshal(files)
}
