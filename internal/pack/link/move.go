package link

import (
	"cmp"
	"slices"
	"sort"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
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

// find returns the innermost value around a place in a stale file, and what it became. It starts
// from a value that holds the place, and what that became, if that is known.
func (m *moves) find(at diag.Span, was, is *node) (*node, *node) {
	for {
		if is == nil {
			is = m.objects[was]
		}
		i := partAt(was, at)
		if i < 0 {
			return was, is
		}
		was = part(was, i)
		if is != nil {
			is = part(is, i)
		}
	}
}

// part returns a list's item, or else counts an object's keys and values in turn.
func part(n *node, i int) *node {
	switch {
	case n.Kind == jsontree.Array:
		return n.Items[i]
	case i%2 == 0:
		return n.Members[i/2].Key
	}
	return n.Members[i/2].Value
}

// partAt returns the number of the part that holds a place, or -1.
func partAt(n *node, at diag.Span) int {
	i := sort.Search(len(n.Items)+2*len(n.Members), func(i int) bool { return part(n, i).Offset > at.Offset }) - 1
	if i < 0 || !holds(part(n, i), at) {
		return -1
	}
	return i
}

func holds(n *node, at diag.Span) bool {
	return n.File == at.File && n.Offset <= at.Offset && at.Offset+at.Length <= n.Offset+n.Length
}

// span returns where a place in a kept definition is now.
func (m *moves) span(at diag.Span) diag.Span {
	if m.stale[at.File] == nil {
		return at
	}
	was, is := m.find(at, m.stale[at.File], nil)
	if was.Span == at {
		return is.Span
	}
	return diag.Span{File: is.File, Offset: is.Offset + at.Offset - was.Offset, Length: at.Length}
}

// node returns what a value became, given what its kept definition was and is.
func (m *moves) node(n *node, was, is *merge.Definition) *node {
	moved := cmp.Or(m.paired[n], m.copies[n])
	switch {
	case moved != nil:
	case m.stale[n.File] == nil:
		moved = n
	case holds(was.Object, n.Span):
		_, moved = m.find(n.Span, was.Object, is.Object)
	default:
		_, moved = m.find(n.Span, m.stale[n.File], nil)
	}
	return moved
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
