package picking

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// nameKey is the same for names that differ only in how accents are encoded, or in being typed in full width.
func nameKey(name string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r >= '！' && r <= '～' {
			return r - '！' + '!'
		}
		return r
	}, name))
}

// spellings gives all names with one key the spelling that came first.
type spellings map[string]string

func (s spellings) unify(name string) string {
	key := nameKey(name)
	if _, seen := s[key]; !seen {
		s[key] = name
	}
	return s[key]
}

// isPlaceholder holds for what programs write in place of a missing value.
func isPlaceholder(name string) bool {
	placeholders := [...]string{
		"", "n/a", "nan", "null", "#n/a", "#ref!", "#value!", "#name?", "#div/0!", "#num!", "#null!",
	}
	return slices.Contains(placeholders[:], strings.ToLower(name))
}

// isRounded holds for a long number that a spreadsheet has cut to a form such as 1.23457E+12, which many orders
// may share.
func isRounded(name string) bool {
	mantissa, exponent, found := strings.Cut(strings.ToUpper(name), "E+")
	power, err := strconv.Atoi(exponent)
	return found && err == nil && mantissa != "" && strings.Trim(mantissa, "0123456789.,") == "" &&
		power > len(mantissa)-len("1.")
}

// compareNames sorts as people do, with A2 before A10. Only equal names compare as equal.
func compareNames(a, b string) int {
	for x, y := a, b; x != "" || y != ""; {
		var p, q string
		p, x = cutRun(x)
		q, y = cutRun(y)
		if beginsWithDigit(p) && beginsWithDigit(q) {
			p, q = strings.TrimLeft(p, "0"), strings.TrimLeft(q, "0")
			if len(p) != len(q) {
				return len(p) - len(q)
			}
		}
		if p != q {
			return strings.Compare(p, q)
		}
	}
	return strings.Compare(a, b)
}

func beginsWithDigit(text string) bool { return text != "" && text[0] >= '0' && text[0] <= '9' }

// cutRun splits off all the leading digits, or else one byte.
func cutRun(text string) (run, rest string) {
	end := min(1, len(text))
	for beginsWithDigit(text) && beginsWithDigit(text[end:]) {
		end++
	}
	return text[:end], text[end:]
}
