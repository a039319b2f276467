//go:build !rowsonly

package mapfile

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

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
