package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/mapfile"
)

// robot times a ROS map in this process, on one thread, in units of one plain BFS over it.
func (b *bench) robot() {
	const radius, stops = 0.22, 30
	path := b.ros
	if path == "" {
		pixels := strings.NewReplacer(".", "\xFE", "#", "\x00", "\n", "").Replace(city(b.random("ros"), 1006, 1674).String())
		b.write("map.pgm", "P5 1006 1674 255\n"+pixels)
		path = b.write("map.yaml", "image: map.pgm\nresolution: 0.03\norigin: [0, 0, 0]\n"+
			"negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n")
	}
	var layers *clearance.Layers
	grown := seconds(9, func() {
		layers = clearance.Apply(must(mapfile.Load(path)).Grid, clearance.Settings{Radius: radius})
	})
	cells, peer := scatter(b.random("poses"), layers.Usable, stops+1), newPlain(layers.Map)
	pass := seconds(9, func() { peer.breadthFirst(cells[0], nil) })
	solved := seconds(9, func() {
		problem := problemOn(must(mapfile.Load(path)).Grid, 8, cells)
		problem.Radius = radius
		require(must(gridtour.Solve(context.Background(), problem, oneThread())).Status == gridtour.Optimal, "no proof")
	})
	header(fmt.Sprintf("%dx%d cells", layers.Map.Width(), layers.Map.Height()), "time", "BFS passes")
	row("one plain BFS", duration(pass), "1")
	row("read, and grown by 0.22 m", duration(grown), figure(grown/pass))
	row("read, grown, and 30 stops proven", duration(solved), figure(solved/pass))
}
