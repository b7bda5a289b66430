package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

// collect finds every definition, and puts patches and removals aside.
func (d *Draft) collect() {
	d.reserve()
	for _, m := range d.Packs {
		for _, file := range d.Source(m).DefinitionFiles() {
			shared := d.remerge.sharedIn(file)
			for i, n := range decode.OneOrMany(file) {
				switch {
				case shared != nil && shared[i].Value != nil:
					d.bind(Card, &shared[i])
				case n.Kind != jsontree.Object:
					d.r.Errorf(n, "expected a definition, which is an object, found %s", n.Kind).
						Suggestion = `if this file is no part of the pack, list it under "ignore" in pack.json`
				case n.Get("patch") != nil, isRemoval(n):
					d.Edits = append(d.Edits, n)
					d.defineInline(n, nestedKeys)
				case d.isScenario(n):
					d.reportScenario(file)
				default:
					d.define(n, nil)
				}
			}
		}
	}
	for k, ns := range d.namespaces {
		if k == Card && d.remerge != nil {
			ns.bindings = d.remerge.sorted(ns.bindings)
		} else {
			slices.SortFunc(ns.bindings, compareBindings)
		}
	}
}

func compareBindings(a, b *Binding[*Definition]) int {
	if a.Pack != b.Pack {
		return cmp.Compare(a.Pack.Index, b.Pack.Index)
	}
	return cmp.Or(strings.Compare(a.ID, b.ID), cmp.Compare(a.found, b.found))
}

// isScenario reports whether an object has the keys of a scenario, and no others.
func (d *Draft) isScenario(n *jsontree.Node) bool {
	return cmp.Or(n.Get("given"), n.Get("steps"), n.Get("expect")) != nil && !slices.ContainsFunc(n.Members, func(m jsontree.Member) bool {
		return !slices.Contains(ScenarioKeys, m.Key.Text) && !decode.IsForeign(m.Key.Text)
	}) && !d.Stats.keys["given"] && !d.Stats.keys["steps"] && !d.Stats.keys["expect"]
}

// reportScenario reports a file's first, since all are mended by one new name.
func (d *Draft) reportScenario(file *jsontree.Node) {
	items := decode.OneOrMany(file)
	d.r.Errorf(items[slices.IndexFunc(items, d.isScenario)], "this is a scenario, in a file of definitions").
		Suggestion = "scenarios go in a file named *.test.json"
}

func isRemoval(n *jsontree.Node) bool {
	return n.Get("remove") != nil && n.Get("name") == nil && n.Get("id") == nil
}

// KindOf returns the kind that an object defines, and its id.
func KindOf(n *jsontree.Node) (*Kind, *jsontree.Node) {
	if id := cmp.Or(n.Get("id"), n.Get("name")); id != nil {
		return Card, id
	}
	for _, m := range n.Members {
		for _, k := range Kinds {
			if k.Marker != "" && k.Marker == m.Key.Text {
				return k, m.Value
			}
		}
	}
	return nil, nil
}

func (d *Draft) define(n *jsontree.Node, generatedFor *Definition) *Definition {
	k, id := KindOf(n)
	if k == nil {
		d.reportUnnamed(n)
		return nil
	}
	r := d.r.For(id.Text)
	r.Text(id)
	if !decode.IsString(id) {
		return nil
	}
	if strings.TrimSpace(id.Text) == "" {
		r.Errorf(id, "an id cannot be empty")
		return nil
	}
	e := &Definition{Kind: k, Pack: d.Owner(n), ID: id.Text, At: id, Object: n, GeneratedFor: generatedFor, fields: make(fields[string], 0, min(len(n.Members), 4))}
	d.eachField(r, e, n, []string{k.Marker, "id"}, (*Field).set)
	b := &Binding[*Definition]{Pack: e.Pack, ID: e.ID, At: id, Value: e, was: n.Get("was")}
	d.number(b)
	d.bind(e.namespaceKind(), b)
	d.defineInline(n, k.nested)
	return e
}

// namespaceKind returns the kind whose ids a definition shares. A group has those of cards, since
// both can be inherited from.
func (e *Definition) namespaceKind() *Kind {
	if e.Kind == Group {
		return Card
	}
	return e.Kind
}

// bind enters a definition under its id and its former ones.
func (d *Draft) bind(k *Kind, b *Binding[*Definition]) {
	e, r, ns := b.Value, d.r.For(b.ID), d.Of(k)
	b.found = int32(len(ns.bindings))
	added := ns.Add(r, b)
	if !added && e.Kind == Card {
		// Nothing can refer to a duplicate, but its other problems are wanted too.
		ns.bindings = append(ns.bindings, b)
	}
	for _, was := range decode.OneOrMany(b.was) {
		if r.Text(was) != "" {
			ns.Add(r, &Binding[*Definition]{Pack: e.Pack, ID: was.Text, At: was, Value: e, Former: true})
		}
	}
}

func (d *Draft) number(b *Binding[*Definition]) {
	index, known := d.remerge.takeIndex(b)
	if !known {
		index = d.count
		d.count++
	}
	b.Value.index = index
}

func (d *Draft) reportUnnamed(n *jsontree.Node) {
	known := []string{"name", "id", "patch", "remove"}
	for _, k := range Kinds {
		if k.Marker != "" {
			known = append(known, k.Marker)
		}
	}
	for _, m := range n.Members {
		if meant := suggest.Correct(m.Key.Text, known); meant.Text != "" && d.Stats.ByKey(d.r, d.Owner(m.Key), m.Key) == nil {
			d.r.Errorf(m.Key, "unknown key %q, and this definition has no name", m.Key.Text).Suggest(meant)
			return
		}
	}
	d.r.Errorf(n, "this definition has no name").
		Suggestion = `a card needs "name"; other definitions have one of: ` + strings.Join(known[2:], ", ")
}

// defineInline defines what is written inline under some keys of an object, or as the
// value of a stat.
func (d *Draft) defineInline(n *jsontree.Node, keys []string) {
	for _, m := range n.Members {
		if m.Key.Text == "stats" && slices.Contains(keys, "stats") {
			d.defineInline(m.Value, []string{"stats"})
		} else if slices.Contains(keys, m.Key.Text) || slices.Contains(keys, "stats") && d.refersToCards(m.Key) {
			d.defineWithin(m.Value)
		}
	}
}

func (d *Draft) refersToCards(key *jsontree.Node) bool {
	if !d.Stats.holdCards {
		return false
	}
	found := d.Stats.Matches(d.Owner(key), key.Text)
	return len(found) > 0 && found[0].Value.Kind == kernel.DefStat
}

func (d *Draft) defineWithin(n *jsontree.Node) {
	if _, id := KindOf(n); decode.IsString(id) {
		d.inline[n] = d.define(n, nil)
		return
	}
	for _, item := range n.Items {
		d.defineWithin(item)
	}
	for _, m := range n.Members {
		d.defineWithin(m.Value)
	}
}

// reserve sizes the cards' namespace as if every definition were a card. In a large
// pack, letting such tables grow takes a tenth of the link.
func (d *Draft) reserve() {
	n := 0
	for _, m := range d.Packs {
		for _, file := range d.Source(m).DefinitionFiles() {
			n += len(decode.OneOrMany(file))
		}
	}
	n = min(n, 100_000) // A file may be full of what is no definition.
	cards := d.Of(Card)
	cards.byKey, cards.bindings = make(map[string][]*Binding[*Definition], n), make([]*Binding[*Definition], 0, n)
}
