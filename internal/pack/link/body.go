package link

import (
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

func (l *linker) body(e *merge.Definition, key string) kernel.Body {
	return l.bodyOfKind(e, key, merge.BodyKinds[key])
}

func (l *linker) bodyOfKind(e *merge.Definition, key string, kind abi.BodyKind) kernel.Body {
	if e.Get(key) == nil {
		return 0
	}
	f := e.Field(key)
	known := l.sourceMap.bodyAt[f.Value.Node] != 0
	top := l.bodyAt(f.Value, key, kind)
	// A replaced body is linked only if the one above it may call it.
	for b := top; !known && b != 0 && l.mayCallOriginal(b); b = l.sourceMap.bodies[b-1].original {
		f = f.Beneath()
		known = l.sourceMap.bodyAt[f.Value.Node] != 0
		l.sourceMap.bodies[b-1].original = l.bodyAt(f.Value, key, kind)
	}
	return top
}

func (l *linker) mayCallOriginal(b kernel.Body) bool {
	m := l.Owner(l.sourceMap.bodies[b-1].node)
	helpersMay := func(m *merge.Pack) bool { return l.Source(m).HelpersCallOriginal() }
	return mentionsOriginal(l.units[b-1].Text) || helpersMay(m) || slices.ContainsFunc(m.Requires, helpersMay)
}

func mentionsOriginal(text string) bool { return strings.Contains(text, "Original") }

// bodyAt returns the body in a value. Definitions that inherit it share it.
func (l *linker) bodyAt(v merge.Value, role string, kind abi.BodyKind) kernel.Body {
	n := v.Node
	if n == nil || n.Kind == jsontree.Null {
		return 0
	}
	b, known := l.sourceMap.bodyAt[n]
	if known && l.units[b-1].Signature == kind.Signature() {
		return b
	}
	l.irregular = l.irregular || known
	r := l.reader(v.Owner.ID)
	if i := slices.IndexFunc(decode.OneOrMany(n), func(line *node) bool { return !decode.IsString(line) }); i >= 0 {
		line := decode.OneOrMany(n)[i]
		d := r.Errorf(line, "a body is a string or a list of strings, found %s", line.Kind)
		if merge.IsEdit(line) {
			d.Suggestion = "a body is replaced whole; g.Original() runs the effect that it replaces"
		}
		return 0
	}
	return l.addSource(&bodySource{owner: v.Owner, node: n}, role, r.Lines(n), kind)
}

func (l *linker) addSource(s *bodySource, role, text string, kind abi.BodyKind) kernel.Body {
	s.fromText = l.sourceMap.origin(s.node)
	label := s.owner.Pack.Name() + ":" + s.owner.ID + " " + role
	b := l.freeBody()
	l.sourceMap.bodies[b-1], l.sourceMap.bodyAt[s.node] = s, b
	l.units[b-1] = &body.Unit{Text: text, Signature: kind.Signature(), Scope: l.scopes[l.Owner(s.node).Index], Label: label}
	return b
}

// freeBody returns the number for a new body.
func (l *linker) freeBody() (b kernel.Body) {
	if r := l.relink; r != nil && len(r.vacant) > 0 {
		b, r.vacant = r.vacant[0], r.vacant[1:]
		return b
	}
	l.sourceMap.bodies, l.units = append(l.sourceMap.bodies, nil), append(l.units, nil)
	return kernel.Body(len(l.units))
}
