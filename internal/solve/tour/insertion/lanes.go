package insertion

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/layered"
)

const (
	block = kernel.DetourLanes
	// mostUnits is the most that the first route costs in lanes. It leaves room for the margin of a score.
	mostUnits = 60_000
)

// lanes holds the costs in 16 bits, rounded down to a unit, so that their sums never pass the true ones.
//
// A row has a column for each place of each stop. The stops go side by side in blocks, those with the most places
// first, and a stop's places are one block apart. The columns left over are infinite.
type lanes struct {
	unit  cost.Cost
	width int
	// depths is, by block, the most places of any of its stops.
	depths []int32
	spans  []span  // by stop
	stopAt []int32 // by lane
	// from has a row of the costs from each place of each stop, and to a row of the costs to it.
	from, to []uint16
}

// span is where a stop lies: its lane among the stops, the column of its first place, and the index of that one's row.
type span struct{ lane, column, row, places int }

func layOut(stops [][]int32) *lanes {
	l := &lanes{spans: make([]span, len(stops)), stopAt: make([]int32, len(stops))}
	for stop := range l.stopAt {
		l.stopAt[stop] = int32(stop)
	}
	slices.SortStableFunc(l.stopAt, func(a, b int32) int { return cmp.Compare(len(stops[b]), len(stops[a])) })
	first, row := 0, 0
	for lane, stop := range l.stopAt {
		places := len(stops[stop])
		if lane%block == 0 {
			l.depths = append(l.depths, int32(places))
			first, l.width = l.width, l.width+block*places
		}
		l.spans[stop] = span{lane, first + lane%block, row, places}
		row += places
	}
	return l
}

// Fits reports whether there is room for a search among some stops.
func Fits(ctx context.Context, stops [][]int32) bool {
	rows := (len(stops) + 2) * (len(stops) + 2) / 2
	for _, places := range stops {
		rows += 2 * len(places)
	}
	return rows*layOut(stops).width <= threshold.Of(ctx).MostInsertionEntries
}

// fill takes a route's cost, and returns the rows of the start and the end. It stops early if ctx ends.
func (l *lanes) fill(ctx context.Context, p *Problem, length cost.Cost) (fromStart, toEnd []uint16) {
	l.unit = length/mostUnits + 1
	appendRow := func(rows []uint16, between func(place int) cost.Cost) []uint16 {
		rows = append(rows, make([]uint16, l.width)...)
		row := rows[len(rows)-l.width:]
		kernel.FillInfinite(row)
		for stop, places := range p.Stops {
			for i, place := range places {
				row[l.spans[stop].column+i*block] = uint16(min(between(int(place))/l.unit, math.MaxUint16))
			}
		}
		return rows
	}
	from := func(a int) func(int) cost.Cost { return func(b int) cost.Cost { return p.Costs.Between(a, b) } }
	to := func(b int) func(int) cost.Cost { return func(a int) cost.Cost { return p.Costs.Between(a, b) } }
	table := func(way func(int) func(int) cost.Cost) []uint16 {
		last := l.spans[l.stopAt[len(l.stopAt)-1]]
		rows := make([]uint16, 0, (last.row+last.places)*l.width)
		for _, stop := range l.stopAt {
			for _, place := range p.Stops[stop] {
				if ctx.Err() == nil {
					rows = appendRow(rows, way(int(place)))
				}
			}
		}
		return rows
	}
	l.from = table(from)
	l.to = l.from
	if !p.Symmetric {
		l.to = table(to)
	}
	if p.End == layered.Open {
		return appendRow(nil, from(p.Start)), make([]uint16, l.width)
	}
	return appendRow(nil, from(p.Start)), appendRow(nil, to(p.End))
}

// through is the least cost of a route that serves a stop between two rows.
func (l *lanes) through(stop int32, there, back []uint16) int {
	least, at := math.MaxInt, &l.spans[stop]
	for column := at.column; column < at.column+at.places*block; column += block {
		least = min(least, int(there[column])+int(back[column]))
	}
	return least
}

// waysOn lists the ways to go on from a stop, given the costs of coming to it and of the rest. It leaves out the
// places through which no route costs less than a limit.
func (l *lanes) waysOn(ways []kernel.Way, stop int32, sofar, rest []uint16, limit int) []kernel.Way {
	at, count := &l.spans[stop], 0
	row := at.row * l.width
	for column := at.column; column < at.column+at.places*block; column += block {
		ways[count] = kernel.Way{Row: uint32(row), Cost: uint32(sofar[column])}
		if int(sofar[column])+int(rest[column]) < limit {
			count++
		}
		row += l.width
	}
	return ways[:count]
}
