package picking

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/table"
)

func TestBinTablesAsExported(t *testing.T) {
	for text, given := range map[string]BinColumns{
		"originalLocation,position,x,y,z\nA,\"3, 1, 2\",3,1,2": {},
		"sku_id,shelf_id,x_coord,y_coord\n7,A,3,1":             {},
		"points_specified;labels\n(3.0, 1.0, 1.0);A":           {},
		",Location,Coord\n0,A,\"[3, 1]\"":                      {},
		"bin,fach,col,row\nB,A,3,1": {
			Name: "fach", Position: table.PositionHeadings{X: "col", Y: "row"},
		},
	} {
		bins, err := ReadBins("bins.csv", []byte(text), given, testFloor())
		if err != nil || bins.named("A") == nil || bins.named("A").at != (grid.Point{X: 3, Y: 1}) || bins.Warnings != nil {
			t.Errorf("%q: got %+v, %v", text, bins, err)
		}
	}
}

func TestDoubtsAboutBinsAreTold(t *testing.T) {
	for text, want := range map[string]string{
		"bin,x,y,floor\nA,1,0,1\nB,1,0,2": `line 3: "floor" is "2" here`,
		"bin,x,y,pick_side\nA,1,0,L":      `ignored: "pick_side"`,
		"zone_id,rack_id,x,y\n1,A,1,0":    `"zone_id", "rack_id"; name the one that is meant with --name-column`,
		"bin,x_mm,y_mm\nA,1,0":            "is in mm",
	} {
		bins, err := ReadBins("bins.csv", []byte(text), BinColumns{}, testFloor())
		got := fmt.Sprint(err)
		if err == nil {
			got = strings.Join(bins.Warnings, "\n")
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s; want %s", text, got, want)
		}
	}
}

func TestEveryWaveColumnCounts(t *testing.T) {
	const orders = "order;bin;day;van\n1;A2;a;x\n2;A2;a;y\n3;A2;a;x\n4;A2;a, b;c\n5;A2;a;b, c\n6;A2;b;x"
	request := newRequest(t, testFloor(), testBins, orders, Columns{Waves: []string{"day", "van"}})
	request.Floor.Start, request.Cart = grid.Point{Y: 1}, 6
	plan, err := Solve(t.Context(), request)
	if err != nil || len(plan.Trips) != 5 || plan.Trips[0].Wave != "a, x" || len(plan.Trips[0].Orders) != 2 {
		t.Errorf("got %+v and %v", plan, err)
	}
}
