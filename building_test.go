package gridtour_test

import (
	"errors"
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

// drawBuilding mixes floors, links, doors, turn costs and penalties with the other rules.
func drawBuilding(random *rand.Rand, side, stops int) gridtour.Problem {
	sometimes := func() bool { return random.IntN(3) == 0 }
	floors, terrain := make([]*grid.Grid, oracle.Pick(random, 1, 1, 2, 3)), oracle.Pick(random, "", "", "~", "<>^v~")
	for i := range floors {
		floors[i] = oracle.Map(random, 2+random.IntN(side), 2+random.IntN(side), terrain)
	}
	g, _ := grid.Join(floors...)
	anywhere := func() grid.Point { return g.Centre(oracle.FreeCells(random, g, 1)[0]) }
	p := gridtour.Problem{Grid: g, Rules: oracle.Moves(random), Start: anywhere(), Return: sometimes()}
	p.Rules.Costs = map[grid.Terrain]int{'~': 3}
	if !p.Return && sometimes() {
		p.End = new(anywhere())
	}
	for range random.IntN(3) + 4*(len(floors)-1) {
		link := gridtour.Link{From: anywhere(), To: anywhere(), Cost: oracle.Pick(random, 0, 1, 2.5, 7), OneWay: sometimes()}
		if math.Hypot(link.From.X-link.To.X, link.From.Y-link.To.Y) >= 2 {
			p.Links = append(p.Links, link)
		}
	}
	penalised := sometimes()
	for range stops {
		stop := gridtour.Stop{At: anywhere()}
		if sometimes() {
			stop.AnyOf = []grid.Point{anywhere(), anywhere()}
		}
		if penalised && !sometimes() {
			stop.Penalty = new(oracle.Pick(random, 0, 3.25, 12))
		}
		p.Stops = append(p.Stops, stop)
	}
	for range random.IntN(2) * random.IntN(6) {
		key := strconv.Itoa(1 + random.IntN(stops))
		p.Doors = append(p.Doors, gridtour.Door{Key: key, Cells: []grid.Point{anywhere(), anywhere()}[:1+random.IntN(2)]})
	}
	if p.TurnCost = oracle.Pick(random, 0, 0, 0, 0.5, 1, 4); sometimes() {
		p.Heading = new(oracle.Pick(random, 0, 90, 225, -100.5))
	}
	p.Ordered = random.IntN(8) == 0
	if !p.Ordered && sometimes() {
		for _, rule := range oracle.Before(random, stops, stops) {
			p.Before = append(p.Before, [2]string{strconv.Itoa(int(rule[0] + 1)), strconv.Itoa(int(rule[1] + 1))})
		}
	}
	return p
}

// cheapestInBuilding searches over every cell, heading, and set of stops served or left out.
func cheapestInBuilding(p gridtour.Problem) float64 {
	type state struct {
		at           grid.Cell
		heading      float64
		done, served int
	}
	const free = 1000
	number := func(name string) int { return int(name[0] - '1') }
	grids := map[int]*grid.Grid{}
	ground := func(served int) *grid.Grid {
		if grids[served] == nil {
			walls := map[grid.Cell]grid.Terrain{}
			for _, door := range p.Doors {
				for _, at := range door.Cells {
					if served>>number(door.Key)&1 == 0 {
						walls[cellAt(at)] = grid.Wall
					}
				}
			}
			shut, _ := p.Grid.With(walls)
			for _, c := range cellsOf(shut, shut.Free) {
				for i := range p.Size * p.Size {
					if !shut.Free(grid.Cell{X: c.X + i%p.Size, Y: c.Y + i/p.Size}) {
						walls[c] = grid.Wall
					}
				}
			}
			grids[served], _ = p.Grid.With(walls)
		}
		return grids[served]
	}
	needs := make([]int, len(p.Stops))
	for i := 0; p.Ordered && i < len(needs); i++ {
		needs[i] = 1<<i - 1
	}
	for _, pair := range p.Before {
		needs[number(pair[1])] |= 1 << number(pair[0])
	}
	first, end, best := state{at: cellAt(p.Start), heading: free}, endOf(p), math.Inf(1)
	if !ground(0).Free(first.at) {
		return best
	} else if p.Heading != nil {
		first.heading = *p.Heading
	}
	for s, c := range oracle.Explore(first, func(s state, visit func(state, float64)) {
		for i, stop := range p.Stops {
			if ready := s.done>>i&1 == 0 && needs[i]&^s.done == 0; ready && serves(stop, s.at) {
				visit(state{s.at, s.heading, s.done | 1<<i, s.served | 1<<i}, 0)
			} else if ready && stop.Penalty != nil {
				visit(state{s.at, s.heading, s.done | 1<<i, s.served}, *stop.Penalty)
			}
		}
		oracle.Steps(ground(s.served), p.Rules, s.at, func(to grid.Cell, c float64) {
			heading := float64(free)
			if p.TurnCost > 0 {
				heading = math.Round(math.Atan2(float64(s.at.Y-to.Y), float64(to.X-s.at.X)) * 180 / math.Pi)
			}
			if s.heading != free {
				c += math.Abs(math.Remainder(heading-s.heading, 360)) / 90 * p.TurnCost
			}
			visit(state{to, heading, s.done, s.served}, c)
		})
		for _, link := range p.Links {
			for _, way := range [][2]grid.Point{{link.From, link.To}, {link.To, link.From}} {
				if cellAt(way[0]) == s.at && ground(s.served).Free(cellAt(way[1])) && (way[0] == link.From || !link.OneWay) {
					visit(state{cellAt(way[1]), free, s.done, s.served}, link.Cost)
				}
			}
		}
	}) {
		if s.done == 1<<len(p.Stops)-1 && (end == nil || s.at == *end) {
			best = min(best, c)
		}
	}
	return best
}

func TestBuildingsMatchAnExhaustiveSearch(t *testing.T) {
	oracle.Trials(t, 900, func(random *rand.Rand) {
		p := drawBuilding(random, 5, 1+random.IntN(4))
		costs(t, random, p, cheapestInBuilding(p))
	})
}

func TestDoorsShutOutALargeTraveller(t *testing.T) {
	open := oracle.Draw(slices.Repeat([]string{"...~...."}, 7)...)
	oracle.Trials(t, 100, func(random *rand.Rand) {
		anywhere := func() grid.Point { return at(float64(random.IntN(7)), float64(random.IntN(6))) }
		p := gridtour.Problem{Grid: open, Rules: oracle.Moves(random), Size: 2, Start: anywhere()}
		p.Rules.Costs, p.Rules.Prices = nil, map[grid.Terrain]float64{'~': oracle.Pick(random, 0.25, 2.5)}
		p.Stops, p.TurnCost = stopsAt(anywhere(), anywhere(), anywhere()), oracle.Pick(random, 0, 0.7)
		p.Doors = []gridtour.Door{door("1", anywhere(), anywhere()), door("2", anywhere())}
		costs(t, random, p, cheapestInBuilding(p))
	})
}

func TestAnyStartTakesLinks(t *testing.T) {
	oracle.Trials(t, 200, func(random *rand.Rand) {
		p := drawBuilding(random, 4, 1+random.IntN(3))
		p.Doors, p.TurnCost, p.Heading, p.AnyStart = nil, 0, nil, true
		for i := range p.Stops {
			p.Stops[i].Penalty = nil
		}
		want := math.Inf(1)
		for _, c := range cellsOf(p.Grid, p.Grid.Free) {
			if from := p; slices.ContainsFunc(p.Stops, func(s gridtour.Stop) bool { return serves(s, c) }) {
				from.Start = p.Grid.Centre(c)
				want = min(want, cheapestInBuilding(from))
			}
		}
		costs(t, random, p, want)
	})
}

func TestTurnCostsHoldOnLargerMaps(t *testing.T) {
	oracle.Trials(t, 25, func(random *rand.Rand) {
		p := drawBuilding(random, 24, 3)
		p.Doors, p.TurnCost = nil, oracle.Pick(random, 0.1, 3, 5000)
		costs(t, random, p, cheapestInBuilding(p))
	})
}

func TestTheTourWithOpenDoorsGivesATrueBound(t *testing.T) {
	oracle.Trials(t, 300, func(random *rand.Rand) {
		p := drawBuilding(random, 5, 2+random.IntN(4))
		p.Doors = append(p.Doors, door("1", p.Stops[1].At))
		ctx := threshold.With(oracle.StopAt(oracle.Thresholds(t.Context(), random), 4000), func(s *threshold.Set) {
			s.Keyed = threshold.Keyed{MostKeyedInSets: oracle.Pick(random, 0, 64)}
		})
		r, want := solvedIn(ctx, t, p, gridtour.Options{Threads: 1}), cheapestInBuilding(p)
		if r.HasRoute() && r.LowerBound > want+1e-6 || r.Status == gridtour.Infeasible && !math.IsInf(want, 1) {
			t.Fatalf("got %s with the bound %v, but the optimum is %v for %s", r.Status, r.LowerBound, want, describe(p))
		}
	})
}

func TestFleetsAndMatricesUseLinksAndTurns(t *testing.T) {
	oracle.Trials(t, 150, func(random *rand.Rand) {
		p := drawBuilding(random, 4, 1+random.IntN(3))
		p.Doors, p.Heading = nil, nil
		if p.AnyAngle = random.IntN(3) == 0 && !strings.ContainsAny(oracle.Rows(p.Grid), "<>^v"); p.AnyAngle {
			p.Rules, p.TurnCost = grid.Rules{}, 0
		}
		m, err := gridtour.NewPlanner(p.Grid).Matrix(t.Context(), p, gridtour.Options{})
		if err != nil {
			t.Fatal(err)
		}
		leg := p
		leg.Stops, leg.Before, leg.End, leg.Return = []gridtour.Stop{{At: p.Stops[0].At, AnyOf: p.Stops[0].AnyOf}},
			nil, nil, false
		want, joined := m.Cost(0, 1)
		if !joined {
			want = math.Inf(1)
		}
		costs(t, random, leg, want)
		leg.Vehicles, leg.Stops[0].Window = []gridtour.Vehicle{{Count: 2}}, &gridtour.Window{Opens: 3, Closes: want + 3.001}
		costs(t, random, leg, want)
	})
}

func TestNothingReachesFromFloorToFloor(t *testing.T) {
	g, _ := grid.Join(oracle.Draw("...", "..."), oracle.Draw("#......"))
	p := gridtour.Problem{Grid: g, Radius: 3, Start: g.OnFloor(0, grid.Point{X: 2, Y: 1}), Snap: 20}
	p.Stops = []gridtour.Stop{{At: g.OnFloor(1, grid.Point{X: 0}), Within: 20, Nearest: true}}
	if r := solved(t, p, gridtour.Options{}); r.Status != gridtour.Infeasible || !strings.Contains(r.Reason, `"1" at 0,0,1 `) {
		t.Fatalf("got %+v", r)
	}
	p.Links = []gridtour.Link{{From: p.Start, To: g.OnFloor(1, grid.Point{X: 6}), Cost: 2}}
	text, _ := solved(t, p, gridtour.Options{}).MarshalJSON()
	if !strings.Contains(string(text), `"path":[[2,1,0],[6,0,1]]`) {
		t.Errorf("got %s", text)
	}
}

func TestCheckKnowsDoorsLinksAndTurns(t *testing.T) {
	p := gridtour.Problem{
		Grid: oracle.Draw("....#."), Start: grid.Point{X: 1}, TurnCost: 1,
		Stops: []gridtour.Stop{{At: grid.Point{X: 5}}, {Name: "key"}},
		Links: []gridtour.Link{{From: grid.Point{X: 3}, To: grid.Point{X: 5}, OneWay: true}},
		Doors: []gridtour.Door{{Key: "key", Cells: []grid.Point{{X: 2}}}},
	}
	r := solved(t, p, gridtour.Options{})
	for want, change := range map[string]func(*gridtour.Problem){
		"shut by a door": func(p *gridtour.Problem) {
			p.Doors = append(slices.Clone(p.Doors), gridtour.Door{Key: "1", Cells: p.Doors[0].Cells})
		},
		"a neighbouring":    func(p *gridtour.Problem) { p.Links = nil },
		"so far costs 4":    func(p *gridtour.Problem) { p.TurnCost = 0 },
		`"key" is given as`: func(p *gridtour.Problem) { p.Heading = new(0.0) },
	} {
		other := p
		change(&other)
		if fault, ok := errors.AsType[*gridtour.FaultError](gridtour.Check(other, r)); !ok ||
			!strings.Contains(fault.Cause, want) {
			t.Errorf("got %v, want %q", fault, want)
		}
	}
}

func TestNoThresholdOrStopSpoilsABoundInABuilding(t *testing.T) {
	cutShort := 0
	oracle.Trials(t, 300, func(random *rand.Rand) {
		p := drawBuilding(random, 5, 2+random.IntN(4))
		optimum := cheapestInBuilding(p)
		ctx := threshold.With(oracle.Thresholds(t.Context(), random), func(s *threshold.Set) {
			s.FirstRelaxedWidth = oracle.Pick(random, 0, 16, 4096)
		})
		whole := oracle.StopAt(ctx, 4000)
		requireTrue(whole, t, p, optimum)
		for range 3 {
			if requireTrue(oracle.StopAt(ctx, random.Int64N(1+whole.Count())), t, p, optimum).Status == gridtour.Feasible {
				cutShort++
			}
		}
	})
	if oracle.TooFew(cutShort < 50) {
		t.Errorf("only %d runs were cut short with a route", cutShort)
	}
}

func TestChargesOfAnySizeKeepTheBoundTrue(t *testing.T) {
	oracle.Trials(t, 300, func(random *rand.Rand) {
		p := drawBuilding(random, 4, 2+random.IntN(2))
		for i := range p.Stops {
			p.Stops[i].Penalty = nil
		}
		for i := range p.Links {
			p.Links[i].Cost = oracle.Pick(random, 1e-3/3, 1.0/3, 1e6, 1e7+0.1)
		}
		p.TurnCost = oracle.Pick(random, 0, 1e-3/7, 1.0/7, 1e4)
		r, err := gridtour.Solve(t.Context(), p, gridtour.Options{Threads: 1})
		if _, refused := errors.AsType[*gridtour.InputError](err); refused {
			return
		}
		want := cheapestInBuilding(p)
		if err != nil || r.HasRoute() == math.IsInf(want, 1) ||
			r.HasRoute() && (r.LowerBound > want*(1+1e-13) || !oracle.Close(r.Cost, want)) {
			t.Fatalf("got %v with the bound %v (%v), want %v for %s", r.Cost, r.LowerBound, err, want, describe(p))
		}
	})
}

func TestTheBoundWithoutTurnsSurvivesAFineUnit(t *testing.T) {
	p := gridtour.Problem{
		Grid: oracle.Draw("......", "......"), Stops: stopsAt(at(5, 0), at(5, 1)), TurnCost: 0.01,
		Links: []gridtour.Link{{From: at(0, 0), To: at(2, 0), Cost: 1e-3 / 3}},
	}
	if r := solved(t, p, gridtour.Options{Gap: 0.5}); r.Status != gridtour.Feasible || r.LowerBound < 4 {
		t.Errorf("%s at %v, with the bound %v", r.Status, r.Cost, r.LowerBound)
	}
}

func TestTwoVehiclesShareABuilding(t *testing.T) {
	oracle.Trials(t, 120, func(random *rand.Rand) {
		p := drawBuilding(random, 4, 2+random.IntN(3))
		p.Doors, p.Before, p.Ordered = nil, nil, false
		most := oracle.Pick(random, 6.1, 12.1, 100)
		shares := make([]float64, 1<<len(p.Stops))
		for set := 1; set < len(shares); set++ {
			share := p
			share.Stops = nil
			for i := range p.Stops {
				if p.Stops[i].Penalty = nil; set>>i&1 != 0 {
					share.Stops = append(share.Stops, p.Stops[i])
				}
			}
			if shares[set] = cheapestInBuilding(share); shares[set] > most {
				shares[set] = math.Inf(1)
			}
		}
		want := math.Inf(1)
		for set := range shares {
			want = min(want, shares[set]+shares[len(shares)-1-set])
		}
		p.Vehicles, p.MaxCost = []gridtour.Vehicle{{Count: 2}}, &most
		ctx := oracle.StopAt(oracle.Thresholds(t.Context(), random), 4000)
		if r := requireTrue(ctx, t, p, want); r.Status == gridtour.Feasible {
			costs(t, random, p, want)
		}
	})
}

func TestALongRouteIsDrawnThroughLinks(t *testing.T) {
	p := gridtour.Problem{Grid: oracle.Draw("..#.."), Ordered: true}
	p.Links = []gridtour.Link{{From: at(1, 0), To: at(3, 0), Cost: 0.5}}
	p.Stops = slices.Repeat(stopsAt(at(4, 0), at(3, 0), at(0, 0)), 200)
	costs(t, rand.New(rand.NewPCG(1, 1)), p, 200*5)
}
