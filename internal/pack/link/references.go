package link

import (
	"maps"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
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
// beside those in merge.ListedKinds.
var namedUnder = map[string][]*merge.Kind{
	"card": {merge.Card}, "give": {merge.Card, merge.Table}, "targets": {merge.Target},
	"with": {merge.Keyword}, "without": {merge.Keyword}, "quick": {merge.Keyword}, "gain": {merge.Keyword}, "lose": {merge.Keyword},
	"on": {merge.Event, merge.Action, merge.Phase}, "instead": {merge.Event, merge.Action},
}

// References returns what the definition names and the bodies that it has, the
// inherited ones too, by key.
func (d Definition) References() []Reference {
	w := referenceWalk{from: d, sourceMap: d.l.current()}
	for _, key := range slices.Sorted(maps.Keys(maps.Collect(d.e.Fields()))) {
		w.key = key
		w.walk(d.Field(key), key, w.kindsUnder(key))
	}
	for _, b := range w.sourceMap.defs.Stats.Bindings() {
		if b.Value.Kind == kernel.DefStat {
			w.key = b.ID
			w.walk(d.e.Stat(b.Value).Node, "", []*merge.Kind{merge.Card})
		}
	}
	return w.found
}

type referenceWalk struct {
	from      Definition
	sourceMap *SourceMap
	key       string
	found     []Reference
}

func (w *referenceWalk) kindsUnder(key string) []*merge.Kind {
	switch {
	case key != "extends":
		return slices.Concat(merge.ListedKinds[key], namedUnder[key])
	case key != w.key:
		return []*merge.Kind{merge.Ability, merge.Target}
	case w.from.Card() != nil:
		return []*merge.Kind{merge.Card}
	}
	return []*merge.Kind{w.from.e.Kind}
}

func (w *referenceWalk) walk(n *node, key string, among []*merge.Kind) {
	add := func(e *merge.Definition) {
		w.found = append(w.found, Reference{Key: w.key, At: n.Span, To: Definition{w.from.l, e}})
	}
	defs := w.sourceMap.defs
	inline, _ := defs.Inline(n)
	switch {
	case n == nil || key == "translations" || decode.IsForeign(key):
	case w.sourceMap.bodyAt[n] != 0:
		w.found = append(w.found, Reference{Key: w.key, At: n.Span, Body: w.sourceMap.bodyAt[n]})
	case inline != nil:
		add(inline)
	case n.Kind == jsontree.String:
		for _, e := range defs.Named(defs.Owner(n), n.Text, among) {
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
