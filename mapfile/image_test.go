package mapfile

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func greys(width, height int) *image.Gray { return image.NewGray(image.Rect(0, 0, width, height)) }

func encodePNG(t testing.TB, img image.Image) string {
	var file strings.Builder
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func encodeBMP(t testing.TB, img image.Image) string {
	var file strings.Builder
	if err := bmp.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

var netpbmForms = map[string]string{
	"P2\n# c\n3 # c\n1\n255\n0 205\n254":       "#?.",
	"P2 3 1 15 0 8 15":                         "#?.",
	"P2 3 1 1000 0 500 1000":                   "#?.",
	"P5 3 1 255\n\x0A\xCD\xFE":                 "#?.",
	"P5\r\n3 1\r\n255\r\n\x00\xCD\xFE":         "#?.",
	"P5 3 1 255\r\x0A\xCD\xFE":                 "#?.",
	"P5 3 1 255# c\n\x20\xCD\xFE":              "#?.",
	"P5 3 1 2\n\x00\x01\x02":                   "#?.",
	"P5 3 1 65535\n\x00\xFF\xCD\xCD\xFF\x00":   "#?.",
	"P3 3 1 255 0 0 255  0 255 0  255 255 0":   "#?.",
	"P6 2 1 255\n\xFF\x00\x00\xFF\xFF\xFF":     "#.",
	"P1 3 2 10 1\n010":                         "#.#/.#.",
	"P4 9 2\n\x80\x80\x40\x00":                 "#.......#/.#.......",
	"P5 1 2 255\n\x00\xFFP5 another image\x00": "#/.",
}

func TestNetpbm(t *testing.T) {
	for content, want := range netpbmForms {
		if m := parse(t, "standard input", content, Options{}); drawn(m) != want || m.Format != Image || m.Moves != 8 {
			t.Errorf("%q: got %s; want %s", content, drawn(m), want)
		}
	}
}

func TestEveryKindOfImageGivesTheSameCells(t *testing.T) {
	palette := color.Palette{color.Gray{0}, color.Gray{205}, color.Gray{254}}
	oracle.Trials(t, 20, func(random *rand.Rand) {
		original, rows := greys(1+random.IntN(150), 1+random.IntN(4)), []string{}
		box := original.Rect
		for y := range box.Dy() {
			row := make([]byte, box.Dx())
			for x := range row {
				i := random.IntN(3)
				original.Set(x, y, palette[i])
				row[x] = "#?."[i]
			}
			rows = append(rows, string(row))
		}
		for _, img := range []draw.Image{
			original, image.NewGray16(box), image.NewRGBA(box), image.NewRGBA64(box), image.NewPaletted(box, palette),
		} {
			draw.Draw(img, box, original, image.Point{}, draw.Src)
			for _, content := range []string{encodePNG(t, img), encodeBMP(t, img)} {
				if got := drawn(parse(t, "m", content, Options{})); got != strings.Join(rows, "/") {
					t.Errorf("%T as %.4q: got %s; want %s", img, content, got, rows)
				}
			}
		}
	})
}

func TestPixelsShortOfOpaqueAreUnknown(t *testing.T) {
	box := image.Rect(0, 0, 4, 1)
	palette := color.Palette{
		color.NRGBA{255, 255, 255, 255}, color.NRGBA{255, 255, 255, 254}, color.NRGBA{}, color.NRGBA{A: 255},
	}
	for _, img := range []draw.Image{image.NewNRGBA(box), image.NewNRGBA64(box), image.NewPaletted(box, palette)} {
		for x, c := range palette {
			img.Set(x, 0, c)
		}
		if got := drawn(parse(t, "m.png", encodePNG(t, img), Options{})); got != ".??#" {
			t.Errorf("%T: got %s", img, got)
		}
	}
}

// claiming returns a PNG file whose header gives a size that its pixels do not have.
func claiming(t *testing.T, img image.Image, side uint32, padding int) string {
	file := []byte(encodePNG(t, img))
	binary.BigEndian.PutUint32(file[16:], side)
	binary.BigEndian.PutUint32(file[20:], side)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return string(append(file, bytes.Repeat([]byte{1}, padding)...))
}

func TestBadImages(t *testing.T) {
	bitmap := []byte(encodeBMP(t, greys(2, 2)))
	binary.LittleEndian.PutUint32(bitmap[18:], 20000)
	for content, want := range map[string]string{
		"":                                 "not a PGM, PNG, BMP or JPEG",
		"\xFF\xD8\xFF\xE0":                 "cannot be decoded",
		"P5 900000 900000 255\n":           "too large",
		"P5 20000 20000 255\n":             "too short",
		"P2 20000 20000 255\n":             "too short",
		"P5 2 1 256\n...":                  "too short",
		"P5 0 1 255\n":                     "no cells",
		"P5 99999999999999999999 1 255\n":  "the width should be",
		"P5\n1 -1 255\n":                   "line 2: the height should be",
		"P5 1 1 0\n.":                      "from 1 to 65535",
		"P5 1 1 15\n\x10":                  "a pixel is 16",
		"P2 2 1 15\n1\n16":                 "line 3: a pixel should be",
		"P2 2 1 15\n1   ":                  "the file ends",
		"P4 9 2\n\x00\x00\x00":             "a pixel is missing",
		encodePNG(t, greys(9, 9))[:50]:     "cannot be decoded",
		claiming(t, greys(1, 1), 20000, 0): "too short",
		claiming(t, image.NewRGBA(image.Rect(0, 0, 1, 1)), 20000, 2<<20): "save it as 8-bit grey",
		string(bitmap): "too short",
	} {
		refused(t, "m.pgm", content, Options{}, want)
	}
}

func encodeJPEG(t testing.TB, img image.Image) string {
	var file strings.Builder
	if err := jpeg.Encode(&file, img, nil); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestJPEG(t *testing.T) {
	box := image.Rect(0, 0, 24, 1)
	for _, img := range []draw.Image{image.NewGray(box), image.NewRGBA(box)} {
		for x := range box.Dx() {
			img.Set(x, 0, color.Gray{[]uint8{0, 150, 254}[x/8]})
		}
		m := parse(t, "standard input", encodeJPEG(t, img), Options{})
		if drawn(m) != "########????????........" ||
			!strings.Contains(strings.Join(m.Warnings, ""), "JPEG shifts greys") {
			t.Errorf("%T: got %s, %q", img, drawn(m), m.Warnings)
		}
	}
	small := encodeJPEG(t, greys(1, 1))
	huge := strings.Replace(small, "\x08\x00\x01\x00\x01", "\x08\x40\x00\x40\x00", 1)
	progressive := strings.Replace(huge, "\xFF\xC0", "\xFF\xC2", 1) + strings.Repeat("x", 1<<20)
	refused(t, "m.jpg", huge, Options{}, "too short")
	refused(t, "m.jpg", progressive, Options{}, "the limit of 1024 MiB")
	refused(t, "m.jpg", small+strings.Repeat("\xFF\xDA", 256), Options{}, "the limit is 256")
}

func TestSixteenBitSamplesAreDividedBy257(t *testing.T) {
	// Grey 89 is the lightest wall, and 206 the darkest floor.
	samples, box := []uint16{90*257 - 1, 90 * 257, 206*257 - 1, 206 * 257}, image.Rect(0, 0, 4, 1)
	pgm := []byte("P5 4 1 65535\n")
	grey, colour := image.NewGray16(box), image.NewRGBA64(box)
	for x, sample := range samples {
		pgm = binary.BigEndian.AppendUint16(pgm, sample)
		grey.Set(x, 0, color.Gray16{sample})
		colour.Set(x, 0, color.Gray16{sample})
	}
	for _, content := range []string{string(pgm), encodePNG(t, grey), encodePNG(t, colour)} {
		if got := drawn(parse(t, "m", content, Options{})); got != "#??." {
			t.Errorf("%.30q: got %s", content, got)
		}
	}
}
