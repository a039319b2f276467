package bitmap

// Sees reports whether the straight line from one cell's centre to another's enters only set cells, and passes
// between no two clear ones that meet at a corner. The first cell itself may be clear.
func (b *Bitmap) Sees(x, y, toX, toY int) bool {
	dx, dy, across, down := toX-x, toY-y, Spot(1), b.Down()
	if dx < 0 {
		dx, across = -dx, -across
	}
	if dy < 0 {
		dy, down = -dy, -down
	}
	// lead is above 0 if the line leaves the cell's column before its row.
	for at, to, lead := b.Spot(x, y), b.Spot(toX, toY), dx-dy; at != to; {
		switch {
		case lead > 0:
			at, lead = at+across, lead-2*dy
		case lead < 0:
			at, lead = at+down, lead+2*dx
		case b.Has(at+across) || b.Has(at+down):
			at, lead = at+across+down, 2*(dx-dy)
		default:
			return false
		}
		if !b.Has(at) {
			return false
		}
	}
	return true
}
