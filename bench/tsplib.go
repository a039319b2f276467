package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour"
)

// tsplibOptima runs the ordering core on one thread against the optima published with Reinelt's TSPLIB.
func (b *bench) tsplibOptima() {
	if b.tsplib == "" {
		log.Panic("give -tsplib FOLDER")
	}
	header("instance", "optimum", "cost", "bound", "time")
	for _, c := range []struct {
		file    string
		optimum cost.Cost
	}{
		{"gr17.tsp", 2085}, {"bays29.tsp", 2020}, {"att48.tsp", 10628}, {"berlin52.tsp", 7542}, {"kroA100.tsp", 21282},
		{"ch150.tsp", 6528}, {"a280.tsp", 2579}, {"pcb442.tsp", 50778}, {"pr1002.tsp", 259045},
		{"br17.atsp", 39}, {"ftv33.atsp", 1286}, {"ry48p.atsp", 14422}, {"ftv170.atsp", 2755},
		{"ESC07.sop", 2125}, {"ESC12.sop", 1675}, {"br17.10.sop", 55}, {"ESC25.sop", 1681}, {"ESC47.sop", 1288},
	} {
		p := readTSPLIB(string(must(os.ReadFile(filepath.Join(b.tsplib, c.file)))))
		ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
		var route tour.Route
		taken := seconds(1, func() { route = must(tour.Solve(ctx, p, tour.Options{Seed: b.seed})) })
		cancel()
		at, total := p.Start, cost.Cost(0)
		for _, v := range route.Visits {
			at, total = int(v.Place), total+p.Costs.Between(at, int(v.Place))
		}
		total += p.Costs.Between(at, p.End)
		require(total == route.Cost && route.Bound <= c.optimum && c.optimum <= total, c.file)
		row(c.file, fmt.Sprint(c.optimum), fmt.Sprint(route.Cost), fmt.Sprint(route.Bound), duration(taken))
	}
}

// readTSPLIB reads the kinds of instance listed above.
func readTSPLIB(text string) tour.Problem {
	fields, lines := map[string]string{}, strings.Split(text, "\n")
	for ; !strings.Contains(lines[0], "_SECTION"); lines = lines[1:] {
		key, value, _ := strings.Cut(lines[0], ":")
		fields[strings.TrimSpace(key)] = strings.TrimSpace(value)
	}
	var numbers []float64
	for word := range strings.FieldsSeq(strings.Join(lines[1:], " ")) {
		number, err := strconv.ParseFloat(word, 64)
		if err != nil {
			break
		}
		numbers = append(numbers, number)
	}
	n := must(strconv.Atoi(fields["DIMENSION"]))
	m := cost.NewMatrix(n, n)
	p, last := tour.Problem{Costs: m, Symmetric: fields["TYPE"] == "TSP"}, n-1
	if fields["TYPE"] == "SOP" {
		p.End, last, numbers = n-1, n-2, numbers[1:]
	}
	for a := range n {
		if a > 0 && a <= last {
			p.Stops = append(p.Stops, []int32{int32(a)})
		}
		for b := range n {
			c := weight(fields, numbers, n, a, b)
			if c < 0 && b > 0 && a <= last {
				p.Before = append(p.Before, [2]int32{int32(b - 1), int32(a - 1)})
			}
			if a != b {
				m.Set(a, b, max(c, 0))
			}
		}
	}
	return p
}

func weight(fields map[string]string, numbers []float64, n, a, b int) cost.Cost {
	switch kind := fields["EDGE_WEIGHT_TYPE"]; {
	case kind == "EUC_2D" || kind == "ATT":
		dx, dy := numbers[3*a+1]-numbers[3*b+1], numbers[3*a+2]-numbers[3*b+2]
		if kind == "ATT" {
			return cost.Cost(math.Ceil(math.Sqrt((dx*dx + dy*dy) / 10)))
		}
		return cost.Cost(math.Round(math.Sqrt(dx*dx + dy*dy)))
	case fields["EDGE_WEIGHT_FORMAT"] == "LOWER_DIAG_ROW":
		return cost.Cost(numbers[max(a, b)*(max(a, b)+1)/2+min(a, b)])
	}
	return cost.Cost(numbers[a*n+b])
}
