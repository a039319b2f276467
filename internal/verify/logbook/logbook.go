// Package logbook states the rules on loads, time and range a second time, plainly and in floating point, so that
// a vehicle's route can be checked with none of the solver's code.
package logbook

import (
	"fmt"
	"slices"
)

// Vehicle has infinite limits where it has none.
type Vehicle struct {
	Capacity                  []float64
	Range, MaxCost            float64
	Leaves, FinishesBy, Speed float64
}

// Stop is what happens at one. An empty load is nothing.
type Stop struct {
	Opens, Closes, Service float64
	Load                   []float64
	// Sent and Received are the loads of the shipments from it and to it.
	Sent, Received [][]float64
}

// Log follows one vehicle. Each of its methods takes the route's cost so far, and returns an objection or nothing.
type Log struct {
	Vehicle
	// Began is when the last service began, and Now when the vehicle is free.
	Began, Now float64
	// cost is the route's so far, and charged what it was at the last depot.
	cost, charged      float64
	collected, shipped []float64
}

// New returns the log of a vehicle that is about to leave.
func New(v Vehicle) *Log {
	kinds := len(v.Capacity)
	return &Log{Vehicle: v, Now: v.Leaves, collected: make([]float64, kinds), shipped: make([]float64, kinds)}
}

// Costs and times are right to one part in a million, and loads to one part in ten million.
const tolerance, loadTolerance = 1e-6, 2e-7

func within(value, limit float64) bool { return value <= limit+tolerance*max(1, value) }

// Agrees reports whether a time, a load or an objective is as claimed.
func Agrees(claimed, actual float64) bool { return within(claimed, actual) && within(actual, claimed) }

// Aboard is the load now.
func (l *Log) Aboard() []float64 {
	aboard := slices.Clone(l.collected)
	add(aboard, l.shipped, 1)
	return aboard
}

func add(sum, load []float64, sign float64) {
	for kind, amount := range load {
		sum[kind] += sign * amount
	}
}

func (l *Log) travel(cost float64) (objection string) {
	l.Now += (cost - l.cost) / l.Speed
	l.cost = cost
	switch {
	case !within(cost-l.charged, l.Range):
		return fmt.Sprintf("the cost since the start or the last depot is %.9g, above the range of %v",
			cost-l.charged, l.Range)
	case !within(cost, l.MaxCost):
		return fmt.Sprintf("the cost so far is %.9g, above the max_cost of %v", cost, l.MaxCost)
	}
	return ""
}

// Serve goes to a stop and serves it.
func (l *Log) Serve(cost float64, stop Stop) (objection string) {
	if objection := l.travel(cost); objection != "" {
		return objection
	}
	if !within(l.Now, stop.Closes) {
		return fmt.Sprintf("the vehicle arrives at %.9g, but the window closes at %v", l.Now, stop.Closes)
	}
	l.Began = max(l.Now, stop.Opens)
	l.Now = l.Began + stop.Service
	add(l.collected, stop.Load, 1)
	for _, load := range stop.Sent {
		add(l.shipped, load, 1)
	}
	for _, load := range stop.Received {
		add(l.shipped, load, -1)
	}
	for kind, aboard := range l.Aboard() {
		if aboard > l.Capacity[kind]*(1+loadTolerance) {
			return fmt.Sprintf("a load of %.9g is aboard, above the capacity of %v", aboard, l.Capacity[kind])
		}
	}
	return ""
}

// Call goes to a depot, unloads and recharges.
func (l *Log) Call(cost, service float64) (objection string) {
	objection = l.travel(cost)
	l.Began, l.charged = l.Now, cost
	l.Now += service
	clear(l.collected)
	return objection
}

// Finish goes to the end.
func (l *Log) Finish(cost float64) (objection string) {
	if objection := l.travel(cost); objection != "" {
		return objection
	}
	if !within(l.Now, l.FinishesBy) {
		return fmt.Sprintf("the time is %.9g, but the vehicle's window closes at %v", l.Now, l.FinishesBy)
	}
	return ""
}
