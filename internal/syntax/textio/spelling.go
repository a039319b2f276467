package textio

import "strings"

// Spelling is how a message names a setting that its reader can change.
type Spelling int

// The spellings.
const (
	AsFlags  Spelling = iota // --order-column
	AsFields                 // order_column
)

// Of spells the setting that a flag gives.
func (s Spelling) Of(flag string) string {
	if s == AsFlags {
		return flag
	}
	return strings.ReplaceAll(strings.TrimPrefix(flag, "--"), "-", "_")
}
