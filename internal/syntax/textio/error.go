// Package textio reads files as people save them: in any usual encoding, with any line
// ends, and within a limit on size.
package textio

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Error is a fault in a file's content, or a file that cannot be read.
type Error struct {
	File string
	// Line and Column count from 1, and are 0 where they do not apply.
	Line, Column int
	Cause        string
}

func (e *Error) Error() string {
	place := e.File
	if e.Line > 0 {
		place += ", line " + strconv.Itoa(e.Line)
	}
	if e.Column > 0 {
		place += ", column " + strconv.Itoa(e.Column)
	}
	return place + ": " + e.Cause
}

// Errorf returns an [Error] with no column.
func Errorf(file string, line int, format string, args ...any) *Error {
	return &Error{File: file, Line: line, Cause: fmt.Sprintf(format, args...)}
}

// Excerpt quotes the beginning of some text, for a message.
func Excerpt[Text string | []byte](text Text) string {
	const most = 40
	if len(text) > most {
		return strconv.Quote(strings.ToValidUTF8(string(text[:most]), "")) + "..."
	}
	return strconv.Quote(string(text))
}

// Printable escapes the characters that a terminal would act on.
func Printable(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}
