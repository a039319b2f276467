package bitmap

import (
	"iter"
	"math"
	"math/bits"

	"github.com/gridtour/gridtour/internal/base/minheap"
)

// Pyramid is a bitmap and ever coarser copies of it, so that a search can pass over empty blocks.
// A bit of each level is set if any of the 4x4 bits below it is. The last level is one bit.
type Pyramid []*Bitmap

const levelShift, levelSide = 2, 1 << levelShift

// NewPyramid takes time linear in the words. It has at least three levels above the bitmap.
func NewPyramid(b *Bitmap) Pyramid {
	p := Pyramid{b}
	for b.Width > 1 || b.Height > 1 || len(p) <= 3 {
		b = b.coarser()
		p = append(p, b)
	}
	return p
}

func (b *Bitmap) coarser() *Bitmap {
	coarse := New((b.Width+levelSide-1)/levelSide, (b.Height+levelSide-1)/levelSide)
	for y := range coarse.Height {
		for x := 0; x < b.Width; x += 64 {
			var word uint64
			for row := levelSide * y; row < min(b.Height, levelSide*(y+1)); row++ {
				word |= b.Span(x, row, b.Width-1)
			}
			for column := x / levelSide; word != 0; column, word = column+1, word>>levelSide {
				if word%(1<<levelSide) != 0 {
					coarse.Set(coarse.Spot(column, y))
				}
			}
		}
	}
	return coarse
}

// Empty reports whether no bit is set.
func (p Pyramid) Empty() bool { return p[len(p)-1].Count() == 0 }

// Blocks has a bit for each block of 64x64 bits.
func (p Pyramid) Blocks() *Bitmap { return p[3] }

// Found is a set bit, and how far it is from a point.
type Found struct {
	X, Y     int
	Distance float64
}

// Nearest yields the set bits within a distance of a point, nearest first, by best-first search
// (Hjaltason and Samet 1999). The caller may lower *within on the way. Bits lie at whole coordinates.
func (p Pyramid) Nearest(x, y float64, within *float64) iter.Seq[Found] {
	type block struct{ level, x, y int32 }
	return func(yield func(Found) bool) {
		blocks := []block{{level: int32(len(p) - 1)}}
		var heap minheap.Heap
		for heap.Push(0, 0); len(heap) > 0; {
			top := heap.Pop()
			b, distance := blocks[top.Value], math.Sqrt(math.Float64frombits(uint64(top.Key)))
			if distance > *within || b.level == 0 && !yield(Found{int(b.x), int(b.y), distance}) {
				return
			}
			if b.level == 0 {
				continue
			}
			below, side := p[b.level-1], float64(int(1)<<(levelShift*(b.level-1)))
			gap := func(index int, at float64) float64 {
				return max(0, float64(index)*side-at, at-(float64(index+1)*side-1))
			}
			left := levelSide * int(b.x)
			for row := levelSide * int(b.y); row < min(below.Height, levelSide*int(b.y+1)); row++ {
				dy := gap(row, y)
				for word := below.Span(left, row, min(below.Width, left+levelSide)-1); word != 0; word &= word - 1 {
					column := left + bits.TrailingZeros64(word)
					// The bits of a float that is not negative sort as the float does.
					if dx := gap(column, x); dx*dx+dy*dy <= *within**within {
						heap.Push(int64(math.Float64bits(dx*dx+dy*dy)), int32(len(blocks)))
						blocks = append(blocks, block{b.level - 1, int32(column), int32(row)})
					}
				}
			}
		}
	}
}
