package distance

import (
	"math/bits"

	"github.com/gridtour/gridtour/internal/base/bitmap"
)

// corridors follows passages one cell wide with four moves, and needs no index.
type corridors struct {
	open *bitmap.Bitmap
	// halts are cells at which a walk ends. rows and columns have their coordinates, modulo the length.
	halts         []padded
	rows, columns [1024]bool
}

// padded is a cell's place in a bitmap, whose border counts.
type padded struct{ x, y int32 }

func (a padded) stepsTo(b padded) int32 { return max(a.x-b.x, b.x-a.x) + max(a.y-b.y, b.y-a.y) }

func (c *corridors) haltAt(cell padded) {
	c.halts = append(c.halts, cell)
	c.rows[int(cell.y)%len(c.rows)], c.columns[int(cell.x)%len(c.columns)] = true, true
}

// three returns the bits of a cell and of those on either side, from the west.
func three(words []uint64, word int, shift uint) uint64 {
	window := words[word] >> (shift & 63)
	if shift > 61 {
		window |= words[word+1] << (-shift & 63)
	}
	return window & 0b111
}

// exits has a bit for each direction that leads out of a cell.
func (c *corridors) exits(at padded) uint8 {
	words, stride, bit := c.open.Words, c.open.Stride, at.x&63
	row := int(at.y) * stride
	i, beside := row+int(at.x>>6), three(words, row+int((at.x-1)>>6), uint(at.x-1)&63)
	return uint8(beside>>2<<east | words[i+stride]>>bit&1<<south | beside&1<<west | words[i-stride]>>bit&1<<north)
}

// follow leaves a cell by an exit, and walks to the next fork or halt. It returns that, the direction back
// from it, and the steps taken, which are 0 if it came to a dead end.
func (c *corridors) follow(at padded, d direction) (_ padded, back direction, steps int32) {
	const middle = 0b010
	words, stride := c.open.Words, c.open.Stride
	for vertical, forward := d&1 != 0, 1-int32(d&2); ; vertical = !vertical {
		// A straight run ends before a wall, or at a cell with a side open. Sides has bit 0 for north or west.
		var sides, ahead uint64
		var marked bool
		from := at
		if vertical {
			i, shift, step := int(at.y)*stride+int((at.x-1)>>6), uint(at.x-1)&63, int(forward)*stride
			for sides = middle; sides == middle; at.y += forward {
				i += step
				sides = three(words, i, shift)
			}
			if sides&middle == 0 {
				at.y, sides = at.y-forward, 0
			} else {
				ahead = three(words, i+step, shift) >> 1 & 1
			}
			sides &^= middle
			steps, marked = steps+forward*(at.y-from.y), c.columns[uint(at.x)%uint(len(c.columns))]
		} else {
			row := int(at.y) * stride
			at.x = c.endInRow(row, at.x, forward)
			if i, bit := row+int(at.x>>6), at.x&63; words[i]>>bit&1 == 0 {
				at.x -= forward
			} else {
				sides = words[i-stride]>>bit&1 | words[i+stride]>>bit&1<<2
				ahead = words[row+int((at.x+forward)>>6)] >> ((at.x + forward) & 63) & 1
			}
			steps, marked = steps+forward*(at.x-from.x), c.rows[uint(at.y)%uint(len(c.rows))]
		}
		if marked {
			if halt, found := c.firstHalt(from, at); found {
				return halt, backwards(vertical, forward), steps - halt.stepsTo(at)
			}
		}
		if sides == 0 {
			return at, noDirection, 0
		} else if ahead|sides&(sides>>2) != 0 {
			return at, backwards(vertical, forward), steps
		}
		forward = int32(sides>>1) - 1
	}
}

func backwards(vertical bool, forward int32) direction {
	if vertical {
		return south + direction(forward+1)
	}
	return east + direction(forward+1)
}

// endInRow returns the first column past x that is a wall or has a side open. Row is the index of its first word.
func (c *corridors) endInRow(row int, x, forward int32) int32 {
	words, stride := c.open.Words, c.open.Stride
	for x += forward; ; x = (x&^63 + 32 + 32*forward) + forward>>1 {
		i := row + int(x>>6)
		ends := ^words[i] | words[i-stride] | words[i+stride]
		if forward > 0 {
			if ends >>= x & 63; ends != 0 {
				return x + int32(bits.TrailingZeros64(ends))
			}
		} else if ends <<= ^x & 63; ends != 0 {
			return x - int32(bits.LeadingZeros64(ends))
		}
	}
}

// firstHalt returns the nearest halt on a straight run, past its start.
func (c *corridors) firstHalt(from, to padded) (_ padded, found bool) {
	for _, halt := range c.halts {
		if halt != from && from.stepsTo(halt)+halt.stepsTo(to) == from.stepsTo(to) {
			to, found = halt, true
		}
	}
	return to, found
}
