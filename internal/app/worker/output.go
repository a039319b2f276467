package worker

import (
	"io"
	"os"
	"slices"

	"github.com/gridtour/gridtour/internal/base/atomicfile"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// regularPath refuses a stream, which could be the one that the calls travel on. Messages call the file a noun.
func (c *call) regularPath(noun, name string) (string, error) {
	path, err := c.Folder.resolve(name)
	if err == nil && atomicfile.IsStream(path) {
		err = textio.Errorf(path, 0, "the %s must be a regular file", noun)
	}
	return path, err
}

// admitOutput refuses, before the search, a file that cannot or must not be written.
func (c *call) admitOutput(noun, name string) error {
	path, err := c.regularPath(noun, name)
	if err != nil {
		return err
	} else if err := atomicfile.Check(path); err != nil {
		return textio.Errorf(path, 0, "the %s cannot be written: %v", noun, err)
	}
	old, _ := os.Stat(path)
	if slices.ContainsFunc(c.inputs, func(input stamp) bool { return os.SameFile(old, input.info) }) {
		return textio.Errorf(path, 0, "the %s would replace an input file", noun)
	}
	return nil
}

func (c *call) writeOutput(noun, name string, fill func(io.Writer) error) error {
	path, err := c.regularPath(noun, name)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, fill)
}
