package meeting

import (
	"iter"
	"math/bits"
)

// set has a bit for each vertex: the start, the stops, and the end.
type set uint64

func (s set) has(vertex int) bool { return s>>(vertex&63)&1 == 1 }

func (s set) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := uint64(s); rest != 0 && yield(bits.TrailingZeros64(rest)); {
			rest &= rest - 1
		}
	}
}

// setOf takes nodes of the graph, in which vertex v is entered at node 2v-1 and left at node 2v.
func setOf(nodes []int32) (s set) {
	for _, node := range nodes {
		s |= 1 << ((node + 1) / 2)
	}
	return s
}

// family is up to 64 numbered sets, indexed by each byte of a set that they might meet.
type family [8][256]uint64

func (f *family) add(number int, members set) {
	for i := range f {
		for b := range f[i] {
			if uint8(members>>(8*i))&uint8(b) != 0 {
				f[i][b] |= 1 << number
			}
		}
	}
}

// meeting has a bit for each of the sets that shares a vertex with s.
func (f *family) meeting(s set) uint64 {
	return f[0][uint8(s)] | f[1][uint8(s>>8)] | f[2][uint8(s>>16)] | f[3][uint8(s>>24)] |
		f[4][uint8(s>>32)] | f[5][uint8(s>>40)] | f[6][uint8(s>>48)] | f[7][uint8(s>>56)]
}

// holding has a bit for each of the sets that has a vertex.
func (f *family) holding(vertex uint8) uint64 { return f[vertex/8%8][uint8(1)<<(vertex%8)] }
