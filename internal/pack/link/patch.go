package link

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// applyEdits applies patches, then removals, pack by pack. Within a pack they
// go by their text, so that files and their order make no difference.
func (l *linker) applyEdits() {
	slices.SortStableFunc(l.edits, func(a, b *node) int {
		return cmp.Or(
			cmp.Compare(slices.Index(l.members, l.owners[a.File]), slices.Index(l.members, l.owners[b.File])),
			cmp.Compare(a.Source(), b.Source()))
	})
	for _, n := range l.edits {
		if ref := n.Get("patch"); ref != nil && !patchesStat(n) {
			if e := l.edited(ref); e != nil {
				l.patch(e, n)
			}
		}
	}
	gone := map[*entry]*node{}
	for _, n := range l.edits {
		if n.Get("patch") == nil && l.reader("").Only(n, "remove") {
			for _, ref := range decode.OneOrMany(n.Get("remove")) {
				gone[l.edited(ref)] = ref
			}
		}
	}
	for _, ns := range l.entries {
		for _, bindings := range ns.byKey {
			for _, b := range bindings {
				b.removedBy = gone[b.value]
			}
		}
	}
}

// edited finds what a patch or a removal is for. An id alone means a card, or
// else the one definition that has it; {"deck": id} and the like say the kind.
func (l *linker) edited(ref *node) *entry {
	r, m := l.reader(ref.Text), l.owners[ref.File]
	candidates := kinds
	if k, id := kindOfNode(ref); k != nil && len(ref.Members) == 1 {
		candidates, ref = []*kind{k}, id
	}
	r.Text(ref)
	if !decode.IsString(ref) || l.absentOptional(m, ref.Text) {
		return nil
	}
	found := slices.DeleteFunc(slices.Clone(candidates), func(k *kind) bool { return len(l.entries[k].matches(m, ref.Text)) == 0 })
	if len(found) > 1 && found[0] != cardKind {
		r.Errorf(ref, "%q is both a %s and a %s", ref.Text, found[0].marker, found[1].marker).
			Suggestion = `say which: {"` + found[0].marker + `": ` + ref.Source() + `}`
		return nil
	}
	k := append(found, candidates[0])[0]
	if k == groupKind {
		k = cardKind
	}
	return lookup(l, r, l.entries[k], ref)
}

// absentOptional reports whether a reference is into an optional pack that is
// not loaded. An edit of such a thing does nothing.
func (l *linker) absentOptional(m *member, ref string) bool {
	name, _, qualified := strings.Cut(ref, ":")
	return qualified && !slices.Contains(namesOf(m.sees), name) &&
		slices.ContainsFunc(m.Dependencies(), func(n source.Dependency) bool { return n.Kind == source.Optional && n.Name.Text == name })
}

func (l *linker) patch(e *entry, n *node) {
	r, m := l.reader(e.id), l.owners[n.File]
	for _, key := range []string{"id", "was", e.kind.marker} {
		if v := n.Get(key); v != nil {
			r.Errorf(v, "a patch cannot change %q", key)
		}
	}
	l.eachField(r, e, n, []string{"patch", "id", "was", e.kind.marker}, func(f *field, v layer, edit bool) {
		if edit {
			f.edits = append(f.edits, v)
			return
		}
		if old := f.value.node; old != nil && l.conflict(old, v.node) {
			r.Errorf(v.key, "conflict: %s (%s) and %s (%s) both patch %q",
				l.owners[old.File].Name(), old.Span, m.Name(), v.node.Span, v.key.Text).
				Suggestion = "the one that requires the other wins"
		}
		// A new list replaces what this pack could see, not others' additions.
		if f.value.node != nil {
			f.replaced = append(f.replaced, f.value)
		}
		f.value, l.patched[v.node] = v, true
		f.edits = slices.DeleteFunc(slices.Clone(f.edits), func(edit layer) bool {
			by := l.owners[edit.node.File]
			return by != m && m.visible(by)
		})
	})
}

// conflict reports whether two values for one field come from patches of which
// neither can know about the other.
func (l *linker) conflict(old, next *node) bool {
	first, second := l.owners[old.File], l.owners[next.File]
	if first != second {
		return !second.visible(first)
	}
	return l.patched[old]
}
