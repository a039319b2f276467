package precedence

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func TestJunctionsCarryExactlyTheRulesThroughDroppedStops(t *testing.T) {
	oracle.Trials(t, 300, func(random *rand.Rand) {
		stops := oracle.Pick(random, 4, 12, 150)
		whole := New(stops, oracle.Before(random, stops, 3*stops))
		kept := random.Perm(stops)[:1+random.IntN(stops)]
		joined := New(len(kept), whole.Among(kept))
		flat := New(len(kept), joined.Flattened())
		want, throughJunctions, direct := whole.Closure(), joined.Closure(), flat.Closure()
		order := make([]int32, len(kept))
		for i, stop := range random.Perm(len(kept)) {
			order[i] = int32(stop)
		}
		total, wrong := true, false
		for i, a := range order {
			for _, b := range order[i+1:] {
				for _, pair := range [][2]int32{{a, b}, {b, a}} {
					precedes := want[kept[pair[0]]][kept[pair[1]]]
					if throughJunctions[pair[0]][pair[1]] != precedes || direct[pair[0]][pair[1]] != precedes {
						t.Fatalf("%d before %d should be %v", pair[0], pair[1], precedes)
					}
				}
				total = total && (direct[a][b] || direct[b][a])
				wrong = wrong || direct[b][a]
			}
		}
		sorted, only := joined.Sorted()
		_, sortedBroken := joined.Broken(joined.StopsOf(sorted))
		_, broken := joined.Broken(order)
		if only != total || sortedBroken || broken != wrong || len(flat.Later) != len(kept) {
			t.Fatalf("only %v (want %v), broken %v (want %v), own order broken %v", only, total, broken, wrong, sortedBroken)
		}
	})
}

func TestRulesThroughOneDroppedStopAreNotMultipliedOut(t *testing.T) {
	const side = 1000
	var rules []Rule
	var kept []int
	for i := range int32(side) {
		rules = append(rules, Rule{i, 2 * side}, Rule{2 * side, side + i})
		kept = append(kept, int(i), int(side+i))
	}
	if got := New(2*side+1, rules).Among(kept); len(got) != len(rules) {
		t.Errorf("%d rules became %d", len(rules), len(got))
	}
}

func TestCycleListsItsStopsInOrder(t *testing.T) {
	if got := New(5, []Rule{{4, 0}, {1, 2}, {2, 3}, {3, 1}, {3, 0}}).Cycle(); !slices.Equal(got, []int32{3, 1, 2}) {
		t.Errorf("got %v", got)
	}
}
