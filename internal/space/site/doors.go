package site

import (
	"cmp"
	"context"
	"maps"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/distance"
	"github.com/gridtour/gridtour/internal/space/passage"
)

// Key is a stop, and the cells that are walls until it is served.
type Key struct {
	Stop  int
	Doors []grid.Cell
}

// Locks is a problem's doors. A key's bit is its index.
type Locks struct {
	Keys []Key
	// Needs has the keys of each usable cell that needs any: a door's own, and those that a radius or a size adds.
	Needs map[grid.Cell]cost.Keys
}

// Locks takes up to [cost.MostKeys] keys. It returns nil for none.
func (s *Site) Locks(keys []Key) *Locks {
	if len(keys) == 0 {
		return nil
	}
	locks, usable := &Locks{keys, map[grid.Cell]cost.Keys{}}, s.Open()
	for bit, key := range keys {
		for i, left := range (*raster.Raster)(s.Layers().Block(key.Doors).Usable).Open().Words {
			for lost := usable.Words[i] &^ left; lost != 0; lost &= lost - 1 {
				x, y := usable.Cell(bitmap.Spot(64*i + bits.TrailingZeros64(lost)))
				locks.Needs[grid.Cell{X: x, Y: y}] |= 1 << bit
			}
		}
	}
	return locks
}

// Of is the keys that a cell needs. Nil locks need none.
func (l *Locks) Of(c grid.Cell) cost.Keys {
	if l == nil {
		return 0
	}
	return l.Needs[c]
}

// Open is the usable cells.
func (s *Site) Open() *bitmap.Bitmap { return (*raster.Raster)(s.Layers().Usable).Open() }

// Shut returns the cells that one who holds some keys may use, and their engine.
func (s *Site) Shut(locks *Locks, held cost.Keys) (*bitmap.Bitmap, *distance.Engine) {
	if locks == nil {
		return s.Open(), s.Engine()
	}
	open := s.Open().Clone()
	for c, needs := range locks.Needs {
		if needs&^held != 0 {
			open.Clear(open.Spot(c.X, c.Y))
		}
	}
	return open, s.Engine().Blocked((*grid.Grid)((*raster.Raster)(s.Layers().Usable).WithOpen(open)), s.Prices())
}

// holding is the reach of one who holds some keys, from a cell that they may use.
func (l *Layout) holding(held cost.Keys) Reach {
	locks := l.Request.Locks
	_, engine := l.Shut(locks, held)
	hops := slices.DeleteFunc(slices.Clone(l.Hops()),
		func(h Hop) bool { return (locks.Of(h.From)|locks.Of(h.To))&^held != 0 })
	return func(ctx context.Context, from grid.Cell, backward bool) (distance.Area, error) {
		return reachOver(ctx, engine, hops, from, backward)
	}
}

// unlock finds what can be reached from a cell that is no door, with every key that can be had at an onward cell.
// Until the keys are settled, it takes one that may be moved as one that can be had. With one-way ground or rules on
// order, no route may reach all of that.
func (l *Layout) unlock(ctx context.Context, from grid.Cell, onward func(grid.Cell) bool) (distance.Area, error) {
	for held := cost.Keys(0); ; {
		before := held
		area, err := l.holding(held)(ctx, from, false)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return area, err
		}
		for bit, key := range l.Request.Locks.Keys {
			at := l.Stops[key.Stop]
			if slices.ContainsFunc(at.Cells, func(c grid.Cell) bool { return area.Has(c) && onward(c) }) ||
				!l.keysSettled && l.movable(key.Stop, at) {
				held |= 1 << bit
			}
		}
		if held == before {
			return area, nil
		}
	}
}

func (l *Layout) movable(stop int, given Location) bool {
	return len(given.Cells) == 0 && l.Request.Snap > 0 || l.Request.Stops[stop].Nearest
}

func (l *Layout) hasMovableKey(given []Location) bool {
	return l.Request.Locks != nil &&
		slices.ContainsFunc(l.Request.Locks.Keys, func(k Key) bool { return l.movable(k.Stop, given[k.Stop]) })
}

// prospect is the bounds that a start and some ends would have, once the keys are settled.
func (l *Layout) prospect(ctx context.Context, start grid.Cell, ends []grid.Cell) (*bounds, error) {
	if !l.hasMovableKey(l.Stops) {
		return l.boundsFrom(ctx, start, ends)
	}
	trial := l.between(Location{Cells: []grid.Cell{start}}, Location{Cells: ends})
	if err := trial.snapStops(ctx); err != nil {
		return nil, err
	}
	return trial.ownBounds(ctx)
}

// settleKeys follows moves that counted on every movable key. It moves each key that they leave out of reach to where
// a route can come without it, and then the other stops to where a route can come at all.
func (l *Layout) settleKeys(ctx context.Context, given []Location) error {
	isKey := make([]bool, len(given))
	for _, key := range l.Request.Locks.Keys {
		isKey[key.Stop] = true
	}
	order, err := l.keysToSettle(ctx, given)
	l.keysSettled = true
	for moved := true; moved && err == nil; {
		l.bounds = nil
		moved, err = l.moveOneKey(ctx, order, given)
	}
	for stop := 0; err == nil && stop < len(given); stop++ {
		if !isKey[stop] || !slices.ContainsFunc(l.Stops[stop].Cells, l.bounds.has) {
			err = l.move(ctx, stop, given[stop])
		}
	}
	return err
}

// keysToSettle lists the movable keys' stops. Those behind their own doors come first, since they may free the others.
func (l *Layout) keysToSettle(ctx context.Context, given []Location) ([]int, error) {
	var shutIn, others []int
	for bit, key := range l.Request.Locks.Keys {
		if !l.movable(key.Stop, given[key.Stop]) {
			continue
		}
		area, err := l.holding(cost.AllKeys&^(1<<bit))(ctx, l.Start.Cells[0], false)
		if err != nil {
			return nil, err
		} else if slices.ContainsFunc(l.Stops[key.Stop].Cells, area.Has) {
			others = append(others, key.Stop)
		} else {
			shutIn = append(shutIn, key.Stop)
		}
	}
	return append(shutIn, others...), nil
}

// moveOneKey moves the first of some stops that is out of reach, and can be brought within it.
func (l *Layout) moveOneKey(ctx context.Context, stops []int, given []Location) (moved bool, _ error) {
	b, err := l.ownBounds(ctx)
	for i := 0; err == nil && i < len(stops); i++ {
		stop, hoped := stops[i], l.Stops[stops[i]]
		if slices.ContainsFunc(hoped.Cells, b.has) {
			continue
		}
		if err = l.move(ctx, stop, given[stop]); slices.ContainsFunc(l.Stops[stop].Cells, b.has) {
			return true, err
		}
		l.Stops[stop] = hoped
	}
	return false, err
}

// Passages lists the links, and the steps that are legal only once some doors are open: into and out of them, and
// diagonally past them. A step that either of two doors allows is listed for each.
func (t *Tariff) Passages(locks *Locks) (passages []passage.Passage[grid.Cell]) {
	s := t.site
	for _, h := range s.Hops() {
		if fare, _ := t.Link(h.From, h.To); fare == t.Whole(h.Cost) {
			passages = append(passages,
				passage.Passage[grid.Cell]{From: h.From, To: h.To, Cost: fare, Needs: locks.Of(h.From) | locks.Of(h.To)})
		}
	}
	if locks == nil {
		return passages
	}
	near := map[grid.Cell]bool{}
	for door := range locks.Needs {
		for _, c := range s.around(door) {
			near[c] = true
		}
	}
	for _, from := range slices.SortedFunc(maps.Keys(near), clearance.ReadingOrder) {
		for _, to := range s.around(from) {
			step := t.Step(from, to)
			if options := s.keysForStep(locks, from, to); step != cost.None && !slices.Contains(options, 0) {
				for _, needs := range options {
					passages = append(passages, passage.Passage[grid.Cell]{From: from, To: to, Cost: step, Needs: needs})
				}
			}
		}
	}
	return passages
}

// around lists the usable cells among one and its eight neighbours.
func (s *Site) around(centre grid.Cell) (cells []grid.Cell) {
	for i := range 9 {
		if c := (grid.Cell{X: centre.X + i%3 - 1, Y: centre.Y + i/3 - 1}); s.Layers().Usable.Free(c) {
			cells = append(cells, c)
		}
	}
	return cells
}

// keysForStep lists the sets of keys of which any allows a step that is legal with all doors open.
func (s *Site) keysForStep(locks *Locks, from, to grid.Cell) (options []cost.Keys) {
	ends, sides := locks.Of(from)|locks.Of(to), [2]grid.Cell{{X: from.X, Y: to.Y}, {X: to.X, Y: from.Y}}
	switch {
	case from.X == to.X || from.Y == to.Y || s.Rules.Corners == grid.Squeeze:
		return []cost.Keys{ends}
	case s.Rules.Corners != grid.Cut:
		return []cost.Keys{ends | locks.Of(sides[0]) | locks.Of(sides[1])}
	}
	for _, side := range sides {
		if s.Layers().Usable.Free(side) {
			options = append(options, ends|locks.Of(side))
		}
	}
	return options
}
