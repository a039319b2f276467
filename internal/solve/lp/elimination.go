package lp

import (
	"math"
	"slices"
)

// elimination is the scratch of sparse Gaussian elimination with Markowitz's pivot rule
// and a stability threshold (Suhl and Suhl 1990). Its columns are places in the basis.
type elimination struct {
	rows          [][]Entry
	columns       [][]int32 // the rows that hold each column, finished ones included
	rowsBy, colBy buckets
	rowOf         []int32 // by column, its pivot row or -1
	order         []int32 // pivot rows, in order
	spread        []float64
	met           []bool
	// lower and upper are in the order of the pivots. upper goes to columns, and is not yet scaled.
	lower, upper operations
	ready, turns []int32
}

// buckets groups unfinished rows or columns by their number of entries.
type buckets struct{ head, next, previous, count []int32 }

func (b *buckets) reset(size int) {
	b.head, b.next, b.previous, b.count = resized(b.head, size+2), resized(b.next, size), resized(b.previous,
		size), resized(b.count, size)
	for i := range b.head {
		b.head[i] = -1
	}
	for i := range b.count {
		b.count[i] = -1
	}
}

func (b *buckets) insert(i, count int32) {
	b.count[i], b.previous[i], b.next[i] = count, -1, b.head[count]
	if b.head[count] >= 0 {
		b.previous[b.head[count]] = i
	}
	b.head[count] = i
}

func (b *buckets) remove(i int32) {
	if b.previous[i] >= 0 {
		b.next[b.previous[i]] = b.next[i]
	} else {
		b.head[b.count[i]] = b.next[i]
	}
	if b.next[i] >= 0 {
		b.previous[b.next[i]] = b.previous[i]
	}
	b.count[i] = -1
}

func (b *buckets) add(i, change int32) {
	count := b.count[i] + change
	b.remove(i)
	b.insert(i, count)
}

// factor factors the basis and reorders it. A dependent column gives way to a logical one.
func (p *LP) factor() {
	for !p.tryFactor() {
		e := &p.elimination
		row := 0
		for place, pivotRow := range e.rowOf {
			if pivotRow >= 0 {
				continue
			}
			for e.rowsBy.count[row] < 0 {
				row++
			}
			p.leave(p.basis[place].variable, 1)
			v := p.logical[row]
			p.basis[place], p.slot[v], p.side[v] = basic{variable: v, weight: 1}, int32(place), 0
			row++
		}
	}
	p.factored = true
}

func (p *LP) tryFactor() bool {
	f, e, size := &p.factors, &p.elimination, len(p.basis)
	e.lower, e.upper = e.lower[:0], e.upper[:0]
	f.inverseDiagonal = resized(f.inverseDiagonal, size)
	p.loadBasis()
	for len(e.order) < size {
		row, column := e.choosePivot()
		if row < 0 {
			return false
		}
		f.inverseDiagonal[row] = e.eliminate(row, column)
	}
	for k := range e.upper {
		o := &e.upper[k]
		o.To = e.rowOf[o.To]
		o.Multiple *= f.inverseDiagonal[o.To]
	}
	e.ready, e.turns = resized(e.ready, size), resized(e.turns, max(len(e.lower), len(e.upper))+1)
	f.lower, f.upper = schedule(f.lower, e.lower, e.ready, e.turns), schedule(f.upper, e.upper, e.ready, e.turns)
	f.begin()
	p.reordered = append(p.reordered[:0], p.basis...)
	for place, b := range p.reordered {
		p.basis[e.rowOf[place]], p.slot[b.variable] = b, e.rowOf[place]
	}
	p.Work += int64(40 * f.size())
	return true
}

// loadBasis copies the basis into the scratch. Columns with one entry are pivots at once, and their rows are
// not loaded.
func (p *LP) loadBasis() {
	f, e, size := &p.factors, &p.elimination, len(p.basis)
	e.rows, e.columns, e.rowOf = resized(e.rows, size), resized(e.columns, size), resized(e.rowOf, size)
	e.spread, e.met, e.order = resized(e.spread, size), resized(e.met, size), e.order[:0]
	e.rowsBy.reset(size)
	e.colBy.reset(size)
	for i := range size {
		e.columns[i], e.rowOf[i] = e.columns[i][:0], -1
	}
	for i := range int32(size) {
		own := p.slot[p.logical[i]]
		row := e.rows[i][:0]
		for _, entry := range p.rows[i] {
			switch place := p.slot[entry.Index]; {
			case place < 0 || place == own:
			case own >= 0:
				e.upper = append(e.upper, operation{To: place, From: i, Multiple: entry.Value})
			default:
				row = append(row, Entry{place, entry.Value})
				e.columns[place] = append(e.columns[place], i)
			}
		}
		e.rows[i] = row
		if own < 0 {
			e.rowsBy.insert(i, int32(len(row)))
			continue
		}
		f.inverseDiagonal[i] = -1
		e.rowOf[own] = i
		e.order = append(e.order, i)
	}
	for place := range int32(size) {
		if e.rowOf[place] < 0 {
			e.colBy.insert(place, int32(len(e.columns[place])))
		}
	}
}

// choosePivot returns -1 for the row if no entry is large enough.
func (e *elimination) choosePivot() (row, column int32) {
	const threshold, smallest, enoughTried = 0.1, 1e-9, 4
	row, best, tried := -1, int32(math.MaxInt32), 0
	consider := func(i, only int32) {
		largest := 0.0
		for _, entry := range e.rows[i] {
			if size := math.Abs(entry.Value); size > largest {
				largest = size
			}
		}
		for _, entry := range e.rows[i] {
			if only >= 0 && entry.Index != only {
				continue
			}
			others := e.colBy.count[entry.Index] - 1
			fill, size := others*int32(min(len(e.rows[i])-1, 1<<10)), math.Abs(entry.Value)
			if fill < best && size > smallest && (size >= threshold*largest || others == 0) {
				row, column, best = i, entry.Index, fill
			}
		}
	}
	for count := int32(1); int(count) <= len(e.rows); count++ {
		for j := e.colBy.head[count]; j >= 0; j = e.colBy.next[j] {
			for _, i := range e.columns[j] {
				if rowCount := e.rowsBy.count[i]; rowCount >= 0 && (count-1)*(rowCount-1) < best {
					consider(i, j)
				}
			}
			tried++
			if row >= 0 && (tried >= enoughTried || best <= (count-1)*(count-1)) {
				return row, column
			}
		}
		for i := e.rowsBy.head[count]; i >= 0; i = e.rowsBy.next[i] {
			consider(i, -1)
			tried++
			if row >= 0 && (tried >= enoughTried || best <= count*(count-1)) {
				return row, column
			}
		}
	}
	return row, column
}

// take removes a column's entry from a row and returns its value.
func (e *elimination) take(i, column int32) float64 {
	row := e.rows[i]
	k := slices.IndexFunc(row, func(entry Entry) bool { return entry.Index == column })
	value := row[k].Value
	row[k], e.rows[i] = row[len(row)-1], row[:len(row)-1]
	return value
}

// eliminate returns the inverse of the pivot.
func (e *elimination) eliminate(row, column int32) float64 {
	inverse := 1 / e.take(row, column)
	e.rowOf[column] = row
	e.order = append(e.order, row)
	e.rowsBy.remove(row)
	e.colBy.remove(column)
	pivotRow := e.rows[row]
	for _, entry := range pivotRow {
		e.spread[entry.Index] = entry.Value
		e.colBy.add(entry.Index, -1)
		if math.Abs(entry.Value) > tiny {
			e.upper = append(e.upper, operation{To: entry.Index, From: row, Multiple: entry.Value})
		}
	}
	for _, i := range e.columns[column] {
		if e.rowsBy.count[i] < 0 {
			continue
		}
		if multiple := e.take(i, column) * inverse; math.Abs(multiple) > tiny {
			e.lower = append(e.lower, operation{To: i, From: row, Multiple: multiple})
			e.subtract(i, multiple, pivotRow)
		}
		e.rowsBy.add(i, int32(len(e.rows[i]))-e.rowsBy.count[i])
	}
	for _, entry := range pivotRow {
		e.spread[entry.Index] = 0
	}
	return inverse
}

// subtract takes a multiple of the pivot row, which is also in spread, from row i.
func (e *elimination) subtract(i int32, multiple float64, pivotRow []Entry) {
	if len(pivotRow) == 0 {
		return
	}
	for _, entry := range pivotRow {
		e.met[entry.Index] = false
	}
	row := e.rows[i]
	for k := range row {
		row[k].Value -= multiple * e.spread[row[k].Index]
		e.met[row[k].Index] = true
	}
	for _, entry := range pivotRow {
		if !e.met[entry.Index] && math.Abs(entry.Value) > tiny {
			row = append(row, Entry{entry.Index, -multiple * entry.Value})
			e.columns[entry.Index] = append(e.columns[entry.Index], i)
			e.colBy.add(entry.Index, 1)
		}
	}
	e.rows[i] = row
}
