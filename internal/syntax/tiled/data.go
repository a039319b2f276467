package tiled

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"

	"github.com/klauspost/compress/zstd"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// mostWindow bounds the memory that zstd data may ask for.
const mostWindow = 32 << 20

// chunk is a rectangle of tiles, in Tiled's coordinates, with the layer's offset.
type chunk struct {
	source *element
	box    image.Rectangle
}

// Tiles calls visit for each cell of the map in which a layer has a tile, with the tile's number less its flags.
// It unpacks no more than the layer's size declares, and holds none of it.
func (m *Map) Tiles(l *Layer, visit func(x, y, id int)) error {
	for _, c := range l.chunks {
		at, count, size := c.box.Min, 0, c.box.Dx()*c.box.Dy()
		err := m.unpacker.each(l.source, c.source.data, func(gid uint32) bool {
			if id := int(gid & idBits); id != 0 && count < size && at.In(m.Bounds) {
				visit(at.X-m.Bounds.Min.X, at.Y-m.Bounds.Min.Y, id)
			}
			count, at.X = count+1, at.X+1
			if at.X == c.box.Max.X {
				at = image.Pt(c.box.Min.X, at.Y+1)
			}
			return count <= size
		})
		if err == nil && count > size {
			err = fmt.Errorf("the data has more than the %d tiles of %dx%d", size, c.box.Dx(), c.box.Dy())
		} else if err == nil && count < size {
			err = fmt.Errorf("the data has %d tiles, but %dx%d needs %d", count, c.box.Dx(), c.box.Dy(), size)
		}
		if err != nil {
			return c.source.errorf("layer %s: %v", textio.Excerpt(l.Name), err)
		}
	}
	return nil
}

// unpacker keeps its buffers from one chunk to the next.
type unpacker struct {
	buffered bufio.Reader
	zstd     *zstd.Decoder
}

// each yields the numbers in a layer's data, until yield returns false.
func (u *unpacker) each(layer *element, data []byte, yield func(gid uint32) bool) error {
	switch encoding := layer.text("encoding"); encoding {
	case "", "csv":
		return eachListed(data, yield)
	case "base64":
		packed := base64.NewDecoder(base64.StdEncoding, bytes.NewReader(bytes.Map(dropBlank, data)))
		return u.eachPacked(packed, layer.text("compression"), yield)
	default:
		return fmt.Errorf("the encoding %s is not csv or base64", textio.Excerpt(encoding))
	}
}

func dropBlank(r rune) rune {
	if r <= ' ' {
		return -1
	}
	return r
}

func eachListed(data []byte, yield func(gid uint32) bool) error {
	for text := range bytes.FieldsFuncSeq(data, func(r rune) bool { return r == ',' || r <= ' ' }) {
		gid, err := strconv.ParseUint(string(text), 10, 32)
		if err != nil {
			return fmt.Errorf("%s is not a tile's number", textio.Excerpt(text))
		} else if !yield(uint32(gid)) {
			break
		}
	}
	return nil
}

func (u *unpacker) eachPacked(stream io.Reader, compression string, yield func(gid uint32) bool) (err error) {
	switch compression {
	case "":
	case "zlib":
		stream, err = zlib.NewReader(stream)
	case "gzip":
		stream, err = gzip.NewReader(stream)
	case "zstd":
		stream, err = u.openZstd(stream)
	default:
		return fmt.Errorf("the compression %s is not zlib, gzip or zstd", textio.Excerpt(compression))
	}
	if err == nil {
		u.buffered.Reset(stream)
	}
	for err == nil {
		var block []byte
		block, err = u.buffered.Peek(u.buffered.Size())
		for ; len(block) >= 4; block = block[4:] {
			if !yield(binary.LittleEndian.Uint32(block)) {
				return nil
			}
		}
		if errors.Is(err, io.EOF) && len(block) == 0 {
			return nil
		}
		_, _ = u.buffered.Discard(u.buffered.Buffered()) // that much is there
	}
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return fmt.Errorf("the zstd data needs too large a window: the limit is %d MiB", mostWindow>>20)
	}
	return fmt.Errorf("the data is damaged or cut short: %w", err)
}

// openZstd starts no goroutine, so the decoder needs no closing.
func (u *unpacker) openZstd(packed io.Reader) (_ io.Reader, err error) {
	if u.zstd == nil {
		u.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(mostWindow),
			zstd.WithDecoderMaxMemory(mostWindow))
		if err != nil {
			return nil, err
		}
	}
	return u.zstd, u.zstd.Reset(packed)
}
