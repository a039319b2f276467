package mapfile

import (
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// source is a file being read.
type source struct {
	name string
	Options
	notation *notation
}

func newSource(name string, options Options) (source, error) {
	n, err := newNotation(options.Walls, options.Free)
	return source{name, options, n}, err
}

// newRaster refuses a size that is past a limit.
func (s source) newRaster(width, height int) (*raster.Raster, error) {
	if err := s.checkSize(0, width, height); err != nil {
		return nil, err
	}
	return raster.New(width, height), nil
}

func (s source) checkSize(line, width, height int) error {
	if err := raster.CheckSize(width, height); err != nil {
		return textio.Errorf(s.name, line, "%v", err)
	}
	if s.MaxCells > 0 && width*height > s.MaxCells {
		return &TooLargeError{
			textio.Errorf(s.name, line, "a map of %dx%d is too large: the limit is %d cells", width, height, s.MaxCells),
		}
	}
	return nil
}

// checkLine ends a file of little but empty lines.
func (s source) checkLine(line int) error {
	const mostLines = 2 * raster.MaxSide
	if line > mostLines {
		return textio.Errorf(s.name, line, "the file has too many lines: the limit is %d", mostLines)
	}
	return nil
}

// TooLargeError is an [Error] for a map that is past [Options.MaxCells].
type TooLargeError struct{ err *Error }

func (e *TooLargeError) Error() string { return e.err.Error() }
func (e *TooLargeError) Unwrap() error { return e.err }
