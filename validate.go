package gridtour

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/space/valid"
)

// Validate returns an [InputError] for the first field that makes no sense. [Solve] does the same itself.
func (p *Problem) Validate() error {
	_, err := p.validate()
	return err
}

// validate returns the problem's layout, with no site yet.
func (p *Problem) validate() (l *layout, err error) {
	if err := p.validateFields(); err != nil {
		return nil, err
	}
	l = &layout{Problem: p}
	if l.roster, err = p.roster(); err != nil {
		return nil, err
	}
	var fault *valid.Fault
	if l.keys, fault = p.validateBuilding(); fault != nil {
		return nil, asError(fault)
	}
	var shipped []precedence.Rule
	if l.roster != nil {
		shipped = l.roster.shipped
	}
	l.before, err = p.orderRules(shipped)
	return l, err
}

func noStartError() error {
	return inputError("start", "there is no start: give one, or draw S on a text map")
}

func (p *Problem) validateFields() error {
	switch {
	case p.Grid == nil || (*raster.Raster)(p.Grid).Open() == nil:
		return inputError("map", "the problem has no map")
	case math.IsNaN(p.Start.X) && p.usesStart():
		return noStartError()
	}
	if err := p.refuseClashes(); err != nil {
		return err
	} else if p.AnyStart && len(p.Stops) == 0 {
		return inputError("any_start", "there is no stop to begin at")
	}
	fields := p.fields()
	if !p.usesStart() {
		fields.Start = nil
	}
	return cmp.Or(asError(fields.Fields()), p.Cover.validate(p.Grid))
}

func (p *Problem) fields() valid.Problem {
	return valid.Problem{
		Grid: p.Grid, Ground: p.ground(), Snap: p.Snap, Start: &p.Start, End: p.End, Return: p.Return,
		Heading: p.Heading, EndHeading: p.EndHeading,
		Stops: len(p.Stops), Stop: func(i int) valid.Stop { return p.Stops[i].fields() },
	}
}

// orderRules checks the stops' names, and returns every rule on their order, with those of the shipments.
func (p *Problem) orderRules(shipped []precedence.Rule) (rules []precedence.Rule, err error) {
	var numbers map[string]int
	if len(p.Before) > 0 || slices.ContainsFunc(p.Stops, func(s Stop) bool { return s.Name != "" }) {
		var fault *valid.Fault
		fields := p.fields()
		if numbers, fault = fields.Names(); fault != nil {
			return nil, asError(fault)
		}
	}
	for i, pair := range p.Before {
		var rule precedence.Rule
		for k, name := range pair {
			stop, known := numbers[name]
			if !known {
				return nil, itemError("before", i, "no stop is named %q", name)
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
	if len(shipped) > 0 {
		rules = append(rules, shipped...)
		if cycle := precedence.New(len(p.Stops), rules).Cycle(); cycle != nil {
			return nil, inputError("shipments", "the shipments and the rules on order form a cycle: %s",
				strings.Join(p.quotedNames(append(cycle, cycle[0])), " before "))
		}
	}
	return rules, nil
}

func (p *Problem) cycleError(cycle []int32) error {
	subject, names := "the rules", strings.Join(p.quotedNames(append(cycle, cycle[0])), " before ")
	if p.Ordered {
		subject = "the rules and the listed order"
	}
	notDigits := func(stop int32) bool { return strings.Trim(p.stopName(int(stop)), "123456789") != "" }
	if !slices.ContainsFunc(cycle, notDigits) {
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
