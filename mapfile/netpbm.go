//go:build !rowsonly

package mapfile

import (
	"bytes"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// netpbm is a PGM image being read, or one of its kin: PBM has bits and PPM colours.
type netpbm struct {
	source
	data []byte
	at   int
	// plain says that the samples are written in decimal.
	plain    bool
	channels int
	// levels gives each sample that is in range 16 bits.
	levels []uint16
	err    error
}

func isSpace(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }

func (s source) readNetpbm(data []byte) (picture, error) {
	const largestSize, largestSample = 1<<31 - 1, 1<<16 - 1
	form := data[1]
	n := &netpbm{source: s, data: data, at: 2, plain: form <= '3', channels: 1}
	p := picture{
		width: n.number("the width", largestSize), height: n.number("the height", largestSize), readRow: n.readBits,
	}
	bitsPerPixel := 1
	if form != '1' && form != '4' {
		maxval := n.number("the greatest value", largestSample)
		if maxval == 0 {
			n.fail("the greatest value must be from 1 to %d", largestSample)
			return p, n.err
		}
		for sample := range uint32(maxval) + 1 {
			n.levels = append(n.levels, uint16((sample*largestSample+uint32(maxval)/2)/uint32(maxval)))
		}
		if form == '3' || form == '6' {
			n.channels = 3
		}
		p.readRow, bitsPerPixel = n.readSamples, 8*n.channels
		if maxval > 0xFF && !n.plain {
			bitsPerPixel *= 2
		}
	}
	if n.err != nil {
		return p, n.err
	}
	if err := s.checkSize(0, p.width, p.height); err != nil {
		return p, err
	}
	if !n.plain {
		n.endHeader(int64(p.width*bitsPerPixel+7) / 8 * int64(p.height))
	}
	return p, s.checkPixels(p.width, p.height, bitsPerPixel, int64(len(data)-n.at))
}

// endHeader skips exactly one blank, since a pixel may look like another. It takes CRLF as one if the size
// leaves no doubt.
func (n *netpbm) endHeader(pixelBytes int64) {
	n.skipComment()
	if rest := n.data[n.at:]; bytes.HasPrefix(rest, []byte("\r\n")) && int64(len(rest)) == pixelBytes+2 {
		n.at++
	}
	n.at = min(n.at+1, len(n.data))
}

// fail names the line wherever the file is text up to the fault.
func (n *netpbm) fail(format string, args ...any) {
	if n.err != nil {
		return
	}
	line := 0
	if n.plain || n.levels == nil {
		line = 1 + bytes.Count(n.data[:n.at], []byte("\n"))
	}
	n.err = textio.Errorf(n.name, line, format, args...)
}

func (n *netpbm) skipComment() {
	if n.at < len(n.data) && n.data[n.at] == '#' {
		comment, _, _ := textio.CutLine(n.data[n.at:])
		n.at += len(comment)
	}
}

func (n *netpbm) skipBlanks() {
	for n.skipComment(); n.at < len(n.data) && isSpace(n.data[n.at]); n.skipComment() {
		n.at++
	}
}

// number reads a decimal number, and returns 0 after a fault.
func (n *netpbm) number(what string, most int) int {
	n.skipBlanks()
	begin, value := n.at, int64(0)
	for ; n.err == nil && n.at < len(n.data) && !isSpace(n.data[n.at]) && n.data[n.at] != '#'; n.at++ {
		digit := n.data[n.at] - '0'
		value = 10*value + int64(digit)
		if digit > 9 || value > int64(most) {
			n.fail("%s should be a whole number up to %d, but begins %s", what, most, textio.Excerpt(n.data[begin:n.at+1]))
			return 0
		}
	}
	if n.at == begin {
		n.fail("the file ends where %s should be", what)
	}
	return int(value)
}

func (n *netpbm) level() uint32 {
	if n.plain {
		return uint32(n.levels[n.number("a pixel", len(n.levels)-1)])
	}
	sample := int(n.data[n.at])
	n.at++
	if len(n.levels) > 1<<8 {
		sample, n.at = sample<<8|int(n.data[n.at]), n.at+1
	}
	if sample >= len(n.levels) {
		n.fail("a pixel is %d, but the header says that the greatest value is %d", sample, len(n.levels)-1)
		return 0
	}
	return uint32(n.levels[sample])
}

func (n *netpbm) readSamples(_ int, row []shade) error {
	if !n.plain && n.channels == 1 && len(n.levels) == 1<<8 {
		for x, sample := range n.data[n.at:][:len(row)] {
			row[x] = shade(sample)
		}
		n.at += len(row)
		return nil
	}
	for x := 0; x < len(row) && n.err == nil; x++ {
		if n.channels == 1 {
			row[x] = shade(n.level() / widen)
		} else {
			row[x] = luma(n.level(), n.level(), n.level())
		}
	}
	return n.err
}

// readBits reads a row in which 1 is black.
func (n *netpbm) readBits(_ int, row []shade) error {
	for x := range row {
		if n.plain {
			n.skipBlanks()
		}
		if n.at == len(n.data) || n.plain && n.data[n.at]&^1 != '0' {
			n.fail("a pixel is missing, or is not 0 or 1")
			return n.err
		}
		bit := n.data[n.at]
		if !n.plain {
			bit >>= 7 - x%8
		}
		row[x] = shade(^bit&1) * 0xFF
		if n.plain || x%8 == 7 || x == len(row)-1 {
			n.at++
		}
	}
	return nil
}
