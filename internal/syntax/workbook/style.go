package workbook

import (
	"encoding/xml"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// style is as much of a cell's format as bears on its meaning.
type style struct {
	date, clock, coloured bool
	// code is a format such as 000 or 00-00, which makes a whole number look like a code. It is empty for any other.
	code string
}

func (b *book) style(index int32) style {
	if index < 0 || int(index) >= len(b.styles) {
		return style{}
	}
	return b.styles[index]
}

func readStyles(part []byte) ([]style, error) {
	if part == nil {
		return nil, nil
	}
	var sheet struct {
		Formats []struct {
			ID   int    `xml:"numFmtId,attr"`
			Code string `xml:"formatCode,attr"`
		} `xml:"numFmts>numFmt"`
		Cells []struct {
			Format int `xml:"numFmtId,attr"`
			Fill   int `xml:"fillId,attr"`
		} `xml:"cellXfs>xf"`
	}
	if err := xml.Unmarshal(part, &sheet); err != nil {
		return nil, err
	}
	// These are the built-in formats of ECMA-376 part 1, 18.8.30, with those of East Asia.
	formats := map[int]style{}
	for id := 14; id <= 58; id++ {
		clock := slices.Contains([]int{18, 19, 20, 21, 32, 33, 45, 46, 47}, id)
		formats[id] = style{clock: clock, date: !clock && (id <= 22 || id >= 27 && id <= 36 || id >= 50)}
	}
	literal := regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^]hms][^]]*]|(?i:general)`)
	padded := regexp.MustCompile(`^("[^"0]*"|\\[^0]|[- ])*0(0|"[^"0]*"|\\[^0]|[- ])*$`)
	for _, f := range sheet.Formats {
		bare := strings.ToLower(literal.ReplaceAllString(f.Code, ""))
		s := style{date: strings.ContainsAny(bare, "dy"), clock: strings.ContainsAny(bare, "hs")}
		// A number with a unit after it, as in 0 "kg", is no code.
		if len(f.Code) < 64 && strings.Count(f.Code, "0") > 1 && padded.MatchString(f.Code) {
			s.code = strings.NewReplacer(`"`, "", `\`, "").Replace(f.Code)
		}
		formats[f.ID] = s
	}
	styles := make([]style, len(sheet.Cells))
	for i, cell := range sheet.Cells {
		styles[i] = formats[cell.Format]
		styles[i].coloured = cell.Fill > 1 // the first two fills are always "none" and a grey pattern
	}
	return styles, nil
}

// show writes a stored number as its reader sees it, but with all 15 digits and no unit.
func (s style) show(stored string, from1904 bool) string {
	const day, lastDay = 24 * 60 * 60, 2_958_465
	value, err := strconv.ParseFloat(stored, 64)
	switch {
	case err != nil || !(math.Abs(value) < 1e15):
		return stored
	case s.date && value >= 1 && value <= lastDay:
		epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
		if from1904 {
			epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
		}
		moment := time.Unix(epoch.Unix()+int64(math.Round(value*day)), 0).UTC()
		return strings.TrimSuffix(moment.Format(time.DateTime), " 00:00:00")
	case (s.date || s.clock) && value >= 0 && value <= lastDay:
		const longestDuration = 366 // days; past that, a time of day hides its date
		if value > longestDuration {
			return style{date: true}.show(stored, from1904)
		}
		seconds := int(math.Round(value * day))
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	case s.code != "" && value >= 0 && value == math.Trunc(value):
		return fill(s.code, strconv.FormatFloat(value, 'f', 0, 64))
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64)
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// fill puts digits in place of a code's zeros, from the right. The first zero takes all that are left.
func fill(code, digits string) string {
	first, text := strings.IndexByte(code, '0'), []byte(code)
	for i := len(text) - 1; i > first && digits != ""; i-- {
		if text[i] == '0' {
			text[i], digits = digits[len(digits)-1], digits[:len(digits)-1]
		}
	}
	if digits == "" {
		return string(text)
	}
	return string(text[:first]) + digits + string(text[first+1:])
}
