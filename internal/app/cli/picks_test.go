package cli

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/app/picking"
	"github.com/gridtour/gridtour/internal/space"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func TestPicksCommand(t *testing.T) {
	inFolderWith(t, map[string]string{
		"floor.txt": "########\nS.....#.", "bins.csv": "bin,x,y\nnear,1,0\nfar,5,0\nshut,7,0",
		"orders.csv": "order,bin,day\n1,near,mon\n2,far,mon\n3,near,tue\n4,far,tue",
		"shut.csv":   "order,bin\n1,near\n2,shut", "odd.csv": "job,place\n1,near\n2,lost", "none.csv": "order,bin",
	})
	for _, c := range []commandCase{
		{"orders.csv --cart 2 --format json", 0, `{"total_cost":12,"listed_cost":20,`},
		{"orders.csv --cart 2 --wave-column day --format json", 0, `{"trip":2,"wave":"tue","orders":["3","4"]`},
		{"orders.csv --cart 2 --cell-size 0.5", 0, "10 m  4 m (40.0%)"},
		{"orders.csv --trip 2", 0, "Trip 2 of 4: 2"},
		{"orders.csv --format svg", 0, "4 trips"},
		{"orders.csv --trip 2 -o trip.svg --heat heat.png", 0, "4 trips for 4 orders"},
		{"orders.csv --trip 5 -o no.svg -o kept.csv", 2, "the plan has only 4 trips"},
		{"- --format csv", 0, "order,bin,trip,sequence\n9,far,1,1\n"},
		{"none.csv --cart 2 --format json --heat empty.svg", 0, `"trips":[]`},
		{"shut.csv --format json", 3, `{"status":"infeasible","reason":"shut.csv, line 3: bin \"shut\"`},
		{"shut.csv --skip-unreachable --format csv", 0, "warning: 1 line skipped; the first: line 3"},
		{"odd.csv --order-column job --bin-column place", 2, `odd.csv, line 3: bin "lost" is not in bins.csv`},
		{"orders.csv --start 0,0", 3, "the start at 0,0 is on a wall"},
		{"orders.csv --start 9,9", 2, "--start: 9,9 is outside the map"},
		{"orders.csv --cart 0", 2, "--cart"},
		{"orders.csv --cell-size 0", 2, "--cell-size"},
		{"orders.csv --gap 2", 2, "--gap"},
		{"orders.csv --trip 1 --format csv", 2, "neither is asked for"},
		{"orders.csv --heat heat.gif", 2, "must end in .svg or .png"},
		{"orders.csv --heat nowhere/heat.png", 2, "--heat nowhere/heat.png: "},
		{"orders.csv -o orders.csv", 2, "would replace an input file"},
	} {
		c.args = "picks floor.txt --bins bins.csv --orders " + c.args
		c.check(t, "order,bin\n9,far")
	}
	for name, want := range map[string]string{
		"trip.svg": "Trip 2 of 4", "heat.png": "\x89PNG", "kept.csv": "4,far,tue,4,1",
	} {
		if content, _ := os.ReadFile(name); !strings.Contains(string(content), want) {
			t.Errorf("%s lacks %q", name, want)
		}
	}
}

func TestAPlanIsWrittenThoughItsTripCannotBeDrawn(t *testing.T) {
	t.Chdir(t.TempDir())
	floor := oracle.Draw(".....")
	tables, err := picking.Sources{
		Bins:   picking.File{Name: "bins.csv", Data: []byte("bin,x,y\na,4,0")},
		Orders: picking.File{Name: "orders.csv", Data: []byte("order,bin\n1,a")},
	}.Read("", nil)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := picking.Solve(t.Context(),
		picking.Request{Floor: gridtour.Problem{Grid: floor}, Bins: tables.Bins, Orders: tables.Orders, Cart: 1})
	if err != nil {
		t.Fatal(err)
	}
	noRoom := errors.New("no room")
	ctx := space.WithMeter(t.Context(), func(int) error { return noRoom })
	c := &console{out: io.Discard, err: io.Discard}
	err = c.writePicks(ctx, plan, &picksFlags{trip: 1}, []output{{path: "trip.svg", format: "svg"}, {path: "kept.csv", format: "csv"}})
	if kept, _ := os.ReadFile("kept.csv"); !errors.Is(err, noRoom) || !strings.Contains(string(kept), "1,a,1,1") {
		t.Errorf("got %v, and the file has %q", err, kept)
	}
}

func TestWarehouseExample(t *testing.T) {
	t.Chdir("../../../examples/warehouse")
	commandCase{"picks floor.txt --bins bins.csv --orders orders.csv --cart 6 --wave-column carrier --cell-size 1.5 --time-limit 0", 0,
		"this plan       711 m   -\nlisted order    1902 m"}.check(t, "")
}
