package picking

import (
	"context"
	"fmt"
	"io"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/format/render"
	"github.com/gridtour/gridtour/internal/space/distance"
)

// walk draws a trip's path. A plan holds none, since most runs need none.
func (p *Plan) walk(ctx context.Context, t *Trip) (distance.Walk, error) {
	cells := []grid.Cell{p.run.start}
	for _, pick := range t.Picks {
		cells = append(cells, pick.Cell)
	}
	return p.run.site.Engine().Ground(p.run.roundTrip.FewestTurns).Walk(ctx, append(cells, p.run.end), 1)
}

// result has as much of a trip as pictures and the text show.
func (f *floor) result(t *Trip, walk distance.Walk) gridtour.Result {
	path := walk.Path
	r := gridtour.Result{Status: t.Status, Cost: t.Cost, LowerBound: t.LowerBound, Steps: len(path) - 1, Path: path}
	if t.Cost > 0 {
		r.Gap = 1 - t.LowerBound/t.Cost
	}
	sofar := make([]cost.Cost, len(path))
	for i := 1; i < len(path); i++ {
		sofar[i] = sofar[i-1] + f.site.Engine().StepCost(path[i-1], path[i])
		if i > 1 && (path[i-2].X+path[i].X != 2*path[i-1].X || path[i-2].Y+path[i].Y != 2*path[i-1].Y) {
			r.Turns++
		}
	}
	for i, pick := range t.Picks {
		step := walk.Arrivals[1+i]
		r.Visits = append(r.Visits,
			gridtour.Visit{Stop: i, Name: pick.Bin, Cell: pick.Cell, Step: step, Cost: f.length(sofar[step])})
	}
	return r
}

// Scene is the picture of the trip at an index. Its visits have the numbers of the trip's picks.
func (p *Plan) Scene(ctx context.Context, index int) (render.Scene, error) {
	const mostNamed = 8
	t := &p.Trips[index]
	walk, err := p.walk(ctx, t)
	if err != nil {
		return render.Scene{}, err
	}
	scene := render.Scene{Problem: p.run.roundTrip, Result: p.run.result(t, walk)}
	for _, pick := range t.Picks {
		b := p.run.Bins.named(pick.Bin)
		scene.Problem.Stops = append(scene.Problem.Stops, gridtour.Stop{Name: b.name, At: b.at, Within: p.run.reach()})
	}
	scene.Title = fmt.Sprintf("Trip %d of %d: %s", index+1, len(p.Trips), nameSome(t.Orders, mostNamed))
	return scene, nil
}

// WriteHeat draws the picture of all the walking, with [render.HeatSVG] or [render.HeatPNG].
func (p *Plan) WriteHeat(
	ctx context.Context, w io.Writer, cellSize float64, draw func(io.Writer, render.Heat) error,
) error {
	heat := render.Heat{Problem: p.run.roundTrip, Paths: make([][]grid.Cell, len(p.Trips)), Title: "Where the walking is"}
	heat.CellSize = cellSize
	err := each(ctx, p.run.Options.Threads, len(p.Trips), func(ctx context.Context, i int) error {
		walk, err := p.walk(ctx, &p.Trips[i])
		heat.Paths[i] = walk.Path
		return err
	})
	if err != nil {
		return err
	}
	return draw(w, heat)
}
