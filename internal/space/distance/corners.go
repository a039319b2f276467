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

// cornerWord holds the corners of each slope among 64 cells, and which of them are nodes.
type cornerWord struct{ falling, rising, nodes uint64 }

// findCorners fills a word of row for each word of a row of the map.
func findCorners(row []cornerWord, open *bitmap.Bitmap, y int) {
	// Some bends stay nodes, so that no corridor is too long to walk for each query.
	kept := uint64(3)
	if (y+1)%64 < 2 {
		kept = ^uint64(0)
	}
	// Each slice runs one word into the next row, which begins with the border.
	words := open.Words[y*open.Stride:]
	above, level, below := words[:len(row)+1], words[open.Stride:][:len(row)+1], words[2*open.Stride:][:len(row)+1]
	var lastN, lastHere, lastS uint64
	for i := range row {
		n, here, s := above[i], level[i], below[i]
		w, e := here<<1|lastHere>>63, here>>1|level[i+1]<<63
		nw, ne := n<<1|lastN>>63, n>>1|above[i+1]<<63
		sw, se := s<<1|lastS>>63, s>>1|below[i+1]<<63
		fallingBits := here & (n&e&^ne | s&w&^sw)
		risingBits := here & (n&w&^nw | s&e&^se)
		bends := (n ^ s) & (w ^ e)
		row[i] = cornerWord{fallingBits, risingBits, (fallingBits | risingBits) &^ (bends &^ kept)}
		lastN, lastHere, lastS = n, here, s
	}
}

func countCorners(open *bitmap.Bitmap) int {
	count, row := 0, make([]cornerWord, open.Stride)
	for y := range open.Height {
		findCorners(row, open, y)
		for _, word := range row {
			count += bits.OnesCount64(word.nodes)
		}
	}
	return count
}

// newPlane leaves clear out unless sloped is true, and marks the nodes in nodes unless that is nil.
func newPlane(open, nodes *bitmap.Bitmap, sloped bool) plane {
	p, row := plane{open: open, clearOfAll: open.Blank()}, make([]cornerWord, open.Stride)
	if sloped {
		p.clear = [2]*bitmap.Bitmap{open.Blank(), open.Blank()}
	}
	for y := range open.Height {
		findCorners(row, open, y)
		for k, word := range row {
			i := (y+1)*open.Stride + k
			p.clearOfAll.Words[i] = open.Words[i] &^ (word.falling | word.rising)
			if sloped {
				p.clear[falling].Words[i] = open.Words[i] &^ word.falling
				p.clear[rising].Words[i] = open.Words[i] &^ word.rising
			}
			if nodes != nil {
				nodes.Words[i] = word.nodes
			}
		}
	}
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
