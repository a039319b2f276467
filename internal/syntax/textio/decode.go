package textio

import (
	"bytes"
	"iter"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const byteOrderMark = "\uFEFF"

// ctrlZ closes files from DOS, and those joined by Windows' copy command.
const ctrlZ = "\x1A"

// wideEncoding tells UTF-16 and UTF-32 from a file's first four bytes, and returns nil for anything else.
func wideEncoding(head []byte) encoding.Encoding {
	has := func(prefix string) bool { return bytes.HasPrefix(head, []byte(prefix)) }
	switch {
	case has("\xFF\xFE\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case has("\x00\x00\xFE\xFF"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case has("\xFF\xFE"), len(head) >= 2 && head[0] != 0 && head[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case has("\xFE\xFF"), len(head) >= 2 && head[0] == 0 && head[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// Decode returns a text file's content as UTF-8, with no byte order mark. It reads UTF-8,
// UTF-16 and UTF-32, and takes anything else as Windows-1252. The result may share data's memory.
func Decode(name string, data []byte) ([]byte, error) {
	from := wideEncoding(data)
	if from == nil && bytes.IndexByte(data, 0) < 0 && !utf8.Valid(data) {
		from, data = charmap.Windows1252, bytes.TrimPrefix(data, []byte(byteOrderMark))
	}
	if from != nil && len(data) > 4*ListBytes {
		return nil, Errorf(name, 0, "the file must be saved as UTF-8: the limit for other encodings is %d MiB",
			4*ListBytes>>20)
	}
	if from != nil {
		var err error
		if data, err = from.NewDecoder().Bytes(data); err != nil {
			return nil, Errorf(name, 0, "the text cannot be decoded: %v; save it as UTF-8", err)
		}
	}
	if before, _, binary := bytes.Cut(data, []byte{0}); binary {
		return nil, Errorf(name, 1+bytes.Count(before, []byte("\n")), "this is not a text file: it holds a NUL character")
	}
	return bytes.TrimSuffix(bytes.TrimLeft(data, byteOrderMark), []byte(ctrlZ)), nil
}

// CutLine splits text after its first LF, CRLF, bare CR, or the CR CR LF that Windows' text mode makes of a CRLF.
func CutLine(text []byte) (line, rest []byte, found bool) {
	// Searching a window at a time keeps a file with one kind of line end linear.
	const window = 4096
	for begin := 0; begin < len(text); begin += window {
		part := text[begin:min(len(text), begin+window)]
		end := bytes.IndexByte(part, '\n')
		if end >= 0 {
			part = part[:end]
		}
		if cr := bytes.IndexByte(part, '\r'); cr >= 0 {
			rest, doubled := bytes.CutPrefix(text[begin+cr+1:], []byte("\r\n"))
			if !doubled {
				rest = bytes.TrimPrefix(rest, []byte("\n"))
			}
			return text[:begin+cr], rest, true
		} else if end >= 0 {
			return text[:begin+end], text[begin+end+1:], true
		}
	}
	return text, nil, false
}

// Lines yields each line of decoded text, without its end, and its number from 1.
func Lines(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for number, rest := 1, text; len(rest) > 0; number++ {
			var line []byte
			line, rest, _ = CutLine(rest)
			if !yield(number, line) {
				return
			}
		}
	}
}
