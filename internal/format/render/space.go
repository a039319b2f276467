package render

import (
	"image"
	"math"
)

// use is what covers a part of the page. Zero is nothing.
type use uint8

const (
	// crowded may be covered if nowhere is better.
	crowded use = iota + 1
	// pointed holds a small mark. It counts as twice crowded, and keeps arrowheads off.
	pointed
	taken
)

// grain is the side of the squares in which space is handed out, in pixels.
const grain = 2

// space keeps badges, labels and arrowheads off each other.
type space struct {
	bounds box
	across int
	uses   []use
}

func newSpace(bounds box) *space {
	across, down := int(bounds.high.x/grain)+1, int(bounds.high.y/grain)+1
	return &space{bounds: bounds, across: across, uses: make([]use, across*down)}
}

func (s *space) squares(b box) image.Rectangle {
	low, high := s.bounds.nearest(b.low), s.bounds.nearest(b.high)
	return image.Rect(int(low.x/grain), int(low.y/grain), int(high.x/grain)+1, int(high.y/grain)+1)
}

func (s *space) claim(b box, u use) {
	r := s.squares(b)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := s.uses[y*s.across:][r.Min.X:r.Max.X]
		for x := range row {
			row[x] = max(row[x], u)
		}
	}
}

// clutter weighs what a box would cover. It returns false if the box leaves the bounds or meets a use as strong
// as limit.
func (s *space) clutter(b box, limit use) (weight int, fits bool) {
	if s.bounds.nearest(b.low) != b.low || s.bounds.nearest(b.high) != b.high {
		return 0, false
	}
	r := s.squares(b)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for _, u := range s.uses[y*s.across:][r.Min.X:r.Max.X] {
			if u >= limit {
				return 0, false
			}
			weight += int(u)
		}
	}
	return weight, true
}

// beside claims the least cluttered place for a box around an anchor, trying some rings of growing distance.
func (s *space) beside(anchor box, size point, rings int) (best box, found bool) {
	const ringGap, ringPenalty = 11, 60
	sides := [...]point{{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}
	reach, least := anchor.size().plus(size).times(0.5), math.MaxInt
	for ring := 0; ring < rings && least > ring*ringPenalty; ring++ {
		gap := float64(grain + 1 + ring*ringGap)
		for i, side := range sides {
			b := boxAround(anchor.centre().plus(point{side.x * (reach.x + gap), side.y * (reach.y + gap)}), size)
			weight, fits := s.clutter(b, taken)
			weight += ring*ringPenalty + 2*i
			if fits && weight < least {
				best, least, found = b, weight, true
			}
		}
	}
	if found {
		s.claim(best, taken)
	}
	return best, found
}

// trial returns a copy on which a layout can be tried and thrown away.
func (s *space) trial() *space {
	return &space{bounds: s.bounds, across: s.across, uses: append([]use(nil), s.uses...)}
}
