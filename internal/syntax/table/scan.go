package table

import (
	"bytes"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// mostQuotedLines bounds how far a quote that is never closed is followed.
const mostQuotedLines = 10_000

// Scanner cuts text into records, and keeps only the current one.
type Scanner struct {
	// Line is where the current record begins, from 1.
	Line int
	// Fields have lost their quotes, and are valid until the next call of Next. An empty line has one.
	Fields [][]byte

	name       string
	separator  byte
	mostFields int
	rest       []byte
	linesRead  int
	ofSheet    bool
	err        error
}

// Scan returns a scanner before the first record. The separator ' ' stands for any run of spaces.
func (t Text) Scan(separator byte, mostFields int) *Scanner {
	return &Scanner{
		name: t.name, separator: separator, mostFields: mostFields, rest: t.body, linesRead: t.linesSkipped,
		ofSheet: t.ofSheet,
	}
}

// Err is the fault that ended the scan, if any.
func (s *Scanner) Err() error { return s.err }

func (s *Scanner) nextLine() (line []byte) {
	line, s.rest, _ = textio.CutLine(s.rest)
	s.linesRead++
	// Files joined end to end have a mark at the start of each.
	return bytes.TrimPrefix(line, []byte("\uFEFF"))
}

// Next moves to the next record, and reports whether there is one.
func (s *Scanner) Next() bool {
	if len(s.rest) == 0 || s.err != nil {
		return false
	}
	if s.ofSheet {
		s.linesRead = s.Line
	}
	line := s.nextLine()
	s.Line, s.Fields = s.linesRead, s.Fields[:0]
	quotes := bytes.IndexByte(line, '"') >= 0
	for s.err == nil {
		if s.separator == ' ' {
			line = bytes.Trim(line, " ")
		}
		var field []byte
		if quotes && bytes.HasPrefix(s.unpadded(line), []byte(`"`)) {
			field, line = s.cutQuoted(line)
		} else {
			field, line = s.cutPlain(line)
		}
		s.Fields = append(s.Fields, field)
		if len(line) == 0 {
			break
		}
		line = line[1:]
		if len(s.Fields) == s.mostFields {
			s.err = textio.Errorf(s.name, s.Line, "the row has too many columns: the limit is %d", s.mostFields)
		}
	}
	return s.err == nil
}

func (s *Scanner) unpadded(text []byte) []byte {
	for len(text) > 0 && text[0] != s.separator && (text[0] == ' ' || text[0] == '\t') {
		text = text[1:]
	}
	return text
}

// cutPlain returns a field and the rest of the line, from its separator on.
func (s *Scanner) cutPlain(line []byte) (field, rest []byte) {
	end := 0
	for end < len(line) && line[end] != s.separator {
		end++
	}
	return line[:end], line[end:]
}

// cutQuoted is cutPlain for a field that begins with a quote, and may go on over further lines.
func (s *Scanner) cutQuoted(line []byte) (field, rest []byte) {
	opened := s.linesRead
	for rest = s.unpadded(line)[1:]; ; {
		part, after, found := bytes.Cut(rest, []byte(`"`))
		field = append(field, part...)
		rest = s.unpadded(after)
		switch {
		case !found && len(s.rest) > 0 && s.linesRead+1-opened < mostQuotedLines:
			field, rest = append(field, '\n'), s.nextLine()
		case bytes.HasPrefix(after, []byte(`"`)):
			field = append(field, '"')
			rest = after[1:]
		case found && (len(rest) == 0 || rest[0] == s.separator):
			return field, rest
		case found && opened == s.linesRead && bytes.IndexByte(field, s.separator) < 0:
			// The quotes are part of the text, as in: "Big" shelf.
			return s.cutPlain(line)
		default:
			s.err = textio.Errorf(s.name, opened,
				`a field opens with " but does not end with one; close it, and write a quote inside it as ""`)
			return nil, nil
		}
	}
}
