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
		p.TurnCost, p.Doors = 0, append(p.Doors, gridtour.Door{Key: "1", Cells: []grid.Point{p.Stops[1].At}})
		ctx := threshold.With(t.Context(), func(s *threshold.Set) {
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
		leg.Stops, leg.Before, leg.End, leg.Return = []gridtour.Stop{{At: p.Stops[0].At, AnyOf: p.Stops[0].AnyOf}}, nil, nil, false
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
		if fault, ok := errors.AsType[*gridtour.FaultError](gridtour.Check(other, r)); !ok || !strings.Contains(fault.Cause, want) {
			t.Errorf("got %v, want %q", fault, want)
		}
	}
}
