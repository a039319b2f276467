package carts

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/minheap"
	"github.com/gridtour/gridtour/internal/solve/partition"
)

// lister finds the carts of least reduced cost by branch and bound over sets of orders. More orders never make a trip
// cheaper, and they gain no more than a fractional knapsack of their duals (Wahlen and Gschwind 2023). As in a search
// for cliques, an order that is of no use to a set is not offered to its supersets.
type lister struct {
	*prover
	duals *partition.Duals
	host  partition.Host
	// Carts are listed if their reduced costs are below limit. Once there are more than most, the limit falls.
	limit partition.Scaled
	most  int
	// breadth is the most orders that are tried as the next, below the first.
	breadth int
	// The heap has the worst cart on top. It indexes carts, whose unused entry is at spare.
	heap    minheap.Heap
	carts   []listed
	spare   int32
	levels  []*level
	work    int64
	stopped bool
}

type listed struct {
	orders orderSet
	cost   cost.Cost
}

// level is a set of orders, and those that may still join it.
type level struct {
	orders orderSet
	marks  []uint64
	room   Load
	// gain is the sum of the duals.
	gain       partition.Scaled
	candidates []candidate
}

// candidate lists are sorted by falling dual for each unit of weight.
type candidate struct {
	order  int32
	dual   partition.Scaled
	weight int64
	// cost is a bound on a trip for the level's orders and this one.
	cost partition.Scaled
}

// list returns carts, the least reduced cost first. Unless it was stopped or had a limited breadth, all others are at
// or above the limit as it then stands.
func (l *lister) list() []*partition.Column {
	var all []candidate
	for order, dual := range l.duals.Items {
		all = append(all, candidate{order: int32(order), dual: dual, weight: l.Loads[order][l.tightest]})
	}
	yield := func(c candidate) float64 { return float64(c.dual) / max(float64(c.weight), 1e-30) }
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(yield(b), yield(a)) })
	root := l.level(0)
	copy(root.room, l.Capacity)
	for _, row := range l.duals.Rows {
		// Any other row is a triple, which can only raise a reduced cost.
		if _, counts := row.Form.(everyCart); counts {
			root.gain += row.Value
		}
	}
	l.carts = []listed{{}}
	l.extend(0, 0, all)
	l.stopped = !l.host.Spend(l.work+int64(150*len(l.heap))) || l.stopped
	columns := make([]*partition.Column, len(l.heap))
	for i := range slices.Backward(columns) {
		cart := &l.carts[l.heap.Pop().Value]
		columns[i] = &partition.Column{Cost: cart.cost, Items: cart.orders.list()}
	}
	return columns
}

func (l *lister) level(depth int) *level {
	if depth == len(l.levels) {
		l.levels = append(l.levels, &level{marks: make([]uint64, len(l.gauge.marks[0])), room: make(Load, len(l.Capacity))})
	}
	return l.levels[depth]
}

// extend lists the supersets of a level's orders, whose trip has some cost, that draw on some candidates.
func (l *lister) extend(depth int, sofar partition.Scaled, offered []candidate) {
	const pollWork = 200e3
	at, next := l.level(depth), l.level(depth+1)
	fitting := at.candidates[:0]
	for _, c := range offered {
		if l.Loads[c.order].Fits(at.room) {
			fitting = append(fitting, c)
		}
	}
	room, kept := at.room[l.tightest], 0
	for i := 0; i < len(fitting) && !l.stopped; i++ {
		c := fitting[i]
		most := at.gain + c.dual + knapsack(room-c.weight, fitting[:kept], fitting[i+1:])
		if max(c.cost, sofar)-most >= l.limit {
			continue
		}
		unite(next.marks, at.marks, l.gauge.marks[c.order])
		cart := listed{orders: at.orders.with(c.order)}
		cart.cost = l.price(cart.orders, next.marks, &l.work)
		c.cost = max(c.cost, sofar, l.duals.Scale(cart.cost))
		l.note(cart, c.cost-at.gain-c.dual)
		if c.cost-most < l.limit {
			fitting[kept] = c
			kept++
		}
		if l.work > pollWork {
			l.stopped, l.work = !l.host.Spend(l.work), 0
		}
	}
	l.work += int64(40 + 30*len(offered))
	at.candidates = fitting[:kept]
	least := func(i int) partition.Scaled {
		c := at.candidates[i]
		return c.cost - at.gain - c.dual - knapsack(room-c.weight, nil, at.candidates[i+1:])
	}
	worst := partition.Huge
	if depth > 0 && kept > l.breadth {
		promises := make([]partition.Scaled, kept)
		for i := range promises {
			promises[i] = least(i)
		}
		slices.Sort(promises)
		worst = promises[l.breadth-1]
	}
	for i, tried := 0, 0; i < kept-1 && !l.stopped && (depth == 0 || tried < l.breadth); i++ {
		if c, promise := at.candidates[i], least(i); promise < l.limit && promise <= worst {
			unite(next.marks, at.marks, l.gauge.marks[c.order])
			copy(next.room, at.room)
			next.room.Add(l.Loads[c.order], -1)
			next.orders, next.gain = at.orders.with(c.order), at.gain+c.dual
			l.extend(depth+1, c.cost, at.candidates[i+1:])
			tried++
		}
	}
}

// knapsack is at least the duals of any candidates, from two lists that follow each other, that fit some room.
func knapsack(room int64, first, second []candidate) (gain partition.Scaled) {
	// The margin covers all that floating point can do, here and in the sorting.
	const margin = 1e-12
	left := room
	for _, list := range [2][]candidate{first, second} {
		for i := range list {
			switch c := &list[i]; {
			case c.dual <= 0:
				return gain
			case c.weight > room:
			case c.weight > left:
				share := float64(c.dual) * float64(left) / float64(c.weight)
				return gain + partition.Scaled(math.Ceil(share+margin*(share+float64(gain))))
			default:
				gain, left = gain+c.dual, left-c.weight
			}
		}
	}
	return gain
}

func (l *lister) note(cart listed, reduced partition.Scaled) {
	if reduced >= l.limit {
		return
	}
	l.carts[l.spare] = cart
	l.heap.Push(int64(-reduced), l.spare)
	l.work += 100
	if len(l.heap) > l.most {
		worst := l.heap.Pop()
		l.limit, l.spare = partition.Scaled(-worst.Key), worst.Value
	} else {
		l.spare, l.carts = int32(len(l.carts)), append(l.carts, listed{})
	}
}

// everyCart is the form that counts trips.
type everyCart struct{}

func (everyCart) Coefficient(*partition.Column) int64 { return 1 }

// allCarts is the source of every cart that fits. It is never split: it only yields a certificate.
type allCarts struct {
	*prover
	certificate *partition.Certificate
}

// Price implements [partition.Source].
func (a *allCarts) Price(duals *partition.Duals, effort partition.Effort, host partition.Host) partition.Priced {
	breadth := [...]int{partition.Quick: 1, partition.Thorough: 3, partition.Exact: math.MaxInt}[effort]
	l := &lister{prover: a.prover, duals: duals, host: host, most: 30 + len(a.Needs), breadth: breadth}
	priced := partition.Priced{Columns: l.list(), Least: []partition.Scaled{l.limit}, Strained: true}
	for _, c := range priced.Columns {
		priced.Least[0] = min(priced.Least[0], duals.Reduced(c))
	}
	priced.Exact = effort == partition.Exact && !l.stopped
	return priced
}

// Allows implements [partition.Source].
func (*allCarts) Allows(*partition.Column) bool { return true }

// Tighten implements [partition.Source].
func (*allCarts) Tighten([]partition.Use, partition.Host) ([]*partition.Row, bool) { return nil, false }

// Narrow implements [partition.Source].
func (a *allCarts) Narrow(proof *partition.Certificate, _ partition.Host) partition.Source {
	a.certificate = proof
	return a
}

// Splits implements [partition.Source].
func (*allCarts) Splits([]partition.Use) []partition.Split { return nil }
