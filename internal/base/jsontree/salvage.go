package jsontree

import (
	"strings"

	"github.com/cantrip-cards/cantrip/internal/diag"
)

// A Part is a stretch of a list that does not parse as a whole.
type Part struct {
	diag.Span
	// Item is the object that stands there, and nil if the stretch is broken.
	Item *Node
}

// Salvage splits a broken list of objects into the objects that parse and the stretches between
// them that do not. It reports false for a file that does not begin as a list.
func Salvage(f *diag.File) (parts []Part, isList bool) {
	p := fastParser{file: f, text: f.Text}
	if p.skip() != '[' {
		return nil, false
	}
	p.at++
	for p.skipComma() != 0 && !p.atLastBracket() {
		start := p.at
		p.open = p.open[:0]
		n := p.value(1)
		// An object that a stray brace has closed too soon is followed by the rest of its keys.
		if next := p.skipComma(); n != nil && n.Kind == Object && (next == '{' || next == 0 || p.atLastBracket()) {
			parts = append(parts, Part{n.Span, n})
			continue
		}
		p.at = nextItem(f.Text, start)
		text := strings.TrimRight(f.Text[start:p.at], ", \t\n")
		parts = append(parts, Part{Span: diag.Span{File: f, Offset: start, Length: len(text)}})
	}
	return parts, true
}

func (p *fastParser) skipComma() byte {
	for p.skip() == ',' {
		p.at++
	}
	return p.skip()
}

func (p *fastParser) atLastBracket() bool {
	if p.skip() != ']' {
		return false
	}
	rest := fastParser{text: p.text, at: p.at + 1}
	return rest.skip() == 0
}

// nextItem guesses where the list goes on after a broken item. Brackets cannot be trusted there,
// so it is at the next line that opens an object and is indented no further than the item.
func nextItem(text string, start int) int {
	at := strings.LastIndexByte(text[:start], '\n') + 1
	column := start - at
	for line := range strings.Lines(text[at:]) {
		indented := strings.TrimLeft(line, " \t")
		opening := strings.TrimLeft(indented, "}, ")
		if at > start && len(line)-len(indented) <= column && strings.HasPrefix(opening, "{") {
			return at + len(line) - len(opening)
		}
		at += len(line)
	}
	if last := len(strings.TrimRight(text, " \t\n")) - 1; last > start && text[last] == ']' {
		return last
	}
	return len(text)
}
