package worker

import (
	"crypto/sha256"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// folder is a caller's working directory, or empty if that has been removed. The process's own plays no part.
type folder string

func (f folder) resolve(name string) (string, error) {
	if filepath.IsAbs(name) {
		return name, nil
	} else if f == "" {
		return "", textio.Errorf(name, 0, "the path is relative, and the working directory is gone")
	}
	return problemspec.Beside(string(f)+string(filepath.Separator), name), nil
}

func (f folder) read(name string) ([]byte, error) {
	path, err := f.resolve(name)
	if err != nil {
		return nil, err
	}
	return problemspec.ReadRegular(path)
}

// clockTick is the coarsest that a file system keeps times.
const clockTick = 2 * time.Second

// stamp is the state of a file when it was read.
type stamp struct {
	name, path string
	// info is nil for a file that was looked for in vain.
	info os.FileInfo
	sum  [sha256.Size]byte
	// settled says that the file was old enough for any later write to change its time.
	settled bool
}

func isSettled(info os.FileInfo) bool { return time.Since(info.ModTime()).Abs() > clockTick }

// holds reports whether the file is as it was. Like git, it compares the content of one that was written just now.
func (s *stamp) holds() bool {
	now, _ := os.Stat(s.path)
	switch {
	case now == nil || s.info == nil:
		return now == nil && s.info == nil
	case !os.SameFile(now, s.info) || now.Size() != s.info.Size() || !now.ModTime().Equal(s.info.ModTime()):
		return false
	case s.settled:
		return true
	}
	settled := isSettled(now)
	data, err := problemspec.ReadRegular(s.path)
	same := err == nil && sha256.Sum256(data) == s.sum
	s.settled = settled && same
	return same
}

// watched is a value that is made from files, and made again once any of them changes.
type watched[T any] struct {
	mutex  sync.Mutex
	value  *T
	stamps []stamp
}

// get returns the value, and the files that it came from. A failure is not kept.
func (w *watched[T]) get(f folder, load func(problemspec.Files) (*T, error)) (*T, []stamp, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for i := range w.stamps {
		if !w.stamps[i].holds() {
			w.value = nil
		}
	}
	if w.value == nil {
		w.stamps = nil
		value, err := load(func(name string) ([]byte, error) { return f.readStamped(name, &w.stamps) })
		if err != nil {
			return nil, nil, err
		}
		w.value = value
	}
	return w.value, slices.Clone(w.stamps), nil
}

// readStamped takes the stamp first, so that a write during the read shows as a change. It adds that to stamps.
func (f folder) readStamped(name string, stamps *[]stamp) ([]byte, error) {
	path, err := f.resolve(name)
	if err != nil {
		return nil, err
	}
	info, _ := os.Stat(path)
	s := stamp{name: name, path: path, info: info, settled: info != nil && isSettled(info)}
	data, err := problemspec.ReadRegular(path)
	s.sum = sha256.Sum256(data)
	*stamps = append(*stamps, s)
	return data, err
}
