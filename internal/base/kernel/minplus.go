package kernel

import (
	"math"
	"unsafe"
)

// Lane is a cost in a vector. A narrower one goes faster, and holds less.
type Lane interface{ uint16 | uint32 | uint64 }

// Infinite is the lane's value for no path. A sum that reaches it stays at it.
func Infinite[T Lane]() T {
	var infinite uint64
	switch unsafe.Sizeof(T(0)) {
	case 2:
		infinite = math.MaxUint16
	case 4:
		infinite = math.MaxInt32
	default:
		infinite = 1 << 61
	}
	return T(infinite)
}

// FillInfinite sets every entry to [Infinite].
func FillInfinite[T Lane](m []T) {
	const seed, mostCopied = 16, 1024
	done := min(len(m), seed)
	for i := range done {
		m[i] = Infinite[T]()
	}
	for done < len(m) {
		done += copy(m[done:], m[:min(done, mostCopied)])
	}
}

// [MinPlus] works on tiles of this many rows and bytes.
const TileRows, TileBytes = 4, 64

// TileColumns is the width of a tile.
func TileColumns[T Lane]() int { return TileBytes / int(unsafe.Sizeof(T(0))) }

// MinPlus lowers c[i][j] to a[i][k] + b[k][j], for i below rows, j below columns and k below depth.
// The three are blocks of one matrix, given by the indexes of their first entries, and may overlap.
// Rows and columns are rounded up to whole tiles, for which there must be room. No entry is above [Infinite].
func MinPlus[T Lane](m []T, stride, c, a, b, rows, columns, depth int) {
	if rows == 0 || columns == 0 || depth == 0 {
		return
	}
	width := TileColumns[T]()
	rows, columns = (rows+TileRows-1)/TileRows*TileRows, (columns+width-1)&-width
	_, _, _ = m[c+(rows-1)*stride+columns-1], m[a+(rows-1)*stride+depth-1], m[b+(depth-1)*stride+columns-1]
	minPlus(m, stride, c, a, b, rows, columns, depth)
}

func minPlusPlain[T Lane](m []T, stride, c, a, b, rows, columns, depth int) {
	infinite := Infinite[T]()
	for i := range rows {
		to := m[c+i*stride:][:columns]
		for k := range depth {
			first := m[a+i*stride+k]
			if first == infinite {
				continue
			}
			for j, second := range m[b+k*stride:][:columns] {
				to[j] = T(min(uint64(to[j]), uint64(first)+uint64(second)))
			}
		}
	}
}

// MinInto lowers to[starts[i]+j] to from[i*stride+j], for j below columns. The starts must leave room in to for
// a tile's width more, and from must have as much.
func MinInto[T Lane](to []T, starts []int, from []T, stride, columns int) {
	if len(starts) == 0 || columns == 0 {
		return
	}
	_ = from[(len(starts)-1)*stride+columns+TileColumns[T]()-1]
	minInto(to, starts, from, stride, columns)
}

func minIntoPlain[T Lane](to []T, starts []int, from []T, stride, columns int) {
	for i, start := range starts {
		row := to[start:][:columns]
		for j, value := range from[i*stride:][:columns] {
			row[j] = min(row[j], value)
		}
	}
}
