package mapfile

import (
	"bytes"

	"github.com/gridtour/gridtour/internal/raster"
	"github.com/gridtour/gridtour/internal/textio"
)

// Parse reads a map from memory, and touches no file itself. The name is for messages, and its extension helps to tell the format.
func Parse(name string, data []byte, options Options) (*Map, error) {
	s := source{name, options}
	text, err := textio.Decode(name, data)
	if err != nil {
		return nil, err
	}
	if head := bytes.TrimLeft(text, " \t\r\n"); len(head) > 4 && bytes.EqualFold(head[:4], []byte("type")) {
		return s.readMovingAI(text)
	}
	return s.readText(text)
}

// source is a file being read.
type source struct {
	name string
	Options
}

// newRaster refuses a size that is past a limit, blaming the given line.
func (s source) newRaster(line, width, height int) (*raster.Raster, error) {
	if err := s.checkSize(line, width, height); err != nil {
		return nil, err
	}
	return raster.New(width, height), nil
}

func (s source) checkSize(line, width, height int) error {
	if err := raster.CheckSize(width, height); err != nil {
		return textio.Errorf(s.name, line, "%v", err)
	}
	if s.MaxCells > 0 && width*height > s.MaxCells {
		return &TooLargeError{textio.Errorf(s.name, line, "a map of %dx%d is too large: the limit is %d cells", width, height, s.MaxCells)}
	}
	return nil
}

// TooLargeError is an [Error] for a map that is past [Options.MaxCells].
type TooLargeError struct{ err *Error }

func (e *TooLargeError) Error() string { return e.err.Error() }
func (e *TooLargeError) Unwrap() error { return e.err }
