package yamldoc

import (
	"strconv"
	"strings"
)

func (p *parser) atQuote() bool { return p.peek(0) == '"' || p.peek(0) == '\'' }

// scalar reads text in quotes, or plain text on one line, and the spaces after it.
func (p *parser) scalar(inFlow bool) Node {
	n := Node{Kind: Scalar, Line: p.line}
	if p.atQuote() {
		n.Text = p.quoted()
		p.skipSpaces()
		return n
	}
	if p.atMark('-') || p.atMark('?') {
		p.unexpected()
	}
	switch n.Text = p.plain(inFlow); n.Text {
	case "", "~", "null", "Null", "NULL":
		n.Kind = Null
	}
	return n
}

func (p *parser) plain(inFlow bool) string {
	begin := p.at
	for ; p.at < len(p.text); p.at++ {
		c := p.text[p.at]
		if c == '\n' || p.atMark(':') || c == '#' && p.at > 0 && isBlank(p.text[p.at-1]) ||
			inFlow && (isFlowMark(c) || c == ':' && isFlowMark(p.peek(1))) {
			break
		}
	}
	text := strings.TrimRight(p.text[begin:p.at], " \t")
	if strings.HasPrefix(text, "\u00A0") || strings.Contains(text, ":\u00A0") {
		p.fail("the line has a no-break space, as text copied from a web page may; type a plain space in its place")
	}
	return text
}

// continuePlain adds to plain text the lines below it that are indented past a column.
func (p *parser) continuePlain(n *Node, outer int) {
	var text []byte
	for p.peek(0) == '\n' {
		if p.skip(); p.ended() || p.column() <= outer {
			break
		}
		start := p.cursor
		line := p.plain(false)
		if p.atMark(':') {
			p.cursor = start
			break
		}
		text = append(append(text, ' '), line...)
	}
	if text != nil {
		n.Kind, n.Text = Scalar, n.Text+string(text)
	}
}

func (p *parser) quoted() string {
	quote, opened := p.peek(0), p.line
	var text []byte
	for p.advance(); p.at < len(p.text); {
		switch c := p.peek(0); {
		case c == '\'' && quote == c && p.peek(1) == c:
			text, p.at = append(text, c), p.at+2
		case c == quote:
			p.advance()
			return string(text)
		case c == '\\' && quote == '"':
			text = p.appendEscaped(text)
		case c == '\n':
			p.advance()
			if p.skipSpaces(); p.peek(0) == '\n' {
				text = append(text, '\n')
			} else if len(text) == 0 || !isBlank(text[len(text)-1]) {
				text = append(text, ' ')
			}
		default:
			text, p.at = append(text, c), p.at+1
		}
	}
	p.line = opened
	p.fail("the quote %c is never closed", quote)
	return ""
}

func (p *parser) appendEscaped(text []byte) []byte {
	const letters, meanings = "0e /\t", "\x00\x1B /\t"
	next := p.peek(1)
	if i := strings.IndexByte(letters, next); i >= 0 {
		p.at += 2
		return append(text, meanings[i])
	}
	if next == '\n' {
		p.advance()
		p.advance()
		p.skipSpaces()
		return text
	}
	if i := strings.IndexByte("N_LP", next); i >= 0 {
		p.at += 2
		return append(text, string([]rune("\u0085\u00A0\u2028\u2029")[i])...)
	}
	r, _, rest, err := strconv.UnquoteChar(p.text[p.at:], '"')
	if err != nil {
		p.fail(`in double quotes \ begins an escape; write \\, or use single quotes`)
		return text
	}
	p.at = len(p.text) - len(rest)
	return append(text, string(r)...)
}

// blockScalar reads the lines after | or >. It drops the blanks around each, and the last line end.
func (p *parser) blockScalar(outer int) Node {
	n, between := Node{Kind: Scalar, Line: p.line}, byte('\n')
	if p.peek(0) == '>' {
		between = ' '
	}
	var text []byte
	for p.restOfLine(); ; {
		p.advance()
		if p.skipSpaces(); p.ended() || p.peek(0) != '\n' && p.column() <= outer {
			n.Text = strings.TrimSpace(string(text))
			return n
		}
		text = append(append(text, p.restOfLine()...), between)
	}
}
