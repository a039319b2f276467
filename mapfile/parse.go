package mapfile

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/internal/syntax/tiled"
	"github.com/gridtour/gridtour/internal/syntax/valetudo"
	"github.com/gridtour/gridtour/internal/syntax/workbook"
)

// Parse reads a map from memory, and touches no file itself. The name is for messages, and its extension helps
// to tell the format.
func Parse(name string, data []byte, options Options) (*Map, error) {
	s, err := newSource(name, options)
	if err != nil {
		return nil, err
	}
	extension := strings.ToLower(filepath.Ext(name))
	if s.imageReader(data) != nil || slices.Contains([]string{".pgm", ".png", ".bmp", ".jpg", ".jpeg"}, extension) {
		m, _, err := s.readImage(data, thresholds{mode: trinary, free: usualFree, occupied: usualOccupied})
		return m, err
	}
	if workbook.Is(data) {
		return s.readWorkbook(data)
	}
	if err := table.RefuseWorkbook(name, data); err != nil {
		return nil, err
	}
	if valetudo.IsPacked(data) {
		if data, err = valetudo.Unpack(name, data); err != nil {
			return nil, err
		}
	}
	text, err := textio.Decode(name, data)
	if err != nil {
		return nil, err
	}
	return s.readScaled(text, source.readDecoded)
}

func (s source) readDecoded(text []byte) (*Map, error) {
	const sniffed = 1 << 16
	extension := strings.ToLower(filepath.Ext(s.name))
	switch head := text[:min(len(text), sniffed)]; {
	case extension == ".csv" || extension == ".tsv":
		return s.readFloorPlan(text)
	case valetudo.Is(text):
		return s.readValetudo(text)
	case extension == ".tmx" || extension == ".tmj" || tiled.Is(text):
		return s.readTiled(text)
	case extension == ".json" && bytes.HasPrefix(bytes.TrimSpace(head), []byte("{")):
		return nil, textio.Errorf(s.name, 0, "this JSON is neither a Tiled map, which has tilewidth and layers, "+
			"nor a Valetudo map, which has pixelSize and layers")
	case extension == ".yaml" || extension == ".yml" || looksLikeROS(head):
		return s.readROS(text)
	case looksLikeMovingAI(head):
		return s.readMovingAI(text)
	// In a file that is called a text map, commas and semicolons may be terrain.
	case s.looksSeparated(head, '\t'),
		extension != ".txt" && extension != ".map" && (s.looksSeparated(head, ',') || s.looksSeparated(head, ';')):
		return s.readFloorPlan(text)
	}
	return s.readText(text)
}

func looksLikeROS(head []byte) bool {
	return bytes.Contains(head, []byte("image:")) || bytes.Contains(head, []byte("resolution:"))
}

func looksLikeMovingAI(head []byte) bool {
	head = bytes.TrimSpace(head)
	return len(head) > 4 && bytes.EqualFold(head[:4], []byte("type"))
}

// looksSeparated holds if a separator comes before some character, and no two characters lack one between them.
func (s source) looksSeparated(head []byte, separator rune) bool {
	if s.notation.has(separator) {
		return false
	}
	found := false
	for _, line := range textio.Lines(head) {
		filled, separated := false, false
		for _, r := range string(line) {
			switch {
			case r == separator:
				filled, separated = false, true
			case r == ' ' || r == '"' || r == utf8.RuneError:
			case filled:
				return false
			default:
				filled, found = true, found || separated
			}
		}
	}
	return found
}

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
