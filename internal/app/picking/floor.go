package picking

import (
	"context"
	"maps"
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/space/site"
)

// floor is the map, and the spots of the bins that have been located on it.
type floor struct {
	site *site.Site
	// roundTrip has no stops and, once the bins are located, a start and any end that are free.
	roundTrip  gridtour.Problem
	start, end grid.Cell
	// back is the cost from the end to the start.
	back cost.Cost
	// A spot is the cells from which some bins can be picked. Each lies on a round trip.
	spots  [][]grid.Cell
	spotOf map[spotKey]int32
	// stocked says that some spots join those of several bins.
	stocked bool
	// aisles is nil on a floor that has none.
	aisles  *aisles
	snapped []gridtour.Snap
}

const cellAndSides = 5

// spotKey lets bins that face each other across an aisle be one spot.
type spotKey struct {
	count int
	cells [cellAndSides]grid.Cell
}

func newFloor(p gridtour.Problem, end *grid.Point) (*floor, error) {
	p.Stops, p.Before, p.End, p.Return, p.Ordered, p.SkipUnreachable = nil, nil, end, end == nil, false, false
	unsupported := map[string]bool{
		"any_angle": p.AnyAngle, "any_start": p.AnyStart, "turn_cost": p.TurnCost > 0, "cover": p.Cover != nil,
		"floors": p.Grid != nil && p.Grid.Floors() != nil, "links": len(p.Links) > 0, "doors": len(p.Doors) > 0,
	}
	for _, field := range slices.Sorted(maps.Keys(unsupported)) {
		if unsupported[field] {
			return nil, &gridtour.InputError{Field: field, Cause: "picks cannot plan with it; use solve or batch"}
		}
	}
	if err := p.Validate(); err != nil {
		return nil, err
	}
	return &floor{site: problemspec.Site(&p), roundTrip: p, spotOf: map[spotKey]int32{}}, nil
}

// reach is how far from a bin it can be picked: from its cell or one beside it.
func (f *floor) reach() float64 { return f.site.Map.CellSize() }

func (f *floor) target(b *bin) site.Target {
	switch len(b.from) {
	case 0:
		return site.Target{At: b.at, Within: f.reach()}
	case 1:
		return site.Target{At: b.from[0]}
	}
	return site.Target{At: b.at, AnyOf: b.from}
}

// lay finds the cells of the start and of some bins. A snap leaves each with one.
// All trips share one start, so of tied layouts, which serve equally many bins, it takes the first.
func (f *floor) lay(ctx context.Context, bins []*bin, threads int) (*site.Layout, error) {
	p := &f.roundTrip
	request := site.Request{Start: p.Start, End: p.End, Return: p.Return, Snap: p.Snap}
	for _, b := range bins {
		request.Stops = append(request.Stops, f.target(b))
	}
	layouts, err := f.site.Lay(ctx, request)
	if err != nil {
		return nil, err
	}
	layout := layouts[0]
	return layout, layout.BreakTies(ctx, threads)
}

// settleStart takes a layout's start, or else says why it is blocked.
func (f *floor) settleStart(ctx context.Context, l *site.Layout) (blocked string) {
	if reason := l.ExplainStart(ctx); reason != nil {
		return "the start " + reason.String()
	}
	f.start, f.end = l.Start.Cells[0], l.Start.Cells[0]
	f.roundTrip.Start = f.site.Map.Centre(f.start)
	f.noteSnap(gridtour.Snap{What: "start"}, l.Start)
	return ""
}

// settleEnd takes the end, if there is one, of a layout whose start is free. Pickers must be able to come back from it.
func (f *floor) settleEnd(ctx context.Context, l *site.Layout) error {
	if f.roundTrip.End == nil {
		return nil
	}
	if reason, err := l.ExplainEnd(ctx); err != nil {
		return err
	} else if reason != nil {
		return &NoRouteError{"the end " + reason.String()}
	}
	f.end = l.End.Cells[0]
	f.roundTrip.End = new(f.site.Map.Centre(f.end))
	f.noteSnap(gridtour.Snap{What: "end"}, l.End)
	back, err := f.site.Engine().Rows(ctx, []grid.Cell{f.end}, []grid.Cell{f.start}, 1)
	if err != nil {
		return err
	}
	if f.back = back.Between(0, 0); f.back == cost.None {
		return &NoRouteError{"one-way cells leave no way from the end back to the start, where the next trip begins"}
	}
	return nil
}

// locate finds the spot of a bin, which is the layout's stop at an index.
func (f *floor) locate(ctx context.Context, l *site.Layout, index int, b *bin) (int32, *site.Reason, error) {
	cells, reason, err := l.Servable(ctx, index)
	if err != nil || reason != nil {
		return 0, reason, err
	}
	f.noteSnap(gridtour.Snap{What: "stop", Name: b.name}, l.Stops[index])
	key := spotKey{count: len(cells)}
	copy(key.cells[:], cells)
	if spot, known := f.spotOf[key]; !known || !slices.Equal(f.spots[spot], cells) {
		f.spotOf[key] = int32(len(f.spots))
		f.spots = append(f.spots, cells)
	}
	return f.spotOf[key], nil, nil
}

func (f *floor) noteSnap(move gridtour.Snap, to site.Location) {
	if to.From != nil {
		move.From, move.To, move.Distance = to.From[0], f.site.Position(to.Cells[0]), site.Tidy(to.Distance)
		f.snapped = append(f.snapped, move)
	}
}

// length is a cost in the map's units, rounded down.
func (f *floor) length(c cost.Cost) float64 { return f.site.Scale().Length(c) }
