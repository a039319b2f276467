package picking

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/parallel"
	"github.com/gridtour/gridtour/internal/format/render"
)

// walk draws a trip's path. A plan holds none, since most runs need none.
func (p *Plan) walk(ctx context.Context, t *Trip) (gridtour.Result, error) {
	stops := make([]gridtour.Stop, len(t.Picks))
	for i, pick := range t.Picks {
		stops[i] = gridtour.Stop{Name: pick.Bin, At: p.run.usable.Centre(pick.Cell)}
	}
	return p.run.route(ctx, stops, true)
}

// Scene is the picture of the trip at an index. Its visits have the numbers of the trip's picks.
func (p *Plan) Scene(ctx context.Context, index int) (render.Scene, error) {
	const mostNamed = 8
	t := &p.Trips[index]
	result, err := p.walk(ctx, t)
	if err != nil {
		return render.Scene{}, err
	}
	result.Status = t.Status
	if t.Status != gridtour.Optimal && t.Cost > 0 {
		result.LowerBound, result.Gap = t.LowerBound, 1-t.LowerBound/t.Cost
	}
	scene := render.Scene{Problem: p.run.roundTrip, Result: result}
	for _, pick := range t.Picks {
		scene.Problem.Stops = append(scene.Problem.Stops, p.run.stopFor(p.run.Bins.named(pick.Bin)))
	}
	orders := strings.Join(t.Orders[:min(len(t.Orders), mostNamed)], ", ")
	if len(t.Orders) > mostNamed {
		orders += fmt.Sprintf(" and %d more", len(t.Orders)-mostNamed)
	}
	scene.Title = fmt.Sprintf("Trip %d of %d: %s", index+1, len(p.Trips), orders)
	return scene, nil
}

// Heat is the picture of all the walking.
func (p *Plan) Heat(ctx context.Context) (render.Heat, error) {
	heat := render.Heat{Problem: p.run.roundTrip, Paths: make([][]grid.Cell, len(p.Trips)), Title: "Where the walking is"}
	failures := make([]error, len(p.Trips))
	err := parallel.Each(ctx, p.run.Options.Threads, len(p.Trips), func(_, i int) {
		result, err := p.walk(ctx, &p.Trips[i])
		heat.Paths[i], failures[i] = result.Path, err
	})
	return heat, cmp.Or(err, cmp.Or(failures...))
}
