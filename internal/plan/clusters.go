package plan

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/solve/tour"
	"github.com/gridtour/gridtour/internal/space"
)

const partsPerSplit = 3

// clusters is an ordering problem whose places are sets of the ground's places. No two stops share one.
type clusters[Place comparable] struct {
	problem    tour.Problem
	members    [][]Place // by cluster
	table      space.RegionTable[Place]
	stale      []int32 // clusters whose costs are out of date
	squaredGap func(a, b Place) int
}

// newClusters splits each stop at once if that makes no more than most clusters.
func (r *regionSearch[Place]) newClusters(stops [][]Place, most int) *clusters[Place] {
	c := &clusters[Place]{table: r.regions.RegionTable(), squaredGap: r.squaredGap}
	c.problem = tour.Problem{Symmetric: r.Ground.Traits().Symmetric, End: tour.Open, Before: r.Before}
	c.problem.Start = int(c.add([]Place{r.start}))
	if r.end != nil {
		c.problem.End = int(c.add([]Place{*r.end}))
	}
	for stop, places := range stops {
		cluster := c.add(places)
		c.problem.Stops = append(c.problem.Stops, []int32{cluster})
		if partsPerSplit*len(stops) <= most {
			c.split(int32(stop), cluster)
		}
	}
	return c
}

func (c *clusters[Place]) add(places []Place) int32 {
	cluster := int32(len(c.members))
	c.members = append(c.members, places)
	c.stale = append(c.stale, cluster)
	return cluster
}

// split parts one of a stop's clusters around a few places that lie far apart (Gonzalez 1985).
// It reports whether that made more than one part.
func (c *clusters[Place]) split(stop, cluster int32) bool {
	places := c.members[cluster]
	if len(places) == 1 {
		return false
	}
	gaps, owners := make([]int, len(places)), make([]int, len(places))
	for i, place := range places {
		gaps[i] = c.squaredGap(place, places[0])
	}
	parts := make([][]Place, min(partsPerSplit, len(places)))
	for part := range parts {
		pole := slices.Index(gaps, slices.Max(gaps))
		for i, place := range places {
			if gap := c.squaredGap(place, places[pole]); part == 0 || gap < gaps[i] {
				gaps[i], owners[i] = gap, part
			}
		}
		// Distinct places may look alike, and a pole keeps its part all the same.
		gaps[pole], owners[pole] = -1, part
	}
	for i, place := range places {
		parts[owners[i]] = append(parts[owners[i]], place)
	}
	c.members[cluster] = parts[0]
	if !slices.Contains(c.stale, cluster) {
		c.stale = append(c.stale, cluster)
	}
	for _, part := range parts[1:] {
		c.problem.Stops[stop] = append(c.problem.Stops[stop], c.add(part))
	}
	return true
}

// solve brings the costs up to date, and orders the clusters.
func (c *clusters[Place]) solve(ctx context.Context, options tour.Options) (tour.Route, error) {
	costs, err := c.table.Update(ctx, c.members, c.stale, options.Threads)
	if err != nil {
		return tour.Route{}, err
	}
	c.problem.Costs, c.stale = costs, nil
	return tour.Solve(ctx, c.problem, options)
}
