//go:build rowsonly

package mapfile

import "github.com/gridtour/gridtour/internal/syntax/textio"

// Parse refuses every file. The tag rowsonly leaves out the readers, whose libraries would be linked even if unused.
func Parse(name string, _ []byte, _ Options) (*Map, error) {
	return nil, textio.Errorf(name, 0, "a build with the tag rowsonly reads no map files; give the map as rows")
}
