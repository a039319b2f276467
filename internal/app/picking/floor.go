package picking

import (
	"context"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/space/site"
)

// floor is the map, and the spots of the bins that have been located on it.
type floor struct {
	site *site.Site
	// roundTrip has no stops and, once the bins are located, a start that is free.
	roundTrip gridtour.Problem
	start     grid.Cell
	// A spot is the cells from which some bins can be picked. Each lies on a round trip.
	spots   [][]grid.Cell
	spotOf  map[spotKey]int32
	snapped []gridtour.Snap
}

const cellAndSides = 5

// spotKey lets bins that face each other across an aisle be one spot.
type spotKey struct {
	count int
	cells [cellAndSides]grid.Cell
}

func newFloor(p gridtour.Problem) (*floor, error) {
	p.Stops, p.Before, p.End, p.Return, p.Ordered, p.SkipUnreachable = nil, nil, nil, true, false, false
	if err := p.Validate(); err != nil {
		return nil, err
	}
	return &floor{site: problemspec.Site(&p), roundTrip: p, spotOf: map[spotKey]int32{}}, nil
}

// reach is how far from a bin it can be picked: from its cell or one beside it.
func (f *floor) reach() float64 { return f.site.Map.CellSize() }

// lay finds the cells of the start and of some bins. A snap leaves each with one.
// All trips share one start, so of tied layouts, which serve equally many bins, it takes the first.
func (f *floor) lay(ctx context.Context, bins []*bin, threads int) (*site.Layout, error) {
	request := site.Request{Start: f.roundTrip.Start, Return: true, Snap: f.roundTrip.Snap}
	for _, b := range bins {
		request.Stops = append(request.Stops, site.Target{At: b.at, Within: f.reach()})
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
	f.start = l.Start.Cells[0]
	f.roundTrip.Start = f.site.Map.Centre(f.start)
	f.noteSnap(gridtour.Snap{What: "start"}, l.Start)
	return ""
}

// locate finds the spot of a bin, which is the layout's stop at an index.
func (f *floor) locate(ctx context.Context, l *site.Layout, index int, b *bin) (int32, *site.Reason, error) {
	cells, reason, err := l.Servable(ctx, index)
	if err != nil || reason != nil {
		return 0, reason, err
	}
	f.noteSnap(gridtour.Snap{What: "stop", Name: b.name}, l.Stops[index])
	var key spotKey
	key.count = copy(key.cells[:], cells)
	if _, known := f.spotOf[key]; !known {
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
