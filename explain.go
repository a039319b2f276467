package gridtour

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/clearance"
	"github.com/gridtour/gridtour/internal/raster"
)

// explainStop says why no route can serve a stop.
func (l *layout) explainStop(ctx context.Context, stop int, reached bool) string {
	s := &l.Stops[stop]
	subject := fmt.Sprintf("stop %q ", l.stopName(stop))
	if len(l.stops[stop]) == 0 {
		return subject + l.explainBlocked(s.positions(), s.Within)
	}
	if len(s.AnyOf) == 0 {
		subject += "at " + s.At.String() + " "
	}
	switch {
	case !reached:
		return subject + l.explainUnreached(ctx, l.stops[stop])
	case l.Return:
		return subject + "can be reached, but one-way cells leave no way from it back to the start"
	}
	return subject + "can be reached, but one-way cells leave no way from it to the end"
}

// explainBlocked says what stands at some positions, and how far off the nearest usable cell is.
func (l *layout) explainBlocked(positions []grid.Point, within float64) string {
	nearest, from, distance := l.nearestUsable(positions)
	if math.IsInf(distance, 1) {
		from = positions[0]
	}
	cell, _ := l.Grid.Locate(from)
	text := "at " + from.String() + " is " + l.explainObstacle(cell)
	if len(positions) > 1 {
		text += ", and its other places are blocked too"
	} else if within > 0 {
		text += ", and no cell within " + l.length(within) + " is usable"
	}
	if math.IsInf(distance, 1) {
		return text + "; the map has no usable cell at all"
	}
	text += fmt.Sprintf("; the nearest usable cell is %s away, at %v", l.length(math.Ceil(distance*1000/clearance.Slack)/1000), l.position(nearest))
	if l.Snap > 0 {
		text += ", which is beyond the snap distance"
	}
	return text
}

func (l *layout) explainObstacle(cell grid.Cell) string {
	switch l.site.layers().At(cell) {
	case clearance.KeptOut:
		return "in a keepout zone"
	case clearance.Unknown:
		return "on an unknown cell"
	case clearance.TooNear:
		if l.KeepOut != nil {
			return "within the radius (" + l.length(l.Radius) + ") of a wall or a keepout zone"
		}
		return "within the radius (" + l.length(l.Radius) + ") of a wall"
	default:
		return "on a wall"
	}
}

func (l *layout) length(distance float64) string {
	if _, placed := l.Grid.Frame(); placed {
		return fmt.Sprintf("%g m", distance)
	} else if distance == 1 {
		return "1 cell"
	}
	return fmt.Sprintf("%g cells", distance)
}

// explainUnreached says why the start has no way to some usable cells. It drops one setting after another until it has.
func (l *layout) explainUnreached(ctx context.Context, cells []grid.Cell) string {
	const subject = "cannot be reached from the start: "
	settings := l.site.settings
	opens := func() bool {
		area, err := l.planner.site(l.Rules, settings).engine().Reach(ctx, l.start, false)
		return err == nil && slices.ContainsFunc(cells, area.Has)
	}
	if settings.Radius = 0; l.Radius > 0 && opens() {
		return subject + "every way there is too narrow for the radius (" + l.length(l.Radius) + ")"
	}
	if settings.KeepOut = nil; l.KeepOut != nil && opens() {
		return subject + "keepout zones shut it off"
	}
	hasUnknown := slices.Contains((*raster.Raster)(l.Grid).Symbols(), rune(grid.Unknown))
	if settings.UnknownFree = true; hasUnknown && !l.UnknownFree && opens() {
		return subject + "unknown cells shut it off"
	}
	if engine := l.site.engine(); engine.OneWay() && slices.ContainsFunc(cells, engine.Joined(l.start).Has) {
		return subject + "every way there runs against one-way cells"
	}
	return subject + "walls shut it off"
}
