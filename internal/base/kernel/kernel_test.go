package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func TestSpreadMatchesItsTwin(t *testing.T) {
	var chosen, plain Wave
	oracle.Trials(t, 500, func(random *rand.Rand) {
		rows, cells := make([]uint32, 1+random.IntN(WaveSide)), make([]WaveCell, 1+random.IntN(WaveLanes))
		for y := range rows {
			rows[y] = random.Uint32() | random.Uint32()
		}
		for i := range cells {
			cells[i] = WaveCell{uint8(random.IntN(WaveSide)), uint8(random.IntN(len(rows)))}
			rows[cells[i].Y] |= 1 << cells[i].X
		}
		chosen.Spread(rows, cells)
		spreadPlain(&plain, plain.seed(rows, cells), len(cells))
		for from := range cells {
			want := breadthFirst(rows, cells[from])
			for to, cell := range cells {
				for _, w := range []*Wave{&chosen, &plain} {
					steps, reached := w.Steps(from, to)
					if wanted, ok := want[cell]; reached != ok || ok && steps != wanted {
						t.Fatalf("from %v to %v: %d steps and %t, not %d and %t", cells[from], cell, steps, reached, wanted, ok)
					}
				}
			}
		}
	})
}

func breadthFirst(rows []uint32, from WaveCell) map[WaveCell]int {
	steps := map[WaveCell]int{from: 0}
	for queue := []WaveCell{from}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, next := range []WaveCell{{at.X + 1, at.Y}, {at.X - 1, at.Y}, {at.X, at.Y + 1}, {at.X, at.Y - 1}} {
			if _, seen := steps[next]; !seen && int(next.Y) < len(rows) && rows[next.Y]>>next.X&1 != 0 {
				steps[next], queue = steps[at]+1, append(queue, next)
			}
		}
	}
	return steps
}

func TestFillStackedMatchesItsTwin(t *testing.T) {
	oracle.Trials(t, 60, func(random *rand.Rand) {
		var costs [StackedStops]StackedRow
		chosen, most := make([]StackedRow, 2<<random.IntN(StackedStops)), oracle.Pick(random, 10, 100, 256)
		for lane := range StackedLanes {
			for a := range costs {
				chosen[0][a][lane] = uint8(random.IntN(most))
				for b := range costs[a] {
					costs[a][b][lane] = uint8(random.IntN(most))
				}
			}
		}
		plain := slices.Clone(chosen)
		FillStacked(chosen, &costs)
		fillStackedPlain(plain, &costs)
		if !slices.Equal(chosen, plain) {
			t.Fatal("the tables differ")
		}
	})
}

func TestFillSubsetsMatchesItsTwin(t *testing.T) {
	oracle.Trials(t, 100, func(random *rand.Rand) {
		var costs [SubsetLanes]SubsetRow
		chosen, most := make([]SubsetRow, 2<<random.IntN(11)), oracle.Pick(random, 10, 1000, 1<<16)
		for a := range costs {
			chosen[0][a] = uint16(random.IntN(most))
			for b := range costs[a] {
				costs[a][b] = uint16(random.IntN(most))
			}
		}
		plain := slices.Clone(chosen)
		FillSubsets(chosen, &costs)
		fillSubsetsPlain(plain, &costs)
		if !slices.Equal(chosen, plain) {
			t.Fatal("the tables differ")
		}
	})
}

func TestSweepMatchesItsTwin(t *testing.T) {
	oracle.Trials(t, 300, func(random *rand.Rand) {
		nodes := 1 + random.IntN(60)
		first, order := []uint32{0}, make([]uint32, nodes)
		var edges []Edge
		labels, stale := make([]Labels, nodes), make([]bool, nodes)
		for node, shuffled := range random.Perm(nodes) {
			for range random.IntN(5) {
				edges = append(edges, Edge{uint32(random.IntN(nodes)), random.Uint32N(oracle.Pick[uint32](random, 9, Unreached))})
			}
			first, order[node], stale[node] = append(first, uint32(len(edges))), uint32(shuffled), random.IntN(2) == 0
			for lane := range SweepLanes {
				labels[node][lane] = oracle.Pick(random, Unreached, random.Uint32N(50))
			}
		}
		plainLabels, plainStale := slices.Clone(labels), slices.Clone(stale)
		got := Sweep(order, false, first, edges, labels, stale) + Sweep(order, true, first, edges, labels, stale)
		want := sweepPlain(order, 0, 1, first, edges, plainLabels, plainStale) +
			sweepPlain(order, nodes-1, -1, first, edges, plainLabels, plainStale)
		if got != want || !slices.Equal(labels, plainLabels) || !slices.Equal(stale, plainStale) {
			t.Fatal("the sweeps differ")
		}
	})
}

func TestScanMatchesItsTwin(t *testing.T) {
	a := NewAlphabet(". ", "#xX")
	if got := a.block([]byte(".#S x*.")); got != (Block{Floor: 0b1001001, Other: 0b0100100}) {
		t.Errorf("floor and other are %b", got)
	}
	oracle.Trials(t, 2000, func(random *rand.Rand) {
		text := make([]byte, 100)
		for i := range text {
			text[i] = oracle.Pick(random, '.', ' ', '#', 'x', byte(random.Uint32()), byte(random.Uint32()))
		}
		text = text[:random.IntN(len(text)+1)]
		got, want := a.Scan(make([]Block, 4), text), make([]Block, (len(text)+ScanWidth-1)/ScanWidth)
		scanPlain(a, want, text)
		if !slices.Equal(got, want) {
			t.Fatalf("%q gives %b, not %b", text, got, want)
		}
	})
}
