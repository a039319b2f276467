package bitmap

import "math/bits"

// Area returns the set bits connected to a set spot, through corners too if diagonal is true.
func (b *Bitmap) Area(from Spot, diagonal bool) *Bitmap {
	area := b.Blank()
	b.fill(area, from, diagonal, nil)
	return area
}

// AreaSizes returns the size of each connected area of set bits, in reading order.
func (b *Bitmap) AreaSizes(diagonal bool) []int {
	var sizes []int
	var stack []seed
	seen := b.Blank()
	for i, word := range b.Words {
		for word&^seen.Words[i] != 0 {
			var size int
			size, stack = b.fill(seen, Spot(i*64+bits.TrailingZeros64(word&^seen.Words[i])), diagonal, stack)
			sizes = append(sizes, size)
		}
	}
	return sizes
}

// seed is some bits of one word that a fill has yet to spread from.
type seed struct {
	word int
	bits uint64
}

// fill adds a spot's area to seen and returns its size, and the scratch stack for reuse.
func (b *Bitmap) fill(seen *Bitmap, from Spot, diagonal bool, stack []seed) (int, []seed) {
	push := func(word int, reached uint64) {
		if reached == 0 {
			return
		}
		reached &= b.Words[word] &^ seen.Words[word]
		if reached != 0 {
			stack = append(stack, seed{word, reached})
		}
	}
	size := 0
	for push(int(from>>6), 1<<(from&63)); len(stack) > 0; {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		open := b.Words[top.word] &^ seen.Words[top.word]
		run := SpreadDown(SpreadUp(top.bits&open, open), open)
		seen.Words[top.word] |= run
		size += bits.OnesCount64(run)
		push(top.word-1, run<<63)
		push(top.word+1, run>>63)
		for _, row := range [2]int{top.word - b.Stride, top.word + b.Stride} {
			if diagonal {
				push(row-1, run<<63)
				push(row+1, run>>63)
				push(row, run|run<<1|run>>1)
			} else {
				push(row, run)
			}
		}
	}
	return size, stack
}
