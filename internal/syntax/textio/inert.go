package textio

import "strings"

// Inert returns a CSV field that a spreadsheet shows and does not run: a formula gets an apostrophe in front.
func Inert(field string) string {
	trimmed := strings.TrimLeft(field, " \n")
	if trimmed == "" || !strings.ContainsAny(trimmed[:1], "=+-@\t\r") {
		return field
	}
	signedNumber := strings.Trim(trimmed[1:], "0123456789., ") == ""
	if signedNumber && strings.ContainsAny(trimmed[:1], "+-") {
		return field
	}
	return "'" + field
}

// Restore undoes [Inert].
func Restore(field string) string {
	if bare, marked := strings.CutPrefix(field, "'"); marked && Inert(bare) == field {
		return bare
	}
	return field
}
