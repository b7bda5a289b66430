package link

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/phrase"
)

// A kind is a kind of definition.
type kind struct {
	// marker is the key that gives the id, and so the kind. A card has none.
	marker string
	// keys are the others that it may have. Those in lists can be edited.
	keys, lists []string
	// nested are the keys under which definitions may be written inline.
	nested []string
	// declare makes the shell that others refer to, and build fills it.
	declare, build func(*linker, *entry)
}

// An entry is one definition, with what patches and prototypes gave it.
type entry struct {
	kind   *kind
	pack   *member
	id     string
	at     *node
	object *node
	fields fields[string]
	// stats are a card's, in place of fields.
	stats fields[*kernel.Stat]

	inheritance inheritance
	ancestors   []*entry

	// What the entry became, by its kind.
	def     *kernel.Def
	tag     *kernel.Tag
	deck    *kernel.Deck
	table   *kernel.Table
	phase   *kernel.Phase
	ability *kernel.Ability
	event   *kernel.EventKind
	payment *kernel.CostKind
	phrase  *phrase.Phrase

	// madeFor is the card whose rules text first needed this definition.
	madeFor *entry
	script  *kernel.Script
}

// get returns a field's value. Null, which takes an inherited one away, is nil.
func (e *entry) get(key string) *node {
	if f := e.fields.find(key); f != nil && f.value.node != nil && f.value.node.Kind != jsontree.Null {
		return f.value.node
	}
	return nil
}

func (e *entry) symbol() kernel.Symbol { return kernel.Symbol{Pack: e.pack.Name(), ID: e.id} }

// live returns the definitions of a kind that no mod removed: by pack, then id.
func (l *linker) live(k *kind) (entries []*entry) {
	bindings := l.entries[k].seenBy(nil)
	entries = make([]*entry, len(bindings))
	for i, b := range bindings {
		entries[i] = b.value
	}
	return entries
}

// collect finds every definition, and puts patches and removals aside.
func (l *linker) collect() {
	for _, k := range kinds {
		l.entries[k] = &namespace[*entry]{what: cmp.Or(k.marker, "card")}
	}
	l.entries[targetKind].builtin = []string{"card", "player"}
	l.makeRoom()
	for _, m := range l.members {
		for _, file := range m.DefinitionFiles() {
			for _, n := range decode.OneOrMany(file) {
				switch {
				case n.Kind != jsontree.Object:
					l.reader("").Errorf(n, "expected a definition, which is an object, found %s", n.Kind).
						Suggestion = `if this file is no part of the pack, list it under "ignore" in pack.json`
				case n.Get("patch") != nil, isRemoval(n):
					l.edits = append(l.edits, n)
					l.hoist(n, nestedKeys)
				case l.isScenario(n):
					l.reportScenario(file)
				default:
					l.define(n)
				}
			}
		}
	}
	for _, ns := range l.entries {
		slices.SortStableFunc(ns.bindings, func(a, b *binding[*entry]) int {
			if a.pack != b.pack {
				return cmp.Compare(slices.Index(l.members, a.pack), slices.Index(l.members, b.pack))
			}
			return cmp.Compare(a.id, b.id)
		})
	}
}

// makeRoom sizes the lists for a card with a body in each definition. In a large
// pack, letting them grow takes a tenth of the link.
func (l *linker) makeRoom() {
	n := 0
	for _, m := range l.members {
		for _, file := range m.DefinitionFiles() {
			n += len(decode.OneOrMany(file))
		}
	}
	n = min(n, 100_000) // A file may be full of what is no definition.
	cards := l.entries[cardKind]
	cards.byKey, cards.bindings = make(map[string][]*binding[*entry], n), make([]*binding[*entry], 0, n)
	l.bodies = make(map[*node]kernel.Body, n)
	l.rules.Grow(n)
}

// isScenario reports whether an object has the keys of a scenario, and no others.
func (l *linker) isScenario(n *node) bool {
	return cmp.Or(n.Get("given"), n.Get("steps"), n.Get("expect")) != nil && !slices.ContainsFunc(n.Members, func(m jsontree.Member) bool {
		return !slices.Contains(scenarioKeys, m.Key.Text) && !decode.IsForeign(m.Key.Text)
	}) && !l.statKeys["given"] && !l.statKeys["steps"] && !l.statKeys["expect"]
}

// reportScenario reports a file's first, since all are mended by one new name.
func (l *linker) reportScenario(file *node) {
	items := decode.OneOrMany(file)
	l.reader("").Errorf(items[slices.IndexFunc(items, l.isScenario)], "this is a scenario, in a file of definitions").
		Suggestion = "scenarios go in a file named *.test.json"
}

func isRemoval(n *node) bool {
	return n.Get("remove") != nil && n.Get("name") == nil && n.Get("id") == nil
}

// kindOfNode returns the kind that an object defines, and its id.
func kindOfNode(n *node) (*kind, *node) {
	if id := cmp.Or(n.Get("id"), n.Get("name")); id != nil {
		return cardKind, id
	}
	for _, m := range n.Members {
		for _, k := range kinds {
			if k.marker != "" && k.marker == m.Key.Text {
				return k, m.Value
			}
		}
	}
	return nil, nil
}

func (l *linker) define(n *node) *entry {
	k, id := kindOfNode(n)
	if k == nil {
		l.reportNameless(n)
		return nil
	}
	r := l.reader(id.Text)
	r.Text(id)
	if !decode.IsString(id) {
		return nil
	}
	if strings.TrimSpace(id.Text) == "" {
		r.Errorf(id, "an id cannot be empty")
		return nil
	}
	e := &entry{kind: k, pack: l.owners[n.File], id: id.Text, at: id, object: n, fields: make(fields[string], 0, min(len(n.Members), 4))}
	l.eachField(r, e, n, []string{k.marker, "id"}, func(f *field, v layer, edit bool) {
		if edit {
			f.edits = append(f.edits, v)
		} else {
			f.value = v
		}
	})
	// A group shares the cards' ids, since both can be inherited from.
	ns := l.entries[k]
	if k == groupKind {
		ns = l.entries[cardKind]
	}
	if b := (&binding[*entry]{pack: e.pack, id: e.id, at: id, value: e}); !ns.add(r, b) && k == cardKind {
		// Nothing can refer to a duplicate, but its other problems are wanted too.
		ns.bindings = append(ns.bindings, b)
	}
	for _, was := range decode.OneOrMany(n.Get("was")) {
		if r.Text(was) != "" {
			ns.add(r, &binding[*entry]{pack: e.pack, id: was.Text, at: was, value: e, former: true})
		}
	}
	l.hoist(n, k.nested)
	return e
}

func (l *linker) reportNameless(n *node) {
	known := []string{"name", "id", "patch", "remove"}
	for _, k := range kinds {
		if k.marker != "" {
			known = append(known, k.marker)
		}
	}
	for _, m := range n.Members {
		if meant := suggest.Question(m.Key.Text, known); meant != "" && l.statByKey(l.reader(""), m.Key) == nil {
			l.reader("").Errorf(m.Key, "unknown key %q, and this definition has no name", m.Key.Text).Suggestion = meant
			return
		}
	}
	l.reader("").Errorf(n, "this definition has no name").
		Suggestion = `a card needs "name"; other definitions have one of: ` + strings.Join(known[2:], ", ")
}

// hoist defines what is written inline under some keys of an object, or as the
// value of a stat.
func (l *linker) hoist(n *node, keys []string) {
	for _, m := range n.Members {
		if m.Key.Text == "stats" && slices.Contains(keys, "stats") {
			l.hoist(m.Value, []string{"stats"})
		} else if slices.Contains(keys, m.Key.Text) || slices.Contains(keys, "stats") && l.refersToCards(m.Key) {
			l.hoistWithin(m.Value)
		}
	}
}

func (l *linker) refersToCards(key *node) bool {
	if !l.cardStats {
		return false
	}
	found := l.stats.matches(l.owners[key.File], key.Text)
	return len(found) > 0 && found[0].value.Kind == kernel.DefStat
}

func (l *linker) hoistWithin(n *node) {
	if _, id := kindOfNode(n); decode.IsString(id) {
		l.inline[n] = l.define(n)
		return
	}
	for _, item := range n.Items {
		l.hoistWithin(item)
	}
	for _, m := range n.Members {
		l.hoistWithin(m.Value)
	}
}

// eachField calls set for each of an object's keys with the field of e that it
// is for, and reports the keys that are for none.
func (l *linker) eachField(r decode.Reader, e *entry, n *node, skip []string, set func(f *field, v layer, edit bool)) {
	setStat := func(st *kernel.Stat, m jsontree.Member) {
		checkHolder(r, m.Key, st, "card")
		set(e.stats.at(st), layer{m.Key, m.Value, e}, false)
	}
	hasStats := slices.Contains(e.kind.keys, "stats")
	for _, m := range r.Members(n) {
		key := m.Key.Text
		var st *kernel.Stat
		if hasStats && !slices.Contains(coreKeys, key) {
			st = l.statByKey(r, m.Key)
		}
		switch {
		case slices.Contains(skip, key):
		case st != nil:
			if n.Get("stats").Get(key) != nil {
				r.Errorf(m.Key, `%q is also given under "stats"`, key)
			}
			setStat(st, m)
		case hasStats && key == "stats":
			for _, s := range r.Members(m.Value) {
				if st := l.statByKey(r, s.Key); st != nil {
					setStat(st, s)
				} else {
					r.Errorf(s.Key, "unknown stat %q", s.Key.Text).Suggestion = l.suggestStat(s.Key, nil)
				}
			}
		case slices.Contains(e.kind.keys, key) || slices.Contains(commonKeys, key):
			set(e.fields.at(key), layer{m.Key, m.Value, e}, slices.Contains(e.kind.lists, key) && isEdit(m.Value))
		case hasStats:
			r.Errorf(m.Key, "unknown key %q", key).Suggestion = l.suggestStat(m.Key, slices.Concat(e.kind.keys, commonKeys))
		default:
			r.UnknownKey(m.Key, slices.Concat(e.kind.keys, commonKeys))
		}
	}
}

func (l *linker) suggestStat(key *node, others []string) string {
	m := l.owners[key.File]
	if found := l.stats.matches(m, key.Text); len(found) > 0 {
		return fmt.Sprintf("did you mean %q?", found[0].id)
	}
	if hidden := l.stats.matches(nil, key.Text); len(hidden) > 0 {
		return fmt.Sprintf(`it is a stat of the pack %s: add that to "requires"`, hidden[0].pack.Name())
	}
	return cmp.Or(suggest.Question(key.Text, append(l.stats.ids(m), others...)),
		`declare it under "stats" in pack.json, or begin it with "x-" to have it ignored`)
}

// isEdit reports whether a value is {"add": [...], "remove": [...]}.
func isEdit(n *node) bool {
	return cmp.Or(n.Get("add"), n.Get("remove")) != nil && !slices.ContainsFunc(n.Members, func(m jsontree.Member) bool {
		return !decode.IsForeign(m.Key.Text) && (m.Key.Text != "add" && m.Key.Text != "remove" || m.Value.Kind == jsontree.Number)
	})
}

// ref reads a reference to a definition, which may be written inline.
func (l *linker) ref(r decode.Reader, k *kind, n *node) *entry {
	e, inline := l.inline[n]
	if !inline {
		return lookup(l, r, l.entries[k], n)
	}
	if e != nil && e.kind != k && (e.kind != groupKind || k != cardKind) {
		r.Errorf(n, "expected a definition of the kind %q, found a %s", l.entries[k].what, l.entries[e.kind].what)
		return nil
	}
	return e
}

// listed is ref for an item of a list, which drops what a mod has removed.
func (l *linker) listed(r decode.Reader, k *kind, n *node) *entry {
	if decode.IsString(n) {
		if _, err := l.entries[k].find(l.owners[n.File], n.Text); err != nil {
			if _, gone := err.(removed); gone {
				return nil
			}
		}
	}
	return l.ref(r, k, n)
}
