package cost

import "slices"

// NearCount is how many arcs [Table.Near] aims to list.
const NearCount = 12

// Matrix is a [Table] with every cost stored, row by row.
type Matrix struct {
	Rows, Columns int
	Values        []Cost
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, columns int) *Matrix {
	return &Matrix{Rows: rows, Columns: columns, Values: make([]Cost, rows*columns)}
}

// Row is the costs out of a. It shares the matrix's memory.
func (m *Matrix) Row(a int) []Cost { return m.Values[a*m.Columns:][:m.Columns] }

// Set stores the cost from a to b.
func (m *Matrix) Set(a, b int, c Cost) { m.Values[a*m.Columns+b] = c }

// Len implements [Table].
func (m *Matrix) Len() int { return m.Rows }

// Between implements [Table].
func (m *Matrix) Between(a, b int) Cost { return m.Values[a*m.Columns+b] }

// Floor implements [Table].
func (m *Matrix) Floor(a, b int, _ Cost) Cost { return m.Between(a, b) }

// Fork implements [Table]. Reading a matrix is safe from any goroutine.
func (m *Matrix) Fork() Table { return m }

// Near implements [Table].
func (m *Matrix) Near(a int) []Arc {
	near := make([]Arc, 0, NearCount)
	for b, c := range m.Row(a) {
		if b != a && c != None {
			near = KeepCheapest(near, Arc{To: int32(b), Cost: c})
		}
	}
	return near
}

// KeepCheapest inserts an arc into a sorted list, dropping the dearest once the list fills its capacity.
func KeepCheapest(sorted []Arc, arc Arc) []Arc {
	if len(sorted) < cap(sorted) {
		sorted = append(sorted, arc)
	} else if arc.Cost >= sorted[len(sorted)-1].Cost {
		return sorted
	}
	i := len(sorted) - 1
	for ; i > 0 && sorted[i-1].Cost > arc.Cost; i-- {
		sorted[i] = sorted[i-1]
	}
	sorted[i] = arc
	return sorted
}

// Spanning implements [Table] by Prim's method, in time quadratic in the places.
func (m *Matrix) Spanning(places []int32) [][2]int32 {
	outside := slices.Clone(places)
	nearest := slices.Repeat([]Arc{{Cost: None}}, m.Rows)
	var pairs [][2]int32
	for pick := 0; len(outside) > 0; {
		joined := outside[pick]
		if nearest[joined].Cost != None {
			pairs = append(pairs, [2]int32{nearest[joined].To, joined})
		}
		outside[pick] = outside[len(outside)-1]
		outside, pick = outside[:len(outside)-1], 0
		row, least := m.Row(int(joined)), None
		for i, b := range outside {
			if row[b] < nearest[b].Cost {
				nearest[b] = Arc{To: joined, Cost: row[b]}
			}
			if nearest[b].Cost < least {
				pick, least = i, nearest[b].Cost
			}
		}
	}
	return pairs
}
