package distance

import (
	"math/bits"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
)

// corners indexes the cells at which a shortest path may have to turn: the subgoals of
// Uras, Koenig and Hernández (2013), each diagonal to a convex corner of an obstacle.
// Two departures keep the graph small. A taut path only grazes a corner, so each corner
// has a slope and takes only edges of that slope. And a bend in a corridor one cell wide
// is no node: scans turn with it.
type corners struct {
	*metric
	rows, columns plane
	nodes         *bitmap.Bitmap
	ranks         []uint32 // how many nodes lie in earlier words
	positions     []position
}

type position struct{ x, y int32 }

func (p position) cell() grid.Cell { return grid.Cell{X: int(p.x), Y: int(p.y)} }

// slope tells the two diagonals apart: falling is down and right, or up and left.
type slope int

const (
	falling slope = iota
	rising
)

func slopeOf(dx, dy int) slope {
	if dx*dy > 0 {
		return falling
	}
	return rising
}

// plane holds the bitmaps that scans along one axis read.
type plane struct {
	open *bitmap.Bitmap
	// clear is open less the corners of one slope, and clearOfAll less those of both.
	clear      [2]*bitmap.Bitmap
	clearOfAll *bitmap.Bitmap
}

// eachCornerWord finds, for each word with an open cell, its corners of each slope and which of them are nodes.
func eachCornerWord(open *bitmap.Bitmap, visit func(i int, fallingBits, risingBits, nodes uint64)) {
	words, stride := open.Words, open.Stride
	sides := func(i int) (left, right uint64) {
		return words[i]<<1 | words[max(i-1, 0)]>>63, words[i]>>1 | words[i+1]<<63
	}
	for y := 1; y <= open.Height; y++ {
		// Some bends stay nodes, so that no corridor is too long to walk for each query.
		kept := uint64(3)
		if y%64 < 2 {
			kept = ^uint64(0)
		}
		for i := y * stride; i < (y+1)*stride; i++ {
			if words[i] == 0 {
				continue
			}
			n, s := words[i-stride], words[i+stride]
			w, e := sides(i)
			nw, ne := sides(i - stride)
			sw, se := sides(i + stride)
			fallingBits := words[i] & (n&e&^ne | s&w&^sw)
			risingBits := words[i] & (n&w&^nw | s&e&^se)
			bends := (n ^ s) & (w ^ e)
			visit(i, fallingBits, risingBits, (fallingBits|risingBits)&^(bends&^kept))
		}
	}
}

func countCorners(open *bitmap.Bitmap) int {
	count := 0
	eachCornerWord(open, func(_ int, _, _, nodes uint64) { count += bits.OnesCount64(nodes) })
	return count
}

// newPlane leaves clear out unless sloped is true, and marks the nodes in nodes unless that is nil.
func newPlane(open, nodes *bitmap.Bitmap, sloped bool) plane {
	p := plane{open: open, clearOfAll: open.Blank()}
	if sloped {
		p.clear = [2]*bitmap.Bitmap{open.Blank(), open.Blank()}
	}
	eachCornerWord(open, func(i int, fallingBits, risingBits, nodeBits uint64) {
		p.clearOfAll.Words[i] = open.Words[i] &^ (fallingBits | risingBits)
		if sloped {
			p.clear[falling].Words[i], p.clear[rising].Words[i] = open.Words[i]&^fallingBits, open.Words[i]&^risingBits
		}
		if nodes != nil {
			nodes.Words[i] = nodeBits
		}
	})
	return p
}

func newCorners(open *bitmap.Bitmap, m *metric) *corners {
	c := &corners{metric: m, nodes: open.Blank(), ranks: make([]uint32, len(open.Words))}
	c.rows, c.columns = newPlane(open, c.nodes, !m.narrow), newPlane(open.Transposed(), nil, m.diagonals)
	c.positions = make([]position, 0, c.nodes.Count())
	for i, word := range c.nodes.Words {
		for c.ranks[i] = uint32(len(c.positions)); word != 0; word &= word - 1 {
			x, y := open.Cell(bitmap.Spot(i*64 + bits.TrailingZeros64(word)))
			c.positions = append(c.positions, position{int32(x), int32(y)})
		}
	}
	return c
}

// rank is the number of the node at a spot.
func (c *corners) rank(s bitmap.Spot) int32 {
	return int32(c.ranks[s>>6]) + int32(bits.OnesCount64(c.nodes.Words[s>>6]&(1<<(s&63)-1)))
}
