package problemspec

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/mapfile"
)

// Beside resolves a path that a file gives. It takes Windows' separators on any system.
// It cleans nothing, since that would undo a .. that follows a linked folder.
func Beside(file, path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if path[0] == filepath.Separator {
		return path
	}
	folder, _ := filepath.Split(file)
	return folder + path
}

// Files reads whole files, from the disk or from an archive.
type Files func(path string) ([]byte, error)

// ReadFile is the [Files] of the disk.
func ReadFile(path string) ([]byte, error) { return textio.ReadFile(path, textio.MapBytes) }

// ReadRegular is [ReadFile] for a process that serves requests. It refuses a pipe, which could hold up every
// later result, or be the one that the requests come from.
func ReadRegular(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, textio.Errorf(path, 0, "this is not a regular file")
	}
	return ReadFile(path)
}

// LoadMap reads a map and any image that it names.
func (read Files) LoadMap(path string, options mapfile.Options) (*mapfile.Map, error) {
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	return read.ParseMap(path, data, options)
}

// ParseMap is [Files.LoadMap] for a file that has been read.
func (read Files) ParseMap(path string, data []byte, options mapfile.Options) (*mapfile.Map, error) {
	options.ReadFile = func(image string) ([]byte, error) { return read(Beside(path, image)) }
	return mapfile.Parse(path, data, options)
}
