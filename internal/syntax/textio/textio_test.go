package textio

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

func TestDecode(t *testing.T) {
	for _, data := range []string{
		"aé", "\uFEFFaé", "a\xE9", "\xFF\xFEa\x00\xE9\x00", "\xFE\xFF\x00a\x00\xE9", "a\x00\xE9\x00",
		"\x00a\x00\xE9",
		"\xFF\xFE\x00\x00a\x00\x00\x00\xE9\x00\x00\x00", "\x00\x00\xFE\xFF\x00\x00\x00a\x00\x00\x00\xE9",
	} {
		if text, err := Decode("f", []byte(data)); string(text) != "aé" || err != nil {
			t.Errorf("%q: got %q, %v", data, text, err)
		}
		if lines := streamed(t, iotest.OneByteReader(strings.NewReader(data)), 10); strings.Contains(data, "\x00") &&
			!slices.Equal(lines, []string{"aé"}) {
			t.Errorf("%q: streamed %q", data, lines)
		}
	}
	if _, err := Decode("f", []byte("ab\ncd\x00")); err == nil ||
		!strings.HasPrefix(err.Error(), "f, line 2: this is not a text file") {
		t.Errorf("a NUL gave %v", err)
	}
}

func allLines(text []byte) (lines []string) {
	for _, line := range Lines(text) {
		lines = append(lines, string(line))
	}
	return lines
}

func TestLines(t *testing.T) {
	long := strings.Repeat("x", 4095)
	if got := allLines([]byte(long + "\r\na\rb\r\r\n\nc\r\rd")); !slices.Equal(got,
		[]string{long, "a", "b", "", "c", "", "d"}) {
		t.Errorf("got %q", got[1:])
	}
}

const tooLong = "(too long)"

func streamed(t *testing.T, r io.Reader, longest int) (lines []string) {
	for s := NewStream("f", r, longest); ; {
		line, err := s.Line()
		switch {
		case errors.Is(err, io.EOF):
			return lines
		case errors.Is(err, ErrLongLine):
			line = []byte(tooLong)
		case err != nil:
			t.Fatal(err)
		}
		lines = append(lines, string(line))
		if s.Number != len(lines) {
			t.Fatalf("line %d has the number %d", len(lines), s.Number)
		}
	}
}

// chunks gives out a few bytes at a time.
type chunks struct {
	io.Reader
	size int
}

func (c chunks) Read(p []byte) (int, error) { return c.Reader.Read(p[:min(len(p), c.size)]) }

func FuzzStreamAgreesWithLines(f *testing.F) {
	for _, seed := range []string{
		"a\nb", "a\r\nb\r", "a\r\r\nb", "ab\r\r\r\n", "\r\r\n", "0123456789abcdef\r\nb\n", "a\n\uFEFFb",
	} {
		f.Add([]byte(seed), uint8(0), uint8(8))
		f.Add([]byte(seed), uint8(2), uint8(8))
	}
	f.Fuzz(func(t *testing.T, data []byte, size, longest uint8) {
		got := streamed(t, chunks{bytes.NewReader(data), int(size) + 1}, int(longest))
		if wide := wideEncoding(data); wide != nil {
			data, _ = wide.NewDecoder().Bytes(data)
		}
		want := allLines([]byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))))
		for i, line := range want {
			want[i] = strings.TrimPrefix(line, byteOrderMark)
			if len(line) > int(longest) {
				want[i] = tooLong
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
		if text, err := Decode("f", data); err == nil && !utf8.Valid(text) {
			t.Errorf("decoded to %q", text)
		}
	})
}

func TestStreamGrowsForALongLine(t *testing.T) {
	long := strings.Repeat("x", 300_000)
	if got := streamed(t, strings.NewReader("a\n"+long+"\nb"), len(long)); !slices.Equal(got, []string{"a", long, "b"}) {
		t.Errorf("got %d lines", len(got))
	}
}

func TestReadingStopsAtTheLimit(t *testing.T) {
	const limit = 1 << 20
	path := filepath.Join(t.TempDir(), "f")
	if _, err := ReadFile(path, limit); err == nil || strings.Count(err.Error(), path) != 1 {
		t.Errorf("a missing file gave %v", err)
	}
	for size, fits := range map[int]bool{0: true, limit: true, limit + 1: false} {
		data := bytes.Repeat([]byte("0123456"), size)[:size]
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		fromFile, fileErr := ReadFile(path, limit)
		fromPipe, pipeErr := ReadAll("f", bytes.NewReader(data), limit)
		if (fileErr == nil) != fits || (pipeErr == nil) != fits ||
			fits && (!bytes.Equal(fromFile, data) || !bytes.Equal(fromPipe, data)) {
			t.Errorf("%d bytes: %v, %v", size, fileErr, pipeErr)
		}
	}
}

func TestCarriageReturnsCostNoMemory(t *testing.T) {
	allocations := func(end string) float64 {
		text := strings.Repeat("........"+end, 50_000)
		return testing.AllocsPerRun(3, func() {
			lines := NewStream("f", strings.NewReader(text), 100)
			for _, err := lines.Line(); err == nil; {
				_, err = lines.Line()
			}
		})
	}
	if with, without := allocations("\r\n"), allocations("\n"); with > without {
		t.Errorf("%v allocations with CRLF, and %v with LF", with, without)
	}
}

func TestMessagesAreSafeAndShort(t *testing.T) {
	if got := Printable("é\x1B[0m\u202E"); got != `é\x1b[0m\u202e` {
		t.Errorf("got %s", got)
	}
	if got := Excerpt("a" + strings.Repeat("é", 30)); got != `"a`+strings.Repeat("é", 19)+`"...` {
		t.Errorf("got %s", got)
	}
}
