package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
)

func marked(random *rand.Rand, f floor, marks, wall string) string {
	for i, cell := range scatter(random, f.grid(), len(marks)) {
		f[cell.Y][cell.X] = marks[i]
	}
	return strings.ReplaceAll(f.String(), "#", wall)
}

func (b *bench) robotCases(count int) string {
	var cases strings.Builder
	for random := b.random("robot"); count > 0; count-- {
		cases.WriteString("20 20\n" + marked(random, noise(0.15)(random, 20, 20), "o**********", "x"))
	}
	return b.write("robot.txt", cases.String()+"0 0\n")
}

func (b *bench) contestPeer() string {
	return b.build("contest", b.sourceRoot, "g++", "-O3", "-std=c++17", "bench/peers/contest.cpp")
}

// contest races whole processes on one core, and measures start-up.
func (b *bench) contest() {
	peer := b.contestPeer()
	header("input", "gridtour", "peak memory", "C++ peer", "ratio")
	race := func(name, input, kind, method string, rounds int) {
		u := typical(rounds,
			func() usage { return b.run(1, input, b.gridtour, "judge", kind) },
			func() usage { return b.run(1, input, peer, method) })
		require(bytes.Equal(u[0].out, u[1].out), name)
		row(name, duration(u[0].CPU), megabytes(u[0].PeakMB), duration(u[1].CPU), times(u[1].CPU/u[0].CPU))
	}
	race("robot, 10,000 cases", b.robotCases(10000), "robot", "robot", 5)
	race("robot, 1,000 cases, against the textbook BFS", b.robotCases(1000), "robot", "textbook", 3)
	for _, kind := range []family{{"open", noise(0)}, {"30% walls", noise(0.3)}, {"rooms", rooms}, {"maze", maze}} {
		random := b.random(kind.name)
		input := b.write("cheese.txt", "1000 1000 9\n"+marked(random, kind.draw(random, 1000, 1000), "S123456789", "X"))
		race("cheese, 1000x1000, "+kind.name, input, "cheese", "cheese", 15)
	}
	empty := b.goBuild("empty", b.scratch, b.write("empty.go", "package main\n\nfunc main() {}\n"))
	tiny := b.write("tiny.txt", "S.*\n")
	u := typical(101, func() usage { return b.run(1, "", b.gridtour, "solve", tiny) }, func() usage {
		return b.run(1, "", empty)
	})
	fmt.Printf("\nSolving a 3x1 map takes %s from start to exit. An empty Go program takes %s.\n",
		duration(u[0].Wall), duration(u[1].Wall))
}
