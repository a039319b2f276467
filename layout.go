package gridtour

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/space/site"
)

// layout is a valid problem on its site. Once it is laid, its positions are cells.
type layout struct {
	*Problem
	site   *site.Site
	before []precedence.Rule
	cells  *site.Layout
	// roster is nil unless the problem has loads, time or vehicles.
	roster *roster
	// keys and locks are nil unless it has doors.
	keys  []site.Key
	locks *site.Locks
}

// accept validates a problem, and finds its site.
func (p *Planner) accept(problem *Problem) (*layout, error) {
	problem.Grid = cmp.Or(problem.Grid, p.cache().Map)
	if problem.Grid != p.cache().Map {
		return nil, inputError("map", "the problem's map is not the planner's")
	}
	l, err := problem.validate()
	if err != nil {
		return nil, err
	}
	l.site = p.cache().Site(problem.ground())
	l.locks = l.site.Locks(l.keys)
	return l, nil
}

// lay returns the problem with its cells: once, or once for each area in which a tied snap may put its ends.
// Unless reach is nil, it stands in for the engine's.
func (l *layout) lay(ctx context.Context, reach site.Reach) ([]*layout, error) {
	request := site.Request{
		Start: l.Start, AnyStart: l.AnyStart, End: l.End, Return: l.Return, Snap: l.Snap, Locks: l.locks, Reach: reach,
	}
	request.Stops = make([]site.Target, len(l.Stops))
	for i := range l.Stops {
		request.Stops[i] = l.Stops[i].target()
	}
	choices, err := l.site.Lay(ctx, request)
	if full, ok := errors.AsType[*site.TooManyCellsError](err); ok {
		return nil, l.tooManyCells(full.Stop)
	}
	layouts := make([]*layout, len(choices))
	for i, cells := range choices {
		layouts[i] = l.on(cells)
	}
	return layouts, err
}

func (l layout) on(cells *site.Layout) *layout {
	l.cells = cells
	return &l
}

func (l *layout) tooManyCells(stop int) error {
	return itemError("stops", stop,
		"with stop %q the stops cover more than %d cells in all, which is the limit", l.stopName(stop), site.MostCells)
}

// tooManyPlaces is for a search that needs the cost between every two places.
func (l *layout) tooManyPlaces(places, most int) error {
	remedy := ""
	if slices.ContainsFunc(l.Stops, func(s Stop) bool { return s.Within > 0 }) {
		remedy = "; each cell in a stop's within counts, so make within smaller, or list a few cells as any_of"
	}
	if field := l.matrixField(); field != "" {
		return inputError("stops", "with %s the stops may have %d places in all, not %d%s", field, most, places, remedy)
	}
	return inputError("stops", "one-way cells leave some stops with no way to others, "+
		"and then the limit on the stops' cells is %d in all, not %d%s", most, places, remedy)
}

// snaps lists the moves. Where one is tied, it is to the cell that a result's route takes, or else to the first.
func (l *layout) snaps(r *Result) (moves []Snap) {
	if !l.mayMove() || l.cells == nil {
		return nil
	}
	add := func(move Snap, to site.Location, taken grid.Cell) {
		if to.From != nil {
			i := max(0, slices.Index(to.Cells, taken))
			move.From, move.To, move.Distance = to.From[i], l.site.Position(to.Cells[i]), site.Tidy(to.Distance)
			moves = append(moves, move)
		}
	}
	first, last := (&Route{Path: r.Path, Waypoints: r.Waypoints}).ends(l.Grid)
	served := slices.Repeat([]grid.Cell{nowhere}, len(l.Stops))
	for _, v := range r.Visits {
		served[v.Stop] = v.Cell
	}
	add(Snap{What: "start"}, l.cells.Start, first)
	add(Snap{What: "end"}, l.cells.End, last)
	for stop, to := range l.cells.Stops {
		if to.From != nil {
			add(Snap{What: "stop", Name: l.stopName(stop)}, to, served[stop])
		}
	}
	return moves
}
