package render

import (
	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/space/clearance"
)

// sweeping is how the routes of a problem with [gridtour.Problem.Cover] have dealt with its floor.
type sweeping struct{ wanted, targets, swept *bitmap.Bitmap }

// newSweeping returns nil if there is nothing to show.
func newSweeping(p *gridtour.Problem, paths [][]grid.Cell) *sweeping {
	if p.Cover == nil || len(paths) == 0 || len(paths[0]) == 0 {
		return nil
	}
	s, tool := new(sweeping), problemspec.Tool(p.Cover)
	s.wanted, s.targets = problemspec.Site(p).Targets(tool, paths[0][0])
	walked := s.wanted.Blank()
	for _, path := range paths {
		for _, c := range path {
			walked.Set(walked.Spot(c.X, c.Y))
		}
	}
	s.swept = clearance.Grown(walked, tool.Reach(p.Grid))
	return s
}

// over returns a cell's shade, given that of its ground. Swept floor still shows its price.
func (s *sweeping) over(ground shade, c grid.Cell) shade {
	if s == nil || ground == keepOutShade {
		return ground
	}
	switch spot := s.wanted.Spot(c.X, c.Y); {
	case !s.wanted.Has(spot):
		return ground
	case !s.targets.Has(spot):
		return beyondShade
	case !s.swept.Has(spot):
		return missedShade
	case ground >= bargainShade && ground < clearanceShade:
		return ground
	}
	return sweptShade
}
