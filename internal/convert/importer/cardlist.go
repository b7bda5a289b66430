package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A cardList is the text of a deck's "cards", in any of its forms.
type cardList struct {
	text string
	// edits marks one that has "add" and "remove".
	edits bool
	find  func(id string) *kernel.Def
}

// at, set and remove ignore errors, since the text is valid JSON and the paths lead into it.
func (l *cardList) at(path ...string) *jsontree.Node {
	root, _ := jsonedit.Parse(l.text)
	return jsonedit.Path(path).In(root)
}

func (l *cardList) set(value string, path ...string) { l.text, _ = jsonedit.Set(l.text, path, value) }
func (l *cardList) remove(path ...string)            { l.text, _ = jsonedit.Remove(l.text, path) }

// asList returns the list or the object of counts at a path. It first wraps a single item in a list.
func (l *cardList) asList(path ...string) *jsontree.Node {
	switch n := l.at(path...); {
	case n == nil || n.Kind == jsontree.Null:
		l.set("[]", path...)
	case n.Kind == jsontree.Array || n.Kind == jsontree.Object && !isText(cmp.Or(n.Get("card"), n.Get("name"))):
		return n
	default:
		l.text = jsonedit.Replace(n, "["+n.Source()+"]")
	}
	return l.at(path...)
}

func isText(n *jsontree.Node) bool { return n != nil && n.Kind == jsontree.String }

// A listEntry is an item of a list, or a member of an object of counts, that gives a card.
type listEntry struct {
	// step is its index or key in the list.
	step   string
	node   *jsontree.Node
	copies int
	// inline marks the card's own definition.
	inline bool
}

func (l *cardList) entriesOf(list *jsontree.Node, def *kernel.Def) (found []listEntry, copies int) {
	add := func(id *jsontree.Node, m listEntry, count *jsontree.Node) {
		m.copies = 1
		if count != nil {
			n, _ := count.Float()
			m.copies = int(n)
		}
		if isText(id) && l.find(id.Text) == def {
			found, copies = append(found, m), copies+m.copies
		}
	}
	if list == nil {
		return nil, 0
	}
	for _, m := range list.Members {
		add(m.Key, listEntry{step: m.Key.Text, node: m.Value}, m.Value)
	}
	for i, item := range list.Items {
		if own := cmp.Or(item.Get("id"), item.Get("name")); own != nil {
			add(own, listEntry{step: strconv.Itoa(i), node: item, inline: true}, nil)
		} else {
			add(cmp.Or(item.Get("card"), item), listEntry{step: strconv.Itoa(i), node: item}, item.Get("count"))
		}
	}
	return found, copies
}

// change gives the deck another count of a card, and reports whether it could.
func (l *cardList) change(def *kernel.Def, id string, have, want int) bool {
	if !l.edits {
		return l.add(def, id, want-have)
	}
	var added int
	if l.at("add") != nil {
		_, added = l.entriesOf(l.asList("add"), def)
	}
	if inherited := have - added; want < inherited {
		l.set(jsonedit.Quote(id), "remove", strconv.Itoa(len(l.asList("remove").Items)))
		have = added
	}
	return want == have || l.add(def, id, want-have, "add")
}

// add adds copies to the list at a path, or takes some away, beginning with the last.
func (l *cardList) add(def *kernel.Def, id string, more int, path ...string) bool {
	list := l.asList(path...)
	found, _ := l.entriesOf(list, def)
	within := func(steps ...string) []string { return slices.Concat(path, steps) }
	for _, m := range slices.Backward(found) {
		copies := max(m.copies+more, 0)
		switch {
		case more == 0 || m.inline:
			continue
		case copies == 0:
			l.remove(within(m.step)...)
		case list.Kind == jsontree.Object:
			l.set(strconv.Itoa(copies), within(m.step)...)
		case m.node.Kind == jsontree.Object:
			l.set(strconv.Itoa(copies), within(m.step, "count")...)
		case len(found) > 1:
			l.set(strings.Repeat(m.node.Source()+", ", more)+m.node.Source(), within(m.step)...)
		default:
			l.set(countedItem(m.node.Source(), copies), within(m.step)...)
		}
		more -= copies - m.copies
	}
	if more > 0 && list.Kind == jsontree.Object {
		l.set(strconv.Itoa(more), within(id)...)
	} else if more > 0 {
		l.set(countedItem(jsonedit.Quote(id), more), within(strconv.Itoa(len(list.Items)))...)
	}
	return more >= 0
}

func countedItem(id string, copies int) string {
	if copies == 1 {
		return id
	}
	return fmt.Sprintf(`{"card": %s, "count": %d}`, id, copies)
}
