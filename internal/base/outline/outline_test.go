package outline

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gridtour/gridtour/internal/base/bitmap"
)

const side = 12

// randomPoints lie on quarters of a cell, so that many fall on borders and corners, and some off the canvas.
func randomPoints(random *rand.Rand, count int) (points []Point) {
	for range count {
		points = append(points, Point{float64(random.IntN(4*side+16)-8) / 4, float64(random.IntN(4*side+16)-8) / 4})
	}
	return points
}

func turn(a, b, c Point) float64 { return (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X) }

// overlaps is the separating axis test of a convex polygon and a cell that has shrunk by a margin.
func overlaps(convex []Point, x, y int, margin float64) bool {
	left, top, right, bottom := float64(x)+margin, float64(y)+margin, float64(x+1)-margin, float64(y+1)-margin
	square, axes := []Point{{left, top}, {right, top}, {right, bottom}, {left, bottom}}, []Point{{1, 0}, {0, 1}}
	for i, a := range convex {
		b := convex[(i+1)%len(convex)]
		axes = append(axes, Point{a.Y - b.Y, b.X - a.X})
	}
	for _, axis := range axes {
		shadow := func(points []Point) (low, high float64) {
			low, high = math.Inf(1), math.Inf(-1)
			for _, p := range points {
				low, high = min(low, p.X*axis.X+p.Y*axis.Y), max(high, p.X*axis.X+p.Y*axis.Y)
			}
			return low, high
		}
		low, high := shadow(convex)
		if squareLow, squareHigh := shadow(square); high < squareLow || squareHigh < low {
			return false
		}
	}
	return true
}

func TestATriangleSetsTheCellsThatItOverlaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		c, corners := Canvas{Bitmap: bitmap.New(side, side)}, randomPoints(random, 3)
		c.Polygon(corners)
		for i := range side * side {
			x, y := i%side, i/side
			if want := overlaps(corners, x, y, graze); c.Has(c.Spot(x, y)) != want {
				t.Fatalf("%v: cell %d,%d should be %v", corners, x, y, want)
			}
		}
	}
}

func TestANotchStaysClear(t *testing.T) {
	c := Canvas{Bitmap: bitmap.New(200, 3)}
	c.Polygon([]Point{{0, 0}, {70, 0}, {70, 2}, {130, 2}, {130, 0}, {200, 0}, {200, 3}, {0, 3}})
	if c.Count() != 600-120 || c.Has(c.Spot(70, 1)) || !c.Has(c.Spot(130, 0)) {
		t.Errorf("%d cells are set", c.Count())
	}
}

func TestNoStepCrossesALine(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 1000 {
		c, ends := Canvas{Bitmap: bitmap.New(side, side)}, randomPoints(random, 2)
		c.Line(ends)
		for i := range side * side {
			x, y := i%side, i/side
			if c.Has(c.Spot(x, y)) {
				if !overlaps(ends, x, y, -1e-9) {
					t.Fatalf("%v: cell %d,%d is set, and is off the line", ends, x, y)
				}
				continue
			}
			for _, step := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
				toX, toY := x+step[0], y+step[1]
				from, to := Point{float64(x) + 0.5, float64(y) + 0.5}, Point{float64(toX) + 0.5, float64(toY) + 0.5}
				crosses := turn(ends[0], ends[1], from)*turn(ends[0], ends[1], to) < 0 &&
					turn(from, to, ends[0])*turn(from, to, ends[1]) < 0
				if crosses && toX >= 0 && max(toX, toY) < side && !c.Has(c.Spot(toX, toY)) {
					t.Fatalf("%v: the step from %v to %v crosses the line", ends, from, to)
				}
			}
		}
	}
}

func TestWorkIsLimited(t *testing.T) {
	c := Canvas{Bitmap: bitmap.New(side, side), work: mostWork - 5}
	c.Polygon([]Point{{-1e12, -1e12}, {1e12, -1e12}, {0, 1e12}})
	if !errors.Is(c.Err(), ErrTooMuch) || c.Count() == side*side {
		t.Errorf("got %v, and %d cells", c.Err(), c.Count())
	}
}
