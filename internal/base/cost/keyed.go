package cost

// Keys is a set of keys, a bit to each.
type Keys uint64

// AllKeys opens everything, and MostKeys is how many there can be.
const (
	AllKeys  = ^Keys(0)
	MostKeys = 64
)

// Keyed gives the costs from a place to every place for one who holds some keys, and the keys that each of those
// ways uses. More keys never make a way dearer. Any goroutine may call it.
type Keyed func(from int, held Keys) (costs []Cost, used []Keys)
