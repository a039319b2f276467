// Package valid checks a problem's fields and the options of a search, whole or in parts. The root package
// validates with it, and so does code that has only some of a problem. Each check returns nil if all is well.
package valid

import "fmt"

// Fault is a field that makes no sense. It is not an error: convert it to a gridtour.InputError, which has its fields.
type Fault struct {
	// Field is spelt as in a problem file, such as "diagonal_cost" or "stops[2].at".
	Field string
	Cause string
	list  string
	index int
}

// Faultf returns a fault in a whole field.
func Faultf(field, format string, args ...any) *Fault {
	return &Fault{Field: field, Cause: fmt.Sprintf(format, args...)}
}

// InItem moves a fault into an item of a list, so that "at" becomes "stops[2].at", and "" becomes "stops[2]".
func (f *Fault) InItem(list string, index int) *Fault {
	field := fmt.Sprintf("%s[%d]", list, index)
	if f.Field != "" {
		field += "." + f.Field
	}
	return &Fault{Field: field, Cause: f.Cause, list: list, index: index}
}

// Place returns the problem's field that holds the fault, and the index of the item in it, or -1 for the whole field.
func (f *Fault) Place() (field string, index int) {
	if f.list == "" {
		return f.Field, -1
	}
	return f.list, f.index
}
