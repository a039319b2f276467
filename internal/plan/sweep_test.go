package plan

import (
	"context"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// tiedSweep has paths of one place: a pattern's number, or 3 once reshaped. Pattern 1 is laid only after 2 is kept.
type tiedSweep struct{ kept chan struct{} }

type twoEnds struct{ cost.Table }

func (twoEnds) Len() int { return 2 }

func (tiedSweep) Patterns() int                                               { return 3 }
func (tiedSweep) Open() bool                                                  { return true }
func (tiedSweep) Bound(context.Context) cost.Cost                             { return 1 }
func (tiedSweep) Cost(p []int) cost.Cost                                      { return []cost.Cost{3, 2, 2, 4}[p[0]] }
func (tiedSweep) Cut(_ context.Context, path []int, _ uint64) [][]int         { return [][]int{path} }
func (tiedSweep) Complete(_ context.Context, s [][]int) [][]int               { return s }
func (tiedSweep) Joints(context.Context, [][]int) (cost.Table, error)         { return twoEnds{}, nil }
func (tiedSweep) Join(_ context.Context, s [][]int, _ []int32) ([]int, error) { return s[0], nil }

func (s tiedSweep) Lay(_ context.Context, pattern int) [][]int {
	if pattern == 1 {
		<-s.kept
	}
	return [][]int{{pattern}}
}

func (s tiedSweep) Shape(_ context.Context, path []int, _ int64, _ bool, _ uint64) []int {
	if path[0] == 2 {
		close(s.kept)
	}
	return []int{3}
}

func TestTiedSweepsGoByPatternAndNotByTiming(t *testing.T) {
	clock := Start(t.Context())
	defer clock.Stop()
	var best Swept[int]
	err := SolveSweep(clock, tiedSweep{make(chan struct{})}, SweepOptions[int]{Threads: 2, Offer: func(s Swept[int]) bool {
		best = s
		return s.Cost == 2
	}})
	if err != nil || best.Path[0] != 1 {
		t.Errorf("got %v and %v, want the path of pattern 1", best, err)
	}
}
