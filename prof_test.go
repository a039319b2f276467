package gridtour_test

import (
	"fmt"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/mapfile"
)

func TestProf(t *testing.T) {
	m, err := mapfile.Load(os.Getenv("MAP"))
	if err != nil {
		t.Fatal(err)
	}
	p, _ := m.Problem(nil)
	if m.Start == nil {
		p.Start = at(0, 0)
	}
	w, _ := strconv.ParseFloat(os.Getenv("W"), 64)
	p.Stops, p.Radius, p.Snap, p.Cover = nil, w/2-0.01, 1, &gridtour.Cover{Width: w}
	began := time.Now()
	r, err := gridtour.Solve(t.Context(), p, gridtour.Options{Threads: 1, Gap: 1, TimeLimit: time.Minute})
	fmt.Println(time.Since(began), r.Cost, r.LowerBound, r.Turns, r.Reason, err)
}
