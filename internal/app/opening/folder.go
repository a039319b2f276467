package opening

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// File is one that a user has chosen. Its Path may have folders.
type File struct {
	Path string
	Data []byte
}

// MissingError is a failure for want of a file that another names.
type MissingError struct {
	// Path is the one under which the file is looked for.
	Path string
	// Main is the file that needs it.
	Main string
}

func (e *MissingError) Error() string { return e.Main + " also needs " + e.Path }

// folder serves files from memory.
type folder struct {
	files []File
	// readAs has, for each file that another has named, the path by which it did.
	readAs map[int]string
	// missing is the first path that was not found since it was cleared.
	missing string
}

func clean(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// read is a [problemspec.Files]. A file picker gives no folders, so a name alone will do where only one file has it.
// Even then, one file never stands for two paths.
func (f *folder) read(name string) ([]byte, error) {
	name = clean(name)
	index := slices.IndexFunc(f.files, func(file File) bool { return file.Path == name })
	lacking := name
	if earlier := f.readAs[index]; earlier != "" && earlier != name {
		index, lacking = -1, earlier
	} else if index < 0 {
		index = slices.IndexFunc(f.files, func(file File) bool { return file.Path == path.Base(name) })
		if cmp.Or(f.readAs[index], name) != name {
			index = -1
		}
	}
	if index < 0 || f.hasTwin(index) {
		f.missing = cmp.Or(f.missing, lacking)
		return nil, textio.Errorf(name, 0, "it is not among the files")
	}
	f.readAs[index] = name
	return f.files[index].Data, nil
}

// hasTwin reports whether another file has the same path, so that neither can be told to be the one meant.
func (f *folder) hasTwin(index int) bool {
	return slices.ContainsFunc(f.files[index+1:], func(file File) bool { return file.Path == f.files[index].Path })
}
