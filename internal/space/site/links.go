package site

import (
	"context"
	"slices"
	"sync"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/distance"
)

// Link has the fields of a gridtour.Link.
type Link struct {
	From, To grid.Point
	Cost     float64
	OneWay   bool
}

// Hop is a link between usable cells, in one direction. Its cost is in the map's units.
type Hop struct {
	From, To grid.Cell
	Cost     float64
}

func noHops() []Hop { return nil }

// linked returns the site with some links. It shares all that s builds.
func (s *Site) linked(links []Link) *Site {
	if len(links) == 0 {
		return s
	}
	l := *s
	l.Links = links
	l.Hops = sync.OnceValue(func() (hops []Hop) {
		for _, link := range links {
			from, _ := s.Map.Locate(link.From)
			to, _ := s.Map.Locate(link.To)
			if usable := s.Layers().Usable; !usable.Free(from) || !usable.Free(to) {
				continue
			}
			if hops = append(hops, Hop{from, to, link.Cost}); !link.OneWay {
				hops = append(hops, Hop{to, from, link.Cost})
			}
		}
		return hops
	})
	return &l
}

// OneWay reports whether some step or link may be legal in one direction only.
func (s *Site) OneWay() bool { return s.Engine().OneWay() || s.hasOneWayLink() }

func (s *Site) hasOneWayLink() bool {
	return slices.ContainsFunc(s.Links, func(l Link) bool { return l.OneWay })
}

// Reach finds the cells that can be reached from a cell or, backward, that can reach it.
func (s *Site) Reach(ctx context.Context, from grid.Cell, backward bool) (distance.Area, error) {
	return reachOver(ctx, s.Engine(), s.Hops(), from, backward)
}

func reachOver(
	ctx context.Context, engine *distance.Engine, hops []Hop, from grid.Cell, backward bool,
) (distance.Area, error) {
	if backward {
		hops = reversed(hops)
	}
	return spread(from, hops, func(c grid.Cell) (distance.Area, error) { return engine.Reach(ctx, c, backward) })
}

// joined is what a cell would reach if nothing were one-way.
func (s *Site) joined(from grid.Cell) (distance.Area, error) {
	return spread(from, slices.Concat(s.Hops(), reversed(s.Hops())),
		func(c grid.Cell) (distance.Area, error) { return s.Engine().Joined(c), nil })
}

func reversed(hops []Hop) (back []Hop) {
	for _, h := range hops {
		back = append(back, Hop{h.To, h.From, h.Cost})
	}
	return back
}

// spread adds to a cell's area those that hops lead to.
func spread(from grid.Cell, hops []Hop, areaOf func(grid.Cell) (distance.Area, error)) (distance.Area, error) {
	area, err := areaOf(from)
	for own := false; err == nil; own = true {
		i := slices.IndexFunc(hops, func(h Hop) bool { return area.Has(h.From) && !area.Has(h.To) })
		if i < 0 {
			break
		} else if !own {
			area.Cells = area.Cells.Clone()
		}
		var more distance.Area
		if more, err = areaOf(hops[i].To); err == nil {
			for k, word := range more.Cells.Words {
				area.Cells.Words[k] |= word
			}
		}
	}
	return area, err
}
