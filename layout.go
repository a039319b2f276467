package gridtour

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/clearance"
	"github.com/gridtour/gridtour/internal/precedence"
)

// mostStopCells bounds the cells of all stops together.
const mostStopCells = 1 << 23

// layout is a valid problem with its positions turned into cells. It involves no search, so Solve and Check share it.
type layout struct {
	*Problem
	planner *Planner
	site    *site
	usable  *grid.Grid
	// start and end may be blocked. end is nil if the route ends at its last stop.
	start grid.Cell
	end   *grid.Cell
	// stops holds each stop's usable cells, which may be none.
	stops   [][]grid.Cell
	before  []precedence.Rule
	snapped []Snap
}

func (p *Planner) lay(problem *Problem) (*layout, error) {
	if problem.Grid = cmp.Or(problem.Grid, p.grid); problem.Grid != p.grid {
		return nil, inputError("map", "the problem's map is not the planner's")
	}
	if err := problem.validateFields(); err != nil {
		return nil, err
	}
	before, err := problem.orderRules()
	if err != nil {
		return nil, err
	}
	l := &layout{Problem: problem, planner: p, before: before, stops: make([][]grid.Cell, len(problem.Stops))}
	l.site = p.site(l.Rules, clearance.Settings{Radius: l.Radius, KeepOut: l.KeepOut, UnknownFree: l.UnknownFree})
	l.usable = l.site.layers().Usable
	if l.start = l.settle("start", l.Start); l.Return {
		l.end = &l.start
	} else if l.End != nil {
		l.end = new(l.settle("end", *l.End))
	}
	singles, room := make([]grid.Cell, len(l.Stops)), mostStopCells
	for stop := range l.Stops {
		cells, fits := l.cellsOf(stop, singles[stop:stop:stop+1], room)
		if !fits {
			return nil, inputError(fmt.Sprintf("stops[%d]", stop), "with stop %q the stops cover more than %d cells in all, which is the limit", l.stopName(stop), mostStopCells)
		}
		l.stops[stop], room = cells, room-len(cells)
	}
	return l, nil
}

// settle returns the cell of the start or the end.
func (l *layout) settle(what string, at grid.Point) grid.Cell {
	cell, _ := l.Grid.Locate(at)
	if !l.usable.Free(cell) {
		if moved, ok := l.snap(Snap{What: what}, []grid.Point{at}); ok {
			return moved
		}
	}
	return cell
}

// cellsOf appends a stop's usable cells to an empty slice, and returns false if there are more than most.
func (l *layout) cellsOf(stop int, cells []grid.Cell, most int) (_ []grid.Cell, fits bool) {
	s := &l.Stops[stop]
	if s.Within > 0 {
		centre, _ := l.Grid.Locate(s.At)
		if cells, fits = clearance.Within(l.usable, centre, s.Within, most); !fits {
			return nil, false
		}
	} else {
		for _, position := range s.positions() {
			if cell, _ := l.Grid.Locate(position); l.usable.Free(cell) {
				cells = append(cells, cell)
			}
		}
		slices.SortFunc(cells, func(a, b grid.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
		cells = slices.Compact(cells)
	}
	if len(cells) == 0 {
		if moved, ok := l.snap(Snap{What: "stop", Name: l.stopName(stop)}, s.positions()); ok {
			cells = append(cells, moved)
		}
	}
	return cells, len(cells) <= most
}

// snap finds the usable cell nearest to any of some blocked positions and, if that is near enough, records the move.
func (l *layout) snap(move Snap, positions []grid.Point) (grid.Cell, bool) {
	if l.Snap == 0 {
		return grid.Cell{}, false
	}
	cell, from, distance := l.nearestUsable(positions)
	if distance > l.Snap*clearance.Slack {
		return grid.Cell{}, false
	}
	move.From, move.To, move.Distance = from, l.position(cell), tidy(distance)
	l.snapped = append(l.snapped, move)
	return cell, true
}

// nearestUsable returns an infinite distance if no cell is usable.
func (l *layout) nearestUsable(positions []grid.Point) (nearest grid.Cell, from grid.Point, least float64) {
	least = math.Inf(1)
	for _, position := range positions {
		if cell, distance, found := clearance.Nearest(l.usable, position); found && distance < least {
			nearest, from, least = cell, position, distance
		}
	}
	return nearest, from, least
}

// position is a cell's centre, without the noise of binary fractions.
func (l *layout) position(c grid.Cell) grid.Point {
	p := l.Grid.Centre(c)
	if l.Grid.CellSize() < 1e-4 {
		return p
	}
	return grid.Point{X: tidy(p.X), Y: tidy(p.Y)}
}

// tidy rounds to nine decimals, where that loses less than one part in a million or the value is as good as zero.
func tidy(value float64) float64 {
	if size := math.Abs(value); size > 1e6 || size < 1e-2 && size > 1e-13 {
		return value
	}
	return math.Round(value*1e9)/1e9 + 0
}
