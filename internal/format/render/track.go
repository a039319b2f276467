package render

import (
	"math"

	"github.com/gridtour/gridtour/grid"
)

const (
	// mostBends bounds the points of a drawn route, and with them the size of an SVG file.
	mostBends = 60_000
	// longestWithLanes bounds, in steps, the memory spent on finding repeated passes.
	longestWithLanes = 1 << 18
	// smallCell is the side of a cell, in pixels, below which single steps are not worth showing.
	smallCell = 7
	mostLanes = 3
)

// bend is a corner of the drawn route.
type bend struct {
	at point
	// step indexes the path.
	step int
	// lane is how far to the right the stretch after the bend is shifted, in lanes.
	lane float64
}

// move is a step of a path.
type move struct{ from, to grid.Cell }

// traffic is all the paths of a picture.
type traffic struct {
	paths, steps int
	// lanesUsed has every move, or is nil if there are too many.
	lanesUsed map[move]int
}

func newTraffic(paths [][]grid.Cell) *traffic {
	t := &traffic{paths: len(paths)}
	for _, path := range paths {
		t.steps += len(path)
	}
	if t.steps > longestWithLanes {
		return t
	}
	t.lanesUsed = map[move]int{}
	for _, path := range paths {
		for step := 1; step < len(path); step++ {
			t.lanesUsed[move{path[step-1], path[step]}] = 0
		}
	}
	return t
}

// mostBends is a path's share of them.
func (t *traffic) mostBends(path []grid.Cell) int {
	const least = 16
	return max(least, int(mostBends*float64(len(path))/float64(t.steps)))
}

// bends reduces a path to its corners, simplified to what the scale can show.
func bends(v view, path []grid.Cell, t *traffic) []bend {
	most := t.mostBends(path)
	var corners []bend
	for least := 0.0; ; least = max(1, 2*least) {
		corners = cornersApart(v, path, least)
		if len(corners) <= 8*most {
			break
		}
	}
	if v.scale() < smallCell {
		corners = simplified(corners, 0.8)
	}
	for tolerance := 1.6; len(corners) > most; tolerance *= 2 {
		corners = simplified(corners, tolerance)
	}
	if t.lanesUsed != nil {
		assignLanes(corners, path, t.lanesUsed)
	}
	return corners
}

// cornersApart lists a path's ends, and each corner at least some pixels from the one listed before.
func cornersApart(v view, path []grid.Cell, least float64) []bend {
	corners := []bend{{at: v.centre(path[0])}}
	for step := 1; step < len(path); step++ {
		cell, last := path[step], step == len(path)-1
		if !last && path[step-1].X+path[step+1].X == 2*cell.X && path[step-1].Y+path[step+1].Y == 2*cell.Y {
			continue
		}
		if at := v.centre(cell); last || at.minus(corners[len(corners)-1].at).length() >= least {
			corners = append(corners, bend{at: at, step: step})
		}
	}
	return corners
}

// assignLanes keeps a straight stretch to the right if any of it is also walked the other
// way, and farther right for each earlier pass the same way.
func assignLanes(corners []bend, path []grid.Cell, lanesUsed map[move]int) {
	for i := range len(corners) - 1 {
		stretch := path[corners[i].step : corners[i+1].step+1]
		lane, shift := 0, 0.0
		for j := 1; j < len(stretch); j++ {
			lane = max(lane, lanesUsed[move{stretch[j-1], stretch[j]}])
			if _, opposed := lanesUsed[move{stretch[j], stretch[j-1]}]; opposed {
				shift = 0.5
			}
		}
		for j := 1; j < len(stretch); j++ {
			lanesUsed[move{stretch[j-1], stretch[j]}] = min(lane+1, mostLanes-1)
		}
		corners[i].lane = float64(lane) + shift
	}
}

// simplified is the Douglas-Peucker method, run on short pieces so that its time stays linear.
func simplified(corners []bend, tolerance float64) []bend {
	const piece = 128
	kept := []bend{corners[0]}
	var keep func(first, last int)
	keep = func(first, last int) {
		from, chord := corners[first].at, corners[last].at.minus(corners[first].at)
		farthest, greatest := 0, tolerance
		for i := first + 1; i < last; i++ {
			offset := corners[i].at.minus(from)
			share := min(max(offset.dot(chord)/max(chord.dot(chord), 1e-12), 0), 1)
			if away := offset.minus(chord.times(share)).length(); away > greatest {
				farthest, greatest = i, away
			}
		}
		if farthest == 0 {
			kept = append(kept, corners[last])
			return
		}
		keep(first, farthest)
		keep(farthest, last)
	}
	for first := 0; first < len(corners)-1; first += piece {
		keep(first, min(first+piece, len(corners)-1))
	}
	return kept
}

// shifted moves each stretch into its lane. Stretches meet where their lanes cross, or by a short link at a reversal.
func shifted(corners []bend, laneWidth float64) []bend {
	line := make([]bend, 0, len(corners))
	for i, b := range corners {
		before := corners[max(i-1, 0)]
		in, out := b.at.minus(before.at).unit(), corners[min(i+1, len(corners)-1)].at.minus(b.at).unit()
		arrive, leave := b.at.plus(in.right().times(before.lane*laneWidth)), b.at.plus(out.right().times(b.lane*laneWidth))
		switch {
		case i == 0:
			b.at = leave
		case i == len(corners)-1:
			b.at = arrive
		case in.dot(out) < -0.8:
			line = append(line, bend{at: arrive, step: b.step})
			b.at = leave
		case math.Abs(in.cross(out)) < 0.5:
			b.at = arrive.towards(leave, 0.5)
		default:
			b.at = arrive.plus(in.times(leave.minus(arrive).cross(out) / in.cross(out)))
		}
		line = append(line, b)
	}
	return line
}

// rounded replaces each corner by a curve that starts at most radius from it.
func rounded(line []bend, radius float64) []bend {
	curved := []bend{line[0]}
	for i := 1; i < len(line)-1; i++ {
		at := line[i].at
		back, on := line[i-1].at.minus(at), line[i+1].at.minus(at)
		reach := min(radius, back.length()/2, on.length()/2)
		for _, p := range bow(at.plus(back.unit().times(reach)), at, at.plus(on.unit().times(reach)), 4) {
			curved = append(curved, bend{at: p, step: line[i].step})
		}
	}
	return append(curved, line[len(line)-1])
}
