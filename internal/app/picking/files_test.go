package picking

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

const testBins = "bin,x,y\nA2,1,0\nA10,3,0\n007,4,0\ndeep,6,0\nshut,7,2\n"

func testFloor() *grid.Grid {
	return oracle.Draw(
		"########",
		"......##",
		"#######.")
}

func requestFor(t testing.TB, orders string) Request {
	request := newRequest(t, testFloor(), testBins, orders, Columns{})
	request.Floor.Start = grid.Point{Y: 1}
	return request
}

func TestBadTablesAreNamed(t *testing.T) {
	for bins, want := range map[string]string{
		"bin,x\na,1":               `no column is called "y"`,
		"bin,x,y\n,1,0":            "line 2: the bin has no name",
		"bin,x,y\na,one,0":         "line 2",
		"bin,x,y\na,1,0\nb,8,0":    `line 3: bin "b": 8,0 is outside the map`,
		"bin;x;y\na;1,5;0":         "1.5,0 is not a cell",
		"bin,x,y\na,1,0\n\na ,2,0": `line 4: bin "a" is at 2,0 here, but at 1,0 on line 2`,
	} {
		if _, err := ReadBins("bins.csv", []byte(bins), BinColumns{}, testFloor()); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", bins, err, want)
		}
	}
	for orders, want := range map[string]string{
		"job,bin,day\n1,a,mon":             "--order-column",
		"order,bin,day\n#N/A,a,mon":        "names no order",
		"order,bin,day\n1.23457E+12,a,mon": "has lost digits",
		"order,bin\n1,a":                   `no column is called "day"`,
		"order,bin,day\n1,a,mon\n,b,mon":   "line 3: the line names no order",
		"order,bin,day\n1,a,mon\n1,b,tue":  `line 3: order "1" is in wave "tue" here, but in wave "mon" on line 2`,
	} {
		if _, err := ReadOrders("orders.csv", []byte(orders), Columns{Waves: []string{"day"}}); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", orders, err, want)
		}
	}
}

func TestBinsThatCannotBePickedAreNamed(t *testing.T) {
	for _, c := range []struct {
		orders, want string
		noRoute      bool
	}{
		{
			"1,A2\n2,shut\n3,7",
			`orders.csv, line 4: bin "7" is not in bins.csv, which has "007" on line 4; and line 3: bin "shut" at 7,2 cannot be reached from the start: walls shut it off (bins.csv, line 6); --skip-unreachable lists apart the 2 lines`, false,
		},
		{"1,shut\n2,shut\n2,deep", `(bins.csv, line 6); and line 4: bin "deep" at 6,0 is on a wall`, true},
		{"1," + strings.Join(strings.Split("abcdefghijkl", ""), "\n1,"), `nor can 2 more be picked: "k", "l"; --skip`, false},
		{"1,", "line 2: the line names no bin", false},
		{
			"1,A2\n2,shut", `orders.csv, line 3: bin "shut" at 7,2 cannot be reached from the start: walls shut it off (bins.csv, line 6)`, true,
		},
		{"1,deep", `bin "deep" at 6,0 is on a wall`, true},
	} {
		_, err := Solve(t.Context(), requestFor(t, "order,bin\n"+c.orders))
		if _, noRoute := errors.AsType[*NoRouteError](err); err == nil || noRoute != c.noRoute ||
			!strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gives %v, want %s", c.orders, err, c.want)
		}
	}
}

func TestOneNameMayBeEncodedInSeveralWays(t *testing.T) {
	request := newRequest(t, testFloor(), "bin,x,y\n\u00c41,1,0", "order,bin\n12,A\u03081\n１２,\u00c4１", Columns{})
	request.Floor.Start = grid.Point{Y: 1}
	if plan, err := Solve(t.Context(), request); err != nil || len(plan.Trips) != 1 || len(plan.Trips[0].Picks) != 1 {
		t.Errorf("got %+v and %v", plan, err)
	}
}

func TestSnapMovesABinOutOfADeepRack(t *testing.T) {
	request := requestFor(t, "order,bin\n1,deep")
	request.Floor.Snap = 2
	if plan, err := Solve(t.Context(), request); err != nil || plan.Cost != 10 || len(plan.Snapped) != 1 {
		t.Errorf("got %+v and %v", plan, err)
	}
}

func TestOutputs(t *testing.T) {
	request := requestFor(t, "Export of 3 May\nOrder No.;Location;Trip;note\n=1+1;A10;x;a,b\n=1+1;gone\n2;=\"007\";;-5\n=1+1; A10 ;;@home\n")
	request.Floor.SkipUnreachable = true
	plan, err := Solve(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	for want, write := range map[string]func(io.Writer) error{
		`Order No.,Location,Trip,note,planned_trip,sequence,skipped
'=1+1,A10,x,"a,b",1,1,
'=1+1," A10 ",,'@home,1,1,
2,"=""007""",,-5,2,1,
'=1+1,gone,,,,,"bin ""gone"" is not in bins.csv"
`: plan.WriteCSV,
		`{"total_cost":14,"listed_cost":14,"bin_name_cost":14,"routing_saving":0,"grouping_saving":0,` +
			`"status":"optimal","lower_bound":14,"grouping_stopped":false,"trips":[` +
			`{"trip":1,"orders":["=1+1"],"bins":["A10"],"cells":[[3,1]],"status":"optimal","cost":6,"lower_bound":6,"lines":[[3,6]]},` +
			`{"trip":2,"orders":["2"],"bins":["007"],"cells":[[4,1]],"status":"optimal","cost":8,"lower_bound":8,"lines":[[5]]}],` +
			`"skipped":[{"line":4,"order":"=1+1","bin":"gone","reason":"bin \"gone\" is not in bins.csv"}]}` +
			"\n": func(w io.Writer) error { return plan.WriteJSON(w, 0) },
		`2 trips for 2 orders (3 lines), up to 1 order a cart
Every route is proven shortest for its cart.

                walk  this plan saves
this plan       21 m  -
listed order    21 m  0 m (0.0%)
bin-name order  21 m  0 m (0.0%)

trip  walk  bins  orders
1     9 m   1     =1+1
2     12 m  1     2

1 line skipped:
  line 4, order "=1+1": bin "gone" is not in bins.csv
`: func(w io.Writer) error { return plan.WriteSummary(w, 1.5, 0) },
	} {
		var got strings.Builder
		if err := write(&got); err != nil || got.String() != want {
			t.Errorf("got %v and\n%s\nwant\n%s", err, &got, want)
		}
	}
}

func TestNamesSortAsPeopleSortThem(t *testing.T) {
	names := []string{"", "9", "10", "A", "A-1", "A02", "A2", "A2b", "A10", "A10-1", "B1"}
	for i, a := range names {
		for j, b := range names {
			if c := compareNames(a, b); (c < 0) != (i < j) || (c == 0) != (i == j) {
				t.Errorf("%q against %q gives %d", a, b, c)
			}
		}
	}
}

func FuzzTables(f *testing.F) {
	f.Add(testBins, "order,bin\n1,A2\n1,A10\n2,shut\n3,007\n4,none")
	f.Add("Location;X;Y\r\na;1,0;0", "title\rOrder ID\tSlot\r\"1\"\ta")
	f.Fuzz(func(t *testing.T, binsFile, ordersFile string) {
		request := requestFor(t, "order,bin")
		var binsErr, ordersErr error
		request.Bins, binsErr = ReadBins("bins.csv", []byte(binsFile), BinColumns{}, request.Floor.Grid)
		request.Orders, ordersErr = ReadOrders("orders.csv", []byte(ordersFile), Columns{})
		if binsErr != nil || ordersErr != nil {
			return
		}
		request.Floor.SkipUnreachable, request.Cart = true, 2
		plan, err := Solve(t.Context(), request)
		if err != nil {
			t.Fatal(err)
		}
		uses := make([]int, len(request.Orders.lines))
		for _, skip := range plan.Skipped {
			uses[skip.line]++
		}
		for _, trip := range plan.Trips {
			for _, pick := range trip.Picks {
				for _, line := range pick.Lines {
					uses[line.index]++
				}
			}
		}
		if err := errors.Join(plan.WriteCSV(io.Discard), plan.WriteSummary(io.Discard, 0, 0)); err != nil ||
			slices.ContainsFunc(uses, func(n int) bool { return n != 1 }) {
			t.Errorf("the lines appear %v times: %v", uses, err)
		}
	})
}
