package cover

import (
	"cmp"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/space/clearance"
)

// tool is the cells under a tool, as offsets from the spot of its centre.
type tool struct {
	// disc has the nearest first.
	disc []bitmap.Spot
	// crescents is by direction: the part of the disc that a step has just brought under the tool.
	crescents [8][]bitmap.Spot
	// width is that of a straight lane.
	width int
}

func (f *Floor) newTool() (t tool) {
	under := func(x, y int) bool { return abs(x) <= clearance.HalfWidth(f.Reach, y) }
	reach := f.margin - 1
	var disc []grid.Cell
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			if !under(x, y) {
				continue
			}
			disc = append(disc, grid.Cell{X: x, Y: y})
			for d, delta := range deltas {
				if !under(x+delta.X, y+delta.Y) {
					t.crescents[d] = append(t.crescents[d], f.offset(grid.Cell{X: x, Y: y}))
				}
			}
		}
	}
	slices.SortStableFunc(disc, func(a, b grid.Cell) int { return cmp.Compare(a.X*a.X+a.Y*a.Y, b.X*b.X+b.Y*b.Y) })
	for _, c := range disc {
		t.disc = append(t.disc, f.offset(c))
	}
	t.width = 2*reach + 1
	return t
}

// tally counts how often each cell has come under the tool.
type tally struct {
	*Floor
	// times is by spot. It starts at 1 off the targets, so that only those can be at 0.
	times  []uint32
	missed int
}

func (f *Floor) newTally() *tally {
	t := &tally{Floor: f, times: make([]uint32, f.targets.Spots()), missed: f.count}
	for spot := range t.times {
		t.times[spot] = uint32(^f.targets.Words[spot>>6] >> (spot & 63) & 1)
	}
	return t
}

// isZero takes no branch.
func isZero(times uint32) int { return int((uint64(times) - 1) >> 63) }

func (t *tally) add(centre bitmap.Spot, shape []bitmap.Spot) {
	times, gained := t.times, 0
	for _, offset := range shape {
		gained += isZero(times[centre+offset])
		times[centre+offset]++
	}
	t.missed -= gained
}

func (t *tally) remove(centre bitmap.Spot, shape []bitmap.Spot) {
	times, lost := t.times, 0
	for _, offset := range shape {
		times[centre+offset]--
		lost += isZero(times[centre+offset])
	}
	t.missed += lost
}

func (t *tally) addPath(path []grid.Cell) {
	for i, c := range path {
		if i == 0 {
			t.add(t.spot(c), t.disc)
		} else {
			t.add(t.spot(c), t.crescents[between(path[i-1], c)])
		}
	}
}
