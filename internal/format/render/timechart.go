package render

import (
	"math"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/fleetview"
	"github.com/gridtour/gridtour/internal/syntax/clocktime"
)

const (
	// Past mostLabelledRows the chart's rows are thin and have no names. Past mostChartRows it is not drawn.
	mostLabelledRows, mostChartRows = 30, 200
	chartRow, thinChartRow          = 22.0, 4.0
)

// timeChart has a row for each route, with time from left to right.
type timeChart struct {
	area        box
	first, last float64
	row         float64
}

func (s *Scene) time(value float64) string {
	if s.Clock {
		return clocktime.Format(value)
	}
	return amount(value)
}

func (t timeChart) x(time float64) float64 {
	return t.area.low.x + t.area.size().x*(time-t.first)/(t.last-t.first)
}

// bar spans some time in a row, and is never too short to see.
func (t timeChart) bar(row int, from, to, share float64) []point {
	centre := point{(t.x(from) + t.x(to)) / 2, t.area.low.y + t.row*(float64(row)+0.5)}
	return boxAround(centre, point{max(t.x(to)-t.x(from), 1.5), max(share*t.row, 1)}).polygon()
}

// drawTimeChart puts the chart below the map, if the problem has times.
func (p *page) drawTimeChart(s *Scene) {
	routes, vehicles := fleetview.Routes(&s.Result), fleetview.Vehicles(&s.Problem)
	if s.Result.Objective == nil || len(routes) == 0 || !fleetview.HasTimes(&s.Problem) {
		return
	}
	if len(routes) > mostChartRows {
		p.notes = append(p.notes, "The times of "+counted(len(routes), "route")+" are not drawn.")
		return
	}
	chart, label := timeChart{first: math.Inf(1), row: chartRow}, style{size: 12, tone: ink}
	if len(routes) > mostLabelledRows {
		chart.row = thinChartRow
	}
	names, left := make([]string, len(routes)), 0.0
	for i, route := range routes {
		chart.first, chart.last = min(chart.first, vehicles[route.Vehicle].Leaves), max(chart.last, route.Finish)
		if s.Result.Routes != nil && chart.row == chartRow {
			names[i] = printable(route.Name, longestName/2)
			left = max(left, label.width(names[i])+10)
		}
	}
	if !(chart.last > chart.first) {
		return
	}
	top := p.box().high.y + 28
	chart.area = box{point{margin + left, top}, point{float64(p.width - margin), top + chart.row*float64(len(routes))}}
	p.below = chart.area.high.y + 16 - p.box().high.y
	p.drawTimeAxis(s, chart)
	for i := range routes {
		p.drawTimeRow(s, chart, i, &routes[i], vehicles[routes[i].Vehicle])
		if at := (point{margin, top + chart.row*(float64(i)+0.5)}); names[i] != "" {
			p.add(func(c canvas) { c.text(at, label, names[i]) })
		}
	}
}

// tickSpacing is a round span of time that cuts a longer one into few enough parts.
func tickSpacing(span float64, parts int, clock bool) float64 {
	least := span / float64(parts)
	for _, seconds := range []float64{1, 5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 43200, 86400} {
		if clock && seconds >= least {
			return seconds
		}
	}
	return roundUp(least)
}

func (p *page) drawTimeAxis(s *Scene, t timeChart) {
	label := style{size: 11, tone: muted, centred: true}
	parts := max(2, int(t.area.size().x/max(80, label.width(s.time(t.last))+20)))
	spacing := tickSpacing(t.last-t.first, parts, s.Clock)
	for i := range parts + 1 {
		time := (math.Ceil(t.first/spacing) + float64(i)) * spacing
		if time > t.last {
			break
		}
		x, words := t.x(time), s.time(time)
		p.add(func(c canvas) {
			c.stroke(outline.faded(0.6), 1, []point{{x, t.area.low.y}, {x, t.area.high.y + 3}})
			c.text(point{x, t.area.high.y + 12}, label, words)
		})
	}
}

func (p *page) drawTimeRow(s *Scene, t timeChart, row int, route *gridtour.Route, vehicle fleetview.Vehicle) {
	const thin, thick = 0.16, 0.64
	var travel, waits, services, depots [][]point
	free, cost := vehicle.Leaves, 0.0
	for _, v := range route.Visits {
		arrival := min(free+(v.Cost-cost)/vehicle.Speed, v.Time)
		travel = append(travel, t.bar(row, free, arrival, thin))
		if t.x(v.Time)-t.x(arrival) > 1 {
			waits = append(waits, t.bar(row, arrival, v.Time, thick))
		}
		if v.Depot != nil {
			free = v.Time + s.Problem.Depots[*v.Depot].Service
			depots = append(depots, t.bar(row, v.Time, free, thick))
		} else {
			free = v.Time + s.Problem.Stops[v.Stop].Service
			services = append(services, t.bar(row, v.Time, free, thick))
		}
		cost = v.Cost
	}
	travel = append(travel, t.bar(row, free, route.Finish, thin))
	colour := vehicleTone(row)
	p.add(func(c canvas) {
		c.fill(colour.faded(0.2), waits...)
		c.fill(colour.solid(), travel...)
		c.fill(colour.solid(), services...)
		c.fill(depotTone.solid(), depots...)
	})
	explain := func(words string, bars [][]point, t tone, opacity, share float64) {
		if len(bars) > 0 {
			p.explain(chartEntries, words, func(c canvas, at point) {
				c.fill(t.faded(opacity), boxAround(at, point{16, share * chartRow}).polygon())
			})
		}
	}
	explain("travel", travel, vehicleTone(0), 1, thin)
	explain("service", services, vehicleTone(0), 1, thick)
	explain("waiting", waits, vehicleTone(0), 0.2, thick)
	explain("at a depot", depots, depotTone, 1, thick)
}
