package precedence

import "github.com/gridtour/gridtour/internal/base/unionfind"

// Groups lists the sets of stops that rules join in either direction, each in rising order. A stop that has no
// rule is in none.
func (g Graph) Groups() (groups [][]int32) {
	sets := unionfind.New(len(g.Later))
	for node, later := range g.Later {
		for _, other := range later {
			sets.Join(other, int32(node))
		}
	}
	numbers := make([]int, len(g.Later)) // by set, from 1
	for stop := range int32(g.Stops) {
		if len(g.Earlier[stop])+len(g.Later[stop]) == 0 {
			continue
		}
		number := &numbers[sets.Find(stop)]
		if *number == 0 {
			groups = append(groups, nil)
			*number = len(groups)
		}
		groups[*number-1] = append(groups[*number-1], stop)
	}
	return groups
}
