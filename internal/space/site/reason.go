package site

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/distance"
)

// Cause is why a route cannot go to a position.
type Cause int

// The causes. All but the first and the last are what shuts a usable cell off from the start.
const (
	Blocked Cause = iota
	Locked
	BlockedCells
	TooNarrow
	KeptOut
	UnknownCells
	AgainstOneWay
	// Unseen is a stop with cells in range that can be reached, of which none has sight of it.
	Unseen
	// Unlinked is a floor that the start has no way to.
	Unlinked
	Walled
	// NoWayOn is a cell that can be reached, but from which the end cannot.
	NoWayOn
)

// Reason is a cause and its particulars. Its text is what follows the name of the stop, the start or the end.
type Reason struct {
	Cause  Cause
	Target Target
	// At is the position to blame, Obstacle what stands there, and Hint where a longer snap would move it.
	// They are set if the cause is Blocked. Hint is empty if no cell is in sight within Looked, or that is 0.
	At       grid.Point
	Obstacle clearance.Obstacle
	Hint     Location
	Looked   float64
	layout   *Layout
}

// ExplainStart returns nil unless the start is blocked.
func (l *Layout) ExplainStart(ctx context.Context) *Reason {
	if len(l.Start.Cells) > 0 || l.Request.AnyStart {
		return nil
	}
	return l.blocked(Target{At: l.Request.Start}, func(within float64) (Location, error) {
		return first(l.nearestStarts(ctx, within))
	})
}

func first(tied []Location, err error) (Location, error) {
	if err != nil {
		return Location{}, err
	}
	return tied[0], nil
}

// ExplainEnd returns nil unless there is an end, and it is blocked or the start has no way to it.
func (l *Layout) ExplainEnd(ctx context.Context) (*Reason, error) {
	switch {
	case l.Request.End == nil:
		return nil, nil
	case len(l.End.Cells) == 0:
		return l.blocked(Target{At: *l.Request.End}, func(within float64) (Location, error) {
			return first(l.nearestEnds(ctx, within))
		}), nil
	case len(l.Start.Cells) == 0:
		return nil, nil
	}
	b, err := l.ownBounds(ctx)
	if err != nil || b.fromStart.Has(l.End.Cells[0]) {
		return nil, err
	}
	return l.shutOff(ctx, Target{At: *l.Request.End}, l.End.Cells)
}

func (l *Layout) explainStop(ctx context.Context, stop int) (*Reason, error) {
	target, cells := l.Request.Stops[stop], l.Stops[stop].Cells
	switch {
	case len(cells) == 0:
		return l.blocked(target, func(within float64) (Location, error) {
			return l.nearestForStop(ctx, stop, within)
		}), nil
	case slices.ContainsFunc(cells, l.bounds.fromStart.Has):
		return &Reason{Cause: NoWayOn, Target: target, layout: l}, nil
	}
	return l.shutOff(ctx, target, cells)
}

// blocked looks for a hint nearby. All hints together get little work, and one that fails is left out.
func (l *Layout) blocked(target Target, nearest func(within float64) (Location, error)) *Reason {
	const hintCells, mostLooked, leastEach = 200, 200_000, 200
	r := &Reason{Cause: Blocked, Target: target, At: target.Positions()[0], layout: l}
	if l.hinted < mostLooked {
		before, within := l.looked, max(hintCells*l.Map.CellSize(), l.Request.Snap)
		if hint, err := nearest(within); err == nil {
			r.Hint, r.Looked = hint, within
		}
		l.hinted += leastEach + l.looked - before
	}
	if len(r.Hint.Cells) > 0 {
		r.At = r.Hint.From[0]
	}
	cell, _ := l.Map.Locate(r.At)
	r.Obstacle = l.Layers().At(cell)
	return r
}

// loosened is what the start reaches once a cause, and all before it, are out of the way.
type loosened struct {
	cause Cause
	area  distance.Area
}

// shutOff finds the first cause without which the start has a way to some usable cells.
func (l *Layout) shutOff(ctx context.Context, target Target, cells []grid.Cell) (*Reason, error) {
	if l.loosened == nil {
		if err := l.loosen(ctx); err != nil {
			return nil, err
		}
	}
	r := &Reason{Cause: Walled, Target: target, layout: l}
	if i := slices.IndexFunc(l.loosened, func(o loosened) bool { return slices.ContainsFunc(cells, o.area.Has) }); i >= 0 {
		r.Cause = l.loosened[i].cause
	} else if target.Sight && l.inRange(&target) {
		r.Cause = Unseen
	} else if !slices.ContainsFunc(cells, l.onReachedFloor()) {
		r.Cause = Unlinked
	}
	return r, nil
}

// inRange reports whether the start has a way to a cell within a stop's distance, in sight of it or not.
func (l *Layout) inRange(target *Target) bool {
	cells, _ := l.usableCells(target, nil, MostCells)
	return slices.ContainsFunc(cells, l.bounds.fromStart.Has)
}

// onReachedFloor returns a test for the cells of the floors that the start has a way to.
func (l *Layout) onReachedFloor() func(grid.Cell) bool {
	floorAt := (*raster.Raster)(l.Map).FloorAt
	reached := map[int]bool{floorAt(l.Start.Cells[0].X): true}
	for _, hop := range l.Hops() {
		if l.bounds.fromStart.Has(hop.To) {
			reached[floorAt(hop.To.X)] = true
		}
	}
	return func(c grid.Cell) bool { return reached[floorAt(c.X)] }
}

func (l *Layout) loosen(ctx context.Context) error {
	start, ground, steps := l.Start.Cells[0], l.Ground, []loosened{}
	hasUnknown := slices.Contains((*raster.Raster)(l.Map).Symbols(), rune(grid.Unknown))
	if l.Request.Locks != nil {
		area, err := l.Reach(ctx, start, false)
		if err != nil {
			return err
		}
		steps = append(steps, loosened{Locked, area})
	}
	for _, cause := range [...]Cause{BlockedCells, TooNarrow, KeptOut, UnknownCells} {
		before := ground
		switch cause {
		case BlockedCells:
			ground.Blocked = nil
		case TooNarrow:
			ground.Clearance.Radius, ground.Clearance.Size = 0, min(ground.Clearance.Size, 1)
		case KeptOut:
			ground.Clearance.KeepOut = nil
		default:
			ground.Clearance.UnknownFree = ground.Clearance.UnknownFree || hasUnknown
		}
		if ground.Clearance == before.Clearance && len(ground.Blocked) == len(before.Blocked) {
			continue
		}
		area, err := l.with(ground).Reach(ctx, start, false)
		if err != nil {
			return err
		}
		steps = append(steps, loosened{cause, area})
	}
	if l.OneWay() {
		area, err := l.joined(start)
		if err != nil {
			return err
		}
		steps = append(steps, loosened{AgainstOneWay, area})
	}
	l.loosened = steps
	return nil
}
