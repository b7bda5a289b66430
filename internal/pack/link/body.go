package link

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/shape"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A bodySource is where a body is written.
type bodySource struct {
	owner *entry
	role  string
	// node is a string, or a list of lines.
	node *node
	// generated marks Go that was made from the string, and is not the string.
	generated bool
	// made says how phrases made the string, if they did.
	made made
	// original is the body that this one replaces and may call.
	original kernel.Body
}

func (l *linker) body(e *entry, key string, sh shape.Shape) kernel.Body {
	if e.get(key) == nil {
		return 0
	}
	f := e.fields.of(key)
	known := l.bodies[f.value.node] != 0
	top := l.bodyAt(f.value, key, sh)
	// A replaced body is linked only if the one above it may call it.
	for b := top; !known && b != 0 && l.mayCallOriginal(b); b = l.sources[b-1].original {
		f = f.beneath()
		known = l.bodies[f.value.node] != 0
		l.sources[b-1].original = l.bodyAt(f.value, key, sh)
	}
	return top
}

func (l *linker) mayCallOriginal(b kernel.Body) bool {
	m := l.owners[l.sources[b-1].node.File]
	return mentionsOriginal(l.units[b-1].Text) || m.HelpersCallOriginal() || slices.ContainsFunc(m.sees, func(m *member) bool { return m.HelpersCallOriginal() })
}

func mentionsOriginal(text string) bool { return strings.Contains(text, "Original") }

// Original returns the body that b replaces, or zero.
func (l *Linked) Original(b kernel.Body) kernel.Body { return l.l.sources[b-1].original }

// bodyAt returns the body in a value. Definitions that inherit it share it.
func (l *linker) bodyAt(v layer, role string, sh shape.Shape) kernel.Body {
	n := v.node
	if n == nil || n.Kind == jsontree.Null {
		return 0
	}
	if b, ok := l.bodies[n]; ok && l.units[b-1].Signature == sh.Signature() {
		return b
	}
	r := l.reader(v.owner.id)
	if i := slices.IndexFunc(decode.OneOrMany(n), func(line *node) bool { return !decode.IsString(line) }); i >= 0 {
		line := decode.OneOrMany(n)[i]
		if d := r.Errorf(line, "a body is a string or a list of strings, found %s", line.Kind); isEdit(line) {
			d.Suggestion = "a body is replaced whole; g.Original() runs the effect that it replaces"
		}
		return 0
	}
	return l.addSource(&bodySource{owner: v.owner, role: role, node: n}, r.Lines(n), sh)
}

func (l *linker) addSource(s *bodySource, text string, sh shape.Shape) kernel.Body {
	s.made = l.made[s.node]
	label := s.owner.pack.Name() + ":" + s.owner.id + " " + s.role
	l.sources = append(l.sources, s)
	l.units = append(l.units, &body.Unit{Text: text, Signature: sh.Signature(), Scope: l.owners[s.node.File].scope, Label: label})
	l.bodies[s.node] = kernel.Body(len(l.units))
	return l.bodies[s.node]
}

// span returns where a stretch of the body's text stands in its file.
func (s *bodySource) span(offset, length int) diag.Span {
	if s.made.card != nil {
		return s.inPhrase(offset, length)
	}
	lines := decode.OneOrMany(s.node)
	for i, line := range lines {
		if !s.generated && (offset <= len(line.Text) || i == len(lines)-1) {
			return line.Within(offset, length)
		}
		offset -= len(line.Text) + 1
	}
	return s.node.Span
}

// inPhrase is span for Go that phrases made. It points into the phrase that gave
// that stretch, or else at the card's text.
func (s *bodySource) inPhrase(offset, length int) diag.Span {
	if p, within := s.made.Text.At(offset); p.From != nil {
		return p.From.Within(p.Offset+within, min(length, len(p.Text)-within))
	}
	return s.made.Line.Span
}

// Writer returns the name of the pack that brought a body: for one that was made
// of rules text, the pack that has the text.
func (l *Linked) Writer(b kernel.Body) string {
	s := l.l.sources[b-1]
	return l.l.owners[cmp.Or(s.made.Line, s.node).File].Name()
}

// Units returns the bodies. That of [kernel.Body] n is at index n-1.
func (l *Linked) Units() []*body.Unit { return l.units }

// UnitsOf returns the bodies that some of the packs brought.
func (l *Linked) UnitsOf(packs ...*source.Pack) (units []*body.Unit) {
	for i, u := range l.units {
		if slices.ContainsFunc(packs, func(p *source.Pack) bool { return p.Name() == l.Writer(kernel.Body(i+1)) }) {
			units = append(units, u)
		}
	}
	return units
}

// Scopes returns what the bodies of each pack can name.
func (l *Linked) Scopes() (scopes []*body.Scope) {
	for _, m := range l.l.members {
		if m.scope != nil {
			scopes = append(scopes, m.scope)
		}
	}
	return scopes
}

// Locate returns a diagnostic, with no message yet, that points at a place in a
// body or in a helper. For a helper the body may be zero.
func (l *Linked) Locate(b kernel.Body, at body.Place, length int) Diagnostic {
	d := Diagnostic{Severity: diag.Error}
	if b != 0 {
		s := l.written().sources[b-1]
		d.Span, d.Card = s.span(at.Offset, length), s.owner.id
		if s.made.card != nil && length == 0 {
			d.Span = s.made.Line.Span
		}
	}
	for _, m := range l.l.members {
		for i := range m.Helpers() {
			if at.File == &m.scope.Files[i] {
				d.Span = diag.Span{File: m.Helpers()[i], Offset: at.Offset, Length: length}
			}
		}
	}
	return d
}

// Blame fills in whose body b is and where in the pack's files a place lies.
func (l *Linked) Blame(f *kernel.Fault, b kernel.Body, at body.Place) {
	s, d := l.written().sources[b-1], l.Locate(b, at, 0)
	if s.made.card != nil {
		// The place is the card's text, and the message leads on to the Go.
		line := s.made.Line
		if at.File == nil {
			p, _ := s.made.Text.At(at.Offset)
			d.Span, line = s.span(at.Offset, 0), cmp.Or(p.Line, line)
		}
		f.Message += fmt.Sprintf(" (made of its text, and failed at %s)", d.Span)
		d.Span, at.File = line.Span, nil
	}
	f.Pack, f.Card, f.File = s.owner.pack.Name(), s.owner.id, d.File.Path
	f.Line, _ = d.File.Position(d.Offset)
	if by := l.Writer(b); by != s.owner.pack.Name() && s.owner.madeFor == nil {
		f.Message += fmt.Sprintf(" (as patched by %s)", by)
	}
	if at.File != nil {
		f.Message += fmt.Sprintf(" (in a helper of the body at %s)", s.span(0, 0))
	}
}
