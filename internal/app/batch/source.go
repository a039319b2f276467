package batch

import (
	"bytes"
	"errors"
	"io"
	"sync"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// dialect is the kind of a jobs file, which its first line that is not blank decides.
type dialect int

const (
	undecided dialect = iota
	jsonLines
	// bareScenario has no version line: it is of the old form, or a piece of a file that was split.
	bareScenario
	versionedScenario
)

// source hands out the lines that hold jobs, each with its ticket. It is safe for concurrent use.
type source struct {
	mutex   sync.Mutex
	stream  *textio.Stream
	longest int
	outbox  *outbox
	dialect dialect
	// err ended the input. It is io.EOF after the last line.
	err error
}

// jobLine is a job that has not been parsed.
type jobLine struct {
	file           string
	number, ticket int
	dialect        dialect
	text           []byte
	// fault is set if the line could not be read.
	fault error
}

func newSource(name string, in io.Reader, longest int, o *outbox) *source {
	s := &source{stream: textio.NewStream(name, in, longest), longest: longest, outbox: o}
	s.stream.BeforeRead = o.awaitInput
	return s
}

// next fills in a line, reusing its memory, or returns false if there are no more.
func (s *source) next(line *jobLine) (ok bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for s.err == nil {
		text, err := s.stream.Line()
		*line = jobLine{file: s.stream.Name, number: s.stream.Number, text: line.text[:0]}
		if errors.Is(err, textio.ErrLongLine) {
			line.fault = textio.Errorf(line.file, line.number, "%v: the limit is %d MiB", err, s.longest>>20)
		} else if err != nil {
			s.err = err
			continue
		} else if !s.holdsJob(text) {
			continue
		}
		line.dialect = s.dialect
		line.text = append(line.text, text...)
		line.ticket, ok = s.outbox.issue()
		return ok
	}
	return false
}

// holdsJob passes over blank lines and a scenario's version line.
func (s *source) holdsJob(text []byte) bool {
	// DOS ended files with Ctrl-Z.
	text = bytes.TrimSpace(text)
	if len(text) == 0 || string(text) == "\x1A" {
		return false
	}
	if s.dialect == jsonLines {
		return true
	}
	if version, found := scenarioVersion(text); found {
		s.dialect = versionedScenario
		if version != "1" && version != "1.0" {
			s.err = textio.Errorf(s.stream.Name, s.stream.Number,
				"scenarios of version %s cannot be read, only those of version 1", textio.Excerpt(version))
		}
		return false
	}
	// A line that is neither kind is a bad job, and leaves the question open.
	if s.dialect == undecided && text[0] == '{' {
		s.dialect = jsonLines
	} else if s.dialect == undecided && looksLikeScenarioRow(text) {
		s.dialect = bareScenario
	}
	return true
}
