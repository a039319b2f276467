package gridtour

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour/internal/plan"
	"github.com/gridtour/gridtour/internal/syntax/clocktime"
)

// explain words a proof that there is no plan.
func (s *fleetSearch) explain(proof *plan.NoPlanError) *noRouteError {
	var failure noRouteError
	for _, errand := range proof.Errands {
		reason := s.errandReason(errand)
		if len(errand.Stops) == 0 {
			failure.ends = append(failure.ends, reason)
			continue
		}
		stop := int(errand.Stops[0])
		failure.stops = append(failure.stops, Skip{Stop: stop, Name: s.stopName(stop), Reason: reason})
	}
	if proof.Overload != nil {
		failure.ends = []string{s.overloadReason(proof.Overload)}
	} else if len(proof.Errands) == 0 {
		failure.ends = []string{"the stops cannot all be served together within " + s.limitsInForce()}
	}
	return &failure
}

func figure(value float64) string { return strconv.FormatFloat(cut(value), 'f', -1, 64) }

func (s *fleetSearch) ofKind(kind int) string {
	if s.roster.kinds > 1 {
		return fmt.Sprintf(" of kind %d", kind+1)
	}
	return ""
}

func (s *fleetSearch) overloadReason(b *plan.Breach) string {
	room := 0.0
	for _, members := range s.classes {
		room += float64(len(members)) * s.roster.members[members[0]].capacity[b.Kind]
	}
	if b.Need <= room { // the plan's units leave out room that no load fits in
		return "the stops' loads" + s.ofKind(b.Kind) +
			" cannot be divided within the vehicles' capacities, and there is no depot to unload at"
	}
	return fmt.Sprintf("the stops' loads%s add up to %s, but the capacity is %s in all, with no depot to unload at",
		s.ofKind(b.Kind), figure(b.Need), figure(room))
}

func (s *fleetSearch) errandReason(errand plan.Errand) string {
	const mostExplained = 3
	subject := "the end cannot be reached"
	switch names := s.quotedNames(errand.Stops); len(names) {
	case 1:
		subject = "stop " + names[0] + " cannot be served"
	case 2:
		subject = "the shipment from stop " + names[0] + " to stop " + names[1] + " cannot be carried"
	}
	if len(errand.Breaches) == 0 {
		return subject + ": none of the vehicles may serve both"
	}
	var clauses []string
	for i, breach := range errand.Breaches {
		if i == mostExplained {
			clauses = append(clauses, "and so on for the other vehicles")
			break
		}
		m := &s.roster.members[s.classes[breach.Vehicle][0]]
		clause := s.breachReason(breach, m, len(errand.Stops))
		if len(s.classes) > 1 {
			clause = fmt.Sprintf("for vehicle %q, %s", m.name, clause)
		}
		clauses = append(clauses, clause)
	}
	return subject + ": " + strings.Join(clauses, "; ")
}

func (s *fleetSearch) breachReason(b plan.Breach, m *member, stops int) string {
	need := figure(b.Need)
	switch {
	case b.Limits == plan.NoPath:
		return "walls or one-way cells leave no way"
	case b.Need == 0 && b.Limits == plan.Range:
		return fmt.Sprintf("even by way of the depots, it takes more than the range of %s", figure(m.reach))
	case b.Need == 0:
		return "no way keeps " + limitNames(b.Limits)
	case b.Limits == plan.Capacity:
		return fmt.Sprintf("a load%s of %s is above the capacity of %s", s.ofKind(b.Kind), need, figure(m.capacity[b.Kind]))
	case b.Limits == plan.Range:
		return fmt.Sprintf("the route costs at least %s, which is above the range of %s, and there is no depot to call at",
			need, figure(m.reach))
	case b.Limits == plan.MaxCost:
		return fmt.Sprintf("the route costs at least %s, which is above the max_cost of %s", need, figure(m.maxCost))
	case b.Limits == plan.VehicleWindow:
		return fmt.Sprintf("the route finishes at %s at the earliest, but the vehicle's window closes at %s",
			moment(b.Need, m.window), moment(m.window.Closes, m.window))
	}
	where := ""
	if stops > 1 {
		where = fmt.Sprintf(" at stop %q", s.stopName(int(b.Stop)))
	}
	window := *s.Stops[b.Stop].Window
	return fmt.Sprintf("the earliest arrival%s is at %s, but its window closes at %s",
		where, moment(b.Need, window), moment(window.Closes, window))
}

func moment(time float64, w Window) string { return figure(time) + clocktime.Beside(time, w.Closes) }

func limitNames(limits plan.Limit) string {
	var names []string
	all := []string{"the capacity", "the range", "the max_cost", "the stop's window", "the vehicle's window"}
	for i, name := range all {
		if limits&(plan.Capacity<<i) != 0 {
			names = append(names, name)
		}
	}
	return listed(names)
}

// listed joins one or more phrases, as in "a, b and c".
func listed(phrases []string) string {
	last := len(phrases) - 1
	if last == 0 {
		return phrases[0]
	}
	return strings.Join(phrases[:last], ", ") + " and " + phrases[last]
}

// limitsInForce names every rule that may be to blame.
func (s *fleetSearch) limitsInForce() string {
	var names []string
	add := func(name string, inForce bool) {
		if inForce {
			names = append(names, name)
		}
	}
	anyVehicle := func(has func(*Limits) bool) bool {
		return has(&s.Limits) || slices.ContainsFunc(s.Vehicles, func(v Vehicle) bool { return has(&v.Limits) })
	}
	add("the capacity", anyVehicle(func(l *Limits) bool { return len(l.Capacity) > 0 }))
	add("the range", anyVehicle(func(l *Limits) bool { return l.Range != nil }))
	add("the max_cost", anyVehicle(func(l *Limits) bool { return l.MaxCost != nil }))
	add("the windows", anyVehicle(func(l *Limits) bool { return l.Window != nil }) ||
		slices.ContainsFunc(s.Stops, func(stop Stop) bool { return stop.Window != nil }))
	add("the rules on order", len(s.before) > 0)
	add("the stops' vehicles", slices.ContainsFunc(s.Stops, func(stop Stop) bool { return len(stop.Vehicles) > 0 }))
	add("the ways that the map leaves", len(names) == 0 || s.site.Engine().OneWay())
	return listed(names)
}
