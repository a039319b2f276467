package textio

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
)

// Limits on a file's size in bytes.
const (
	// MapBytes takes a CSV floor plan of 16384x16384 cells.
	MapBytes = 640 << 20
	// ListBytes is for problems, tables and YAML.
	ListBytes = 64 << 20
)

// Open opens a file for reading.
func Open(path string) (*os.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Unreadable(path, err)
	}
	return file, nil
}

// ReadFile reads a whole file of up to limit bytes.
func ReadFile(path string, limit int) ([]byte, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadAll(path, file, limit)
}

// ReadAll reads up to limit bytes. It refuses a regular file that is too large before reading any of it.
func ReadAll(name string, r io.Reader, limit int) ([]byte, error) {
	size := 0
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			if info.Size() > int64(limit) {
				return nil, TooLarge(name, limit)
			}
			size = int(info.Size())
		}
	}
	data, err := readSized(io.LimitReader(r, int64(limit)+1), size)
	if err != nil {
		return nil, Unreadable(name, err)
	}
	if len(data) > limit {
		return nil, TooLarge(name, limit)
	}
	return data, nil
}

// readSized allocates once where the size is known, which is where it is not 0.
func readSized(r io.Reader, size int) ([]byte, error) {
	if size == 0 {
		return io.ReadAll(r)
	}
	buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err := buffer.ReadFrom(r)
	return buffer.Bytes(), err
}

// TooLarge is the error for a file that is past its limit.
func TooLarge(name string, limit int) error {
	return Errorf(name, 0, "the file is too large: the limit is %d MiB", limit>>20)
}

// Unreadable is the error for a file that the system would not open or read.
func Unreadable(name string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return Errorf(name, 0, "cannot be read: %v", err)
}
