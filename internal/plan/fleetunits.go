package plan

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// Real numbers become whole ones in the coarsest unit that divides them all. Where there is none, amounts are
// rounded down and limits up, so that every legal plan stays legal and no dearer, and a bound stays true.
const (
	// noise is the share by which binary fractions may miss a whole number.
	noise = 1e-14
	// precision is the share of an amount that rounding may lose.
	precision = 1e-7
	// A limit on cost or time that is not whole may be passed by the less of this share and this amount. A figure that
	// was copied from a result, where it is cut to six decimals, is then within it.
	leewayShare, mostLeeway = 5e-7, 1e-6
	// mostWhole bounds every sum along a plan, with room for the solver's own.
	mostWhole = vrp.Unlimited / 8
	// finestExact bounds the parts into which a unit is cut for the sake of exactness.
	finestExact = 1e6
)

// Quantity is what a number measures.
type Quantity uint8

// The quantities.
const (
	Costs Quantity = iota
	Times
	Loads
)

// PrecisionError says that some numbers span too many orders of magnitude to be summed in whole numbers.
type PrecisionError struct{ Quantity Quantity }

func (e *PrecisionError) Error() string { return "the numbers span too many orders of magnitude" }

// unit is what 1 stands for.
type unit struct{ length float64 }

func nearlyWhole(value float64) bool { return math.Abs(value-math.Round(value)) <= noise*value }

// amount rounds down.
func (u unit) amount(value float64) int64 {
	value /= u.length
	if nearlyWhole(value) {
		return int64(math.Round(value))
	}
	return int64(value)
}

// most returns the most whole units that keep a limit. It allows for the noise by which amounts are rounded up.
func (u unit) most(limit float64) int64 {
	if limit/u.length > mostWhole {
		return vrp.Unlimited
	}
	return u.amount(limit * (1 + 2*noise))
}

// limit is like most, with some leeway.
func (u unit) limit(value float64) int64 {
	if nearlyWhole(value / u.length) {
		return u.most(value)
	}
	return u.most(value + min(value*leewayShare, mostLeeway))
}

func (u unit) real(whole int64) float64 { return float64(whole) * u.length }

// divide cuts a unit into the fewest parts, no more than most, of which each amount is a whole number. Failing that,
// it cuts finely enough to keep the precision of each amount, or of negligible where that is larger.
func divide(length float64, amounts []float64, negligible, most float64) (parts float64, ok bool) {
	enough, uneven := 1.0, []float64(nil)
	for _, amount := range amounts {
		if !nearlyWhole(amount / length) {
			enough = max(enough, math.Ceil(length/max(amount, negligible)/precision))
			uneven = append(uneven, amount)
		}
	}
	if parts, exact := exactParts(length, uneven, min(most, finestExact)); exact {
		return parts, parts <= most
	}
	// A few amounts lie just above whole numbers long before enough parts make sure of it. That matters, since
	// the parts for costs, paces and times multiply.
	for parts = 1; parts < min(enough, finestExact); parts++ {
		u := unit{length / parts}
		imprecise := func(amount float64) bool {
			return amount-u.real(u.amount(amount)) > precision*max(amount, negligible)
		}
		if parts > most || !slices.ContainsFunc(uneven, imprecise) {
			return parts, parts <= most
		}
	}
	return enough, enough <= most
}

func exactParts(length float64, amounts []float64, most float64) (parts float64, ok bool) {
	parts = 1
	for _, amount := range amounts {
		parts *= denominator(amount/length*parts, most/parts)
		if parts > most {
			return 0, false
		}
	}
	return parts, true
}

// denominator returns the least whole number whose product with value is whole, or one above most. It goes through
// the convergents of the continued fraction.
func denominator(value, most float64) float64 {
	q, lastQ := 1.0, 0.0
	for rest := value; q <= most && !nearlyWhole(value*q); {
		rest = 1 / (rest - math.Floor(rest))
		q, lastQ = math.Floor(rest)*q+lastQ, q
	}
	return q
}

// fleetUnits are those of a task's whole numbers.
type fleetUnits struct {
	// multiplier is how many units of cost make one of the ground's.
	multiplier cost.Cost
	// worth is the objective's: that of cost or of time.
	cost, time, worth unit
	loads             []unit
}

func unitsOf[Place comparable](t *FleetTask[Place], longestLeg cost.Cost) (u fleetUnits, err error) {
	var penalties, fixedCosts []float64
	var sum float64
	for _, stop := range t.Stops {
		if !math.IsInf(stop.Penalty, 1) {
			penalties = append(penalties, stop.Penalty)
			sum += stop.Penalty
		}
	}
	routes := 0
	for _, v := range t.Vehicles {
		routes += v.Count
		if !t.Longest {
			fixedCosts = append(fixedCosts, v.FixedCost)
			sum += float64(v.Count) * v.FixedCost
		}
	}
	// Between two stops, a route has no reason to call at any depot twice.
	legs := float64(len(t.Stops)+min(routes, len(t.Stops))+1) * float64(1+len(t.Depots))
	travel := legs * float64(longestLeg+1) * t.UnitLength
	costs, costSum, timePenalties, timeSum := slices.Concat(fixedCosts, penalties), sum, []float64(nil), 0.0
	if t.Longest {
		costs, costSum, timePenalties, timeSum = nil, 0, penalties, sum
	}
	parts, ok := divide(t.UnitLength, costs, 1, mostWhole*t.UnitLength/(travel+costSum))
	if !ok {
		return u, &PrecisionError{Costs}
	}
	u.multiplier, u.cost = cost.Cost(parts), unit{length: t.UnitLength / parts}
	if u.time, err = timeUnit(t, u.cost, timePenalties, travel, legs, timeSum); err != nil {
		return u, err
	}
	u.worth = u.cost
	if t.Longest {
		u.worth = u.time
	}
	u.loads, err = loadUnits(t)
	return u, err
}

// timeUnit divides the time in which the fastest vehicle covers a unit of cost.
func timeUnit[Place comparable](
	t *FleetTask[Place], costUnit unit, penalties []float64, travel, legs, penaltySum float64,
) (unit, error) {
	var paces []float64
	times := penalties
	quickest, slowest, lastOpens, services := math.Inf(1), 0.0, 0.0, 0.0
	for _, v := range t.Vehicles {
		pace := costUnit.length / v.Speed
		paces, times = append(paces, pace), append(times, v.Opens)
		quickest, slowest, lastOpens = min(quickest, pace), max(slowest, pace), max(lastOpens, v.Opens)
	}
	if len(paces) == 0 {
		quickest = 1
	}
	for _, stop := range t.Stops {
		times = append(times, stop.Opens, stop.Service)
		lastOpens, services = max(lastOpens, stop.Opens), services+stop.Service
	}
	for _, depot := range t.Depots {
		times = append(times, depot.Service)
		services += depot.Service * legs / float64(1+len(t.Depots))
	}
	horizon := lastOpens + services + travel/costUnit.length*slowest + penaltySum
	most := mostWhole * quickest / horizon
	// A pace is multiplied by every cost, so none is negligible.
	paceParts, pacesFit := divide(quickest, paces, 0, most)
	parts, timesFit := divide(quickest/paceParts, times, 1, most/paceParts)
	if !pacesFit || !timesFit {
		return unit{}, &PrecisionError{Times}
	}
	return unit{length: quickest / paceParts / parts}, nil
}

func loadUnits[Place comparable](t *FleetTask[Place]) ([]unit, error) {
	units := make([]unit, t.Kinds)
	for kind := range units {
		var amounts []float64
		least, sum := math.Inf(1), 0.0
		add := func(load []float64) {
			if load != nil && load[kind] > 0 {
				amounts = append(amounts, load[kind])
				least, sum = min(least, load[kind]), sum+load[kind]
			}
		}
		for _, stop := range t.Stops {
			add(stop.Load)
		}
		for _, shipment := range t.Shipments {
			add(shipment.Load)
		}
		if len(amounts) == 0 {
			least, sum = 1, 1
		}
		// Nothing multiplies the parts of a load, so they may be as many as exactness takes.
		most := mostWhole * least / sum
		parts, ok := exactParts(least, amounts, most)
		if !ok || most < 1 {
			parts, ok = divide(least, amounts, 0, most)
		}
		if !ok {
			return nil, &PrecisionError{Loads}
		}
		units[kind] = unit{length: least / parts}
	}
	return units, nil
}

func (u *fleetUnits) window(opens, closes float64) vrp.Window {
	return vrp.Window{Opens: vrp.Time(u.time.amount(opens)), Closes: vrp.Time(u.time.limit(closes))}
}

func (u *fleetUnits) wholeLoad(load []float64) vrp.Load {
	whole := make(vrp.Load, len(u.loads))
	for kind, amount := range load {
		whole[kind] = u.loads[kind].amount(amount)
	}
	return whole
}

func (u *fleetUnits) realLoad(whole vrp.Load) []float64 {
	load := make([]float64, len(whole))
	for kind, amount := range whole {
		load[kind] = u.loads[kind].real(amount)
	}
	return load
}
