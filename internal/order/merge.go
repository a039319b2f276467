package order

// mergeShared returns a problem with one stop for each place other than the start and the
// end, and the means to put the other stops back into a route of it.
func mergeShared(p Problem) (merged Problem, expand func([]Visit) []Visit) {
	// The stops at each place form a list, in ascending order.
	first, next := make([]int32, p.Costs.Len()), make([]int32, len(p.Stops))
	for stop := len(p.Stops) - 1; stop >= 0; stop-- {
		place := p.Stops[stop][0]
		next[stop], first[place] = first[place], int32(stop+1)
	}
	merged = p
	merged.Stops = make([][]int32, 0, len(p.Stops))
	for stop, places := range p.Stops {
		if place := int(places[0]); int(first[place]) == stop+1 && place != p.Start && place != p.End {
			merged.Stops = append(merged.Stops, places)
		}
	}
	return merged, func(visits []Visit) []Visit {
		all := make([]Visit, 0, len(p.Stops))
		serve := func(place int32) {
			for stop := first[place]; stop != 0; stop = next[stop-1] {
				all = append(all, Visit{Stop: stop - 1, Place: place})
			}
		}
		serve(int32(p.Start))
		for _, v := range visits {
			serve(v.Place)
		}
		if p.End != Open && p.End != p.Start {
			serve(int32(p.End))
		}
		return all
	}
}
