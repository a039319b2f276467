package render

import (
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/space/clearance"
)

// sweeping is how the routes of a problem with a cover have dealt with its floor.
type sweeping struct{ wanted, targets, swept *bitmap.Bitmap }

// newSweeping takes the tool's reach in cells.
func newSweeping(wanted, targets *bitmap.Bitmap, reach float64, paths [][]grid.Cell) *sweeping {
	walked := wanted.Blank()
	for _, path := range paths {
		for _, c := range path {
			walked.Set(walked.Spot(c.X, c.Y))
		}
	}
	return &sweeping{wanted, targets, clearance.Grown(walked, reach)}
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
