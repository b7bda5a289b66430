package link

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A Definition is a card, a deck or a definition of any other kind, as patches
// and inheritance have left it. It is for tools that show packs, and can be
// compared with ==.
type Definition struct {
	l *linker
	e *entry
}

// Definitions returns all that no mod removed: by kind, then pack, then id.
func (l *Linked) Definitions() (list []Definition) {
	for _, k := range kinds {
		for _, e := range l.written().live(k) {
			list = append(list, Definition{l.written(), e})
		}
	}
	return list
}

// Kind returns "card", or the key that marks another kind, such as "deck".
func (d Definition) Kind() string { return cmp.Or(d.e.kind.marker, "card") }

// Pack returns the name of the pack that defines it.
func (d Definition) Pack() string { return d.e.pack.Name() }

// ID returns the id, without the pack.
func (d Definition) ID() string { return d.e.id }

// At returns where the id is written.
func (d Definition) At() diag.Span { return d.e.at.Span }

// Source returns the object that defines it, without what patches and prototypes add.
func (d Definition) Source() *jsontree.Node { return d.e.object }

// Card returns what a card or a group became, and nil for any other kind.
func (d Definition) Card() *kernel.Def { return d.e.def }

// Field returns the value of a reserved key, or nil. A list has had its edits.
func (d Definition) Field(key string) *jsontree.Node {
	if d.e.fields.find(key) == nil || !slices.Contains(d.e.kind.lists, key) {
		return d.e.get(key)
	}
	// What is wrong with an edit was reported by Link, and linkers are shared.
	quiet := linker{entries: d.l.entries, inline: d.l.inline, owners: d.l.owners}
	if items := quiet.nodes(d.e, key); len(items) > 0 {
		return &node{Kind: jsontree.Array, Items: items}
	}
	return nil
}

// Foreign returns the definition's own keys that begin with "x-".
func (d Definition) Foreign() (members []jsontree.Member) {
	for _, m := range d.e.object.Members {
		if strings.HasPrefix(m.Key.Text, "x-") {
			members = append(members, m)
		}
	}
	return members
}

// DeclaresDefault reports whether a stat's declaration gives it a default, as
// opposed to leaving that to its type.
func (l *Linked) DeclaresDefault(st *kernel.Stat) bool {
	return slices.ContainsFunc(l.l.stats.bindings, func(b *binding[*kernel.Stat]) bool {
		n := b.pack.Manifest().Get("stats").Get(b.id)
		return b.value == st && (n.Kind != jsontree.Object || n.Get("default") != nil)
	})
}
