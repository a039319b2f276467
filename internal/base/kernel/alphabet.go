package kernel

// ScanWidth is the number of bytes in a [Block].
const ScanWidth = 32

// Block has a bit for each byte that is floor, and one for each that is neither floor nor wall.
type Block struct{ Floor, Other uint32 }

// Alphabet sorts a map's characters into floor, wall and other, with no branch for each.
type Alphabet struct {
	// Bit h of rows[0][l] is set if byte 16h+l is floor, and of rows[1][l] if it is floor or wall. rows[2][h] is bit h.
	rows [3][16]byte
	// bits has, by byte, bit 0 for floor and bit ScanWidth for other.
	bits [256]uint64
}

// NewAlphabet takes the ASCII characters that are plain floor and plain wall.
func NewAlphabet(floor, wall string) *Alphabet {
	a := &Alphabet{rows: [3][16]byte{2: {1, 2, 4, 8, 16, 32, 64, 128}}}
	for i := range a.bits {
		a.bits[i] = 1 << ScanWidth
	}
	for _, c := range []byte(floor + wall) {
		a.bits[c], a.rows[1][c%16] = 0, a.rows[1][c%16]|1<<(c/16)
	}
	for _, c := range []byte(floor) {
		a.bits[c], a.rows[0][c%16] = 1, a.rows[0][c%16]|1<<(c/16)
	}
	return a
}

// Scan fills as many blocks as text needs, and returns them. It may read, and ignore, text's spare capacity.
func (a *Alphabet) Scan(blocks []Block, text []byte) []Block {
	blocks = blocks[:(len(text)+ScanWidth-1)/ScanWidth]
	scan(a, blocks, text)
	return blocks
}

func scanPlain(a *Alphabet, blocks []Block, text []byte) {
	for i := range blocks {
		blocks[i] = a.block(text[i*ScanWidth : min(len(text), (i+1)*ScanWidth)])
	}
}

func (a *Alphabet) block(text []byte) Block {
	var both uint64
	end := len(text)
	for ; end >= 4; end -= 4 {
		four := text[end-4 : end : end]
		both = both<<4 | (a.bits[four[0]] + 2*a.bits[four[1]] + 4*(a.bits[four[2]]+2*a.bits[four[3]]))
	}
	for ; end > 0; end-- {
		both = both<<1 | a.bits[text[end-1]]
	}
	return Block{Floor: uint32(both), Other: uint32(both >> ScanWidth)}
}
