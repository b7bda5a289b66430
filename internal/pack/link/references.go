package link

import (
	"cmp"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

// A Reference is a place in a definition's JSON that names another definition,
// or that holds a body, which may name any number.
type Reference struct {
	// Key is the definition's own key under which the place lies.
	Key string
	At  diag.Span
	// To is set unless Body is.
	To   Definition
	Body kernel.Body
}

// namedUnder has the kinds of definition that a string under each key may name,
// beside those in listedKinds.
var namedUnder = map[string][]*kind{
	"card": {cardKind}, "give": {cardKind, tableKind}, "targets": {targetKind},
	"with": {keywordKind}, "without": {keywordKind}, "quick": {keywordKind}, "gain": {keywordKind}, "lose": {keywordKind},
	"on": {eventKind, actionKind, phaseKind}, "instead": {eventKind, actionKind},
}

// References returns what the definition names and the bodies that it has, the
// inherited ones too, by key.
func (d Definition) References() []Reference {
	w := referenceWalk{l: d.l, from: d.e}
	for _, f := range slices.SortedFunc(slices.Values(d.e.fields), func(a, b keyed[string]) int { return cmp.Compare(a.key, b.key) }) {
		w.key = f.key
		w.walk(d.Field(f.key), f.key, w.kindsUnder(f.key))
	}
	for _, b := range d.l.stats.bindings {
		if f := d.e.stats.find(b.value); f != nil && b.value.Kind == kernel.DefStat {
			w.key = b.id
			w.walk(f.value.node, "", []*kind{cardKind})
		}
	}
	return w.found
}

type referenceWalk struct {
	l     *linker
	from  *entry
	key   string
	found []Reference
}

func (w *referenceWalk) kindsUnder(key string) []*kind {
	switch {
	case key != "extends":
		return slices.Concat(listedKinds[key], namedUnder[key])
	case key != w.key:
		return []*kind{abilityKind, targetKind}
	case w.from.def != nil:
		return []*kind{cardKind}
	}
	return []*kind{w.from.kind}
}

func (w *referenceWalk) walk(n *node, key string, among []*kind) {
	add := func(e *entry) { w.found = append(w.found, Reference{Key: w.key, At: n.Span, To: Definition{w.l, e}}) }
	switch {
	case n == nil || key == "translations" || decode.IsForeign(key):
	case w.l.bodies[n] != 0:
		w.found = append(w.found, Reference{Key: w.key, At: n.Span, Body: w.l.bodies[n]})
	case w.l.inline[n] != nil:
		add(w.l.inline[n])
	case n.Kind == jsontree.String:
		for _, e := range w.l.named(w.l.owners[n.File], n.Text, among) {
			add(e)
		}
	default:
		for _, item := range n.Items {
			w.walk(item, key, among)
		}
		for _, m := range n.Members {
			w.walk(m.Value, m.Key.Text, w.kindsUnder(m.Key.Text))
		}
	}
}

func (l *linker) named(from *member, id string, among []*kind) (found []*entry) {
	for _, k := range among {
		for _, b := range l.entries[k].matches(from, id) {
			if b.removedBy == nil {
				found = append(found, b.value)
			}
		}
	}
	return found
}

// Named returns the definitions of any kind that an id may mean to a pack. To a
// pack that is not in the link, such as "", it may mean those of all packs.
func (l *Linked) Named(pack, id string) (list []Definition) {
	var from *member
	w := l.written()
	if i := slices.IndexFunc(w.members, func(m *member) bool { return m.Name() == pack }); i >= 0 {
		from = w.members[i]
	}
	for _, e := range w.named(from, id, kinds) {
		list = append(list, Definition{w, e})
	}
	return list
}
