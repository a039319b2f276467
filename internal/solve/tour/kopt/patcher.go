package kopt

import (
	"context"
	"math/rand/v2"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// patcher improves a shared incumbent a patch at a time. It covers all nodes once in each round.
type patcher struct {
	*patch
	incumbent *tsp.Incumbent
	hints     *Hints
	random    *rand.Rand
	centres   []int  // the nodes that this round has yet to try
	covered   []bool // by node, in this round
}

func (p *patcher) nextCentre() int32 {
	for {
		if len(p.centres) == 0 {
			p.centres, p.covered = p.random.Perm(p.whole.Len()), make([]bool, p.whole.Len())
		}
		centre := p.centres[0]
		p.centres = p.centres[1:]
		if !p.covered[centre] {
			return int32(centre)
		}
	}
}

// improve searches one patch. It returns the work done, and how many kicks that was.
func (p *patcher) improve(ctx context.Context) (work int64, kicks int) {
	const workEach, workEachMember = 10, 2000
	const kicksEach = 0.5
	candidates := *p.hints.latest.Load()
	cycle, _, _ := p.incumbent.Best()
	p.follow(cycle)
	inner := p.gather(p.nextCentre(), threshold.Of(ctx).PatchSize, candidates)
	for _, node := range p.members[:inner] {
		p.covered[node] = true
	}
	s := p.cut(candidates, p.random.Uint64())
	before := s.length
	s.Descend(ctx)
	for ; float64(kicks) < kicksEach*float64(inner) && ctx.Err() == nil; kicks++ {
		s.Kick(ctx, 0)
	}
	if s.length < before {
		p.offer(s.Nodes(nil), before-s.length)
	}
	return s.Work + int64(workEach*len(cycle)+workEachMember*inner), kicks
}

// offer sews a cycle of the members into the incumbent, which others may have changed since the patch was cut.
func (p *patcher) offer(small []int32, gain cost.Cost) {
	p.hints.sewing.Lock()
	defer p.hints.sewing.Unlock()
	cycle, length, _ := p.incumbent.Best()
	p.follow(cycle)
	if sewn := p.sew(small); sewn != nil {
		p.incumbent.Offer(sewn, length-gain)
	}
}
