package partition

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
)

// Triple is the form of a subset-row cut: at most one column covers two of three items (Jepsen et al. 2008).
// With a memory, a column's count starts afresh at each item outside it (Pecin et al. 2017), which only lowers
// coefficients.
type Triple struct {
	Items [3]int32
	// Memory is by item, and includes the three. Nil means all.
	Memory []bool
}

// Coefficient implements [Form].
func (t *Triple) Coefficient(c *Column) (pairs int64) {
	odd := false
	for _, item := range c.Items {
		if t.has(item) {
			if odd {
				pairs++
			}
			odd = !odd
		} else if odd && t.Memory != nil {
			odd = t.Memory[item]
		}
	}
	return pairs
}

func (t *Triple) has(item int32) bool {
	return item == t.Items[0] || item == t.Items[1] || item == t.Items[2]
}

func (t *Triple) row() *Row { return &Row{Form: t, Lower: -1, Upper: 1} }

// remember sets the least memory that keeps the coefficients of a solution's columns.
func (t *Triple) remember(solution []Use, items int) {
	t.Memory = make([]bool, items)
	for _, item := range t.Items {
		t.Memory[item] = true
	}
	for _, use := range solution {
		opened := -1
		for i, item := range use.Items {
			if t.has(item) && opened < 0 {
				opened = i
			} else if t.has(item) {
				for _, between := range use.Items[opened:i] {
					t.Memory[between] = true
				}
				opened = -1
			}
		}
	}
}

// together is, for each pair of items in rising order, the value of the columns that cover both.
func together(solution []Use) map[[2]int32]float64 {
	shared := map[[2]int32]float64{}
	for _, use := range solution {
		items := slices.Compact(slices.Sorted(slices.Values(use.Items)))
		for i, b := range items {
			for _, a := range items[:i] {
				shared[[2]int32{a, b}] += use.Value
			}
		}
	}
	return shared
}

func comparePairs(a, b [2]int32) int { return slices.Compare(a[:], b[:]) }

// violatedTriples returns up to so many cuts, the most violated first, with no item in more than a few.
func violatedTriples(solution []Use, items, most int, limited bool, host Host) (rows []*Row) {
	const leastViolation, mostPerItem = 0.03, 3
	words := (len(solution) + 63) / 64
	covers := make([]uint64, items*words)
	for j, use := range solution {
		for _, item := range use.Items {
			covers[int(item)*words+j/64] |= 1 << (j % 64)
		}
	}
	shared := together(solution)
	partners := make([][]int32, items)
	for _, pair := range slices.SortedFunc(maps.Keys(shared), comparePairs) {
		if shared[pair] < 1-leastViolation {
			partners[pair[0]] = append(partners[pair[0]], pair[1])
		}
	}
	type candidate struct {
		items [3]int32
		value float64
	}
	var found []candidate
	for a, others := range partners {
		for i, b := range others {
			for _, c := range others[i+1:] {
				value := 0.0
				for w := range words {
					x, y, z := covers[a*words+w], covers[int(b)*words+w], covers[int(c)*words+w]
					for two := x&y | x&z | y&z; two != 0; two &= two - 1 {
						value += solution[64*w+bits.TrailingZeros64(two)].Value
					}
				}
				if value > 1+leastViolation {
					found = append(found, candidate{[3]int32{int32(a), b, c}, value})
				}
			}
		}
		if !host.Spend(int64(len(others) * (300 + len(others)*(10+2*words)))) {
			return nil
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(b.value, a.value) })
	uses := make([]int, items)
	for _, c := range found {
		if len(rows) >= most || max(uses[c.items[0]], uses[c.items[1]], uses[c.items[2]]) >= mostPerItem {
			continue
		}
		triple := &Triple{Items: c.items}
		if limited {
			triple.remember(solution, items)
		}
		for _, item := range c.items {
			uses[item]++
		}
		rows = append(rows, triple.row())
	}
	return rows
}
