// Package atomicfile replaces a file whole or not at all. What is a stream rather than a file, it writes through.
package atomicfile

import (
	"bufio"
	"cmp"
	"io"
)

// Check returns the error that [Write] would meet before its first byte. It changes nothing, and opens no stream.
func Check(path string) error {
	to, err := locate(path)
	if err != nil || to.stream {
		return err
	}
	file, err := createTemporary(to.folder)
	if err != nil {
		return err
	}
	defer discard(file.Name())
	return file.Close()
}

// IsStream reports whether path names a device, a pipe or a descriptor, whether or not it may be written.
func IsStream(path string) bool {
	to, _ := locate(path)
	return to.stream && (to.old == nil || !to.old.IsDir())
}

// Write fills a new file beside path and renames it into place. It keeps the old file's permissions, refuses a
// read-only one, and follows links, even to a file that is not there yet. A device, a pipe, or the name of an open
// descriptor, such as /dev/stdout, is written to directly.
func Write(path string, fill func(io.Writer) error) error {
	return WriteUnbuffered(path, func(w io.Writer) error { return Buffered(w, fill) })
}

// WriteUnbuffered is [Write] for a caller that chooses when a stream's reader gets its bytes, and checks each write.
func WriteUnbuffered(path string, fill func(io.Writer) error) error {
	to, err := locate(path)
	if err != nil {
		return err
	}
	if !to.stream {
		return replace(to, fill)
	}
	file, err := to.openStream()
	if err != nil {
		return err
	}
	return cmp.Or(fill(file), file.Close())
}

func replace(to destination, fill func(io.Writer) error) error {
	file, err := createTemporary(to.folder)
	if err != nil {
		return err
	}
	defer discard(file.Name())
	if to.old != nil {
		_ = file.Chmod(to.old.Mode().Perm()) // some file systems have no permissions
	}
	if err := cmp.Or(fill(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return promote(file.Name(), to.path)
}

// Buffered calls fill with a buffer in front of w, and returns the first error of any write.
func Buffered(w io.Writer, fill func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(w, 64<<10)
	if err := fill(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}
