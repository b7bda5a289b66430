package merge

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/gotext"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

// List returns a field's items after all its edits.
func (s *Set) List(e *Definition, key string) []Value {
	items, _ := s.editList(e, key)
	return items
}

// CheckedList is [Set.List] that also reports each "remove" which matches no item.
func (d *Draft) CheckedList(e *Definition, key string) []Value {
	items, unmatched := d.editList(e, key)
	for _, v := range unmatched {
		problem := d.r.For(v.Owner.ID).Errorf(v.Node, "there is no %s in %q to remove", strings.Join(strings.Fields(v.Node.Source()), " "), key)
		// An update, or another mod, may have replaced the list.
		if d.Owner(v.Node) != v.Owner.Pack {
			problem.Severity = diag.Warning
		}
	}
	return items
}

// Nodes returns the JSON of each value.
func Nodes(values []Value) (nodes []*jsontree.Node) {
	for _, v := range values {
		nodes = append(nodes, v.Node)
	}
	return nodes
}

func (s *Set) editList(e *Definition, key string) (items, unmatched []Value) {
	f := e.fields.find(key)
	if f == nil {
		return nil, nil
	}
	// added has the removed items too, since two mods may well remove the same.
	var added []Value
	add := func(from Value, n *jsontree.Node) {
		if n != nil && n.Kind != jsontree.Null {
			for _, item := range ListItems(key, n) {
				items = append(items, Value{Key: from.Key, Node: item, Owner: from.Owner})
				if len(f.Edits) > 0 {
					added = append(added, items[len(items)-1])
				}
			}
		}
	}
	add(f.Value, f.Value.Node)
	for _, edit := range f.Edits {
		for _, unwanted := range decode.OneOrMany(edit.Node.Get("remove")) {
			matches := s.removalMatcher(unwanted, key, added)
			items = slices.DeleteFunc(items, matches)
			if !slices.ContainsFunc(added, matches) {
				unmatched = append(unmatched, Value{Key: edit.Key, Node: unwanted, Owner: edit.Owner})
			}
		}
		add(edit, edit.Node.Get("add"))
	}
	return items, unmatched
}

// removalMatcher returns a test for the items of a list that a "remove" means: those
// that refer to the same definition, or else those that are written alike.
func (s *Set) removalMatcher(unwanted *jsontree.Node, key string, items []Value) func(Value) bool {
	if e := s.Referent(key, unwanted); e != nil {
		if same := func(item Value) bool { return s.Referent(key, item.Node) == e }; slices.ContainsFunc(items, same) {
			return same
		}
	}
	id, by := itemID(unwanted), s.Owner(unwanted)
	_, bare, qualified := strings.Cut(id, ":")
	return func(item Value) bool {
		if e := s.Referent(key, item.Node); e != nil && !by.Sees(e.Pack) {
			return false
		}
		have := itemID(item.Node)
		return have == id || qualified && have == bare || strings.HasSuffix(have, ":"+id)
	}
}

// ListedKinds has the kinds of definition that the items of each list refer to.
var ListedKinds = map[string][]*Kind{
	"cards": {Card}, "groups": {Card}, "keywords": {Keyword}, "abilities": {Ability},
	"actions": {Action}, "phases": {Phase}, "decks": {Deck},
	"entries": {Card, Table}, "always": {Card, Table},
}

// Referent returns the definition that an item of a list stands for, if any.
func (s *Set) Referent(key string, n *jsontree.Node) *Definition {
	if e := s.inline[n]; e != nil {
		return e
	}
	n = cmp.Or(n.Get("card"), n.Get("give"), n)
	if decode.IsString(n) {
		for _, k := range ListedKinds[key] {
			if found := s.Of(k).Matches(s.Owner(n), n.Text); len(found) == 1 {
				return found[0].Value
			}
		}
	}
	return nil
}

// itemID returns what "remove" knows an item of a list by.
func itemID(n *jsontree.Node) string {
	if _, id := KindOf(n); id != nil {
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
func canonical(n *jsontree.Node) string {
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
				parts = append(parts, strconv.Quote(m.Key.Text)+"="+canonicalMember(m))
			}
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, ",") + "}"
	}
	return n.Text
}

// canonicalMember is canonical for a key's value, by which a body is the same however it is formatted.
func canonicalMember(m jsontree.Member) string {
	lines := decode.OneOrMany(m.Value)
	isText := !slices.ContainsFunc(lines, func(line *jsontree.Node) bool { return !decode.IsString(line) })
	if !isText || m.Key.Text != "go" && !holdsBody(nil, m.Key.Text) {
		return canonical(m.Value)
	}
	code := gotext.Fingerprint(decode.Reader{}.Lines(m.Value))
	return canonical(&jsontree.Node{Kind: jsontree.String, Text: code})
}

// ListItems returns a list's items. A type line is a list of words, and a deck
// may be an object of counts.
func ListItems(key string, n *jsontree.Node) (items []*jsontree.Node) {
	switch {
	case key == "type":
		for _, line := range decode.OneOrMany(n) {
			if !decode.IsString(line) {
				items = append(items, line)
				continue
			}
			for _, w := range TypeWords(line.Text) {
				items = append(items, &jsontree.Node{Span: line.Span, Kind: jsontree.String, Text: w})
			}
		}
	case key == "cards" && n.Kind == jsontree.Object && !decode.IsString(cmp.Or(n.Get("card"), n.Get("name"))):
		for _, m := range n.Members {
			members := []jsontree.Member{{Key: &jsontree.Node{Text: "card"}, Value: m.Key}, {Key: &jsontree.Node{Text: "count"}, Value: m.Value}}
			items = append(items, &jsontree.Node{Span: m.Key.Span, Kind: jsontree.Object, Members: members})
		}
	default:
		items = decode.OneOrMany(n)
	}
	return items
}

// TypeWords splits a type line at spaces and dashes. A hyphen within a word, as
// in Half-Elf, stays.
func TypeWords(line string) []string {
	if line != "" && !strings.ContainsFunc(line, func(r rune) bool { return !unicode15.IsLetter(r) }) {
		return []string{line}
	}
	words := strings.FieldsFunc(strings.ReplaceAll(line, "--", " "), func(r rune) bool {
		return unicode.IsSpace(r) || r == ',' || r == '−' || r != '-' && r != '‐' && r != '‑' && unicode15.IsDash(r)
	})
	for i, w := range words {
		words[i] = strings.Trim(w, "-‐‑")
	}
	return slices.DeleteFunc(words, func(w string) bool {
		return !strings.ContainsFunc(w, func(r rune) bool { return unicode15.IsLetter(r) || unicode15.IsDigit(r) })
	})
}

// IsEdit reports whether a value is {"add": [...], "remove": [...]}.
func IsEdit(n *jsontree.Node) bool {
	return cmp.Or(n.Get("add"), n.Get("remove")) != nil && !slices.ContainsFunc(n.Members, func(m jsontree.Member) bool {
		return !decode.IsForeign(m.Key.Text) && (m.Key.Text != "add" && m.Key.Text != "remove" || m.Value.Kind == jsontree.Number)
	})
}
