package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func TestSpreadMatchesItsTwin(t *testing.T) {
	oracle.Trials(t, 500, func(random *rand.Rand) {
		open := make([]uint32, 1+random.IntN(WaveSide))
		for y := range open {
			open[y] = random.Uint32() | random.Uint32()
		}
		place := func() WaveTarget {
			y, bit := random.IntN(len(open)), uint32(1)<<random.IntN(WaveSide)
			open[y] |= bit
			return WaveTarget{uint32(y + 1), bit}
		}
		var chosen Wave
		for lane := range WaveLanes {
			source := place()
			chosen.Reached[source.Row][lane] = source.Bit
		}
		targets := make([]WaveTarget, 1+random.IntN(WaveTargets))
		for i := range targets {
			targets[i] = place()
		}
		plain := chosen
		chosen.Spread(open, targets)
		spreadPlain(open, targets, &plain.Reached, &plain.Steps)
		for i, target := range targets {
			for lane := range WaveLanes {
				reached := plain.Reached[target.Row][lane] & target.Bit
				if chosen.Reached[target.Row][lane]&target.Bit != reached ||
					reached != 0 && chosen.Steps[i][lane] != plain.Steps[i][lane] {
					t.Fatalf("target %d, lane %d: %d steps, not %d", i, lane, chosen.Steps[i][lane], plain.Steps[i][lane])
				}
			}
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
