package textio

import (
	"bufio"
	"bytes"
	"errors"
	"io"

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
	text    *bufio.Reader
	longest int
	line    []byte
	err     error
}

// ErrLongLine says that a line is over the limit. The stream can go on with the next line.
var ErrLongLine = errors.New("the line is too long")

// NewStream reads lines of up to longest bytes.
func NewStream(name string, r io.Reader, longest int) *Stream {
	return &Stream{Name: name, source: r, longest: longest}
}

// Line returns the next line, which is valid until the next call and must not be added to.
// After the last it returns io.EOF.
func (s *Stream) Line() ([]byte, error) {
	if s.text == nil {
		s.text = bufio.NewReaderSize(Plain(readerFunc(s.read)), 64<<10)
	}
	var line []byte
	length := 0
	for more := true; more; {
		part, err := s.text.ReadSlice('\n')
		if err == nil {
			part = part[:len(part)-1]
		}
		length += len(part)
		more = err != nil && errors.Is(err, bufio.ErrBufferFull)
		switch {
		case err != nil && !more && (length == 0 || !errors.Is(err, io.EOF)):
			return nil, err
		case length > MapBytes:
			return nil, Errorf(s.Name, s.Number+1, "the line has no end")
		case !more && length == len(part):
			line = part
		case length <= s.longest:
			s.line = append(s.line[:length-len(part)], part...)
			line = s.line
		}
	}
	s.Number++
	if length > s.longest {
		return nil, ErrLongLine
	}
	// Files joined end to end have a mark at the start of each.
	return bytes.TrimPrefix(line, []byte(byteOrderMark)), nil
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// read keeps to its first error, since bufio forgets one that it has reported.
func (s *Stream) read(p []byte) (n int, _ error) {
	if s.err != nil {
		return 0, s.err
	}
	if s.BeforeRead != nil {
		s.BeforeRead()
	}
	n, s.err = s.source.Read(p)
	if s.err != nil && !errors.Is(s.err, io.EOF) {
		s.err = Unreadable(s.Name, s.err)
	}
	return n, s.err
}

// Plain returns text as UTF-8, with a line feed at the end of each line.
func Plain(r io.Reader) io.Reader { return &lineFeeds{Reader: decoding(r)} }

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

// lineFeeds turns each CRLF and bare CR into LF. It does not wait to see what follows a CR, so CR CR LF
// gives an empty line too, which every reader of a stream skips.
type lineFeeds struct {
	io.Reader
	afterCR bool
}

func (l *lineFeeds) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	kept := 0
	for rest := p[:n]; len(rest) > 0; {
		if l.afterCR {
			rest = bytes.TrimPrefix(rest, []byte("\n"))
		}
		var line []byte
		line, rest, l.afterCR = bytes.Cut(rest, []byte("\r"))
		kept += copy(p[kept:], line)
		if l.afterCR {
			p[kept] = '\n'
			kept++
		}
	}
	return kept, err
}
