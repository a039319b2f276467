package cuts

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// decoder looks for light sets of items whose bit vectors cancel and that hold an odd number of dominoes.
type decoder struct {
	// A spanning tree of the support.
	parents []tsp.Link
	order   []int32
	// Vectors have one bit for each fundamental cycle.
	words       int
	edgeVectors []uint64
	hashes      []uint64 // by edge, linear in its vector

	items     []item
	vectors   []uint64
	solutions []solution
	seen      map[uint64]bool

	// Scratch.
	basis    []int32  // the item behind each bit of a combination
	pivots   []uint64 // by lowest bit: a reduced vector, then the combination of basis items that gives it
	circuits []circuit
	arena    []uint64
	ranking  []uint64
	nodes    []int32
}

// item is an edge of the support or, where edge is negative, a domino.
type item struct {
	weight float64
	edge   int32
	domino domino
}

// circuit is an item outside the basis and the combination of basis items that cancels it.
type circuit struct {
	item   int32
	combo  []uint64
	weight float64
	odd    bool
}

type solution struct {
	items []int32
	merit float64
}

func (d *decoder) edgeVector(edge int32) []uint64 { return d.edgeVectors[int(edge)*d.words:][:d.words] }

func xorInto(to, from []uint64) {
	to = to[:len(from)]
	for i, word := range from {
		to[i] ^= word
	}
}

// decode runs one elimination, in an order that later rounds disturb more, and returns the work done.
func (d *decoder) decode(random *rand.Rand, round int) (work int64) {
	d.ranking = d.ranking[:0]
	noise := min(0.3, 0.05*float64(round))
	for i, it := range d.items {
		key := it.weight + noise*random.Float64() + 1e-4*float64(min(it.domino.size, 200))*(1+random.Float64())
		d.ranking = append(d.ranking, uint64(key*(1<<28))<<32|uint64(i))
	}
	slices.Sort(d.ranking)
	work = d.eliminate()
	slices.SortFunc(d.circuits, func(a, b circuit) int { return cmp.Compare(a.weight, b.weight) })
	// A circuit that is too heavy may still lose weight when added to another.
	const oddTried, othersTried = 24, 300
	sum, tried := make([]uint64, d.words), 0
	for _, c := range d.circuits {
		if !c.odd {
			continue
		}
		if c.weight < 1-10*LeastViolation {
			d.keep(c.combo, c.weight, c.item)
			continue
		}
		tried++
		if tried > oddTried {
			break
		}
		for _, other := range d.circuits[:min(othersTried, len(d.circuits))] {
			weight := d.items[c.item].weight + d.items[other.item].weight
			if other.odd || weight >= 1 {
				continue
			}
			var shared uint64
			for w, word := range c.combo {
				sum[w], shared = word^other.combo[w], shared|word&other.combo[w]
			}
			if shared == 0 {
				continue
			}
			weight, _ = d.weigh(sum, weight, 1)
			if weight < 1-10*LeastViolation {
				d.keep(sum, weight, c.item, other.item)
			}
		}
		work += othersTried * 8
	}
	return work
}

// eliminate takes the ranked items into a basis, and lists the circuit of each that depends on earlier ones.
func (d *decoder) eliminate() (work int64) {
	const heaviest = 2.5
	words := d.words
	d.basis, d.circuits = d.basis[:0], d.circuits[:0]
	d.pivots = append(d.pivots[:0], make([]uint64, 64*words*2*words)...)
	d.arena = slices.Grow(d.arena[:0], words*len(d.items))
	row := make([]uint64, 2*words)
items:
	for _, ranked := range d.ranking {
		i := int32(uint32(ranked))
		copy(row, d.vectors[int(i)*words:][:words])
		clear(row[words:])
		work += 150
		for w := range words {
			for row[w] != 0 {
				pivot := d.pivots[(64*w+bits.TrailingZeros64(row[w]))*2*words:][:2*words]
				if pivot[w] == 0 {
					row[words+len(d.basis)/64] |= 1 << (len(d.basis) % 64)
					copy(pivot, row)
					d.basis = append(d.basis, i)
					continue items
				}
				xorInto(row[w:], pivot[w:])
				work += int64(2 + words)
			}
		}
		if weight, odd := d.weigh(row[words:], d.items[i].weight, heaviest); weight < heaviest {
			d.arena = append(d.arena, row[words:]...)
			d.circuits = append(d.circuits, circuit{i, d.arena[len(d.arena)-words:], weight, odd != (d.items[i].edge < 0)})
		}
	}
	return work
}

// weigh adds a combination's weights to a start, giving up at limit, and tells whether it has an odd number of
// dominoes.
func (d *decoder) weigh(combo []uint64, weight, limit float64) (_ float64, odd bool) {
	for w := len(combo) - 1; w >= 0; w-- {
		for word := combo[w]; word != 0 && weight < limit; {
			top := bits.Len64(word) - 1
			it := &d.items[d.basis[64*w+top]]
			word, weight, odd = word^1<<top, weight+it.weight, odd != (it.edge < 0)
		}
	}
	return weight, odd
}

func (d *decoder) keep(combo []uint64, weight float64, items ...int32) {
	members := d.nodes[:0]
	members = append(members, items...)
	for w, word := range combo {
		for ; word != 0; word &= word - 1 {
			members = append(members, d.basis[64*w+bits.TrailingZeros64(word)])
		}
	}
	var hash uint64
	var size float64
	for _, i := range members {
		hash += mix(uint64(i))
		if tooth := d.items[i].domino; tooth.size > 0 {
			size += math.Sqrt(float64(tooth.size))
		}
	}
	d.nodes = members
	if !d.seen[hash] {
		d.seen[hash] = true
		d.solutions = append(d.solutions, solution{slices.Clone(members), (1 - weight) / size})
	}
}
