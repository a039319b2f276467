// Package certificate checks the evidence for a lower bound from the map alone. docs/certificates.md is its
// specification. It shares no code with the solver, finds its own distances, and decides in exact integers.
//
// Each function either establishes its step of the argument or calls refuse, which ends the check.
package certificate

import (
	"context"
	"io"
	"math/big"
	"slices"

	"github.com/gridtour/gridtour/grid"
)

// The limits on a map and on a file.
const (
	MostCells = 1 << 26
	MostBytes = 512 << 20
)

// Problem is a valid problem for one traveller, on a map of at most [MostCells].
type Problem struct {
	Map   *grid.Grid
	Rules grid.Rules
	// KeepOut and SpeedMask may be nil.
	KeepOut, SpeedMask *grid.Grid
	Blocked            []grid.Point
	Radius             float64
	UnknownFree        bool
	Stops              []Stop
	// Before holds indexes of stops, and has no cycle.
	Before          [][2]int32
	SkipUnreachable bool
	// Cases has one item, unless a snap is tied.
	Cases []Case
}

// Stop is served from the cells within a distance of any of some positions.
type Stop struct {
	At     []grid.Point
	Within float64
}

// Case is one choice of the cells at which routes start and end.
type Case struct {
	// Ends is the start, and then the end unless routes finish at their last stop.
	Ends []grid.Cell
	// Snapped has the cells of each stop that has no usable one of its own.
	Snapped map[int][]grid.Cell
}

// Check returns nil only if a file proves that no route costs less than bound, to one part in 10^12.
// Any other outcome is a [Refusal], the file's error or ctx's.
func Check(ctx context.Context, p *Problem, bound float64, file io.Reader) (err error) {
	in := newReader(ctx, file)
	defer in.catch(&err)
	if in.next() != "gridtour-certificate" {
		refuse("this is no certificate: one begins with the word gridtour-certificate")
	} else if version := in.line("gridtour-certificate", 1)[0]; version != 1 {
		refuse("the format has version %d, and this program knows only version 1", version)
	}
	units := in.line("units", 3)
	for _, unit := range units {
		between(unit, 1, 1<<30, "a unit")
	}
	g := newGround(ctx, p, units[0], units[1], units[2])
	claimed, open := inUnits(p, bound, units), slices.Clone(p.Cases)
	for in.next() == "case" {
		ends := g.cellsOf(in.line("case", anyCount))
		i := slices.IndexFunc(open, func(c Case) bool { return slices.Equal(g.numbers(c.Ends), ends) })
		if i < 0 {
			refuse("the problem has no such start and end, or they are given twice; was it solved with other flags?")
		}
		newClaim(g, open[i], claimed).check(in)
		open = slices.Delete(open, i, i+1)
	}
	in.line("end", 0)
	for _, unlisted := range open {
		if !newClaim(g, unlisted, claimed).stranded() {
			refuse("there is no case for the ends %v", unlisted.Ends)
		}
	}
	in.finish()
	return nil
}

// inUnits returns a whole number of units. Any route that has as many costs at least the bound.
func inUnits(p *Problem, bound float64, units []int64) int64 {
	const root2 = 1.414213562373095 // rounded down
	exact := func(f float64) *big.Rat { return new(big.Rat).SetFloat64(f) }
	if !(bound >= 0 && bound < 1e300) {
		refuse("the lower bound %v is out of range", bound)
	}
	unit, diagonal := big.NewRat(1, units[0]), exact(root2)
	if p.Rules.DiagonalCost != 0 {
		diagonal = exact(p.Rules.DiagonalCost)
	}
	if diagonal.Mul(diagonal, big.NewRat(1, units[1])).Cmp(unit) < 0 {
		unit = diagonal
	}
	unit.Mul(unit, big.NewRat(units[2], 100)).Mul(unit, exact(p.Map.CellSize()))
	count := exact(bound)
	count.Mul(count, big.NewRat(1e12-1, 1e12)).Quo(count, unit)
	whole := new(big.Int).Div(new(big.Int).Neg(count.Num()), count.Denom())
	if whole.BitLen() > 60 {
		refuse("the lower bound is 2^60 units or more")
	}
	return -whole.Int64()
}
