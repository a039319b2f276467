package gridtour

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/site"
)

// fleetLayout is a fleet's problem in cells.
type fleetLayout struct {
	*layout
	// bases are the distinct terminals, and baseOf indexes them by member.
	bases  []*base
	baseOf []int
	// targets are the stops, and then the depots.
	targets []target
}

// base is where some vehicles start and end.
type base struct {
	terminals
	members      []int
	starts, ends whereabouts
	// unusable has a sentence for the start, the end or both, if these vehicles can have no route at all.
	unusable []string
}

// whereabouts are the cells of a position, over several layouts.
type whereabouts struct {
	cells []grid.Cell
	// snapped lists the locations that a snap found.
	snapped []site.Location
}

// target is where a stop or a depot can be called at, by some vehicle that may.
type target struct {
	whereabouts
	// reason is that of the first vehicle that cannot.
	reason *site.Reason
}

func (w *whereabouts) add(cells []grid.Cell, at site.Location) {
	if slices.Equal(w.cells, cells) || len(cells) == 0 {
		return
	}
	w.cells = slices.Concat(w.cells, cells)
	slices.SortFunc(w.cells, clearance.ReadingOrder)
	w.cells = slices.Compact(w.cells)
	known := func(other site.Location) bool { return slices.Equal(other.Cells, at.Cells) }
	if at.From != nil && !slices.ContainsFunc(w.snapped, known) {
		w.snapped = append(w.snapped, at)
	}
}

// layFleet lays the stops and depots out once for each base. Unless reach is nil, it stands in for the engine's.
func (l *layout) layFleet(ctx context.Context, reach site.Reach) (*fleetLayout, error) {
	f := &fleetLayout{layout: l, targets: make([]target, len(l.Stops)+len(l.Depots))}
	indexes := map[terminals]int{}
	for i, m := range l.roster.members {
		index, known := indexes[m.terminals]
		if !known {
			index = len(f.bases)
			indexes[m.terminals] = index
			f.bases = append(f.bases, &base{terminals: m.terminals})
		}
		f.bases[index].members = append(f.bases[index].members, i)
		f.baseOf = append(f.baseOf, index)
	}
	request := site.Request{Snap: l.Snap, Locks: l.locks, Reach: reach}
	for i := range l.Stops {
		request.Stops = append(request.Stops, l.Stops[i].target())
	}
	for _, depot := range l.Depots {
		request.Stops = append(request.Stops, site.Target{At: depot.At, Optional: true})
	}
	for index := range f.bases {
		if err := f.layBase(ctx, index, request); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *fleetLayout) layBase(ctx context.Context, index int, request site.Request) error {
	b := f.bases[index]
	request.Start, request.Return = b.start, b.returns
	if b.hasEnd {
		request.End = &b.end
	}
	choices, err := f.site.Lay(ctx, request)
	if full, ok := errors.AsType[*site.TooManyCellsError](err); ok {
		return f.tooManyCells(min(full.Stop, len(f.Stops)-1))
	} else if err != nil {
		return err
	}
	if f.SkipUnreachable && len(choices) > 1 {
		if choices, err = likeTheFirst(ctx, choices, len(f.Stops)); err != nil {
			return err
		}
	}
	for _, cells := range choices {
		b.starts.add(cells.Start.Cells, cells.Start)
		b.ends.add(cells.End.Cells, cells.End)
		if b.unusable, err = explainEnds(ctx, cells, f.owner(b)); err != nil || b.unusable != nil {
			return err
		}
		if err := f.addTargets(ctx, index, cells); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// likeTheFirst keeps the tied layouts in which the same stops can be served as in the first, since the stops that
// are skipped must be known before the search.
func likeTheFirst(ctx context.Context, choices []*site.Layout, stops int) (kept []*site.Layout, _ error) {
	var first []bool
	for _, choice := range choices {
		servable := make([]bool, stops)
		for stop := range servable {
			cells, _, err := choice.Servable(ctx, stop)
			if err != nil {
				return nil, err
			}
			servable[stop] = len(cells) > 0
		}
		if kept == nil {
			first = servable
		}
		if slices.Equal(servable, first) {
			kept = append(kept, choice)
		}
	}
	return kept, nil
}

// owner is what follows "the start" in a sentence.
func (f *fleetLayout) owner(b *base) string {
	if len(f.bases) == 1 {
		return ""
	}
	return fmt.Sprintf("of vehicle %q ", f.roster.members[b.members[0]].name)
}

func (f *fleetLayout) addTargets(ctx context.Context, base int, layout *site.Layout) error {
	here := func(member int32) bool { return f.baseOf[member] == base }
	for i := range f.targets {
		t, at := &f.targets[i], layout.Stops[i]
		if i < len(f.Stops) && f.roster.allowed[i] != nil && !slices.ContainsFunc(f.roster.allowed[i], here) {
			continue
		}
		unmoved := f.Snap == 0 && at.From == nil && t.snapped == nil
		if unmoved && len(t.cells) == len(at.Cells) && (t.cells != nil || t.reason != nil) {
			continue
		}
		cells, reason, err := layout.Servable(ctx, i)
		if err != nil {
			return err
		}
		t.add(cells, at)
		if t.reason == nil {
			t.reason = reason
		}
	}
	return nil
}

// unreachable returns the reason why no vehicle can come to a stop, if that is so.
func (f *fleetLayout) unreachable(stop int) (reason string, is bool) {
	t := &f.targets[stop]
	switch {
	case len(t.cells) > 0:
		return "", false
	case t.reason != nil:
		return fmt.Sprintf("stop %q %v", f.stopName(stop), t.reason), true
	}
	member := 0
	if allowed := f.roster.allowed[stop]; allowed != nil {
		member = int(allowed[0])
	}
	return fmt.Sprintf("stop %q has no vehicle that can serve it: %s",
		f.stopName(stop), f.bases[f.baseOf[member]].unusable[0]), true
}

// outOfReach gives a reason for each stop that no vehicle can come to, or that a shipment ties to such a stop.
// The others have an empty one.
func (f *fleetLayout) outOfReach() []string {
	reasons, partners := make([]string, len(f.Stops)), make([][]int32, len(f.Stops))
	for _, pair := range f.roster.shipped {
		partners[pair[0]] = append(partners[pair[0]], pair[1])
		partners[pair[1]] = append(partners[pair[1]], pair[0])
	}
	var queue []int32
	for stop := range f.Stops {
		if reason, is := f.unreachable(stop); is {
			reasons[stop] = reason
			queue = append(queue, int32(stop))
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, partner := range partners[queue[0]] {
			if reasons[partner] == "" {
				reasons[partner] = fmt.Sprintf("stop %q shares a shipment with stop %q, which cannot be served",
					f.stopName(int(partner)), f.stopName(int(queue[0])))
				queue = append(queue, partner)
			}
		}
	}
	return reasons
}

// warnings tell of the first few bases and depots that no plan can use. Where no vehicle can set out and there is
// no plan, the reason says so.
func (f *fleetLayout) warnings(planned bool) (warnings []string) {
	const most = 20
	if !planned && !slices.ContainsFunc(f.bases, func(b *base) bool { return b.unusable == nil }) {
		return nil
	}
	warnings = f.passageWarnings()
	for _, b := range f.bases {
		warnings = append(warnings, b.unusable...)
	}
	for i, t := range f.targets[len(f.Stops):] {
		if len(t.cells) == 0 && t.reason != nil {
			warnings = append(warnings, fmt.Sprintf("depot %q %v", f.depotName(i), t.reason))
		}
	}
	if len(warnings) > most {
		warnings = append(warnings[:most], fmt.Sprintf("and %d more like these", len(warnings)-most))
	}
	return warnings
}

// snaps lists the moves. Where one is tied, it is to the cell that a route takes, or else to the first.
func (f *fleetLayout) snaps(routes []Route) (moves []Snap) {
	if !f.mayMove() {
		return nil
	}
	add := func(move Snap, w *whereabouts, taken []grid.Cell) {
		if w.snapped == nil {
			return
		}
		if len(taken) == 0 {
			taken = w.snapped[0].Cells[:1]
		}
		for _, cell := range w.cells {
			k := slices.IndexFunc(w.snapped, func(at site.Location) bool { return slices.Contains(at.Cells, cell) })
			if k >= 0 && slices.Contains(taken, cell) {
				at := w.snapped[k]
				move.From, move.To = at.From[slices.Index(at.Cells, cell)], f.site.Position(cell)
				move.Distance = site.Tidy(at.Distance)
				moves = append(moves, move)
			}
		}
	}
	firsts, lasts := make([][]grid.Cell, len(f.bases)), make([][]grid.Cell, len(f.bases))
	called := make([][]grid.Cell, len(f.targets))
	for _, route := range routes {
		base := f.baseOf[route.Vehicle]
		first, last := route.ends(f.Grid)
		firsts[base], lasts[base] = append(firsts[base], first), append(lasts[base], last)
		for _, v := range route.Visits {
			called[f.targetOf(&v)] = append(called[f.targetOf(&v)], v.Cell)
		}
	}
	for i, b := range f.bases {
		name := ""
		if len(f.bases) > 1 {
			name = f.roster.members[b.members[0]].name
		}
		add(Snap{What: "start", Name: name}, &b.starts, firsts[i])
		add(Snap{What: "end", Name: name}, &b.ends, lasts[i])
	}
	for i := range f.targets {
		if i < len(f.Stops) {
			add(Snap{What: "stop", Name: f.stopName(i)}, &f.targets[i].whereabouts, called[i])
		} else {
			add(Snap{What: "depot", Name: f.depotName(i - len(f.Stops))}, &f.targets[i].whereabouts, called[i])
		}
	}
	return moves
}

func (f *fleetLayout) targetOf(v *Visit) int {
	if v.Depot != nil {
		return len(f.Stops) + *v.Depot
	}
	return v.Stop
}
