package link

import (
	"cmp"

	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// BodySpans returns the JSON in which a body is written: its string or list of lines or, if it was
// made of rules text, the lines of that text and the strings of the phrases.
func (l *Linked) BodySpans(b kernel.Body) []diag.Span {
	s := l.SourceMap.bodies[b-1]
	if s.fromText.card == nil {
		return []diag.Span{s.node.Span}
	}
	spans := []diag.Span{s.fromText.Line.Span}
	for _, p := range s.fromText.Text {
		for _, n := range []*node{p.Line, p.From} {
			if n != nil {
				spans = append(spans, n.Span)
			}
		}
	}
	return spans
}

// RulesTextAt returns the line of a card's text that the Go at an offset in a body was made of.
// It reports false for a body that is written as Go or as a formula.
func (l *Linked) RulesTextAt(b kernel.Body, offset int) (diag.Span, bool) {
	s := l.SourceMap.bodies[b-1]
	if s.fromText.card == nil {
		return diag.Span{}, false
	}
	p, _ := s.fromText.Text.At(offset)
	return cmp.Or(p.Line, s.fromText.Line).Span, true
}
