package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gridtour/gridtour"
)

// certificates times a proof with and without its evidence, and the check of that, all on one core.
func (b *bench) certificates() {
	const rounds = 3
	header("map", "stops", "proof", "with a certificate", "ratio", "file", "check")
	for _, stops := range []int{50, 200} {
		for i, kind := range families() {
			f, moves := kind.draw(b.random(kind.name), 512, 512), 8-4*(i%2)
			input := append(b.inputOn(f, moves, scatter(b.random("certificates"), f.grid(), stops+1)), "--return")
			file := filepath.Join(b.scratch, "route.proof")
			solve := slices.Concat([]string{b.gridtour, "solve", "--format", "json"}, input)
			var plain, certified []float64
			var result []byte
			for range rounds {
				u := b.run(1, "", append(solve, "--certificate", file)...)
				plain, certified, result = append(plain, b.run(1, "", solve...).CPU), append(certified, u.CPU), u.out
			}
			var r gridtour.Result
			check(json.Unmarshal(result, &r))
			require(r.Status == gridtour.Optimal, "no proof on "+kind.name)
			checked := b.run(1, "", slices.Concat([]string{b.gridtour, "check", "--certificate", file}, input,
				[]string{b.write("result.json", string(result))})...)
			row(fmt.Sprintf("%s, %d moves", kind.name, moves), fmt.Sprint(stops), duration(median(plain)),
				duration(median(certified)), times(median(certified)/median(plain)),
				figure(float64(must(os.Stat(file)).Size())/1e3)+" kB", duration(checked.CPU))
		}
	}
}
