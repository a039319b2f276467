package textio

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"math"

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
	scanner *bufio.Scanner
	longest int
	// searched counts the bytes held of the current line, and dropped those let go.
	searched, dropped int
	afterCR           bool // the last line ended in CR, so an LF or a CRLF that follows belongs to it
	err               error
}

// ErrLongLine says that a line is over the limit. The stream can go on with the next line.
var ErrLongLine = errors.New("the line is too long")

// NewStream reads lines of up to longest bytes.
func NewStream(name string, r io.Reader, longest int) *Stream {
	return &Stream{Name: name, source: r, longest: longest}
}

// Line returns the next line, which is valid until the next call. After the last it returns io.EOF.
func (s *Stream) Line() ([]byte, error) {
	if s.scanner == nil {
		s.scanner = bufio.NewScanner(decoding(readerFunc(s.read)))
		s.scanner.Buffer(make([]byte, 64<<10), math.MaxInt)
		s.scanner.Split(s.split)
	}
	if !s.scanner.Scan() {
		return nil, cmp.Or(s.err, s.scanner.Err(), io.EOF)
	}
	line, dropped := s.scanner.Bytes(), s.dropped
	s.Number, s.dropped = s.Number+1, 0
	if len(line)+dropped > s.longest {
		return nil, ErrLongLine
	}
	// Files joined end to end have a mark at the start of each.
	return bytes.TrimPrefix(line, []byte(byteOrderMark)), nil
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func (s *Stream) read(p []byte) (int, error) {
	if s.BeforeRead != nil {
		s.BeforeRead()
	}
	n, err := s.source.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		s.err = Unreadable(s.Name, err)
	}
	return n, err
}

// decoding waits for no more bytes than it needs to tell the encoding.
func decoding(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	head, _ := buffered.Peek(2) // a later read meets any fault again
	if wideEncoding(head) == nil && !bytes.Equal(head, []byte{0, 0}) {
		return buffered
	}
	head, _ = buffered.Peek(4)
	if wide := wideEncoding(head); wide != nil {
		return transform.NewReader(buffered, wide.NewDecoder())
	}
	return buffered
}

// split is a [bufio.SplitFunc] that gives out a line as soon as it ends.
func (s *Stream) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	text := data
	if s.afterCR && !atEOF && (len(text) == 0 || string(text) == "\r") {
		return 0, nil, nil
	} else if s.afterCR {
		text = pastCR(text)
		s.afterCR = false
	}
	tail, rest, found := CutLine(text[s.searched:])
	line = text[:s.searched+len(tail)]
	switch {
	case found || atEOF && s.err == nil && len(line)+s.dropped > 0:
		s.searched, s.afterCR = 0, len(line)+1+len(rest) == len(text) && text[len(line)] == '\r'
		return len(data) - len(rest), line, nil
	case s.dropped > MapBytes:
		return 0, nil, Errorf(s.Name, s.Number+1, "the line has no end")
	case len(line) > s.longest:
		s.searched, s.dropped = 0, s.dropped+len(line)
		return len(data), nil, nil
	}
	s.searched = len(line)
	return len(data) - len(text), nil, nil
}
