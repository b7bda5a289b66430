package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// applyEdits applies patches, then removals, pack by pack. Within a pack they
// go by their text, so that files and their order make no difference.
func (d *Draft) applyEdits() {
	slices.SortStableFunc(d.Edits, func(a, b *jsontree.Node) int {
		return cmp.Or(
			cmp.Compare(d.Owner(a).Index, d.Owner(b).Index),
			cmp.Compare(a.Source(), b.Source()))
	})
	for _, n := range d.Edits {
		if ref := n.Get("patch"); ref != nil && !PatchesStat(n) {
			if e := d.editTarget(ref); e != nil {
				d.patch(e, n)
			}
		}
	}
	gone := map[*Definition]*jsontree.Node{}
	for _, n := range d.Edits {
		if n.Get("patch") == nil && d.r.Only(n, "remove") {
			for _, ref := range decode.OneOrMany(n.Get("remove")) {
				gone[d.editTarget(ref)] = ref
			}
		}
	}
	if len(gone) == 0 {
		return
	}
	for _, ns := range d.namespaces {
		for _, bindings := range ns.byKey {
			for _, b := range bindings {
				b.RemovedBy = gone[b.Value]
			}
		}
	}
}

// editTarget finds what a patch or a removal is for. An id alone means a card, or
// else the one definition that has it; {"deck": id} and the like say the kind.
func (d *Draft) editTarget(ref *jsontree.Node) *Definition {
	r, m := d.r.For(ref.Text), d.Owner(ref)
	candidates := Kinds
	if k, id := KindOf(ref); k != nil && len(ref.Members) == 1 {
		candidates, ref = []*Kind{k}, id
	}
	r.Text(ref)
	if !decode.IsString(ref) || d.IsAbsentOptional(ref) {
		return nil
	}
	found := slices.DeleteFunc(slices.Clone(candidates), func(k *Kind) bool { return len(d.Of(k).Matches(m, ref.Text)) == 0 })
	if len(found) > 1 && found[0] != Card {
		r.Errorf(ref, "%q is both a %s and a %s", ref.Text, found[0].Marker, found[1].Marker).
			Suggestion = `say which: {"` + found[0].Marker + `": ` + ref.Source() + `}`
		return nil
	}
	// If no kind has the id, Lookup reports it as missing from the first candidate.
	k := candidates[0]
	if len(found) > 0 {
		k = found[0]
	}
	if k == Group {
		k = Card
	}
	return d.Of(k).Lookup(r, m, ref)
}

func (d *Draft) patch(e *Definition, n *jsontree.Node) {
	if d.remerge.shares(e) {
		d.remerge.failed = true
		return
	}
	e.Patches = append(e.Patches, n)
	r, m := d.r.For(e.ID), d.Owner(n)
	for _, key := range []string{"id", "was", e.Kind.Marker} {
		if v := n.Get(key); v != nil {
			r.Errorf(v, "a patch cannot change %q", key)
		}
	}
	d.eachField(r, e, n, []string{"patch", "id", "was", e.Kind.Marker}, func(f *Field, v Value, edit bool) {
		if edit {
			f.Edits = append(f.Edits, v)
			return
		}
		if old := f.Value.Node; old != nil && (d.Owner(old) != m || d.patched[old]) && d.PatchesConflict(old, v.Node) {
			r.Errorf(v.Key, "conflict: %s (%s) and %s (%s) both patch %q",
				d.Owner(old).Name(), old.Span, m.Name(), v.Node.Span, v.Key.Text).
				Suggestion = "the one that requires the other wins"
		}
		// A new list replaces what this pack could see, not others' additions.
		if f.Value.Node != nil {
			f.Replaced = append(f.Replaced, f.Value)
		}
		f.Value, d.patched[v.Node] = v, true
		f.Edits = slices.DeleteFunc(slices.Clone(f.Edits), func(edit Value) bool {
			by := d.Owner(edit.Node)
			return by != m && m.Sees(by)
		})
	})
}

// PatchesStat reports whether an edit is like {"patch": {"stat": "life"}, "default": 10}.
// Those are left to the linker, since a stat is no definition.
func PatchesStat(edit *jsontree.Node) bool { return edit.Get("patch").Get("stat") != nil }

// PatchesConflict reports whether two patches of the same field clash: the later one
// wins only if its pack requires that of the earlier.
func (order *LoadOrder) PatchesConflict(earlier, later *jsontree.Node) bool {
	return !slices.Contains(order.Owner(later).Requires, order.Owner(earlier))
}

// IsAbsentOptional reports whether a reference is into an optional pack that is
// not loaded. An edit of such a thing does nothing.
func (order *LoadOrder) IsAbsentOptional(ref *jsontree.Node) bool {
	from := order.Owner(ref)
	name, _, qualified := strings.Cut(ref.Text, ":")
	return qualified && !slices.Contains(namesOf(from.Requires), name) &&
		slices.ContainsFunc(from.Dependencies(), func(d source.Dependency) bool { return d.Kind == source.Optional && d.Name.Text == name })
}
