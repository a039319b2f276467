package picking

import (
	"encoding/json"
	"io"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

type planJSON struct {
	TotalCost       float64         `json:"total_cost"`
	ListedCost      float64         `json:"listed_cost"`
	BinNameCost     float64         `json:"bin_name_cost"`
	SShapeCost      float64         `json:"s_shape_cost,omitempty"`
	LargestGapCost  float64         `json:"largest_gap_cost,omitempty"`
	RoutingSaving   float64         `json:"routing_saving"`
	GroupingSaving  float64         `json:"grouping_saving"`
	Status          gridtour.Status `json:"status"`
	LowerBound      float64         `json:"lower_bound"`
	CellSize        float64         `json:"cell_size,omitempty"`
	GroupingStopped bool            `json:"grouping_stopped"`
	Trips           []tripJSON      `json:"trips"`
	Split           []Split         `json:"split,omitempty"`
	Finish          *float64        `json:"finish,omitempty"`
	Late            []Late          `json:"late,omitzero"`
	Skipped         []skipJSON      `json:"skipped"`
	Snapped         []gridtour.Snap `json:"snapped,omitempty"`
}

type tripJSON struct {
	Trip       int                `json:"trip"`
	Wave       *string            `json:"wave,omitempty"`
	Orders     []string           `json:"orders"`
	Bins       []string           `json:"bins"`
	Cells      []grid.Cell        `json:"cells"`
	Status     gridtour.Status    `json:"status"`
	Cost       float64            `json:"cost"`
	LowerBound float64            `json:"lower_bound"`
	Loads      map[string]float64 `json:"loads,omitempty"`
	// Lines has, for each bin, the numbers in the orders file of those picked there.
	Lines   [][]int       `json:"lines"`
	Divided []dividedJSON `json:"divided,omitempty"`
	*Turn
}

type dividedJSON struct {
	Line     int         `json:"line"`
	Quantity json.Number `json:"quantity"`
}

type skipJSON struct {
	Line   int    `json:"line"`
	Order  string `json:"order"`
	Bin    string `json:"bin"`
	Reason string `json:"reason"`
}

// WriteJSON writes the plan on one line. Costs stay in the map's units; cellSize, if not 0, is only recorded.
func (p *Plan) WriteJSON(w io.Writer, cellSize float64) error {
	doc := planJSON{
		TotalCost: p.Cost, ListedCost: p.ListedCost, BinNameCost: p.ByNameCost, CellSize: cellSize,
		GroupingStopped: p.GroupingStopped,
		Trips:           make([]tripJSON, len(p.Trips)), Skipped: make([]skipJSON, len(p.Skipped)), Snapped: p.Snapped,
	}
	doc.Status, doc.LowerBound, doc.SShapeCost, doc.LargestGapCost = p.Status, p.LowerBound, p.SShapeCost, p.LargestGapCost
	doc.RoutingSaving, doc.GroupingSaving = p.Saving()
	doc.Split, doc.Late = p.Splits, p.Late
	if p.Scheduled() {
		doc.Finish = &p.Finish
	}
	for i, t := range p.Trips {
		trip := tripJSON{Trip: i + 1, Orders: t.Orders, Status: t.Status, Cost: t.Cost, LowerBound: t.LowerBound}
		if p.run.Orders.hasWaves {
			trip.Wave = &t.Wave
		}
		trip.Turn, trip.Loads = t.Turn, map[string]float64{}
		for k, limit := range p.run.Settings.Limits {
			trip.Loads[limit.Column] = t.Loads[k]
		}
		for _, pick := range t.Picks {
			var numbers []int
			for _, line := range pick.Lines {
				numbers = append(numbers, line.Number)
				if line.Divided {
					trip.Divided = append(trip.Divided, dividedJSON{line.Number, json.Number(line.Quantity)})
				}
			}
			trip.Lines = append(trip.Lines, numbers)
			trip.Bins = append(trip.Bins, pick.Bin)
			trip.Cells = append(trip.Cells, pick.Cell)
		}
		doc.Trips[i] = trip
	}
	for i, skip := range p.Skipped {
		l := &p.run.Orders.lines[skip.line]
		doc.Skipped[i] = skipJSON{l.Line, l.order, l.bin, skip.Reason}
	}
	return json.NewEncoder(w).Encode(doc)
}
