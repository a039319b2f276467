package problemfile_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/problemfile"
)

func ExampleParse() {
	files := fstest.MapFS{"floor.txt": {Data: []byte("S#.\n...\n")}}
	text := `{"map": "floor.txt", "stops": [{"name": "tap", "at": [2, 0]}], "return": true, "costs": {"~": 5}}`
	problem, warnings, err := problemfile.Parse("errand.json", []byte(text), files)
	if err != nil {
		log.Fatal(err)
	}
	result, err := gridtour.Solve(context.Background(), problem, gridtour.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(warnings[0])
	fmt.Println(result.Status, result.Cost)
	// Output:
	// costs: no open cell of the map is drawn with "~", so that price changes nothing
	// optimal 8
}
