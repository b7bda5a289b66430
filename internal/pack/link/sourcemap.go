package link

import (
	"cmp"
	"fmt"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
	"github.com/cantrip-cards/cantrip/internal/pack/phrase"
)

// A SourceMap ties what was linked to the JSON that it came from.
type SourceMap struct {
	defs *merge.Set
	// bodies has the source of body n at index n-1.
	bodies []*bodySource
	bodyAt map[*node]kernel.Body
	// abilities has those that are written in place, in a list.
	abilities map[*node]*kernel.Ability
	// fromText has the strings that phrases generated from rules text. After an edit,
	// those of the cards that were shared are in baseFromText.
	fromText, baseFromText map[*node]textOrigin
}

// A bodySource is where a body is written.
type bodySource struct {
	owner *merge.Definition
	// node is a string, or a list of lines.
	node *node
	// fromText says how phrases generated the string, if they did.
	fromText textOrigin
	// original is the body that this one replaces and may call.
	original kernel.Body
	// fromFormula is set if the string is a formula, which the Go was compiled from.
	fromFormula bool
}

// A textOrigin says how phrases generated a string from a card's rules text.
type textOrigin struct {
	phrase.Origin
	card *merge.Definition
}

// Span returns where a stretch of a body's text stands in its file.
func (m *SourceMap) Span(b kernel.Body, offset, length int) diag.Span {
	return m.bodies[b-1].span(offset, length)
}

// AbilityAt returns the ability that is written in place as an item of a list, or nil.
func (m *SourceMap) AbilityAt(item *node) *kernel.Ability { return m.abilities[item] }

// IsFromText reports whether phrases generated a string from rules text.
func (m *SourceMap) IsFromText(n *node) bool { return m.origin(n).card != nil }

func (m *SourceMap) origin(n *node) textOrigin {
	if o, ok := m.fromText[n]; ok {
		return o
	}
	return m.baseFromText[n]
}

// span returns where a stretch of the body's text stands in its file.
func (s *bodySource) span(offset, length int) diag.Span {
	if s.fromText.card != nil {
		return s.inPhrase(offset, length)
	}
	lines := decode.OneOrMany(s.node)
	for i, line := range lines {
		if !s.fromFormula && (offset <= len(line.Text) || i == len(lines)-1) {
			return line.Within(offset, length)
		}
		offset -= len(line.Text) + 1
	}
	return s.node.Span
}

// inPhrase is span for Go that phrases made. It points into the phrase that gave
// that stretch, or else at the card's text.
func (s *bodySource) inPhrase(offset, length int) diag.Span {
	if p, within := s.fromText.Text.At(offset); p.From != nil {
		return p.From.Within(p.Offset+within, min(length, len(p.Text)-within))
	}
	return s.fromText.Line.Span
}

// Original returns the body that b replaces, or zero.
func (l *Linked) Original(b kernel.Body) kernel.Body { return l.SourceMap.bodies[b-1].original }

// Writer returns the name of the pack that brought a body: for one that was made
// of rules text, the pack that has the text.
func (l *Linked) Writer(b kernel.Body) string {
	s := l.SourceMap.bodies[b-1]
	return l.Symbols.Owner(cmp.Or(s.fromText.Line, s.node)).Name()
}

// Locate returns a diagnostic, with no message yet, that points at a place in a
// body or in a helper. For a helper the body may be zero.
func (l *Linked) Locate(b kernel.Body, at body.Place, length int) Diagnostic {
	d := Diagnostic{Severity: diag.Error}
	if b != 0 {
		s := l.SourceMap.bodies[b-1]
		d.Span, d.Card = s.span(at.Offset, length), s.owner.ID
		if s.fromText.card != nil && length == 0 {
			d.Span = s.fromText.Line.Span
		}
	}
	for _, m := range l.Symbols.Packs {
		for i, f := range l.Symbols.Source(m).Helpers() {
			if at.File == &l.Symbols.scopes[m.Index].Files[i] {
				d.Span = diag.Span{File: f, Offset: at.Offset, Length: length}
			}
		}
	}
	return d
}

// Blame fills in whose body b is and where in the pack's files a place lies.
func (l *Linked) Blame(f *kernel.Fault, b kernel.Body, at body.Place) {
	s, d := l.SourceMap.bodies[b-1], l.Locate(b, at, 0)
	if s.fromText.card != nil {
		// The place is the card's text, and the message leads on to the Go.
		line := s.fromText.Line
		if at.File == nil {
			p, _ := s.fromText.Text.At(at.Offset)
			d.Span, line = s.span(at.Offset, 0), cmp.Or(p.Line, line)
		}
		f.Message += fmt.Sprintf(" (made of its text, and failed at %s)", d.Span)
		d.Span = line.Span
	}
	f.Pack, f.Card, f.File = s.owner.Pack.Name(), s.owner.ID, d.File.Path
	f.Line, _ = d.File.Position(d.Offset)
	if by := l.Writer(b); by != s.owner.Pack.Name() && s.owner.GeneratedFor == nil {
		f.Message += fmt.Sprintf(" (as patched by %s)", by)
	}
}

// FileAndLine spells where a place of body b or of its helpers lies, as in "lib/a.go:3".
func (l *Linked) FileAndLine(b kernel.Body, at body.Place) string {
	return l.Locate(b, at, 0).Span.String()
}
