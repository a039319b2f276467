package tour

import (
	"cmp"
	"slices"
)

// merger turns the answer to a merged problem into one to the whole. The zero value changes nothing.
type merger struct {
	// parties lists the stops that are served at the start, at the end, and then with each kept stop, that one first.
	parties    [][]int32
	start, end int32
	stops      int
}

const atStart, atEnd, firstKept = 0, 1, 2

// mergeShared leaves out each stop that can be served wherever another stop, the start or the
// end is. Before-rules forbid that.
func mergeShared(p Problem) (Problem, merger) {
	if len(p.Before) > 0 {
		return p, merger{}
	}
	bySize := make([]int32, len(p.Stops))
	for stop := range bySize {
		bySize[stop] = int32(stop)
	}
	// Nodes then follow the order of the places, which keeps near ones together in memory.
	slices.SortStableFunc(bySize, func(a, b int32) int {
		return cmp.Or(cmp.Compare(len(p.Stops[a]), len(p.Stops[b])), cmp.Compare(p.Stops[a][0], p.Stops[b][0]))
	})
	// keptAt lists the kept stops by their first place.
	parties, keptAt := make([][]int32, firstKept, firstKept+len(p.Stops)), make([][]int32, p.Costs.Len())
	merged := p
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
		places := p.Stops[stop]
		if party := partyOf(places); party >= 0 {
			parties[party] = append(parties[party], stop)
		} else {
			keptAt[places[0]] = append(keptAt[places[0]], int32(len(merged.Stops)))
			merged.Stops = append(merged.Stops, places)
			parties = append(parties, bySize[i:i+1:i+1])
		}
	}
	return merged, merger{parties, int32(p.Start), int32(p.End), len(p.Stops)}
}

func (m merger) visits(merged []Visit) []Visit {
	if m.parties == nil {
		return merged
	}
	all := make([]Visit, 0, m.stops)
	serve := func(party, place int32) {
		for _, stop := range m.parties[party] {
			all = append(all, Visit{Stop: stop, Place: place})
		}
	}
	serve(atStart, m.start)
	for _, v := range merged {
		serve(firstKept+v.Stop, v.Place)
	}
	serve(atEnd, m.end)
	return all
}

// stopOf turns one of the merged problem's stops into the whole one's.
func (m merger) stopOf(merged int32) int32 {
	if m.parties == nil {
		return merged
	}
	return m.parties[firstKept+merged][0]
}

func (m merger) stopsOf(merged []int32) (stops []int32) {
	for _, stop := range merged {
		stops = append(stops, m.stopOf(stop))
	}
	return stops
}
