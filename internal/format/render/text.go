package render

import (
	"math"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// style is how a line of text looks. Its position is its left end unless it is centred.
type style struct {
	size          float64
	tone          tone
	bold, centred bool
}

// baseline is how far below a line's middle its letters stand.
func (s style) baseline() float64 { return 0.36 * s.size }

var fonts struct {
	once          sync.Once
	regular, bold *sfnt.Font
}

func (s style) font() *sfnt.Font {
	fonts.once.Do(func() { fonts.regular, fonts.bold = mustParse(goregular.TTF), mustParse(gobold.TTF) })
	if s.bold {
		return fonts.bold
	}
	return fonts.regular
}

func mustParse(builtIn []byte) *sfnt.Font {
	parsed, err := sfnt.Parse(builtIn)
	if err != nil {
		panic(err)
	}
	return parsed
}

// glyphScale is the size at which glyphs are loaded, large enough that fixed-point rounding is invisible.
const glyphScale fixed.Int26_6 = 2048

// glyph returns a character's shape and width. One that the font lacks gets a full em, as it may take in an SVG viewer.
func (s style) glyph(buffer *sfnt.Buffer, r rune) (sfnt.GlyphIndex, float64) {
	index, err := s.font().GlyphIndex(buffer, r)
	if err != nil || index == 0 {
		return 0, s.size
	}
	advance, err := s.font().GlyphAdvance(buffer, index, glyphScale, font.HintingNone)
	if err != nil {
		return 0, s.size
	}
	return index, float64(advance) / float64(glyphScale) * s.size
}

func (s style) width(words string) (total float64) {
	var buffer sfnt.Buffer
	for _, r := range words {
		_, advance := s.glyph(&buffer, r)
		total += advance
	}
	return total
}

// wrap breaks text into lines no wider than width, at spaces where it can.
func (s style) wrap(words string, width float64) (lines []string) {
	var buffer sfnt.Buffer
	for words != "" {
		end, used := len(words), 0.0
		for i, r := range words {
			_, advance := s.glyph(&buffer, r)
			used += advance
			if used > width && i > 0 {
				end = strings.LastIndexByte(words[:i], ' ')
				if end <= 0 {
					end = i
				}
				break
			}
		}
		lines, words = append(lines, words[:end]), strings.TrimLeft(words[end:], " ")
	}
	return lines
}

// printable makes a user's text safe for XML, and cuts it to at most limit characters.
// White space becomes a blank; control characters and invalid UTF-8 become U+FFFD.
func printable(words string, limit int) string {
	var kept []rune
	for _, r := range words {
		switch {
		case len(kept) == limit:
			return string(kept[:limit-1]) + "…"
		case unicode.IsSpace(r):
			r = ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == 0xfffe, r == 0xffff:
			r = unicode.ReplacementChar
		}
		kept = append(kept, r)
	}
	return string(kept)
}

// amount writes a quantity with separators between its thousands, to two decimals, or three digits if it is below 1.
func amount(value float64) string {
	if value < 1 {
		return strconv.FormatFloat(value, 'g', 3, 64)
	}
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(value, 'f', 2, 64), ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + "," + whole[i:]
	}
	return strings.TrimSuffix(whole+"."+strings.TrimRight(fraction, "0"), ".")
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return amount(float64(count)) + " " + noun
}

// span writes a range of whole numbers, or the one number that it holds.
func span[Number int | float64](low, high Number) string {
	if low == high {
		return amount(float64(low))
	}
	return amount(float64(low)) + "–" + amount(float64(high))
}

// shownAs rounds a value, in a given direction, to the digits that amount writes.
func shownAs(value float64, whole func(float64) float64) float64 {
	const noise = 1e9
	parts := 100.0
	for value > 0 && value*parts < 100 {
		parts *= 10
	}
	return whole(math.Round(value*parts*noise)/noise) / parts
}
