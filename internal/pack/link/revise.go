package link

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// Revise is a quick [Link] for later versions of the same packs that differ in
// nothing but the text of bodies, the constants that cards print and the layout of
// files of definitions. The result shares l's declarations and Scopes, and all Units
// but the edited ones. For any other difference, or if l had errors, it is nil.
func (l *Linked) Revise(game *source.Pack, mods ...*source.Pack) *Linked {
	packs := append([]*source.Pack{game}, mods...)
	if l.Rules == nil || game.Name() != l.l.game || len(packs) != len(l.Given) {
		return nil
	}
	// Revisions are always of the link that was made in full, so none keeps another alive.
	r := revision{l: l.l, edited: map[*node]*node{}, values: map[*node]*node{}}
	revised := &Linked{Limits: l.Limits, l: l.l, units: slices.Clone(l.l.units)}
	for i, m := range l.l.members {
		pack := l.Packs[i]
		if slices.Contains(l.Given, pack) {
			at := slices.IndexFunc(packs, func(p *source.Pack) bool { return p.Name() == m.Name() })
			if at < 0 || !r.comparePacks(m.Pack, packs[at]) {
				return nil
			}
			pack = packs[at]
			revised.Given = append(revised.Given, pack)
		}
		revised.Packs = append(revised.Packs, pack)
	}
	revised.Rules = l.l.reprint(r.values)
	if revised.Rules == nil {
		return nil
	}
	for i, s := range l.l.sources {
		n := r.edited[s.node]
		if n == nil {
			continue
		}
		u, text := l.l.units[i], decode.Reader{}.Lines(n)
		if s.generated || mentionsOriginal(text) != mentionsOriginal(u.Text) || mindsFaceDown(text) != mindsFaceDown(u.Text) {
			return nil
		}
		revised.units[i] = &body.Unit{Text: text, Signature: u.Signature, Scope: u.Scope, Label: u.Label}
	}
	for i, u := range l.units {
		if u != revised.units[i] && u.Text == revised.units[i].Text {
			revised.units[i] = u
		}
	}
	revised.written = sync.OnceValue(func() *linker { return revised.relink(packs) })
	return revised
}

// Outdates reports whether a diagnostic of an earlier version points into a file that
// reads otherwise now.
func (l *Linked) Outdates(d Diagnostic) bool {
	return slices.ContainsFunc(l.Packs, func(p *source.Pack) bool {
		return slices.ContainsFunc(p.DefinitionFiles(), func(n *node) bool { return n.File.Path == d.File.Path && n.File.Text != d.File.Text })
	})
}

// relink links a revision in full, for the places and the JSON of its files as they
// are now. Bodies get the same numbers, and definitions are tied to the shared rules.
func (l *Linked) relink(packs []*source.Pack) *linker {
	full, _ := Link(packs[0], packs[1:]...)
	for i, b := range full.l.entries[cardKind].bindings {
		b.value.def = l.l.entries[cardKind].bindings[i].value.def
	}
	return full.l
}

// A revision finds where later packs differ from a link's.
type revision struct {
	l *linker
	// edited has what became of each body that differs, and values of each other scalar.
	edited, values map[*node]*node
}

// comparePacks reports whether only bodies and scalars differ.
func (r *revision) comparePacks(old, now *source.Pack) bool {
	if old.Root() != now.Root() || old.IsImported() != now.IsImported() || len(old.Files()) != len(now.Files()) || len(old.Problems())+len(now.Problems()) > 0 {
		return false
	}
	for i, was := range old.Files() {
		switch is := now.Files()[i]; {
		case was.Path != is.Path:
			return false
		case bytes.Equal(was.Data, is.Data):
		case !slices.Contains(old.DefinitionFiles(), was.Tree) || !r.compare(was.Tree, is.Tree, 0):
			return false
		}
	}
	return true
}

// compare reports whether two values, inside some objects, differ only in bodies
// and scalars.
func (r *revision) compare(was, is *node, objects int) bool {
	switch {
	case was.Source() == is.Source():
		return true
	case r.l.bodies[was] != 0:
		r.edited[was] = is
		// An ability with no id can be removed from a list by how it is written.
		return (objects == 1 || !r.l.removesByText) && !slices.ContainsFunc(decode.OneOrMany(is), func(line *node) bool { return !decode.IsString(line) })
	case was.Kind != is.Kind || len(was.Items) != len(is.Items) || len(was.Members) != len(is.Members):
		return false
	case was.Kind != jsontree.Array && was.Kind != jsontree.Object:
		if was.Text == is.Text {
			return true
		}
		r.values[was] = is
		return objects == 1 || !r.l.removesByText
	case was.Get("phrase") != nil, was.Get("patch") != nil && !r.keepsOrder(was, is):
		// A phrase's Go is copied into other bodies, and patches apply in the order of their text.
		return false
	}
	for i, item := range was.Items {
		if !r.compare(item, is.Items[i], objects) {
			return false
		}
	}
	for i, m := range was.Members {
		if other := is.Members[i]; m.Key.Text != other.Key.Text || !r.compare(m.Value, other.Value, objects+1) {
			return false
		}
	}
	return true
}

// keepsOrder reports whether an edited patch sorts as before, whatever became of the
// others: it differs from each of them in the text before the edit.
func (r *revision) keepsOrder(was, is *node) bool {
	before, after, same := was.Source(), is.Source(), 0
	for same < min(len(before), len(after)) && before[same] == after[same] {
		same++
	}
	return !slices.ContainsFunc(r.l.edits, func(other *node) bool { return other != was && strings.HasPrefix(other.Source(), before[:same]) })
}
