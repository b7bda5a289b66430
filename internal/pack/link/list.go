package link

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

// list returns a field's items after all its edits.
func (l *linker) list(e *entry, key string) (items []layer) {
	f := e.fields.find(key)
	if f == nil {
		return nil
	}
	// ever has the removed items too, since two mods may well remove the same.
	var ever []layer
	add := func(from layer, n *node) {
		if n != nil && n.Kind != jsontree.Null {
			for _, item := range listItems(key, n) {
				items = append(items, layer{from.key, item, from.owner})
				if len(f.edits) > 0 {
					ever = append(ever, items[len(items)-1])
				}
			}
		}
	}
	add(f.value, f.value.node)
	for _, edit := range f.edits {
		for _, unwanted := range decode.OneOrMany(edit.node.Get("remove")) {
			l.removesByText = l.removesByText || !decode.IsString(unwanted)
			meant := l.meantBy(unwanted, key, ever)
			items = slices.DeleteFunc(items, meant)
			if slices.ContainsFunc(ever, meant) {
				continue
			}
			d := l.reader(edit.owner.id).Errorf(unwanted, "there is no %s in %q to remove", strings.Join(strings.Fields(unwanted.Source()), " "), key)
			// An update, or another mod, may have replaced the list.
			if l.owners[unwanted.File] != edit.owner.pack {
				d.Severity = diag.Warning
			}
		}
		add(edit, edit.node.Get("add"))
	}
	return items
}

// meantBy returns a test for the items of a list that a "remove" means: those
// that refer to the same definition, or else those that are written alike.
func (l *linker) meantBy(unwanted *node, key string, items []layer) func(layer) bool {
	if e := l.referent(key, unwanted); e != nil {
		if same := func(item layer) bool { return l.referent(key, item.node) == e }; slices.ContainsFunc(items, same) {
			return same
		}
	}
	id, by := itemID(unwanted), l.owners[unwanted.File]
	_, bare, qualified := strings.Cut(id, ":")
	return func(item layer) bool {
		if e := l.referent(key, item.node); e != nil && !by.visible(e.pack) {
			return false
		}
		have := itemID(item.node)
		return have == id || qualified && have == bare || strings.HasSuffix(have, ":"+id)
	}
}

// listedKinds has the kinds of definition that the items of each list refer to.
var listedKinds = map[string][]*kind{
	"cards": {cardKind}, "groups": {cardKind}, "keywords": {keywordKind}, "abilities": {abilityKind},
	"actions": {actionKind}, "phases": {phaseKind}, "decks": {deckKind},
	"entries": {cardKind, tableKind}, "always": {cardKind, tableKind},
}

// referent returns the definition that an item of a list stands for, if any.
func (l *linker) referent(key string, n *node) *entry {
	if e := l.inline[n]; e != nil {
		return e
	}
	n = cmp.Or(n.Get("card"), n.Get("give"), n)
	if decode.IsString(n) {
		for _, k := range listedKinds[key] {
			if found := l.entries[k].matches(l.owners[n.File], n.Text); len(found) == 1 {
				return found[0].value
			}
		}
	}
	return nil
}

// itemID returns what "remove" knows an item of a list by.
func itemID(n *node) string {
	if _, id := kindOfNode(n); id != nil {
		n = id
	} else if id := cmp.Or(n.Get("card"), n.Get("give")); id != nil {
		n = id
	}
	if !decode.IsString(n) {
		return canonical(n)
	}
	return fold.Name(n.Text)
}

// canonical returns a value without what makes no difference: spacing, comments,
// the order of keys, those for other tools, and how numbers are written.
func canonical(n *node) string {
	var parts []string
	switch n.Kind {
	case jsontree.String:
		return strconv.Quote(strings.Join(strings.Fields(n.Text), ""))
	case jsontree.Number:
		f, _ := n.Float()
		return strconv.FormatFloat(f, 'g', -1, 64)
	case jsontree.Array:
		for _, item := range n.Items {
			parts = append(parts, canonical(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case jsontree.Object:
		for _, m := range n.Members {
			if !decode.IsForeign(m.Key.Text) {
				parts = append(parts, strconv.Quote(m.Key.Text)+"="+canonical(m.Value))
			}
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, ",") + "}"
	}
	return n.Text
}

// listItems returns a list's items. A type line is a list of words, and a deck
// may be an object of counts.
func listItems(key string, n *node) (items []*node) {
	switch {
	case key == "type":
		for _, line := range decode.OneOrMany(n) {
			if !decode.IsString(line) {
				items = append(items, line)
				continue
			}
			for _, w := range typeWords(line.Text) {
				items = append(items, &node{Span: line.Span, Kind: jsontree.String, Text: w})
			}
		}
	case key == "cards" && n.Kind == jsontree.Object && !decode.IsString(cmp.Or(n.Get("card"), n.Get("name"))):
		for _, m := range n.Members {
			members := []jsontree.Member{{Key: &node{Text: "card"}, Value: m.Key}, {Key: &node{Text: "count"}, Value: m.Value}}
			items = append(items, &node{Span: m.Key.Span, Kind: jsontree.Object, Members: members})
		}
	default:
		items = decode.OneOrMany(n)
	}
	return items
}

func (l *linker) nodes(e *entry, key string) (nodes []*node) {
	for _, item := range l.list(e, key) {
		nodes = append(nodes, item.node)
	}
	return nodes
}
