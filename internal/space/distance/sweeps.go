package distance

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/base/parallel"
)

// sweepSearch is Bellman-Ford over the graph of corners for 16 sources at once. It needs
// no queue: it sweeps the nodes in several fixed orders until no label falls.
type sweepSearch struct {
	labels []kernel.Labels
	stale  []bool
	tiles  []tile
}

// settle labels every node with its distance from each source. It returns false if
// ctx ends or if some distance may not fit a label.
func (s *sweepSearch) settle(ctx context.Context, g *graph, sources []*anchor) bool {
	nodes := g.nodes()
	if s.labels == nil {
		s.labels, s.stale = make([]kernel.Labels, nodes), make([]bool, nodes)
	}
	var unreached kernel.Labels
	for lane := range unreached {
		unreached[lane] = kernel.Unreached
	}
	for node := range s.labels {
		s.labels[node] = unreached
	}
	for lane, source := range sources {
		for _, link := range source.links {
			if link.Cost >= kernel.Unreached {
				return false
			}
			label := &s.labels[link.To][lane]
			*label, s.stale[link.To] = min(*label, uint32(link.Cost)), true
		}
	}
	s.sweep(ctx, g, sources[len(sources)/2].cell)
	if ctx.Err() != nil {
		return false
	}
	if g.longest*cost.Cost(nodes+1) < kernel.Unreached/2 && longestLink(sources) < kernel.Unreached/2 {
		return true
	}
	// A path that outgrew the labels passed through a node within one edge of the limit.
	var nearLimit uint32
	for node := range s.labels {
		for _, label := range &s.labels[node] {
			nearLimit |= (label + uint32(g.longest)) &^ label
		}
	}
	return nearLimit < kernel.Unreached
}

// sweep settles one tile at a time, going outwards from a cell and back, until no label falls or ctx ends.
func (s *sweepSearch) sweep(ctx context.Context, g *graph, from grid.Cell) {
	away := func(t tile) int { return abs(t.centre.X-from.X) + abs(t.centre.Y-from.Y) }
	s.tiles = append(s.tiles[:0], g.tiles...)
	slices.SortFunc(s.tiles, func(a, b tile) int { return cmp.Compare(away(a), away(b)) })
	for fell := true; fell; slices.Reverse(s.tiles) {
		fell = false
		for _, t := range s.tiles {
			for round := 0; ctx.Err() == nil; round++ {
				// A lone tile goes back and forth in each order. One of many first goes away from the cell, down or up and
				// then across.
				order, reverse := round/2%len(t.orders), round%2 == 0
				if len(s.tiles) > 1 {
					order = round % 2
					reverse = [2]bool{t.centre.Y < from.Y, t.centre.X < from.X}[order] == (round/2%2 == 0)
				}
				if kernel.Sweep(t.orders[order], reverse, g.first, g.edges, s.labels, s.stale) == 0 {
					break
				}
				fell = len(s.tiles) > 1
			}
		}
	}
}

func longestLink(anchors []*anchor) (longest cost.Cost) {
	for _, a := range anchors {
		for _, link := range a.links {
			longest = max(longest, link.Cost)
		}
	}
	return longest
}

// widened turns an unreached label's top bit into a cost above the limit.
func widened(label uint32) cost.Cost { return cost.Cost(label) + cost.Cost(label>>31)*cost.Limit }

// through returns the cost from each source to a target by way of some node.
func (s *sweepSearch) through(target *anchor) (costs [kernel.SweepLanes]cost.Cost) {
	for lane := range costs {
		costs[lane] = cost.None
	}
	for _, link := range target.links {
		for lane, label := range &s.labels[link.To] {
			costs[lane] = min(costs[lane], widened(label)+link.Cost)
		}
	}
	for lane, c := range costs {
		if c >= cost.Limit {
			costs[lane] = cost.None
		}
	}
	return costs
}

// sweepMatrix fills a matrix. Sources that lie close together share a sweep, since their labels fall together.
func (e *Engine) sweepMatrix(
	ctx context.Context, m *cost.Matrix, from, to []grid.Cell, square bool, threads int,
) error {
	g, err := e.builtGraph(ctx, threads)
	if err != nil {
		return err
	}
	c := e.corners()
	sources, err := c.anchors(ctx, from, threads)
	targets := sources
	if !square && err == nil {
		targets, err = c.anchors(ctx, to, threads)
	}
	if err != nil {
		return err
	}
	order := make([]int, len(from))
	for i := range order {
		order[i] = i
	}
	cluster(order, from)
	batches := (len(order) + kernel.SweepLanes - 1) / kernel.SweepLanes
	return parallel.Each(ctx, workers(threads, 65*g.nodes()), batches, func(_, batch int) {
		s := e.borrow()
		defer s.release()
		rows := order[batch*kernel.SweepLanes : min(len(order), (batch+1)*kernel.SweepLanes)]
		lanes := make([]*anchor, len(rows))
		for lane, row := range rows {
			lanes[lane] = &sources[row]
		}
		if g.clipped || !s.sweeps.settle(ctx, g, lanes) {
			clear(s.sweeps.stale)
			for _, row := range rows {
				s.wideRow(ctx, m.Row(row), &sources[row], targets)
			}
			return
		}
		for column := range targets {
			costs := s.sweeps.through(&targets[column])
			for lane, row := range rows {
				m.Set(row, column, min(costs[lane], c.direct(lanes[lane], &targets[column])))
			}
		}
	})
}

// wideRow fills one row in 64 bits, for distances too long for a sweep.
func (s *searcher) wideRow(ctx context.Context, row []cost.Cost, source *anchor, targets []anchor) {
	s.astar.spread(ctx, s.Engine, source.links)
	for column := range targets {
		row[column] = s.astar.direct(source, &targets[column])
		for _, link := range targets[column].links {
			if mark := s.astar.states[link.To].mark; mark != 0 {
				row[column] = min(row[column], mark-1+link.Cost)
			}
		}
	}
}

func (c *corners) anchors(ctx context.Context, cells []grid.Cell, threads int) ([]anchor, error) {
	anchors := make([]anchor, len(cells))
	scratch := make([][]cost.Arc, threads)
	return anchors, parallel.Each(ctx, min(threads, 1+len(cells)/64), len(cells), func(worker, i int) {
		anchors[i] = c.anchor(cells[i], scratch[worker])
		scratch[worker] = anchors[i].links
		anchors[i].links = slices.Clone(anchors[i].links)
	})
}

// cluster orders cells' indexes so that each run of 16 is compact, by halving the longer side.
func cluster(order []int, cells []grid.Cell) {
	if len(order) <= kernel.SweepLanes {
		return
	}
	low, high := cells[order[0]], cells[order[0]]
	for _, i := range order {
		low.X, low.Y = min(low.X, cells[i].X), min(low.Y, cells[i].Y)
		high.X, high.Y = max(high.X, cells[i].X), max(high.Y, cells[i].Y)
	}
	slices.SortFunc(order, func(a, b int) int {
		if high.X-low.X > high.Y-low.Y {
			return cmp.Compare(cells[a].X, cells[b].X)
		}
		return cmp.Compare(cells[a].Y, cells[b].Y)
	})
	half := (len(order) + kernel.SweepLanes - 1) / kernel.SweepLanes / 2 * kernel.SweepLanes
	cluster(order[:half], cells)
	cluster(order[half:], cells)
}
