package gridtour

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/site"
)

// noRouteError lists all that no route can go to.
type noRouteError struct {
	// ends has a sentence for the start, the end, both or neither.
	ends  []string
	stops []Skip
}

// Error gives the reasons for the first few stops, and the names of the rest.
func (e *noRouteError) Error() string {
	const mostExplained = 10
	sentences, others := e.ends, []string(nil)
	for i, stop := range e.stops {
		if i < mostExplained {
			sentences = append(sentences, stop.Reason)
		} else {
			others = append(others, strconv.Quote(stop.Name))
		}
	}
	if len(others) > 0 {
		sentences = append(sentences, fmt.Sprintf("nor can %d more be served: %s", len(others), strings.Join(others, ", ")))
	}
	return strings.Join(sentences, "; and ")
}

// explainEnds has a sentence for each of the start and the end that rules out any route. An owner ends with a blank.
func explainEnds(ctx context.Context, cells *site.Layout, owner string) (sentences []string, _ error) {
	if start := cells.ExplainStart(ctx); start != nil {
		sentences = append(sentences, "the start "+owner+start.String())
	}
	end, err := cells.ExplainEnd(ctx)
	if end != nil {
		sentences = append(sentences, "the end "+owner+end.String())
	}
	return sentences, err
}

// servableCells sets the stops that are kept and skipped, and returns the cells of those that are kept.
func (s *search) servableCells(ctx context.Context) ([][]grid.Cell, error) {
	ends, err := explainEnds(ctx, s.cells, "")
	if err != nil {
		return nil, err
	}
	failure := noRouteError{ends: ends}
	if len(failure.ends) > 0 && s.SkipUnreachable {
		return nil, &failure
	}
	s.kept = make([]int, 0, len(s.Stops))
	stops := make([][]grid.Cell, 0, len(s.Stops))
	for stop := range s.Stops {
		cells, reason, err := s.cells.Servable(ctx, stop)
		switch {
		case err != nil:
			return nil, err
		case reason == nil:
			s.kept = append(s.kept, stop)
			stops = append(stops, cells)
		default:
			name := s.stopName(stop)
			skip := Skip{Stop: stop, Name: name, Reason: fmt.Sprintf("stop %q %v", name, reason)}
			if s.SkipUnreachable || s.Stops[stop].Penalty != nil {
				s.skipped = append(s.skipped, skip)
			} else {
				failure.stops = append(failure.stops, skip)
			}
		}
	}
	if s.AnyStart && len(s.kept) == 0 && failure.stops == nil {
		failure.stops, s.skipped = s.skipped, nil
	}
	if len(failure.ends)+len(failure.stops) > 0 {
		return nil, &failure
	}
	return stops, nil
}

func (s *search) explainConflict(conflict []int32) string {
	stops := make([]int32, len(conflict))
	for i, kept := range conflict {
		stops[i] = int32(s.kept[kept])
	}
	names, order := s.quotedNames(stops), ""
	if len(s.before) > 0 {
		order = " in the required order"
	}
	last := len(names) - 1
	return s.site.OneWays() + " leave no route that serves stops " + strings.Join(names[:last], ", ") + " and " +
		names[last] + order
}
