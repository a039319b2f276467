//go:build !rowsonly

package mapfile

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"path/filepath"

	"golang.org/x/image/bmp"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// mostPixelBytes bounds a PNG or JPEG image once it is decoded. It takes 16384x16384 pixels of 8-bit colour.
const mostPixelBytes = 1 << 30

// picture is an image whose size is within the limits.
type picture struct {
	width, height int
	// readRow is called for each row in turn, from the top.
	readRow func(y int, row []shade) error
	// lossy says that the greys are not quite those that were saved.
	lossy bool
}

// imageReader returns the reader for a file's first bytes, or nil if they are not an image's.
func (s source) imageReader(data []byte) func([]byte) (picture, error) {
	has := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	switch {
	case len(data) > 2 && data[0] == 'P' && data[1] >= '1' && data[1] <= '6' && (isSpace(data[2]) || data[2] == '#'):
		return s.readNetpbm
	case has("\x89PNG"):
		return s.readPNG
	case has("BM") && len(data) > 30 && data[17] == 0:
		return s.readBMP
	case has("\xFF\xD8\xFF"):
		return s.readJPEG
	case has("GIF87a"), has("GIF89a"), has("II*\x00"), has("MM\x00*"), has("RIFF"), has("%PDF-"):
		return s.refuseImage
	}
	return nil
}

func (s source) refuseImage([]byte) (picture, error) {
	return picture{}, textio.Errorf(s.name, 0, "this is not a PGM, PNG, BMP or JPEG image; save it as one of those")
}

// readImage reads a map in cells, and counts as [thresholds.paint] does.
func (s source) readImage(data []byte, t thresholds) (m *Map, freed int, err error) {
	read := s.imageReader(data)
	if read == nil {
		read = s.refuseImage
	}
	p, err := read(data)
	if err != nil {
		return nil, 0, err
	}
	r := raster.New(p.width, p.height)
	speeds := speedPainter{thresholds: t}
	if freed, err = t.paint(r, speeds.watching(p)); err != nil {
		return nil, 0, err
	}
	m = &Map{Grid: (*grid.Grid)(r), SpeedMask: (*grid.Grid)(speeds.raster), Format: Image, Moves: 8, name: s.name}
	if p.lossy {
		const cause = "JPEG shifts greys, so thin walls and unknown cells may be misread; prefer the original PGM or PNG"
		m.Warnings = []string{filepath.Base(s.name) + ": " + cause}
	}
	return m, freed, nil
}

// checkPixels refuses an image that is past a limit, or has more bits than its file can hold.
func (s source) checkPixels(width, height, bitsPerPixel int, mostBytes int64) error {
	if err := s.checkSize(0, width, height); err != nil {
		return err
	}
	if int64(width)*int64(height)*int64(bitsPerPixel) > 8*mostBytes {
		return textio.Errorf(s.name, 0, "the header says %dx%d pixels, but the file is too short to hold them", width, height)
	}
	return nil
}

func (s source) readPNG(data []byte) (picture, error) {
	const depthAt, colourTypeAt, bestCompression = 24, 25, 1032
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return s.decoded(nil, err)
	}
	if string(data[12:16]) != "IHDR" {
		return s.decoded(nil, png.FormatError("it does not begin with its header"))
	}
	depth, colourType := int(data[depthAt]), data[colourTypeAt]
	channels := [...]int{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colourType]
	if err := s.checkPixels(config.Width, config.Height, depth*channels, bestCompression*int64(len(data))); err != nil {
		return picture{}, err
	}
	// Grey with one transparent value is decoded as colour.
	pixelBytes := (depth + 7) / 8
	if channels > 1 || colourType == 0 && bytes.Contains(data, []byte("\x00\x00\x00\x02tRNS")) {
		pixelBytes *= 4
	}
	if err := s.checkDecodedSize(config, pixelBytes); err != nil {
		return picture{}, err
	}
	return s.decoded(png.Decode(bytes.NewReader(data)))
}

func (s source) checkDecodedSize(config image.Config, pixelBytes int) error {
	if int64(config.Width)*int64(config.Height)*int64(pixelBytes) > mostPixelBytes {
		return textio.Errorf(s.name, 0,
			"the image is too large: its pixels take more than the limit of %d MiB; save it as 8-bit grey PNG",
			mostPixelBytes>>20)
	}
	return nil
}

func (s source) readJPEG(data []byte) (picture, error) {
	// A block of 64 pixels takes a bit at least. Each scan is a pass over all blocks.
	const bestCompression, mostScans, progressiveMarker, scanMarker = 64, 256, "\xFF\xC2", "\xFF\xDA"
	config, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return s.decoded(nil, err)
	}
	if err := s.checkPixels(config.Width, config.Height, 1, bestCompression*int64(len(data))); err != nil {
		return picture{}, err
	}
	if bytes.Count(data, []byte(scanMarker)) > mostScans {
		return picture{}, textio.Errorf(s.name, 0,
			"the image has too many scans: the limit is %d; save it as PNG", mostScans)
	}
	pixelBytes := 4
	if config.ColorModel == color.GrayModel {
		pixelBytes = 1
	}
	// The decoder keeps 32 more bits for each sample of a progressive image.
	if bytes.Contains(data, []byte(progressiveMarker)) {
		pixelBytes *= 5
	}
	if err := s.checkDecodedSize(config, pixelBytes); err != nil {
		return picture{}, err
	}
	p, err := s.decoded(jpeg.Decode(bytes.NewReader(data)))
	p.lossy = true
	return p, err
}

// readBMP needs no limit on decoded pixels, since the file's own size is one.
func (s source) readBMP(data []byte) (picture, error) {
	const depthAt = 28
	config, err := bmp.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return picture{}, textio.Errorf(s.name, 0,
			"the image cannot be decoded (%v); save it as PNG, or as BMP with no compression", err)
	}
	if err := s.checkPixels(config.Width, config.Height, int(binary.LittleEndian.Uint16(data[depthAt:])),
		int64(len(data))); err != nil {
		return picture{}, err
	}
	return s.decoded(bmp.Decode(bytes.NewReader(data)))
}

func (s source) decoded(img image.Image, err error) (picture, error) {
	if err != nil {
		return picture{}, textio.Errorf(s.name, 0, "the image cannot be decoded: %v", err)
	}
	read := rowReader(img)
	readRow := func(y int, row []shade) error {
		read(y, row)
		return nil
	}
	return picture{width: img.Bounds().Dx(), height: img.Bounds().Dy(), readRow: readRow}, nil
}

// rowReader takes each kind of image that the decoders return. Those that premultiply alpha are opaque.
func rowReader(img image.Image) func(y int, row []shade) {
	switch img := img.(type) {
	case *image.Gray:
		return greyRows(img.Pix, img.Stride, 1)
	case *image.Gray16:
		return greyRows(img.Pix, img.Stride, 2)
	case *image.YCbCr:
		return greyRows(img.Y, img.YStride, 1)
	case *image.RGBA:
		return colourRows(img.Pix, img.Stride, 1)
	case *image.NRGBA:
		return colourRows(img.Pix, img.Stride, 1)
	case *image.RGBA64:
		return colourRows(img.Pix, img.Stride, 2)
	case *image.NRGBA64:
		return colourRows(img.Pix, img.Stride, 2)
	case *image.Paletted:
		return paletteRows(img)
	}
	return func(y int, row []shade) {
		for x := range row {
			row[x] = shadeOf(img.At(x, y).RGBA())
		}
	}
}

// sampleAt gives 16 bits to a sample of one byte or two.
func sampleAt(pixels []byte, at, sampleBytes int) uint32 {
	return uint32(pixels[at])<<8 | uint32(pixels[at+sampleBytes-1])
}

func greyRows(pixels []byte, stride, sampleBytes int) func(int, []shade) {
	if sampleBytes == 1 {
		return func(y int, row []shade) {
			for x, grey := range pixels[y*stride:][:len(row)] {
				row[x] = shade(grey)
			}
		}
	}
	return func(y int, row []shade) {
		for x := range row {
			row[x] = shade(binary.BigEndian.Uint16(pixels[y*stride+2*x:]) / widen)
		}
	}
}

func colourRows(pixels []byte, stride, sampleBytes int) func(int, []shade) {
	return func(y int, row []shade) {
		for x := range row {
			channel := func(i int) uint32 { return sampleAt(pixels, y*stride+(4*x+i)*sampleBytes, sampleBytes) }
			row[x] = shadeOf(channel(0), channel(1), channel(2), channel(3))
		}
	}
}

func paletteRows(img *image.Paletted) func(int, []shade) {
	var palette [256]shade
	for i, c := range img.Palette {
		plain := color.NRGBAModel.Convert(c).(color.NRGBA)
		palette[i] = shadeOf(widen*uint32(plain.R), widen*uint32(plain.G), widen*uint32(plain.B), widen*uint32(plain.A))
	}
	return func(y int, row []shade) {
		for x := range row {
			row[x] = palette[img.Pix[y*img.Stride+x]]
		}
	}
}

// shadeOf takes 16 bits a channel.
func shadeOf(r, g, b, alpha uint32) shade {
	grey := luma(r, g, b)
	if alpha < 0xFFFF {
		grey |= seeThrough
	}
	return grey
}
