package workbook

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
)

// Limits that keep the memory for decoding a part near its size. No spreadsheet comes close to them.
const (
	deepest    = 64
	longestTag = 1 << 20
	mostItems  = 1 << 23
)

// markup is a part's XML, which it refuses past those limits.
type markup struct {
	source  io.Reader
	decoder *xml.Decoder
	// run counts the bytes since a tag began.
	run, depth int
}

func newMarkup(source io.Reader) *markup {
	m := &markup{source: source}
	m.decoder = xml.NewDecoder(m)
	return m
}

func (m *markup) Read(data []byte) (int, error) {
	n, err := m.source.Read(data)
	m.run += n
	if last := bytes.LastIndexByte(data[:n], '<'); last >= 0 {
		m.run = n - last
	} else if m.run > longestTag {
		return 0, errors.New("a tag or a text is too long")
	}
	return n, err
}

func (m *markup) token() (xml.Token, error) {
	token, err := m.decoder.Token()
	switch token.(type) {
	case xml.StartElement:
		m.depth++
	case xml.EndElement:
		m.depth--
	}
	if m.depth > deepest {
		return nil, errors.New("its tags nest too deeply")
	}
	return token, err
}

// skip passes over the rest of the element that has just begun.
func (m *markup) skip() (err error) {
	for depth := m.depth; m.depth >= depth && err == nil; {
		_, err = m.token()
	}
	return err
}

// checkMarkup is for a part that is decoded with no survey.
func checkMarkup(part []byte) error {
	m := newMarkup(bytes.NewReader(part))
	for items := 0; items <= mostItems; {
		token, err := m.token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		// A plain text is an item with one child, so this counts the items and the runs of the others.
		if element, ok := token.(xml.StartElement); ok && (m.depth != 3 || element.Name.Local != "t") {
			items++
		}
	}
	return errors.New("a part has too many items")
}
