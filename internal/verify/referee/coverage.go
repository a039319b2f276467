package referee

import (
	"iter"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
)

// Coverage is what a round tool has to cover.
type Coverage struct {
	// Referee's grid has the usable cells, and IsFloor tells those that count.
	Referee
	IsFloor func(grid.Cell) bool
	// Reach is half the tool's width, in cells.
	Reach float64
	// Area is a polygon in the map's units, or empty.
	Area []grid.Point
}

// Judge counts the cells that can be covered from where some paths begin, and those of them that the paths miss.
// It returns one of the missed, if there is any.
func (c Coverage) Judge(paths [][]grid.Cell) (targets, missed int, example grid.Cell) {
	reached := make([]bool, c.Grid.Width()*c.Grid.Height())
	walked := make([]bool, len(reached))
	for _, path := range paths {
		if !reached[c.index(path[0])] {
			for cell := range c.Referee.Reach(path[0], false) {
				reached[c.index(cell)] = true
			}
		}
		for _, cell := range path {
			walked[c.index(cell)] = true
		}
	}
	coverable, covered := c.swept(reached), c.swept(walked)
	for cell := range c.inArea() {
		if c.IsFloor(cell) && coverable[c.index(cell)] {
			if targets++; !covered[c.index(cell)] {
				missed, example = missed+1, cell
			}
		}
	}
	return targets, missed, example
}

// swept marks the cells within reach of some. It lays the disc's chords over each run of those in a row.
func (c Coverage) swept(centres []bool) []bool {
	width, height, reach := c.Grid.Width(), c.Grid.Height(), c.Reach*(1+1e-9)
	// ends has, where chords begin, the column after the last that any of them covers.
	ends := make([]int32, len(centres))
	for y := range height {
		for first, row := 0, centres[y*width:][:width]; first < width; first++ {
			if !row[first] || first > 0 && row[first-1] {
				continue
			}
			after := first
			for after < width && row[after] {
				after++
			}
			for other := max(0, y-int(reach)); other <= min(height-1, y+int(reach)); other++ {
				half := int(math.Sqrt(reach*reach - float64((other-y)*(other-y))))
				begin := &ends[other*width+max(0, first-half)]
				*begin = max(*begin, int32(after+half))
			}
		}
	}
	swept := make([]bool, len(centres))
	for y := range height {
		end := int32(0)
		for x := range width {
			end = max(end, ends[y*width+x])
			swept[y*width+x] = int32(x) < end
		}
	}
	return swept
}

type edge struct{ x1, y1, x2, y2 float64 }

// inArea yields the cells whose centres are in the area, or on its edge.
func (c Coverage) inArea() iter.Seq[grid.Cell] {
	edges := make([]edge, len(c.Area))
	for i, p := range c.Area {
		edges[i].x1, edges[i].y1 = c.Grid.Coordinates(p)
		edges[i].x2, edges[i].y2 = c.Grid.Coordinates(c.Area[(i+1)%len(edges)])
	}
	return func(yield func(grid.Cell) bool) {
		for y := range c.Grid.Height() {
			above, below := crossings(edges, float64(y)-1e-10), crossings(edges, float64(y)+1e-10)
			for x := range c.Grid.Width() {
				if (len(edges) == 0 || encloses(above, x) || encloses(below, x)) && !yield(grid.Cell{X: x, Y: y}) {
					return
				}
			}
		}
	}
}

func crossings(edges []edge, y float64) (columns []float64) {
	for _, e := range edges {
		if (e.y1 < y) != (e.y2 < y) {
			columns = append(columns, e.x1+(e.x2-e.x1)*(y-e.y1)/(e.y2-e.y1))
		}
	}
	slices.Sort(columns)
	return columns
}

func encloses(crossings []float64, x int) bool {
	before, _ := slices.BinarySearch(crossings, float64(x)-1e-6)
	return before%2 == 1 || before < len(crossings) && crossings[before] <= float64(x)+1e-6
}
