package gridtour_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/mapfile"
)

// Two carts that each hold 5 collect three loads.
func ExampleSolve_fleet() {
	floor, err := mapfile.FromRows([]string{"........."}, mapfile.Options{})
	if err != nil {
		log.Fatal(err)
	}
	problem := gridtour.Problem{
		Grid: floor.Grid, Return: true,
		Limits: gridtour.Limits{Capacity: gridtour.Load{5}},
		Vehicles: []gridtour.Vehicle{
			{Name: "west", Start: &grid.Point{X: 0}},
			{Name: "east", Start: &grid.Point{X: 8}},
		},
		Stops: []gridtour.Stop{
			{At: grid.Point{X: 1}, Load: gridtour.Load{4}},
			{At: grid.Point{X: 3}, Load: gridtour.Load{2}},
			{At: grid.Point{X: 7}, Load: gridtour.Load{3}},
		},
	}
	result, err := gridtour.Solve(context.Background(), problem, gridtour.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, route := range result.Routes {
		fmt.Println(route.Name, len(route.Visits), route.Cost)
	}
	// Output:
	// west 1 2
	// east 2 10
}
