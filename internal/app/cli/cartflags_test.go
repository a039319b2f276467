package cli

import "testing"

func TestCartFlags(t *testing.T) {
	inFolderWith(t, map[string]string{
		"floor.txt": "##########\nS.........", "oneway.txt": "##########\nS.......>.",
		"bins.csv":   "bin,x,y,sku\nnear,1,0,nut\nmid,3,0,bolt\nfar,5,0,nut\nfar,5,0,gear",
		"orders.csv": "order,bin,qty,kg,due\n1,near,1,0.1,8:01\n2,far,2,0.2,8:00:30\n3,mid,1,0.3,",
		"large.csv":  "order,bin,qty,kg\n1,near,5,10\n1,far,1,1\n2,mid,1,1",
		"items.csv":  "order,sku\n1,nut\n2,nut\n2,gear", "lost.csv": "order,sku\n1,cog",
		"dated.csv": "order,bin,due\n1,far,2026-03-02 23:59:59\n2,far,3.3.2026",
		"odd.csv":   "order,bin,kg,g,due\n1,near,-1,,12/11/2018",
	})
	for _, c := range []commandCase{
		{"orders.csv --cart-limit qty=9", 0, "1 trip for 3 orders (3 lines), up to 9 qty a cart"},
		{"orders.csv --cart-limit kg=0.3 --format json", 0, `"loads":{"kg":0.3},"lines":[[`},
		{"orders.csv --cart-limit qty=9 --cart 2", 0, "2 trips for 3 orders (3 lines), up to 2 orders and 9 qty a cart"},
		{"orders.csv --cart 3 --end 9,1 --format json", 0, `{"total_cost":9,`},
		{"orders.csv --cart 3 --end 9,1 --trip 1", 0, "Trip 1 of 1"},
		{"orders.csv --end 9,0", 3, "the end at 9,0 is on a wall"},
		{"orders.csv --end 19,0", 2, "--end: 19,0 is outside"},
		{"large.csv --cart-limit kg=5", 0, "1 order too large for a cart, and split:\n  order 1  in trips 1 2 3"},
		{"large.csv --cart-limit kg=5 --format csv", 0, ",near,1\n"},
		{"large.csv --cart-limit kg=1.5", 2, `large.csv, line 2: "kg" is 10 and a cart takes 1.5; not even one`},
		{"items.csv --item-column sku --format csv", 0, "1,nut,1,1,near,\n2,nut,2,1,"},
		{"items.csv --item-column sku --format json", 0, `{"total_cost":12,`},
		{"lost.csv --item-column sku", 2, `lost.csv, line 2: no bin in bins.csv stocks item "cog"`},
		{"orders.csv --pickers 2 --walk-speed 2 --pick-time 10s --format json", 0, `"picker":2,"begins":13,"ends":24}`},
		{"orders.csv --due-column due --shift-start 8:00 --trip-time 25", 0,
			"2 orders late:\n  order 2  trip 2  due 8:00:30  ready 8:00:35\n  order 1  trip 1  due 8:01     ready 8:01:02"},
		{"orders.csv --due-column due --shift-start 8:00", 0, "No order is late."},
		{"dated.csv --due-column due --shift-start 23:59:55", 0, "due 23:59:59  ready 2026-03-03 0:00:05"},
		{"orders.csv --due-column due", 2, "--shift-start: due times need"},
		{"odd.csv --due-column due --shift-start 8:00", 2, `odd.csv, line 2: under "due", "12/11/2018" is not a time`},
		{"odd.csv --cart-limit kg=1", 2, "cannot be negative"},
		{"odd.csv --cart-limit g=1", 2, `odd.csv, line 2: "g" is missing`},
		{"orders.csv --cart-limit litres=1", 2, `no column is called "litres"`},
		{"orders.csv --cart-limit kg=1 --cart-limit KG=2", 2, `--cart-limit: "KG" is limited twice`},
		{"orders.csv --cart-limit kg=0", 2, "--cart-limit: "},
		{"orders.csv --cart-limit 20", 2, "as in units=20"},
		{"orders.csv --pickers 0", 2, "--pickers"},
		{"orders.csv --pick-time -1s", 2, "--pick-time: "},
	} {
		c.args = "picks floor.txt --bins bins.csv --orders " + c.args
		c.check(t, "")
	}
	commandCase{"picks oneway.txt --bins bins.csv --orders orders.csv --end 9,1", 3, "no way from the end back"}.check(t, "")
}
