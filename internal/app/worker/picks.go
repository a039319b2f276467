package worker

import (
	"bytes"
	"context"
	"errors"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/app/jsonpicks"
	"github.com/gridtour/gridtour/internal/app/picking"
	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/syntax/resultjson"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

func (c *call) picks(ctx context.Context) ([]byte, error) {
	request, err := c.readPicks()
	if err != nil {
		return nil, err
	} else if err := c.admitPicksFiles(); err != nil {
		return nil, err
	}
	request.Progress = reporter(ctx, c, picksProgressJSON)
	plan, err := picking.Solve(ctx, request)
	switch {
	case is[*picking.NoRouteError](err):
		return gridtour.Result{Status: gridtour.Infeasible, Reason: err.Error()}.MarshalJSON()
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		const reason = "the search ended before the distances between the bins were known"
		return gridtour.Result{Status: gridtour.Timeout, Reason: reason}.MarshalJSON()
	case err != nil:
		return nil, err
	}
	c.warn(routefile.SnapNotes(new(gridtour.Problem), plan.Snapped)...)
	c.warn(append(plan.Doubts(), plan.Cautions()...)...)
	if err := c.writePicksFiles(ctx, plan, request.CellSize); err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = plan.WriteJSON(&text, request.CellSize)
	return text.Bytes(), err
}

func (c *call) readPicks() (_ picking.Request, err error) {
	var job jsonpicks.Job
	job.Sources.Spelling = textio.AsFields
	if job.Sources.Orders, err = c.readTable(c.Orders); err != nil {
		return picking.Request{}, err
	} else if job.Sources.Bins, err = c.readTable(c.Bins); err != nil {
		return picking.Request{}, err
	} else if err := job.Parse(problemName, c.Problem); err != nil {
		return picking.Request{}, err
	}
	job.Spec.Sheets, job.Spec.Labels = job.Sources.Sheets, true
	c.spec = job.Spec
	request, err := job.Prepare(c.service, c.apiRequest(), c.warn)
	if err == nil && (len(request.Floor.Stops) > 0 || request.Floor.End != nil && request.Settings.End == nil) {
		c.warn("the map's stops and its end are ignored; every trip goes to its orders' bins, " +
			"and then to end or back to the start")
	}
	return request, err
}

// readTable returns no file for an empty name.
func (c *call) readTable(name string) (file picking.File, err error) {
	if file.Name = name; name != "" {
		file.Data, err = c.Folder.readStamped(name, &c.inputs)
	}
	if len(file.Data) > textio.ListBytes {
		err = textio.TooLarge(name, textio.ListBytes)
	}
	return file, err
}

func picksProgressJSON(p picking.Progress) []byte {
	object := resultjson.NewObject(64)
	object.Number("cost", p.Cost)
	object.Whole("routed", p.Routed)
	object.Whole("trips", p.Trips)
	return object.Close()
}
