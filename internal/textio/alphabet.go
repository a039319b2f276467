package textio

// ScanWidth is the most bytes that [Alphabet.Scan] takes.
const ScanWidth = 32

// Alphabet sorts a map's characters into floor, wall and other, with no branch for each.
type Alphabet [256]uint64

// NewAlphabet takes the ASCII characters that are plain floor and plain wall.
func NewAlphabet(floor, wall string) *Alphabet {
	var a Alphabet
	for i := range a {
		a[i] = 1 << ScanWidth
	}
	for _, c := range []byte(floor) {
		a[c] = 1
	}
	for _, c := range []byte(wall) {
		a[c] = 0
	}
	return &a
}

// Scan returns a bit for each byte that is floor, and one for each that is neither floor nor wall.
func (a *Alphabet) Scan(text []byte) (floor, other uint32) {
	var both uint64
	end := len(text)
	for ; end >= 4; end -= 4 {
		four := text[end-4 : end : end]
		both = both<<4 | (a[four[0]] + 2*a[four[1]] + 4*(a[four[2]]+2*a[four[3]]))
	}
	for ; end > 0; end-- {
		both = both<<1 | a[text[end-1]]
	}
	return uint32(both), uint32(both >> ScanWidth)
}
