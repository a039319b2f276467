// Package problemfile reads problems as the gridtour command does: a JSON problem file with the map and the
// masks that it names, a ZIP archive of those, or a map that draws its own start.
//
// Reading is strict: an unknown or repeated field is an error. An error names the file, and is or wraps a
// [github.com/gridtour/gridtour/mapfile.Error] or a [gridtour.InputError].
package problemfile

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Load reads a valid problem from a file. The paths in it are relative to the file's folder.
// The warnings tell of input that is legal but seems mistaken, such as a mask that blocks nothing.
func Load(path string) (problem gridtour.Problem, warnings []string, err error) {
	data, err := problemspec.ReadFile(path)
	if err != nil {
		return gridtour.Problem{}, nil, err
	}
	return parse(path, data, problemspec.ReadFile)
}

// Parse is [Load] for a file's content. It opens nothing but files, in which it looks up paths relative to the
// folder of name. If files is nil, the content must hold its own map, as rows or in an archive.
func Parse(name string, data []byte, files fs.FS) (problem gridtour.Problem, warnings []string, err error) {
	return parse(name, data, func(named string) ([]byte, error) {
		if files == nil {
			return nil, textio.Errorf(named, 0, "there are no files to read it from")
		}
		file, err := files.Open(path.Clean(filepath.ToSlash(named)))
		if err != nil {
			return nil, textio.Unreadable(named, err)
		}
		defer file.Close()
		return textio.ReadAll(named, file, textio.MapBytes)
	})
}

func parse(name string, data []byte, files problemspec.Files) (gridtour.Problem, []string, error) {
	in := problemspec.Input{Name: name, Files: files}
	problem, err := validProblem(&in, data)
	if err == nil {
		return problem, in.Warnings, nil
	}
	_, inNamedFile := errors.AsType[*problemspec.FileError](err)
	if _, inField := errors.AsType[*gridtour.InputError](err); inField || inNamedFile {
		err = fmt.Errorf("%s: %w", in.Name, err)
	}
	return gridtour.Problem{}, nil, err
}

func validProblem(in *problemspec.Input, data []byte) (problem gridtour.Problem, err error) {
	if err := in.Read(in.Name, data); err != nil {
		return problem, err
	}
	if err := in.LoadMaps(); err != nil {
		return problem, err
	}
	if problem, err = in.Problem(); err != nil {
		return problem, err
	}
	return problem, problem.Validate()
}
