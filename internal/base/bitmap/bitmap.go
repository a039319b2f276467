// Package bitmap stores one bit per cell inside a border of zeros, so that a search
// needs no edge checks and handles 64 cells at a time.
package bitmap

import (
	"context"
	"iter"
	"math/bits"
)

// Spot indexes a bit of the padded bitmap. It is never a plain y*width+x.
type Spot int32

// Bitmap is a grid of bits. Cell (x, y) is bit x+1 of padded row y+1.
type Bitmap struct {
	Width, Height int
	// Stride is the number of words in a padded row.
	Stride int
	// Words holds Height+2 rows and one spare word.
	Words []uint64
}

// New returns a bitmap of zeros.
func New(width, height int) *Bitmap {
	stride := (width + 2 + 63) / 64
	return &Bitmap{Width: width, Height: height, Stride: stride, Words: make([]uint64, stride*(height+2)+1)}
}

// Blank returns a bitmap of zeros with the size of b.
func (b *Bitmap) Blank() *Bitmap { return New(b.Width, b.Height) }

// Clone returns a copy.
func (b *Bitmap) Clone() *Bitmap {
	clone := b.Blank()
	copy(clone.Words, b.Words)
	return clone
}

// Spots is the number of spots, border included.
func (b *Bitmap) Spots() int { return len(b.Words) * 64 }

// Down is what to add to a spot to reach the next row.
func (b *Bitmap) Down() Spot { return Spot(b.Stride * 64) }

// Spot locates a cell. The border, at -1 and at the width or height, has spots too.
func (b *Bitmap) Spot(x, y int) Spot { return Spot((y+1)*b.Stride*64 + x + 1) }

// Cell is the inverse of Spot.
func (b *Bitmap) Cell(s Spot) (x, y int) {
	row := uint32(s) / uint32(b.Down())
	return int(uint32(s)-row*uint32(b.Down())) - 1, int(row) - 1
}

// Has reports whether a spot's bit is set.
func (b *Bitmap) Has(s Spot) bool { return b.Words[s>>6]>>(s&63)&1 != 0 }

// Set sets a spot's bit.
func (b *Bitmap) Set(s Spot) { b.Words[s>>6] |= 1 << (s & 63) }

// Clear clears a spot's bit.
func (b *Bitmap) Clear(s Spot) { b.Words[s>>6] &^= 1 << (s & 63) }

// Window returns the 64 bits from a spot onwards.
func (b *Bitmap) Window(s Spot) uint64 {
	return b.Words[s>>6]>>(s&63) | b.Words[s>>6+1]<<1<<(63-s&63)
}

// Span returns up to 64 bits of a row, from column x up to and including column last.
func (b *Bitmap) Span(x, y, last int) uint64 {
	return b.Window(b.Spot(x, y)) & (^uint64(0) >> max(0, x+63-last))
}

// Merge sets the 64 bits from a spot onwards that are set in window.
func (b *Bitmap) Merge(s Spot, window uint64) {
	b.Words[s>>6] |= window << (s & 63)
	b.Words[s>>6+1] |= window >> 1 >> (63 - s&63)
}

// All yields the set bits in reading order, until ctx ends.
func (b *Bitmap) All(ctx context.Context) iter.Seq[Spot] {
	const wordsPerPoll = 16
	return func(yield func(Spot) bool) {
		for i, word := range b.Words {
			if i%wordsPerPoll == 0 && ctx.Err() != nil {
				return
			}
			for ; word != 0; word &= word - 1 {
				if !yield(Spot(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// Count is the number of set bits.
func (b *Bitmap) Count() int {
	count := 0
	for _, word := range b.Words {
		count += bits.OnesCount64(word)
	}
	return count
}

// Within reports whether every set bit is also set in a bitmap of the same size.
func (b *Bitmap) Within(other *Bitmap) bool {
	for i, word := range b.Words {
		if word&^other.Words[i] != 0 {
			return false
		}
	}
	return true
}

// Run counts the set bits that follow a spot without a break, rightwards for sign +1
// and leftwards for -1. It may stop counting once past limit.
func (b *Bitmap) Run(s Spot, sign, limit int) int {
	if sign > 0 {
		s++
		i := s >> 6
		if gaps := ^b.Words[i] >> (s & 63); gaps != 0 {
			return bits.TrailingZeros64(gaps)
		}
		run := 64 - int(s&63)
		for i++; b.Words[i] == ^uint64(0) && run <= limit; i++ {
			run += 64
		}
		return run + bits.TrailingZeros64(^b.Words[i])
	}
	s--
	i := s >> 6
	if gaps := ^b.Words[i] << (63 - s&63); gaps != 0 {
		return bits.LeadingZeros64(gaps)
	}
	run := int(s&63) + 1
	for i--; b.Words[i] == ^uint64(0) && run <= limit; i-- {
		run += 64
	}
	return run + bits.LeadingZeros64(^b.Words[i])
}

// SpreadUp extends each seed through the set bits of open towards higher bits. Seeds must lie in open.
func SpreadUp(seeds, open uint64) uint64 { return ((open + seeds) ^ open | seeds) & open }

// SpreadDown is SpreadUp towards lower bits.
func SpreadDown(seeds, open uint64) uint64 {
	if seeds>>1&open&^seeds == 0 {
		return seeds
	}
	seeds |= seeds >> 1 & open
	open &= open >> 1
	seeds |= seeds >> 2 & open
	open &= open >> 2
	seeds |= seeds >> 4 & open
	open &= open >> 4
	seeds |= seeds >> 8 & open
	open &= open >> 8
	seeds |= seeds >> 16 & open
	open &= open >> 16
	return seeds | seeds>>32&open
}
