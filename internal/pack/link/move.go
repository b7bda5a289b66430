package link

import (
	"cmp"
	"slices"
	"sort"

	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

// moves says where the JSON of the kept definitions stands after an edit.
type moves struct {
	// stale has the trees of the base's files that have changed or gone.
	stale map[*diag.File]*node
	// objects has what became of the definitions and patches in them. Each has the same structure
	// as before.
	objects map[*node]*node
	// copies has those of the values that phrases made for kept cards. paired has what became of
	// those in generated definitions, which another card may have needed first.
	copies, paired map[*node]*node
}

// find returns the innermost value around a place in a stale file, and what it became. The latter
// is nil unless the value is kept.
func (m *moves) find(at diag.Span) (was, is *node) {
	has := func(n *node) bool { return n.Offset <= at.Offset && at.Offset+at.Length <= n.Offset+n.Length }
	for was = m.stale[at.File]; ; {
		if is == nil {
			is = m.objects[was]
		}
		var part func(*node) *node
		if i := sort.Search(len(was.Items), func(i int) bool { return was.Items[i].Offset > at.Offset }) - 1; i >= 0 && has(was.Items[i]) {
			part = func(n *node) *node { return n.Items[i] }
		}
		for i, member := range was.Members {
			if has(member.Key) {
				part = func(n *node) *node { return n.Members[i].Key }
			} else if has(member.Value) {
				part = func(n *node) *node { return n.Members[i].Value }
			}
		}
		if part == nil {
			return was, is
		}
		was = part(was)
		if is != nil {
			is = part(is)
		}
	}
}

// span returns where a place in a kept definition is now.
func (m *moves) span(at diag.Span) diag.Span {
	if m.stale[at.File] == nil {
		return at
	}
	was, is := m.find(at)
	if was.Span == at {
		return is.Span
	}
	return diag.Span{File: is.File, Offset: is.Offset + at.Offset - was.Offset, Length: at.Length}
}

// node returns what a value of a kept definition became.
func (m *moves) node(n *node) *node {
	if is := cmp.Or(m.paired[n], m.copies[n]); is != nil {
		return is
	}
	if m.stale[n.File] == nil {
		return n
	}
	_, is := m.find(n.Span)
	return is
}

// placed returns a value, which may be nil, or else a shallow copy that stands where it does now.
func (m *moves) placed(n *node) *node {
	if n == nil || m.stale[n.File] == nil {
		return n
	}
	is := *n
	is.Span = m.span(n.Span)
	return &is
}

// moveGenerated returns a copy of a value that phrases made for a kept card, with its places and
// origins as they are now. That is far quicker than reading the text again.
func (l *linker) moveGenerated(card *merge.Definition, n *node) *node {
	m := &l.relink.moves
	if is := m.copies[n]; is != nil {
		return is
	}
	is := &node{Span: m.span(n.Span), Kind: n.Kind, Text: n.Text, Items: slices.Clone(n.Items), Members: slices.Clone(n.Members)}
	for i, item := range n.Items {
		is.Items[i] = l.moveGenerated(card, item)
	}
	for i, member := range n.Members {
		is.Members[i].Key, is.Members[i].Value = l.moveGenerated(card, member.Key), l.moveGenerated(card, member.Value)
	}
	if o, ok := l.sourceMap.baseFromText[n]; ok {
		o.card, o.Line, o.Text = card, m.placed(o.Line), slices.Clone(o.Text)
		for i, p := range o.Text {
			o.Text[i].From, o.Text[i].Line = m.placed(p.From), m.placed(p.Line)
		}
		l.sourceMap.fromText[is] = o
	}
	m.copies[n] = is
	return is
}
