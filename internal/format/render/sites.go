package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/format/fleetview"
	"github.com/gridtour/gridtour/internal/space/valid"
)

// site is a cell and everything that happens there.
type site struct {
	cell              grid.Cell
	start, end, depot bool
	calls             []call
}

// call is one stop at a site.
type call struct {
	stop int
	// number is the place in the serving order, from 1, and 0 for a stop that is not served.
	number  int
	step    int
	skipped bool
	// route counts a fleet's from 1, and is 0 for a lone traveller's.
	route int
}

func (c call) follows(other call) bool { return c.route == other.route && c.number == other.number+1 }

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
	routes, vehicles := fleetview.Routes(result), fleetview.Vehicles(problem)
	starts, ends := make([]grid.Cell, len(vehicles)), make([]grid.Cell, len(vehicles))
	for i, v := range vehicles {
		starts[i], ends[i] = locateEnd(problem, result, "start", &v.Start), locateEnd(problem, result, "end", v.End)
	}
	for _, route := range result.Routes {
		if len(route.Path) > 0 {
			starts[route.Vehicle], ends[route.Vehicle] = route.Path[0], route.Path[len(route.Path)-1]
		}
	}
	if problem.AnyStart {
		starts[0] = grid.Cell{X: -1}
		if len(result.Path) > 0 {
			starts[0] = result.Path[0]
		}
	}
	for i, v := range vehicles {
		if problem.Grid.Contains(starts[i]) {
			at(starts[i]).start = true
		}
		if v.End != nil && problem.Grid.Contains(ends[i]) {
			at(ends[i]).end = true
		}
	}
	for i, depot := range problem.Depots {
		if cell, inside := locate("depot", valid.DepotName(depot.Name, i), depot.At); inside {
			at(cell).depot = true
		}
	}
	add := func(cell grid.Cell, c call) {
		it.ofStop[c.stop] = at(cell)
		it.ofStop[c.stop].calls = append(it.ofStop[c.stop].calls, c)
	}
	for i, route := range routes {
		c := call{route: min(i+1, len(result.Routes))}
		for _, visit := range route.Visits {
			if visit.Depot != nil {
				at(visit.Cell).depot = true
				continue
			}
			c.stop, c.number, c.step = visit.Stop, c.number+1, visit.Step
			add(visit.Cell, c)
		}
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

// locateEnd is the cell of a start or an end, after any snap. It is off the map if there is none.
func locateEnd(problem *gridtour.Problem, result *gridtour.Result, what string, position *grid.Point) grid.Cell {
	nowhere := grid.Cell{X: -1}
	if position == nil {
		return nowhere
	}
	for i := range result.Snapped {
		// The ends' snaps come first.
		if snap := &result.Snapped[i]; snap.What == "stop" {
			break
		} else if snap.What == what && (snap.From == *position || len(problem.Vehicles) == 0) {
			position = &snap.To
			break
		}
	}
	if cell, inside := problem.Grid.Locate(*position); inside {
		return cell
	}
	return nowhere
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
	var all []grid.Point
	for _, v := range fleetview.Vehicles(p) {
		all = append(all, v.Start)
		if v.End != nil {
			all = append(all, *v.End)
		}
	}
	for _, depot := range p.Depots {
		all = append(all, depot.At)
	}
	for i := range p.Stops {
		all = append(all, places(&p.Stops[i])...)
	}
	return all
}

// skipMark stands for skipped stops among a site's tokens.
const skipMark = "×"

// tokens tells a site in order: S, D for a depot, its stops' numbers with runs of three or more as ranges,
// skipMark, and E.
func (s *site) tokens() (tokens []string) {
	if s.start {
		tokens = append(tokens, "S")
	}
	if s.depot {
		tokens = append(tokens, "D")
	}
	skipped := false
	for i := 0; i < len(s.calls); i++ {
		number, last := s.calls[i].number, i
		skipped = skipped || s.calls[i].skipped
		if number == 0 {
			continue
		}
		for last+1 < len(s.calls) && s.calls[last+1].follows(s.calls[last]) {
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
func (s *site) spelt(g *grid.Grid) string {
	tokens := s.tokens()
	if len(s.calls) > 0 && s.calls[0].number == 0 && !s.calls[0].skipped {
		tokens = append(tokens, counted(len(s.calls), "stop"))
	}
	return fmt.Sprintf("Cell %s: %s", (*raster.Raster)(g).SpellCell(s.cell.X, s.cell.Y), strings.Join(tokens, ", "))
}

// mostTokens is how many tokens a badge holds.
const mostTokens = 6

// summary is the tokens, or a count of the stops where those would be too long for a badge.
func (s *site) summary() string {
	tokens := s.tokens()
	if len(tokens) > mostTokens {
		ends := site{start: s.start, end: s.end, depot: s.depot}
		tokens = append(ends.tokens(), counted(len(s.calls), "stop"))
	}
	return strings.Join(tokens, ", ")
}
