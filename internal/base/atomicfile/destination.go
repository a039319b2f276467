package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
)

// destination is where a path leads.
type destination struct {
	// folder has no links in it, and path is in folder.
	folder, path string
	// old is the file to replace, if there is one.
	old fs.FileInfo
	// stream is set for what must be written through.
	stream bool
	// descriptor is the process's own that path names, or noDescriptor.
	descriptor int
}

const noDescriptor = -1

// locate follows links one at a time, since the last may dangle, and one may be a descriptor, which is to be
// written through whatever it leads to. It refuses what may not be written.
func locate(path string) (destination, error) {
	const mostLinks = 40
	for range mostLinks + 1 {
		given, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(cmp.Or(given, "."))
		if errors.Is(err, fs.ErrNotExist) {
			return destination{}, fmt.Errorf("there is no folder %s", filepath.Clean(given))
		} else if err != nil {
			return destination{}, err
		}
		to := destination{folder: folder, path: filepath.Join(folder, name), descriptor: noDescriptor}
		if number, err := strconv.ParseUint(name, 10, 31); err == nil && listsOwnDescriptors(folder) {
			to.stream, to.descriptor = true, int(number)
			return to, checkDescriptor(to.descriptor)
		}
		if listsDescriptors(folder) {
			to.stream = true
			return to, checkAccess(to.path)
		}
		info, err := os.Lstat(to.path)
		if errors.Is(err, fs.ErrNotExist) {
			return to, nil
		} else if err != nil {
			return to, err
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			to.old, to.stream = info, !info.Mode().IsRegular()
			return to, checkExisting(to.path, info.Mode())
		}
		if path, err = os.Readlink(to.path); err != nil {
			return to, err
		}
		if !filepath.IsAbs(path) {
			path = folder + string(filepath.Separator) + path // Join would resolve ".." without regard to links
		}
	}
	return destination{}, fmt.Errorf("it leads through too many links: the limit is %d", mostLinks)
}

// checkExisting goes by the mode as well as by access, so that root too leaves a read-only file alone.
func checkExisting(path string, mode fs.FileMode) error {
	const ownerWrites = 0o200
	switch {
	case mode.IsDir():
		return errors.New("that is a folder")
	case mode.IsRegular() && mode&ownerWrites == 0:
		return errors.New("the file is read-only")
	}
	return checkAccess(path)
}

func listsOwnDescriptors(folder string) bool {
	process := "/proc/" + strconv.Itoa(os.Getpid())
	ofThread, _ := filepath.Match(process+"/task/*/fd", folder)
	return folder == "/dev/fd" || folder == process+"/fd" || ofThread
}

func listsDescriptors(folder string) bool {
	ofProcess, _ := filepath.Match("/proc/*/fd", folder)
	ofThread, _ := filepath.Match("/proc/*/task/*/fd", folder)
	return ofProcess || ofThread
}

// openStream copies a descriptor, where opening its name would lose its place in a file.
func (d destination) openStream() (*os.File, error) {
	if d.descriptor != noDescriptor {
		return copyDescriptor(d.descriptor, d.path)
	}
	if d.old == nil { // another process's descriptor, which may be a file's
		return os.OpenFile(d.path, os.O_WRONLY|os.O_APPEND, 0)
	}
	return os.OpenFile(d.path, os.O_WRONLY, 0)
}
