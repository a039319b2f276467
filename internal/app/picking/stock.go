package picking

import (
	"fmt"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// readStock lists the bins of each item, if lines are picked by item. The bins file has a row for each bin and item,
// under the orders' heading or a usual one.
func (r *run) readStock() (map[string][]*bin, error) {
	heading, t := r.Orders.itemHeading, r.Bins.table
	if heading == "" {
		return nil, nil
	} else if t == nil {
		return nil, textio.Errorf(r.Bins.file, 0, "%s needs a table of bins with a column of items",
			r.Orders.spell("--item-column"))
	}
	column := table.Column{}.NamedBy("--item-column", heading)
	found := t.Candidates(column)
	if found == nil {
		found = t.Candidates(table.Called(itemHeadings()...))
	}
	if len(found) != 1 {
		_, err := t.Find(column)
		return nil, err
	}
	type holding struct {
		item string
		bin  *bin
	}
	stock, seen := map[string][]*bin{}, map[holding]bool{}
	for _, row := range t.Rows {
		h := holding{nameKey(row.Text(found[0])), r.Bins.named(row.Text(r.Bins.nameColumn))}
		if !isPlaceholder(h.item) && h.bin != nil && !seen[h] {
			stock[h.item], seen[h] = append(stock[h.item], h.bin), true
		}
	}
	return stock, nil
}

// explainUnstocked says why a line has no bin.
func (r *run) explainUnstocked(l *line) string {
	if r.Orders.itemHeading == "" || l.bin != "" {
		return r.Bins.explainUnknown(l.bin)
	} else if l.item == "" {
		return "the line names no item"
	}
	return fmt.Sprintf("no bin in %s stocks item %s", r.Bins.file, textio.Excerpt(l.item))
}

// join returns a spot with the cells of all of some bins.
func (f *floor) join(bins []stockist) int32 {
	if !slices.ContainsFunc(bins, func(b stockist) bool { return b.spot != bins[0].spot }) {
		return bins[0].spot
	}
	var cells []grid.Cell
	for _, b := range bins {
		cells = append(cells, f.spots[b.spot]...)
	}
	f.spots, f.stocked = append(f.spots, firstOfEach(cells, func(c grid.Cell) grid.Cell { return c })), true
	return int32(len(f.spots) - 1)
}

// binAt names the first of a source's bins that is picked from a cell of its spot.
func (f *floor) binAt(s *source, cell grid.Cell) string {
	return s.bins[slices.IndexFunc(s.bins, func(b stockist) bool { return slices.Contains(f.spots[b.spot], cell) })].name
}

// serveEarly serves each spot at the first stop that can, so that no bin is called at twice for different items.
// It reports whether that changed the route, which is then no longer than before.
func (f *floor) serveEarly(c *cart) (changed bool) {
	if !f.stocked {
		return false
	}
	first, turn := map[grid.Cell]int{}, map[int32]int{}
	for i := range c.stops {
		s, earliest := &c.stops[i], i
		for _, cell := range f.spots[s.spot] {
			if at, visited := first[cell]; visited && at < earliest {
				s.cell, earliest = cell, at
			}
		}
		first[s.cell], turn[s.spot], changed = earliest, earliest, changed || earliest < i
	}
	slices.SortStableFunc(c.stops, func(a, b stop) int { return turn[a.spot] - turn[b.spot] })
	return changed
}
