package textio

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"golang.org/x/text/transform"
)

// Stream reads lines as they come, in constant memory. It takes UTF-8, UTF-16 and UTF-32, and any line ends.
type Stream struct {
	// Name is the file's, for messages.
	Name string
	// Number is that of the last line returned, from 1.
	Number int
	// BeforeRead, if not nil, is called before each read that might wait.
	BeforeRead func()

	source  io.Reader
	longest int
	buffer  []byte
	unread  []byte
	sniffed bool
	afterCR bool // the last line ended in CR, so an LF or a CRLF that follows belongs to it
	err     error
}

// ErrLongLine says that a line is over the limit. The stream can go on with the next line.
var ErrLongLine = errors.New("the line is too long")

// NewStream reads lines of up to longest bytes.
func NewStream(name string, r io.Reader, longest int) *Stream {
	return &Stream{Name: name, source: r, longest: longest, buffer: make([]byte, 64<<10)}
}

// Line returns the next line, which is valid until the next call. After the last it returns io.EOF.
func (s *Stream) Line() ([]byte, error) {
	const mostSkipped = MapBytes
	for searched, dropped := 0, 0; ; s.fill() {
		if s.afterCR && !s.finishLineEnd() {
			continue
		}
		tail, rest, found := CutLine(s.unread[searched:])
		line := s.unread[:searched+len(tail)]
		if found && s.sniffed || errors.Is(s.err, io.EOF) && len(line)+dropped > 0 {
			s.afterCR = len(line)+1+len(rest) == len(s.unread) && s.unread[len(line)] == '\r'
			if s.unread, s.Number = rest, s.Number+1; len(line)+dropped > s.longest {
				return nil, ErrLongLine
			}
			// Files joined end to end have a mark at the start of each.
			return bytes.TrimPrefix(line, []byte(byteOrderMark)), nil
		}
		if s.err != nil {
			return nil, s.err
		}
		if s.sniffed {
			searched = len(s.unread)
		}
		if searched > s.longest {
			s.unread, searched, dropped = nil, 0, dropped+searched
		}
		if dropped > mostSkipped {
			return nil, Errorf(s.Name, s.Number+1, "the line has no end")
		}
	}
}

// finishLineEnd skips what belongs to the CR that ended the last line, and returns false if it needs more bytes to tell.
func (s *Stream) finishLineEnd() bool {
	if s.err == nil && (len(s.unread) == 0 || string(s.unread) == "\r") {
		return false
	}
	rest, found := bytes.CutPrefix(s.unread, []byte("\r\n"))
	if !found {
		rest = bytes.TrimPrefix(rest, []byte("\n"))
	}
	s.unread, s.afterCR = rest, false
	return true
}

func (s *Stream) fill() {
	if s.BeforeRead != nil {
		s.BeforeRead()
	}
	if len(s.unread) > len(s.buffer)/2 {
		s.buffer = make([]byte, 2*len(s.buffer))
	}
	kept := len(s.unread)
	if kept > 0 && &s.unread[0] != &s.buffer[0] {
		copy(s.buffer, s.unread)
	}
	n, err := s.source.Read(s.buffer[kept:])
	if s.unread, s.err = s.buffer[:kept+n], err; err != nil && !errors.Is(err, io.EOF) {
		s.err = Unreadable(s.Name, err)
	}
	if s.sniffed || err == nil && !tellsEncoding(s.unread) {
		return
	}
	s.sniffed = true
	if wide := wideEncoding(s.unread); wide != nil {
		s.source = transform.NewReader(io.MultiReader(bytes.NewReader(slices.Clone(s.unread)), s.source), wide.NewDecoder())
		s.unread, s.err = nil, nil
	}
}
