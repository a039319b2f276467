package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

// site is a cell and everything that happens there.
type site struct {
	cell       grid.Cell
	start, end bool
	calls      []call
}

// call is one stop at a site.
type call struct {
	stop int
	// number is the place in the serving order, from 1, and 0 for a stop that is not served.
	number  int
	step    int
	skipped bool
}

// itinerary is where a scene puts its start, its end and each stop.
type itinerary struct {
	// sites has the start's first, then the end's, then the rest in serving order.
	sites []*site
	// ofStop is nil for a stop that is off the map.
	ofStop []*site
}

func newItinerary(s *Scene) itinerary {
	problem, result := &s.Problem, &s.Result
	it, byCell := itinerary{ofStop: make([]*site, len(problem.Stops))}, map[grid.Cell]*site{}
	at := func(cell grid.Cell) *site {
		if byCell[cell] == nil {
			byCell[cell] = &site{cell: cell}
			it.sites = append(it.sites, byCell[cell])
		}
		return byCell[cell]
	}
	snapped := map[[2]string]grid.Point{}
	for _, snap := range result.Snapped {
		snapped[[2]string{snap.What, snap.Name}] = snap.To
	}
	locate := func(what, name string, position grid.Point) (grid.Cell, bool) {
		if to, moved := snapped[[2]string{what, name}]; moved {
			position = to
		}
		return problem.Grid.Locate(position)
	}
	if cell, inside := locate("start", "", problem.Start); inside {
		at(cell).start = true
	}
	if problem.End != nil {
		if cell, inside := locate("end", "", *problem.End); inside {
			at(cell).end = true
		}
	}
	add := func(cell grid.Cell, c call) {
		it.ofStop[c.stop] = at(cell)
		it.ofStop[c.stop].calls = append(it.ofStop[c.stop].calls, c)
	}
	for i, visit := range result.Visits {
		add(visit.Cell, call{stop: visit.Stop, number: i + 1, step: visit.Step})
	}
	skipped := make([]bool, len(problem.Stops))
	for _, skip := range result.Skipped {
		skipped[skip.Stop] = true
	}
	for stop := range problem.Stops {
		if it.ofStop[stop] != nil {
			continue
		}
		if cell, inside := locate("stop", stopName(problem, stop), places(&problem.Stops[stop])[0]); inside {
			add(cell, call{stop: stop, skipped: skipped[stop]})
		}
	}
	return it
}

func stopName(p *gridtour.Problem, stop int) string {
	if name := p.Stops[stop].Name; name != "" {
		return name
	}
	return strconv.Itoa(stop + 1)
}

func places(stop *gridtour.Stop) []grid.Point {
	if len(stop.AnyOf) > 0 {
		return stop.AnyOf
	}
	return []grid.Point{stop.At}
}

// positions lists every position that a problem names.
func positions(p *gridtour.Problem) []grid.Point {
	all := []grid.Point{p.Start}
	if p.End != nil {
		all = append(all, *p.End)
	}
	for i := range p.Stops {
		all = append(all, places(&p.Stops[i])...)
	}
	return all
}

// skipMark stands for skipped stops among a site's tokens.
const skipMark = "×"

// tokens tells a site in order: S, its stops' numbers with runs of three or more as ranges, skipMark, and E.
func (s *site) tokens() (tokens []string) {
	if s.start {
		tokens = append(tokens, "S")
	}
	skipped := false
	for i := 0; i < len(s.calls); i++ {
		number, last := s.calls[i].number, i
		skipped = skipped || s.calls[i].skipped
		if number == 0 {
			continue
		}
		for last+1 < len(s.calls) && s.calls[last+1].number == s.calls[last].number+1 {
			last++
		}
		token := strconv.Itoa(number)
		if last-i >= 2 {
			token = token + "–" + strconv.Itoa(s.calls[last].number)
			i = last
		}
		tokens = append(tokens, token)
	}
	if skipped {
		tokens = append(tokens, skipMark)
	}
	if s.end {
		tokens = append(tokens, "E")
	}
	return tokens
}

// spelt tells a site in full, after its cell.
func (s *site) spelt() string {
	tokens := s.tokens()
	if len(s.calls) > 0 && s.calls[0].number == 0 && !s.calls[0].skipped {
		tokens = append(tokens, counted(len(s.calls), "stop"))
	}
	return fmt.Sprintf("Cell %d,%d: %s", s.cell.X, s.cell.Y, strings.Join(tokens, ", "))
}

// mostTokens is how many tokens a badge holds.
const mostTokens = 6

// summary is the tokens, or a count of the stops where those would be too long for a badge.
func (s *site) summary() string {
	tokens := s.tokens()
	if len(tokens) > mostTokens {
		ends := site{start: s.start, end: s.end}
		tokens = append(ends.tokens(), counted(len(s.calls), "stop"))
	}
	return strings.Join(tokens, ", ")
}
