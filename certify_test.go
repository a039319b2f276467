package gridtour_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func certificateOf(r gridtour.Result) []byte {
	var file bytes.Buffer
	_ = r.WriteCertificate(&file) // an empty file proves nothing
	return file.Bytes()
}

func checkWith(p gridtour.Problem, r gridtour.Result, file []byte) error {
	return gridtour.CheckCertificate(context.Background(), p, r, bytes.NewReader(file))
}

// certified checks a result's own certificate or, for a proof that came with none, one from a second search.
func certified(p gridtour.Problem, r gridtour.Result, options gridtour.Options) error {
	if options.Certify {
		return checkWith(p, r, certificateOf(r))
	} else if r.Status != gridtour.Optimal {
		return nil
	}
	options = gridtour.Options{Certify: true, Threads: 1, TimeLimit: gridtour.NoTimeLimit}
	again, err := gridtour.Solve(context.Background(), p, options)
	if refusal, ok := errors.AsType[*gridtour.InputError](err); ok && refusal.Field == "certificate" {
		return nil
	} else if err != nil {
		return err
	}
	return checkWith(p, r, certificateOf(again))
}

// drawRobotProblem adds to drawProblem the rules on where a robot may stand.
func drawRobotProblem(random *rand.Rand, side, stops int) gridtour.Problem {
	p := drawProblem(random, side, stops)
	p.Snap, p.Radius = oracle.Pick(random, 0, 1, 2.5, 9), oracle.Pick(random, 0, 0, 0, 1, 1.5)
	anywhere := func() grid.Cell { return grid.Cell{X: random.IntN(p.Grid.Width()), Y: random.IntN(p.Grid.Height())} }
	mask := func(terrain grid.Terrain) *grid.Grid {
		marked := []grid.Cell{anywhere(), anywhere(), anywhere()}
		g, _ := grid.New(p.Grid.Width(), p.Grid.Height(), func(c grid.Cell) grid.Terrain {
			if slices.Contains(marked, c) {
				return terrain
			}
			return grid.Floor
		})
		return oracle.Pick(random, g, nil, nil)
	}
	p.KeepOut, p.SpeedMask = mask(grid.Wall), mask(grid.Slowed(1+random.IntN(99)))
	p.Grid, _ = p.Grid.With(map[grid.Cell]grid.Terrain{anywhere(): grid.Unknown})
	p.UnknownFree = random.IntN(2) == 0
	p.Blocked = oracle.Pick(random, nil, []grid.Point{p.Start}, []grid.Point{p.Grid.Centre(anywhere())})
	if p.End != nil && random.IntN(2) == 0 {
		p.Blocked = append(p.Blocked, *p.End)
	}
	return p
}

// overstated is a result that claims a little more than it did, and is otherwise sound.
func overstated(r gridtour.Result, bound float64) gridtour.Result {
	r.Status, r.LowerBound, r.Gap = gridtour.Feasible, bound, (r.Cost-bound)/r.Cost
	return r
}

type wordCounts map[string]int

func (w wordCounts) add(file []byte) {
	seen := map[string]int{}
	for line := range strings.Lines(string(file)) {
		seen[strings.Fields(line)[0]]++
	}
	for word, count := range seen {
		if word != "case" || count > 1 {
			w[word]++
		}
	}
}

func (w wordCounts) require(t *testing.T, words ...string) {
	t.Helper()
	for _, word := range words {
		if oracle.TooFew(w[word] < 3) {
			t.Errorf("only %d certificates had %q", w[word], word)
		}
	}
}

func TestEveryBoundHasACertificateWheneverTheSearchStops(t *testing.T) {
	words := wordCounts{}
	oracle.Trials(t, 1200, func(random *rand.Rand) {
		p := oracle.Pick(random, drawProblem, drawRobotProblem)(random, 10, random.IntN(9))
		ctx, options := oracle.Thresholds(t.Context(), random), gridtour.Options{Certify: true, Threads: 1}
		want, got := solved(t, p, gridtour.Options{}), solved(t, p, options)
		if got.Status != want.Status || got.Cost != want.Cost {
			t.Fatalf("%s at %v, but %s at %v with no certificate, for %s", got.Status, got.Cost, want.Status, want.Cost, describe(p))
		}
		whole := oracle.StopAt(ctx, 4000)
		if r := solvedIn(whole, t, p, options); r.HasRoute() {
			words.add(certificateOf(r))
			solvedIn(oracle.StopAt(ctx, random.Int64N(1+whole.Count())), t, p, options)
		}
	})
	words.require(t, "case", "order", "sets", "loop", "path", "directed", "potentials", "subtour", "stretch", "insert")
}

// drawHardProblem has stops enough for a tree.
func drawHardProblem(random *rand.Rand) gridtour.Problem {
	p := scattered(random, 31, 12+random.IntN(30))
	switch random.IntN(5) {
	case 2:
		p = scattered(random, 40, 60)
	case 0:
		p.Stops = p.Stops[:12]
		for i := range p.Stops {
			p.Stops[i].AnyOf = []grid.Point{p.Stops[i].At, oracle.Pick(random, p.Stops...).At}
		}
	case 1:
		p.Stops = p.Stops[:min(16, len(p.Stops))]
		for _, rule := range oracle.Before(random, len(p.Stops), 8) {
			p.Before = append(p.Before, [2]string{strconv.Itoa(int(rule[0] + 1)), strconv.Itoa(int(rule[1] + 1))})
		}
	}
	return p
}

// branching leaves out most of what would close the gap without a tree.
func branching(ctx context.Context, random *rand.Rand) context.Context {
	return threshold.With(ctx, func(s *threshold.Set) {
		s.MostForSmallSubsets, s.MostSubsetWork, s.FirstSubsetWork = 0, 0, 0
		s.MostForCombs, s.ReserveEach = oracle.Pick(random, 0, 0, 99), oracle.Pick(random, 0, 1, 30)
		s.NoLocalSearch, s.MostWaiting = random.IntN(2) == 0, oracle.Pick(random, 1, 99)
		s.MostInsertionEntries = oracle.Pick(random, 0, s.MostInsertionEntries)
		s.MostEvidence = oracle.Pick(random, 100, s.MostEvidence, s.MostEvidence, s.MostEvidence)
	})
}

func TestTreesHaveCertificates(t *testing.T) {
	words, unfinished := wordCounts{}, 0
	oracle.Trials(t, 250, func(random *rand.Rand) {
		p, ctx := drawHardProblem(random), branching(t.Context(), random)
		options := gridtour.Options{Certify: true, Threads: 1 + random.IntN(2)}
		whole := oracle.StopAt(ctx, 100_000)
		r := solvedIn(whole, t, p, options)
		words.add(certificateOf(r))
		if r.Status != gridtour.Optimal && whole.Count() <= 100_000 && threshold.Of(ctx).MostEvidence > 100 {
			t.Fatalf("the search ended by itself at %v with bound %v, for %s", r.Cost, r.LowerBound, describe(p))
		}
		if r = solvedIn(oracle.StopAt(ctx, random.Int64N(1+whole.Count())), t, p, options); r.Status == gridtour.Feasible {
			unfinished++
		}
	})
	words.require(t, "fix", "edge", "crossings", "dominoes", "stretch", "runs", "insert")
	if oracle.TooFew(unfinished < 50) {
		t.Errorf("only %d searches were cut short", unfinished)
	}
}

// damaged changes a few numbers or lines.
func damaged(random *rand.Rand, file []byte) []byte {
	lines := strings.Split(strings.TrimSpace(string(file)), "\n")
	for range 1 + random.IntN(3) {
		i, j := random.IntN(len(lines)), random.IntN(len(lines))
		fields := strings.Fields(lines[i])
		k := random.IntN(len(fields))
		number, _ := strconv.ParseInt(fields[k], 10, 64)
		switch random.IntN(5) {
		case 0:
			lines[i], lines[j] = lines[j], lines[i]
			continue
		case 1:
			lines = slices.Delete(lines, i, i+1)
			continue
		case 2:
			fields = slices.Delete(fields, max(k, 1), min(max(k, 1)+2, len(fields)))
		default:
			fields[k] = fmt.Sprint(
				oracle.Pick(random, number+1, number-1, 2*number, -number, 0, number<<20, math.MaxInt64, math.MinInt64))
		}
		lines[i] = strings.Join(fields, " ")
	}
	return []byte(strings.Join(lines, "\n"))
}

// Each certificate is for a harder problem than the one that it is offered for, so what it claims is false there.
func TestNoCertificateProvesAFalseBound(t *testing.T) {
	easier := []func(*rand.Rand, *gridtour.Problem){
		func(_ *rand.Rand, p *gridtour.Problem) { p.Before, p.Ordered = nil, false },
		func(random *rand.Rand, p *gridtour.Problem) { p.Before = p.Before[:random.IntN(1+len(p.Before))] },
		func(random *rand.Rand, p *gridtour.Problem) {
			if stop := &p.Stops[random.IntN(len(p.Stops))]; stop.AnyOf == nil {
				stop.Within += 2
			} else {
				stop.AnyOf = append(slices.Clip(stop.AnyOf), p.Grid.Centre(oracle.FreeCells(random, p.Grid, 1)[0]))
			}
		},
		func(random *rand.Rand, p *gridtour.Problem) {
			opened := map[grid.Cell]grid.Terrain{}
			for range 12 {
				if c := (grid.Cell{X: random.IntN(p.Grid.Width()), Y: random.IntN(p.Grid.Height())}); p.Grid.At(c) != '~' {
					opened[c] = grid.Floor
				}
			}
			p.Grid, _ = p.Grid.With(opened)
		},
		func(_ *rand.Rand, p *gridtour.Problem) { p.Rules.Moves, p.Rules.Corners = 8, grid.Squeeze },
	}
	tried := 0
	oracle.Trials(t, 500, func(random *rand.Rand) {
		p := drawProblem(random, 12, 2+random.IntN(7))
		if random.IntN(4) == 0 {
			p = drawHardProblem(random)
		}
		ctx := oracle.StopAt(branching(t.Context(), random), 20_000)
		hard := solvedIn(ctx, t, p, gridtour.Options{Certify: true, Threads: 1})
		p.Stops = slices.Clone(p.Stops)
		oracle.Pick(random, easier...)(random, &p)
		easy, err := gridtour.Solve(t.Context(), p, gridtour.Options{Threads: 1})
		if err != nil || !hard.HasRoute() || !easy.HasRoute() || easy.Cost+1e-3 > hard.LowerBound {
			return
		}
		claim := overstated(hard, oracle.Pick(random, hard.LowerBound, easy.Cost+1e-3))
		if gridtour.Check(p, claim) != nil {
			return
		}
		tried++
		for i, file := 0, certificateOf(hard); i < 30; i, file = i+1, damaged(random, certificateOf(hard)) {
			if _, refused := errors.AsType[*gridtour.FaultError](checkWith(p, claim, file)); !refused {
				t.Fatalf("%v was proven where a route costs %v, by\n%s\nfor %s", claim.LowerBound, easy.Cost, file, describe(p))
			}
		}
	})
	if oracle.TooFew(tried < 80) {
		t.Errorf("only %d false bounds were tried", tried)
	}
}

func TestAProblemWithNoCertificateIsRefusedByName(t *testing.T) {
	g := oracle.Draw("...", "...")
	plain := gridtour.Problem{Grid: g, Stops: stopsAt(at(2, 1))}
	file := certificateOf(solved(t, plain, gridtour.Options{Certify: true}))
	for want, change := range map[string]func(*gridtour.Problem){
		"vehicles":  func(p *gridtour.Problem) { p.Vehicles = []gridtour.Vehicle{{}} },
		"turn_cost": func(p *gridtour.Problem) { p.TurnCost = 1 },
		"any_angle": func(p *gridtour.Problem) { p.AnyAngle = true },
		"any_start": func(p *gridtour.Problem) { p.AnyStart = true },
		"links":     func(p *gridtour.Problem) { p.Links = []gridtour.Link{{To: at(2, 1)}} },
		"nearest":   func(p *gridtour.Problem) { p.Stops = []gridtour.Stop{{At: at(2, 1), Nearest: true}} },
	} {
		p := plain
		change(&p)
		_, err := gridtour.Solve(t.Context(), p, gridtour.Options{Certify: true})
		for _, err := range []error{err, checkWith(p, solved(t, p, gridtour.Options{}), file)} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("with %s: %v", want, err)
			}
		}
	}
	plain.Stops = slices.Repeat(plain.Stops, 2001)
	if _, err := gridtour.Solve(t.Context(), plain, gridtour.Options{Certify: true}); err == nil || !strings.Contains(err.Error(), "limit is 2000") {
		t.Errorf("with too many stops: %v", err)
	}
	plain.Ordered = true
	solved(t, plain, gridtour.Options{Certify: true})
	if err := solved(t, plain, gridtour.Options{}).WriteCertificate(new(bytes.Buffer)); err == nil {
		t.Error("a result that was not certified wrote a certificate")
	}
}

func TestATiedSnapWithNoRouteNeedsNoCase(t *testing.T) {
	p := gridtour.Problem{
		Grid: oracle.Draw(".<.#...", "##.#..."), Start: at(3, 0), End: new(at(3, 1)), Snap: 1,
		Stops: []gridtour.Stop{{AnyOf: []grid.Point{at(0, 0), at(6, 0)}}},
	}
	if r := solved(t, p, gridtour.Options{Certify: true}); r.Status != gridtour.Optimal || r.Cost != 5 {
		t.Errorf("%s at %v", r.Status, r.Cost)
	}
}

func TestTwoWastedStepsInMillionsAreNotOptimal(t *testing.T) {
	p := gridtour.Problem{Grid: oracle.Draw("..~.", "..#."), Return: true, Stops: stopsAt(at(3, 0))}
	p.Rules.Costs = map[grid.Terrain]int{'~': 1e6}
	r := solved(t, p, gridtour.Options{Certify: true})
	r.Path, r.Waypoints = append(r.Path, grid.Cell{Y: 1}, grid.Cell{}), nil
	r.Cost, r.Steps, r.Turns = r.Cost+2, r.Steps+2, r.Turns+2
	if err := checkWith(p, r, certificateOf(r)); err == nil || !strings.Contains(err.Error(), "costs more than the lower") {
		t.Errorf("got %v", err)
	}
}
