//go:build !rowsonly

package problemspec

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Limits on an archive.
const (
	mostUnpackedBytes = 1 << 30
	mostArchivedFiles = 10_000
)

// Archive is a ZIP file that holds a problem and its maps, as the page saves them, or one map.
// Its files are named as if it were a folder: site.zip/floor.txt.
type Archive struct {
	// Main is the path of the problem or, if there is none, of the map.
	Main string
	// Bytes is the size of all its files, unpacked.
	Bytes int
	name  string
	files map[string]*zip.File
}

// IsArchive holds for a ZIP file that is not a workbook.
func IsArchive(data []byte) bool {
	if !bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return false
	}
	const excelPart, openDocumentType = "[Content_Types].xml", "mimetypeapplication/vnd.oasis"
	return !bytes.Contains(data, []byte(excelPart)) && !bytes.Contains(data, []byte(openDocumentType))
}

// OpenArchive reads an archive's list of files, and unpacks none.
func OpenArchive(name string, data []byte) (*Archive, error) {
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, textio.Errorf(name, 0, "the archive is damaged or cut short: %v", err)
	}
	if len(reader.File) > mostArchivedFiles {
		return nil, textio.Errorf(name, 0, "the archive has too many files: the limit is %d", mostArchivedFiles)
	}
	a, room := &Archive{name: name, files: map[string]*zip.File{}}, uint64(mostUnpackedBytes)
	for _, file := range reader.File {
		inner := path.Clean(strings.ReplaceAll(file.Name, `\`, "/"))
		switch {
		// macOS adds a hidden file for each real one.
		case !file.Mode().IsRegular() || strings.HasPrefix(path.Base(inner), "."):
			continue
		case !fs.ValidPath(inner):
			return nil, textio.Errorf(name, 0, "the path %s leads out of the archive", textio.Excerpt(file.Name))
		case a.files[inner] != nil:
			return nil, textio.Errorf(name, 0, "the archive has two files called %s", textio.Excerpt(inner))
		case file.UncompressedSize64 > room:
			return nil, textio.Errorf(name, 0,
				"the archive is too large: the limit is %d MiB unpacked", mostUnpackedBytes>>20)
		}
		a.files[inner] = file
		room -= file.UncompressedSize64
	}
	a.Bytes = int(mostUnpackedBytes - room)
	return a, a.chooseMain()
}

// chooseMain takes the only problem, or else the only ROS or Tiled map, or else the only file.
func (a *Archive) chooseMain() error {
	const mostListed = 8
	choices := slices.Sorted(maps.Keys(a.files))
	for _, extensions := range [][]string{{".json"}, {".yaml", ".yml"}, {".tmx", ".tmj"}} {
		matching := slices.DeleteFunc(slices.Clone(choices), func(inner string) bool {
			return !slices.Contains(extensions, strings.ToLower(path.Ext(inner)))
		})
		if len(matching) > 0 {
			choices = matching
			break
		}
	}
	switch {
	case len(choices) == 0:
		return textio.Errorf(a.name, 0, "the archive holds no problem and no map")
	case len(choices) == 1:
		a.Main = a.name + "/" + choices[0]
		return nil
	case len(choices) > mostListed:
		choices = append(choices[:mostListed], "...")
	}
	return textio.Errorf(a.name, 0,
		"the archive could mean any of %s; unpack it, and give one", strings.Join(choices, ", "))
}

// ReadFile unpacks a file, given its path as [Beside] forms it from Main. It never reads the disk.
func (a *Archive) ReadFile(name string) ([]byte, error) {
	inner, inside := strings.CutPrefix(filepath.ToSlash(name), filepath.ToSlash(a.name)+"/")
	inner = path.Clean(inner) // no link is followed in an archive
	file := a.files[inner]
	switch {
	case !inside || !fs.ValidPath(inner):
		return nil, textio.Errorf(name, 0, "the path leads out of the archive; unpack it to use files outside")
	case file == nil:
		return nil, textio.Errorf(name, 0, "the archive has no such file")
	case file.UncompressedSize64 > textio.MapBytes:
		return nil, textio.TooLarge(name, textio.MapBytes)
	case file.Flags&1 != 0:
		return nil, textio.Errorf(name, 0, "the file is encrypted; unpack the archive first")
	}
	content, err := file.Open()
	if err != nil {
		return nil, textio.Unreadable(name, err)
	}
	defer content.Close()
	// The reader fails once it passes the size that the archive declares.
	data, err := io.ReadAll(content)
	if err != nil {
		return nil, textio.Unreadable(name, err)
	}
	return data, nil
}
