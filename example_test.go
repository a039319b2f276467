package gridtour_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/mapfile"
)

func ExampleSolve() {
	floor, err := mapfile.FromRows([]string{
		"S..#..*",
		".#.#.#.",
		"*#....*",
	}, mapfile.Options{})
	if err != nil {
		log.Fatal(err)
	}
	problem, err := floor.Problem(nil)
	if err != nil {
		log.Fatal(err)
	}
	result, err := gridtour.Solve(context.Background(), problem, gridtour.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Cost)
	for _, visit := range result.Visits {
		fmt.Println(visit.Name, "at", visit.Cell, "after", visit.Cost)
	}
	// Output:
	// optimal 14
	// *2 at 0,2 after 2
	// *3 at 6,2 after 12
	// *1 at 6,0 after 14
}

// hall is 20 by 10 cells, with a wall across most of its middle.
func hall() *grid.Grid {
	g, err := grid.New(20, 10, func(c grid.Cell) grid.Terrain {
		if c.X == 10 && c.Y < 8 {
			return grid.Wall
		}
		return grid.Floor
	})
	if err != nil {
		log.Fatal(err)
	}
	return g
}

func ExamplePlanner() {
	planner := gridtour.NewPlanner(hall())
	problem := gridtour.Problem{Return: true, Stops: []gridtour.Stop{
		{Name: "drop", At: grid.Point{X: 2, Y: 8}},
		{Name: "pick", AnyOf: []grid.Point{{X: 11, Y: 0}, {X: 14, Y: 9}}},
		{Name: "look", At: grid.Point{X: 9, Y: 0}, Within: 4},
	}, Before: [][2]string{{"pick", "drop"}}}
	for _, moves := range []int{4, 8} {
		problem.Rules.Moves = moves
		result, err := planner.Solve(context.Background(), problem, gridtour.Options{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%d moves: %s, %.2f\n", moves, result.Status, result.Cost)
	}
	// Output:
	// 4 moves: optimal, 46.00
	// 8 moves: optimal, 40.73
}

// A game asks for a route every frame, on a map that changes.
func ExamplePlanner_Changed() {
	world, err := grid.New(9, 5, func(grid.Cell) grid.Terrain { return grid.Floor })
	if err != nil {
		log.Fatal(err)
	}
	planner := gridtour.NewPlanner(world)
	chase := gridtour.Problem{Stops: []gridtour.Stop{{At: grid.Point{X: 8, Y: 0}}}}
	for frame := range 3 {
		world, err = world.With(map[grid.Cell]grid.Terrain{{X: 4, Y: frame}: grid.Wall})
		if err != nil {
			log.Fatal(err)
		}
		planner = planner.Changed(world)
		result, err := planner.Solve(context.Background(), chase, gridtour.Options{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("frame", frame, "steps", result.Steps)
	}
	// Output:
	// frame 0 steps 10
	// frame 1 steps 12
	// frame 2 steps 14
}

func ExamplePlanner_Matrix() {
	problem := gridtour.Problem{Stops: []gridtour.Stop{{Name: "dock", At: grid.Point{X: 19, Y: 0}}}}
	matrix, err := gridtour.NewPlanner(hall()).Matrix(context.Background(), problem, gridtour.Options{})
	if err != nil {
		log.Fatal(err)
	}
	cost, found := matrix.Cost(0, 1)
	fmt.Println(matrix.Names, cost, found)
	// Output: [start dock] 35 true
}

func ExampleCheck() {
	problem := gridtour.Problem{Grid: hall(), Stops: []gridtour.Stop{{At: grid.Point{X: 3, Y: 0}}}}
	result, err := gridtour.Solve(context.Background(), problem, gridtour.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(gridtour.Check(problem, result))
	result.Cost = 2
	fmt.Println(gridtour.Check(problem, result))
	// Output:
	// <nil>
	// the cost is given as 2, but the path costs 3
}
