package clearance

import (
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/raster"
)

// grownOnFloors is [Grown] for each floor by itself, so that neither its edge nor its neighbours' walls grow into it.
func grownOnFloors(r *raster.Raster, solid *bitmap.Bitmap, radius float64) *bitmap.Bitmap {
	if r.Floors() == nil {
		return Grown(solid, radius)
	}
	all := solid.Blank()
	for _, floor := range r.Floors() {
		part := floor.Raster.Open().Blank()
		carry := func(to *bitmap.Bitmap, toLeft int, from *bitmap.Bitmap, fromLeft int) {
			for y := range part.Height {
				for x := 0; x < part.Width; x += 64 {
					to.Merge(to.Spot(toLeft+x, y), from.Span(fromLeft+x, y, fromLeft+part.Width-1))
				}
			}
		}
		carry(part, 0, solid, floor.Left)
		carry(all, floor.Left, Grown(part, radius), 0)
	}
	return all
}

// sameFloor holds for any two columns of a map with no floors.
func (l *Layers) sameFloor(a, b int) bool {
	r := (*raster.Raster)(l.Map)
	return r.FloorAt(a) == r.FloorAt(b)
}

// columns are the first and the last of the floor that has one.
func (l *Layers) columns(x int) (first, last int) {
	r := (*raster.Raster)(l.Map)
	if r.Floors() == nil {
		return 0, l.Map.Width() - 1
	}
	floor := r.Floors()[r.FloorAt(x)]
	return floor.Left, floor.Left + floor.Raster.Open().Width - 1
}
