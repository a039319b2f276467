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
	// Pieces are joined only once they are known to fit, so an endless stream is never copied.
	const largestPiece = 16 << 20
	var pieces [][]byte
	r = io.LimitReader(r, int64(limit)+1)
	for total, room := 0, size+bytes.MinRead; ; room = min(total, largestPiece) {
		piece, ended, err := fill(r, make([]byte, room))
		pieces, total = append(pieces, piece), total+len(piece)
		switch {
		case err != nil:
			return nil, Unreadable(name, err)
		case total > limit:
			return nil, TooLarge(name, limit)
		case ended && len(pieces) == 1:
			return piece, nil
		case ended:
			return bytes.Join(pieces, nil), nil
		}
	}
}

// fill is [io.ReadFull], but keeps the end of a stream apart from one that was cut short.
func fill(r io.Reader, buffer []byte) (filled []byte, ended bool, err error) {
	count := 0
	for n := 0; count < len(buffer) && err == nil; count += n {
		n, err = r.Read(buffer[count:])
	}
	if errors.Is(err, io.EOF) {
		return buffer[:count], true, nil
	}
	return buffer[:count], false, err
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
