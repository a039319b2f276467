package yamldoc

import (
	"slices"

	"github.com/gridtour/gridtour/internal/textio"
)

func (p *parser) documents() (documents []Node) {
	for p.skip(); p.at < len(p.text); p.skip() {
		switch {
		case p.ended():
			p.at += len("---")
		case p.peek(0) == '%':
			p.restOfLine()
		default:
			if n := p.block(-1, false); n.Kind != Null {
				documents = append(documents, n)
			}
			if p.skip(); !p.ended() {
				p.unexpected()
			}
		}
	}
	return documents
}

func (p *parser) unexpected() {
	p.fail("%s is out of place; check the indentation, and write each field as key: value", textio.Excerpt(p.restOfLine()))
}

// block reads a value that is on this line, or indented past the column of the collection that holds it.
func (p *parser) block(outer int, afterKey bool) Node {
	p.enter()
	defer p.leave()
	null := Node{Line: p.line}
	p.skip()
	begins, column := p.beginsLine(), p.column()
	// A list may line up with its key.
	if p.ended() || begins && (column < outer || column == outer && (!afterKey || !p.atMark('-'))) {
		return null
	}
	mayNest := begins || !afterKey
	switch p.peek(0) {
	case '&', '!':
		return p.marked(func() Node { return p.block(outer, afterKey) })
	case '[', '{', '*':
		return p.flow()
	case '|', '>':
		return p.blockScalar(outer)
	}
	if p.atMark('-') && mayNest {
		return p.list(column)
	}
	start, plain := p.cursor, !p.atQuote()
	n := p.scalar(false)
	if p.atMark(':') && mayNest && p.err == nil {
		p.cursor = start
		return p.mapping(column)
	}
	if plain {
		p.continuePlain(&n, outer)
	}
	return n
}

// marked reads a value that has an anchor or a tag before it.
func (p *parser) marked(read func() Node) Node {
	mark, before := p.word(), p.values
	n := read()
	if mark[0] == '&' {
		p.anchors[mark[1:]] = anchored{n, p.values - before}
	}
	if len(p.anchors) > MaxAnchors {
		p.fail("the file has too many anchors: the limit is %d", MaxAnchors)
	}
	return n
}

// goesOn moves to the next line, and reports whether it belongs to the collection at a column.
func (p *parser) goesOn(column int) bool {
	if p.skip(); !p.ended() && (!p.beginsLine() || p.column() > column) {
		p.unexpected()
	}
	return !p.ended() && p.column() == column
}

// add doubles the room when it runs out. append's smaller steps would copy a long list five times over.
func (n *Node) add(item Node) {
	if len(n.Items) == cap(n.Items) {
		n.Items = slices.Grow(n.Items, len(n.Items))
	}
	n.Items = append(n.Items, item)
}

func (p *parser) list(column int) Node {
	n := Node{Kind: List, Line: p.line}
	for more := true; more; more = p.goesOn(column) && p.atMark('-') {
		p.advance()
		n.add(p.block(column, false))
	}
	return n
}

func (p *parser) mapping(column int) Node {
	n := Node{Kind: Mapping, Line: p.line}
	for more := true; more; more = p.goesOn(column) {
		start := p.cursor
		key := p.key(false)
		if !p.atMark(':') && p.err == nil {
			p.cursor = start
			p.unexpected()
		}
		p.advance()
		item := p.block(column, true)
		item.Key, item.Line = key, start.line
		n.add(item)
	}
	return n
}

func (p *parser) key(inFlow bool) string {
	key := p.scalar(inFlow).Text
	if key == "<<" {
		p.fail("the merge key << is not supported; write the fields out")
	}
	return key
}

// flow reads a value that owes nothing to indentation.
func (p *parser) flow() Node {
	p.enter()
	defer p.leave()
	switch p.skip(); p.peek(0) {
	case '&', '!':
		return p.marked(p.flow)
	case '[':
		return p.bracketed(List, ']')
	case '{':
		return p.bracketed(Mapping, '}')
	case '*':
		alias := p.word()
		target, found := p.anchors[alias[1:]]
		if p.count(target.values); !found {
			p.fail("the alias %s has no anchor before it; if it is text, put it in quotes", textio.Excerpt(alias))
		}
		return Node{Kind: target.node.Kind, Line: p.line, Text: target.node.Text, Items: target.node.Items}
	}
	return p.scalar(true)
}

func (p *parser) bracketed(kind Kind, closing byte) Node {
	n := Node{Kind: kind, Line: p.line}
	p.advance()
	for p.skip(); p.peek(0) != closing && p.err == nil; p.skip() {
		key := ""
		if kind == Mapping {
			key = p.key(true)
			if p.skip(); p.peek(0) != ':' {
				p.fail("expected key: value, with a space after the colon, not %s", textio.Excerpt(key))
			}
			p.advance()
		}
		item := p.flow()
		item.Key = key
		n.add(item)
		if p.skip(); p.peek(0) == ',' {
			p.advance()
		} else if p.peek(0) != closing {
			p.line = min(p.line, item.Line)
			p.fail("expected a comma or %c after the value", closing)
		}
	}
	p.advance()
	return n
}
