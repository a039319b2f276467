package gridtour

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/plan"
	"github.com/gridtour/gridtour/internal/space"
	"github.com/gridtour/gridtour/internal/space/passage"
	"github.com/gridtour/gridtour/internal/space/site"
	"github.com/gridtour/gridtour/internal/space/turning"
)

// poser turns cells into the poses of a problem with [Problem.TurnCost].
type poser struct {
	*layout
	tariff *site.Tariff
	// linksInto has the cells from which a link leads to each.
	linksInto map[grid.Cell][]grid.Cell
}

func (l *layout) onPoses(tariff *site.Tariff) (*footing[turning.Pose], error) {
	p := &poser{l, tariff, map[grid.Cell][]grid.Cell{}}
	for _, hop := range l.site.Hops() {
		p.linksInto[hop.To] = append(p.linksInto[hop.To], hop.From)
	}
	ground := &turning.Ground{Prices: l.site.Prices(), Factor: tariff.Factor, Turns: tariff.Turns}
	ground.Open, ground.Engine = l.site.Shut(l.locks, 0)
	f := &footing[turning.Pose]{
		ground: ground, tariff: tariff, halts: p.halts, trace: p.trace, fit: p.fit,
		terminal: func(c grid.Cell) turning.Pose { return turning.Pose{Cell: c, Facing: turning.Terminal} },
	}
	return f, f.addPassages(l, 1, p.passages(), func(p turning.Pose) grid.Cell { return p.Cell })
}

// halts has a pose for each step and any link into each cell, and one for a start there.
func (p *poser) halts(cells []grid.Cell) (poses []turning.Pose) {
	for _, cell := range cells {
		for facing := range turning.Terminal {
			pose := turning.Pose{Cell: cell, Facing: facing}
			if facing == turning.Unmoved || facing == turning.Landed && p.linksInto[cell] != nil ||
				facing < turning.Directions && p.site.Layers().Usable.Free(pose.Behind()) &&
					p.tariff.Step(pose.Behind(), cell) != cost.None {
				poses = append(poses, pose)
			}
		}
	}
	return poses
}

// passages states those between cells for each pose. A route may also end in a door, which the ground does not know.
func (p *poser) passages() (passages []passage.Passage[turning.Pose]) {
	type step = passage.Passage[turning.Pose]
	entered := map[turning.Pose]bool{}
	for _, between := range p.tariff.Passages(p.locks) {
		to := turning.Pose{Cell: between.To, Facing: turning.Landed}
		if _, linked := p.tariff.Link(between.From, between.To); !linked {
			to.Facing = turning.Toward(between.From, between.To)
		}
		for _, from := range p.halts([]grid.Cell{between.From}) {
			fare := between.Cost
			if to.Facing != turning.Landed {
				fare += p.tariff.Turns[from.Facing][to.Facing]
			}
			passages = append(passages, step{From: from, To: to, Cost: fare, Needs: between.Needs})
		}
		if p.locks.Of(to.Cell) != 0 && !entered[to] {
			entered[to] = true
			passages = append(passages, step{From: to, To: turning.Pose{Cell: to.Cell, Facing: turning.Terminal}})
		}
	}
	return passages
}

// fit drops the poses that no route comes to, and has the route that ignores turns found first.
func (p *poser) fit(task *plan.Task[turning.Pose], s *search, options Options) {
	start := task.Starts[0].Cell
	task.Parted = p.site.OneWay()
	for i, poses := range task.Stops {
		task.Stops[i] = slices.DeleteFunc(poses, func(pose turning.Pose) bool {
			switch pose.Facing {
			case turning.Unmoved:
				task.Parted = task.Parted || pose.Cell == start
				return pose.Cell != start
			case turning.Landed:
				return !slices.ContainsFunc(p.linksInto[pose.Cell], s.cells.Reaches)
			}
			return !s.cells.Reaches(pose.Behind())
		})
	}
	task.Draft = func(ctx context.Context) (plan.Draft[turning.Pose], error) { return p.withoutTurns(ctx, s, options) }
}

// withoutTurns solves the problem as if turns were free. That is quick, and its bound is true with them too.
func (p *poser) withoutTurns(ctx context.Context, s *search, options Options) (plan.Draft[turning.Pose], error) {
	const gap, work = 0.01, 5e8
	var draft plan.Draft[turning.Pose]
	free := p.tariff.WithoutTurns()
	f, err := p.onCells(free)
	if err != nil {
		return draft, err
	}
	task, err := f.task(s, options)
	if err != nil {
		return draft, err
	}
	clock := plan.Start(ctx)
	defer clock.Stop()
	steering := plan.Options[grid.Cell]{Gap: gap, MostWork: work, Threads: 1, Seed: options.Seed}
	route, err := plan.Solve(clock, []*plan.Task[grid.Cell]{task}, steering)
	if err != nil {
		return draft, err
	}
	draft.Stops, draft.Bound = route.Stops, route.Bound*(p.tariff.Factor/free.Factor)
	for _, step := range route.Arrivals[1 : 1+len(route.Stops)] {
		pose := turning.Pose{Cell: route.Path[step], Facing: turning.Unmoved}
		if step > 0 {
			pose.Facing = turning.Landed
			if _, linked := p.tariff.Link(route.Path[step-1], pose.Cell); !linked {
				pose.Facing = turning.Toward(route.Path[step-1], pose.Cell)
			}
		}
		draft.Places = append(draft.Places, pose)
	}
	return draft, nil
}

// trace is [footing.trace]. Poses that follow each other on one cell are one step of the path.
func (p *poser) trace(walk space.Walk[turning.Pose], visits int) (Route, error) {
	cells, steps := space.Walk[grid.Cell]{Cost: walk.Cost}, make([]int, len(walk.Path))
	for i, pose := range walk.Path {
		if i == 0 || pose.Cell != walk.Path[i-1].Cell {
			cells.Path = append(cells.Path, pose.Cell)
		}
		steps[i] = len(cells.Path) - 1
	}
	for _, arrival := range walk.Arrivals {
		cells.Arrivals = append(cells.Arrivals, steps[arrival])
	}
	return p.traceCells(p.tariff, cells, visits)
}
