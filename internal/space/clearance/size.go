package clearance

import "github.com/gridtour/gridtour/internal/base/bitmap"

// squares returns the top left cells of the squares of a side that are wholly set. Each pass doubles the side known.
func squares(cells *bitmap.Bitmap, side int) *bitmap.Bitmap {
	if side > min(cells.Width, cells.Height) {
		return cells.Blank()
	}
	for known := 1; known < side; {
		shift, larger := min(known, side-known), cells.Blank()
		for y := range cells.Height - shift {
			for x := 0; x+shift < cells.Width; x += 64 {
				both := func(y int) uint64 { return cells.Window(cells.Spot(x, y)) & cells.Span(x+shift, y, cells.Width-1) }
				larger.Merge(larger.Spot(x, y), both(y)&both(y+shift))
			}
		}
		cells, known = larger, known+shift
	}
	return cells
}
