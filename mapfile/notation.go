package mapfile

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// notation is the characters of [Options.Walls] and [Options.Free]. Nil declares none.
type notation struct {
	// Both give # for a wall, . for floor, and 0 for a character that is not declared.
	ascii  [utf8.RuneSelf]rune
	others map[rune]rune
}

func newNotation(walls, free string) (*notation, error) {
	if walls == "" && free == "" {
		return nil, nil
	}
	n := &notation{others: map[rune]rune{}}
	if err := n.declare("walls", walls, '#'); err != nil {
		return nil, err
	}
	return n, n.declare("free", free, '.')
}

const standsAlone = "Each character of a list stands alone, so a value such as 100 or -1 cannot be listed; " +
	"save the map with one character for each cell"

// listsValues holds for numbers between commas, of which one has several characters: 100,-1.
func listsValues(symbols string) bool {
	values, long := strings.Split(strings.ReplaceAll(symbols, " ", ""), ","), false
	for _, value := range values {
		if _, err := strconv.Atoi(value); err != nil {
			return false
		}
		long = long || len(value) > 1
	}
	return long && len(values) > 1
}

func (n *notation) declare(field, symbols string, meaning rune) error {
	if listsValues(symbols) {
		cause := fmt.Sprintf("%s looks like a list of values. %s", textio.Excerpt(symbols), standsAlone)
		return &gridtour.InputError{Field: field, Cause: cause}
	}
	for _, symbol := range symbols {
		switch known := n.meaning(symbol); {
		case unicode.IsControl(symbol) || symbol == utf8.RuneError:
			return &gridtour.InputError{Field: field, Cause: fmt.Sprintf("%q cannot be a map character", symbol)}
		case known != 0 && known != meaning:
			cause := fmt.Sprintf("%q is in both walls and free; take it out of one. %s", symbol, standsAlone)
			return &gridtour.InputError{Field: field, Cause: cause}
		case symbol < utf8.RuneSelf:
			n.ascii[symbol] = meaning
		default:
			n.others[symbol] = meaning
		}
	}
	return nil
}

func (n *notation) meaning(symbol rune) rune {
	switch {
	case n == nil:
		return 0
	case symbol < utf8.RuneSelf:
		return n.ascii[symbol]
	case symbol == noBreakSpace:
		return cmp.Or(n.others[symbol], n.ascii[' '])
	}
	return n.others[symbol]
}

func (n *notation) has(symbol rune) bool { return n.meaning(symbol) != 0 }

// translate spells the declared characters as # and . and leaves text itself unchanged.
func (n *notation) translate(text []byte) []byte {
	if n == nil {
		return text
	}
	return bytes.Map(func(symbol rune) rune { return cmp.Or(n.meaning(symbol), symbol) }, text)
}

// covers reports whether text has nothing but blanks and declared characters.
func (n *notation) covers(text []byte) bool {
	return !bytes.ContainsFunc(text, func(symbol rune) bool {
		return !n.has(symbol) && !strings.ContainsRune(blanks, symbol)
	})
}

// areSpaced reports whether rows have one space between every two of their characters, as a printed matrix has.
func areSpaced(rows []row) bool {
	return len(rows) > 0 && rows[0].inked() > 1 && !slices.ContainsFunc(rows, func(r row) bool { return !r.isSpaced() })
}

func (r row) isSpaced() bool {
	wantsSpace := false
	for text := bytes.TrimRight(r.text, blanks); len(text) > 0; wantsSpace = !wantsSpace {
		symbol, size := utf8.DecodeRune(text)
		if (symbol == ' ' || symbol == noBreakSpace) != wantsSpace {
			return false
		}
		text = text[size:]
	}
	return wantsSpace
}

func withoutSpaces(rows []row) []row {
	packed := make([]row, len(rows))
	for i, r := range rows {
		packed[i] = row{r.line, bytes.Join(bytes.Fields(r.text), nil)}
	}
	return packed
}
