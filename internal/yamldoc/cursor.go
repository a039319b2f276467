package yamldoc

import "strings"

// parser is a place in text whose every line ends in LF. A fault moves it to the end.
type parser struct {
	*File
	text string
	cursor
	depth, values int
	anchors       map[string]anchored
}

type cursor struct {
	at, lineStart int
	line          int32
}

// anchored is a node that an alias may repeat, and its count of values.
type anchored struct {
	node   Node
	values int
}

func (p *parser) fail(format string, args ...any) {
	p.Fail(Node{Line: p.line}, format, args...)
	p.at = len(p.text)
}

// peek returns the byte some way ahead, or 0 past the end.
func (p *parser) peek(ahead int) byte {
	if p.at+ahead < len(p.text) {
		return p.text[p.at+ahead]
	}
	return 0
}

func (p *parser) advance() {
	if p.peek(0) == '\n' {
		p.line, p.lineStart = p.line+1, p.at+1
	}
	p.at = min(p.at+1, len(p.text))
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == 0 }

func isFlowMark(c byte) bool { return c == ',' || c == '[' || c == ']' || c == '{' || c == '}' }

func (p *parser) column() int { return p.at - p.lineStart }

// atMark reports whether a mark comes next, with a blank after it.
func (p *parser) atMark(mark byte) bool { return p.peek(0) == mark && isBlank(p.peek(1)) }

// ended reports whether the document is over.
func (p *parser) ended() bool {
	rest := p.text[p.at:]
	return rest == "" || p.column() == 0 && isBlank(p.peek(3)) && (strings.HasPrefix(rest, "---") || strings.HasPrefix(rest, "..."))
}

func (p *parser) skipSpaces() {
	for p.peek(0) == ' ' || p.peek(0) == '\t' {
		p.at++
	}
}

// restOfLine moves to the line's end.
func (p *parser) restOfLine() string {
	rest, _, _ := strings.Cut(p.text[p.at:], "\n")
	p.at += len(rest)
	return rest
}

// skip moves past blanks and comments.
func (p *parser) skip() {
	for {
		switch p.peek(0) {
		case ' ', '\t', '\n':
			p.advance()
		case '#':
			p.restOfLine()
		default:
			return
		}
	}
}

// beginsLine reports whether only indentation comes before the cursor, and refuses a tab in that.
func (p *parser) beginsLine() bool {
	before := p.text[p.lineStart:p.at]
	begins := strings.TrimLeft(before, " \t") == ""
	if begins && strings.Contains(before, "\t") {
		p.fail("the line is indented with a tab; YAML takes only spaces")
	}
	return begins
}

// word reads an anchor's name or a tag.
func (p *parser) word() string {
	begin := p.at
	for !isBlank(p.peek(0)) && !isFlowMark(p.peek(0)) {
		p.at++
	}
	return p.text[begin:p.at]
}

func (p *parser) count(values int) {
	if p.values += values; p.values > MaxValues {
		p.fail("the file has too many values: the limit is %d", MaxValues)
	}
}

// enter begins a value that may hold others. leave ends it.
func (p *parser) enter() {
	p.count(1)
	if p.depth++; p.depth > MaxDepth {
		p.fail("the values nest too deep: the limit is %d", MaxDepth)
	}
}

func (p *parser) leave() { p.depth-- }
