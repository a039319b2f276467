package bitmap

// Transposed returns the bitmap with x and y swapped, so that columns can be scanned a word at a time.
func (b *Bitmap) Transposed() *Bitmap {
	t := New(b.Height, b.Width)
	var block [64]uint64
	for band := range t.Stride {
		rows := min(64, b.Height+2-band*64)
		for column := range b.Stride {
			for i := range rows {
				block[i] = b.Words[(band*64+i)*b.Stride+column]
			}
			clear(block[rows:])
			transposeBlock(&block)
			for i := range min(64, b.Width+2-column*64) {
				t.Words[(column*64+i)*t.Stride+band] = block[i]
			}
		}
	}
	return t
}

// transposeBlock swaps ever smaller off-diagonal quarters of a 64x64 block.
func transposeBlock(block *[64]uint64) {
	mask := uint64(1)<<32 - 1
	for half := 32; half > 0; half, mask = half/2, mask^mask<<(half/2) {
		for i := 0; i < 64; i = (i + half + 1) &^ half {
			differ := (block[i&63]>>half ^ block[(i+half)&63]) & mask
			block[i&63] ^= differ << half
			block[(i+half)&63] ^= differ
		}
	}
}
