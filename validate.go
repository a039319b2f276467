package gridtour

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/base/raster"
)

// Validate returns an [InputError] for the first field that makes no sense. [Solve] does the same itself.
func (p *Problem) Validate() error {
	if err := p.validateFields(); err != nil {
		return err
	}
	_, err := p.orderRules()
	return err
}

func (p *Problem) validateFields() error {
	switch {
	case p.Grid == nil || (*raster.Raster)(p.Grid).Open() == nil:
		return inputError("map", "the problem has no map")
	case math.IsNaN(p.Start.X):
		return inputError("start", "there is no start: give one, or draw S on a text map")
	case p.End != nil && p.Return:
		return inputError("end", "a route cannot have both an end and return; drop one of them")
	case len(p.Stops) > MaxStops:
		return inputError("stops", "%d stops are too many: the limit is %d", len(p.Stops), MaxStops)
	case !isDistance(p.Radius):
		return notDistance("radius", p.Radius)
	case !isDistance(p.Snap):
		return notDistance("snap", p.Snap)
	}
	if p.KeepOut != nil {
		_, mapPlaced := p.Grid.Frame()
		if _, maskPlaced := p.KeepOut.Frame(); maskPlaced != mapPlaced {
			return inputError("keepout",
				"one of the map and the mask is in metres and the other in cells; give both as ROS maps, or neither")
		}
	}
	if err := validateRules(p.Rules); err != nil {
		return err
	}
	if cause := misplaced(p.Grid, p.Start); cause != "" {
		return inputError("start", "%s", cause)
	}
	if p.End != nil {
		if cause := misplaced(p.Grid, *p.End); cause != "" {
			return inputError("end", "%s", cause)
		}
	}
	for stop := range p.Stops {
		if err := p.validateStop(stop); err != nil {
			return err
		}
	}
	return nil
}

func isDistance(d float64) bool { return d >= 0 && !math.IsInf(d, 1) }

func notDistance(field string, d float64) error {
	return inputError(field, "%v is not a distance of 0 or more", d)
}

func validateRules(r grid.Rules) error {
	const dearest = 1_000_000
	switch {
	case r.Moves != 0 && r.Moves != 4 && r.Moves != 8:
		return inputError("moves", "%d is not 4 or 8", r.Moves)
	case r.Corners != "" && r.Corners != grid.Strict && r.Corners != grid.Cut && r.Corners != grid.Squeeze:
		return inputError("corners", "%q is not strict, cut or squeeze", r.Corners)
	case r.DiagonalCost != 0 && !(r.DiagonalCost >= 1 && r.DiagonalCost <= 2):
		return inputError("diagonal_cost", "%v is not from 1 to 2", r.DiagonalCost)
	case len(r.Costs) == 0:
		return nil
	}
	for _, terrain := range slices.Sorted(maps.Keys(r.Costs)) {
		if terrain == grid.Wall || terrain == grid.Unknown {
			return inputError("costs", "walls and unknown cells cannot be priced")
		}
		if c := r.Costs[terrain]; c < 1 || c > dearest {
			return inputError("costs", "%q costs %d, which is not from 1 to %d", rune(terrain), c, dearest)
		}
	}
	return nil
}

func (p *Problem) validateStop(stop int) error {
	s := &p.Stops[stop]
	field := func(name string) string { return fmt.Sprintf("stops[%d].%s", stop, name) }
	switch {
	case !isDistance(s.Within):
		return notDistance(field("within"), s.Within)
	case len(s.AnyOf) > 0 && s.Within > 0:
		return inputError(field("within"), "stop %q has any_of, and within applies only to at", p.stopName(stop))
	}
	target := s.target()
	for _, position := range target.Positions() {
		if cause := misplaced(p.Grid, position); cause != "" && len(s.AnyOf) > 0 {
			return inputError(field("any_of"), "stop %q: %s", p.stopName(stop), cause)
		} else if cause != "" {
			return inputError(field("at"), "stop %q: %s", p.stopName(stop), cause)
		}
	}
	return nil
}

// misplaced says what is wrong with a position, if anything.
func misplaced(g *grid.Grid, p grid.Point) string {
	_, inside := g.Locate(p)
	_, placed := g.Frame()
	switch {
	case !inside:
		low, high := g.Extent()
		return fmt.Sprintf("%v is outside the map, which spans x from %.9g to %.9g and y from %.9g to %.9g",
			p, low.X, high.X, low.Y, high.Y)
	case !placed && (p.X != math.Trunc(p.X) || p.Y != math.Trunc(p.Y)):
		return fmt.Sprintf("%v is not a cell: this map's positions are whole numbers", p)
	}
	return ""
}

// orderRules checks the stops' names, and returns every rule on their order.
func (p *Problem) orderRules() (rules []precedence.Rule, err error) {
	var numbers map[string]int
	if len(p.Before) > 0 || slices.ContainsFunc(p.Stops, func(s Stop) bool { return s.Name != "" }) {
		numbers = make(map[string]int, len(p.Stops))
		for stop := range p.Stops {
			name := p.stopName(stop)
			if first, taken := numbers[name]; taken {
				return nil, inputError(fmt.Sprintf("stops[%d].name", stop), "stops %d and %d, counted from 1, are both named %q",
					first+1, stop+1, name)
			}
			numbers[name] = stop
		}
	}
	for i, pair := range p.Before {
		var rule precedence.Rule
		for k, name := range pair {
			stop, known := numbers[name]
			if !known {
				return nil, inputError(fmt.Sprintf("before[%d]", i), "no stop is named %q", name)
			}
			rule[k] = int32(stop)
		}
		rules = append(rules, rule)
	}
	for stop := 1; p.Ordered && stop < len(p.Stops); stop++ {
		rules = append(rules, precedence.Rule{int32(stop - 1), int32(stop)})
	}
	if len(p.Before) > 0 {
		if cycle := precedence.New(len(p.Stops), rules).Cycle(); cycle != nil {
			return nil, p.cycleError(cycle)
		}
	}
	return rules, nil
}

func (p *Problem) cycleError(cycle []int32) error {
	subject, names := "the rules", strings.Join(p.quotedNames(append(cycle, cycle[0])), " before ")
	if p.Ordered {
		subject = "the rules and the listed order"
	}
	if strings.Trim(strings.ReplaceAll(names, "before", ""), `"123456789 `) == "" {
		names += "; digits drawn on a map are such rules, unless any_order is set"
	}
	return inputError("before", "%s form a cycle: %s", subject, names)
}

// quotedNames leaves out the middle of a long list.
func (p *Problem) quotedNames(stops []int32) (names []string) {
	const most = 20
	for i, stop := range stops {
		if i < most || i == len(stops)-1 {
			names = append(names, strconv.Quote(p.stopName(int(stop))))
		} else if i == most {
			names = append(names, fmt.Sprintf("%d others", len(stops)-1-most))
		}
	}
	return names
}
