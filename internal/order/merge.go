package order

import (
	"cmp"
	"slices"
)

// mergeShared leaves out each stop that can be served wherever another stop, the start or the
// end is, and returns the means to put those back into a route. Before-rules forbid that.
func mergeShared(p Problem) (merged Problem, expand func([]Visit) []Visit) {
	if len(p.Before) > 0 {
		return p, func(visits []Visit) []Visit { return visits }
	}
	const atStart, atEnd, firstKept = 0, 1, 2
	bySize := make([]int32, len(p.Stops))
	for stop := range bySize {
		bySize[stop] = int32(stop)
	}
	slices.SortStableFunc(bySize, func(a, b int32) int { return cmp.Compare(len(p.Stops[a]), len(p.Stops[b])) })
	// A party is the stops that one visit serves. keptAt lists the kept stops by their first place.
	parties, keptAt := make([][]int32, firstKept, firstKept+len(p.Stops)), make([][]int32, p.Costs.Len())
	merged = p
	merged.Stops = make([][]int32, 0, len(p.Stops))
	partyOf := func(places []int32) int {
		if slices.Contains(places, int32(p.Start)) {
			return atStart
		} else if slices.Contains(places, int32(p.End)) {
			return atEnd
		}
		for _, place := range places {
			for _, kept := range keptAt[place] {
				if !slices.ContainsFunc(merged.Stops[kept], func(other int32) bool { return !slices.Contains(places, other) }) {
					return firstKept + int(kept)
				}
			}
		}
		return -1
	}
	for i, stop := range bySize {
		if places := p.Stops[stop]; partyOf(places) >= 0 {
			party := &parties[partyOf(places)]
			*party = append(*party, stop)
		} else {
			keptAt[places[0]] = append(keptAt[places[0]], int32(len(merged.Stops)))
			merged.Stops, parties = append(merged.Stops, places), append(parties, bySize[i:i+1:i+1])
		}
	}
	return merged, func(visits []Visit) []Visit {
		all := make([]Visit, 0, len(p.Stops))
		serve := func(party, place int32) {
			for _, stop := range parties[party] {
				all = append(all, Visit{Stop: stop, Place: place})
			}
		}
		serve(atStart, int32(p.Start))
		for _, v := range visits {
			serve(firstKept+v.Stop, v.Place)
		}
		serve(atEnd, int32(p.End))
		return all
	}
}
