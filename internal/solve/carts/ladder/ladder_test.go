package ladder

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func randomLayout(random *rand.Rand, ways ...Way) (l Layout) {
	rising := func(count int) (coordinates []int32) {
		for at := int32(0); len(coordinates) < count; at += 2 + random.Int32N(7) {
			coordinates = append(coordinates, at)
		}
		return coordinates
	}
	l.Aisles, l.Crossings = rising(1+random.IntN(5)), rising(2+random.IntN(MostCrossings-1))
	for segment := range len(l.Aisles) * l.blocks() {
		l.Ways = append(l.Ways, oracle.Pick(random, ways...))
		if segment < l.blocks() {
			l.Ways[segment] = Both
		}
	}
	l.Start = Junction{random.IntN(len(l.Aisles)), random.IntN(len(l.Crossings))}
	l.End = oracle.Pick(random, l.Start, Junction{random.IntN(len(l.Aisles)), random.IntN(len(l.Crossings))})
	return l
}

type position struct {
	aisle int
	along int32
}

func (l *Layout) position(p Point) position {
	return position{p.Segment / l.blocks(), l.Crossings[p.Segment%l.blocks()] + p.Offset}
}

func (l *Layout) junction(j Junction) position { return position{j.Aisle, l.Crossings[j.Crossing]} }

// walk goes unit by unit from one position through some points to another.
func (l *Layout) walk(from position, points []Point, to position) float64 {
	type state struct {
		position
		served int
	}
	return oracle.Explore(state{from, 0}, func(s state, visit func(state, float64)) {
		for i, p := range points {
			if l.position(p) == s.position {
				visit(state{s.position, s.served | 1<<i}, 0)
			}
		}
		for k, crossing := range l.Crossings {
			for _, aisle := range []int{s.aisle - 1, s.aisle + 1} {
				if s.along == crossing && aisle >= 0 && aisle < len(l.Aisles) {
					width := l.Aisles[aisle] - l.Aisles[s.aisle]
					visit(state{position{aisle, s.along}, s.served}, float64(max(width, -width)))
				}
			}
			if k == l.blocks() {
				break
			}
			way := l.Ways[s.aisle*l.blocks()+k]
			if s.along >= crossing && s.along < l.Crossings[k+1] && (way == Both || way == Up) {
				visit(state{position{s.aisle, s.along + 1}, s.served}, 1)
			}
			if s.along > crossing && s.along <= l.Crossings[k+1] && (way == Both || way == Down) {
				visit(state{position{s.aisle, s.along - 1}, s.served}, 1)
			}
		}
	})[state{to, 1<<len(points) - 1}]
}

func TestLengthsAgreeWithWalking(t *testing.T) {
	oracle.Trials(t, 150, func(random *rand.Rand) {
		ways := oracle.Pick(random, []Way{Both}, []Way{Both, Both, Closed}, []Way{Both, Up, Down})
		l := New(randomLayout(random, ways...))
		var points []Point
		for range 1 + random.IntN(7) {
			if segment := random.IntN(len(l.Ways)); l.Ways[segment] != Closed {
				points = append(points, Point{segment, 1 + random.Int32N(l.length(segment)-1)})
			}
		}
		p, set := l.NewPricer(points), make([]uint64, len(l.Ways))
		for i, point := range points {
			p.Mark(set, point)
			got, _ := l.Distance(&points[i/2], &point)
			if want := l.walk(l.position(points[i/2]), nil, l.position(point)); float64(got) != want {
				t.Fatalf("in %+v, from %v to %v is %v, not %v", l.Layout, points[i/2], point, want, got)
			}
		}
		got, want := float64(p.Length(set)), l.walk(l.junction(l.Start), points, l.junction(l.End))
		if oneWay := ways[len(ways)-1] == Down; got > want || got < want && !oneWay {
			t.Fatalf("in %+v, the trip through %v is %v, not %v", l.Layout, points, want, got)
		} else if oneWay {
			return
		}
		at, walked, met := l.junction(l.Start), 0.0, make([]uint64, len(set))
		for _, point := range p.Sequence(set) {
			p.Mark(met, point)
			at, walked = l.position(point), walked+l.walk(at, nil, l.position(point))
		}
		if walked += l.walk(at, nil, l.junction(l.End)); walked != want || !slices.Equal(met, set) {
			t.Fatalf("in %+v, %v is no trip of %v through %v", l.Layout, p.Sequence(set), want, points)
		}
	})
}

func TestTheStatesOfTheTallestLadderFit(t *testing.T) {
	l := Layout{Aisles: []int32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, End: Junction{8, 2}}
	for crossing := range int32(MostCrossings) {
		l.Crossings = append(l.Crossings, 2*crossing)
	}
	l.Ways, l.Start = make([]Way, len(l.Aisles)*l.blocks()), Junction{4, 0}
	if got := New(l).NewPricer(nil).Length(make([]uint64, len(l.Ways))); got != 8 {
		t.Errorf("got %d", got)
	}
}

func TestACrowdedAisleKeepsItsFarthestPoint(t *testing.T) {
	l := New(Layout{Aisles: []int32{0}, Crossings: []int32{0, 300}, Ways: []Way{Both}})
	var points []Point
	for offset := range int32(200) {
		points = append(points, Point{Offset: 1 + offset})
	}
	p, set := l.NewPricer(points), []uint64{0}
	for _, point := range points {
		p.Mark(set, point)
	}
	if got := p.Length(set); got != 400 {
		t.Errorf("got %d", got)
	}
}
