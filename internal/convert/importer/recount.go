package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// A count is how many copies of a card a deck is to have.
type count struct {
	def    *kernel.Def
	copies int
}

// A recount is what a file says of a deck that is there.
type recount struct {
	deck   *kernel.Deck
	counts []count
}

// recountAll makes the changes. A deck that extends another follows that, apart from the
// counts that the file changes in the deck itself.
func (im *importer) recountAll(linked *link.Linked, all []recount) (err error) {
	for i, r := range all {
		have := tally(r.deck.Cards)
		all[i].counts = slices.DeleteFunc(r.counts, func(c count) bool { return c.copies == have[c.def] })
	}
	all = slices.DeleteFunc(all, func(r recount) bool { return len(r.counts) == 0 })
	slices.SortStableFunc(all, func(a, b recount) int { return cmp.Compare(im.ancestors(a.deck.ID), im.ancestors(b.deck.ID)) })
	for i, r := range all {
		if i > 0 && im.ancestors(r.deck.ID) > 0 {
			linked, _, err = im.link(im.folder.files())
			if err != nil {
				return err
			}
		}
		for n, c := range r.counts {
			r.counts[n].def = im.findCard(linked, c.def.Qualified())
		}
		im.recount(linked, im.findDeck(linked, r.deck.Qualified()), r.counts)
	}
	return nil
}

// ancestors counts the decks that one of the pack's extends, directly or not.
func (im *importer) ancestors(id string) int {
	refs := []ref{refOf("deck", id)}
	for i := 0; i < len(refs); i++ {
		if o, exists := im.folder.definitions[refs[i]]; exists && o.get("extends") != nil {
			for parent := range strings.SplitSeq(strings.TrimPrefix(meaning(*o.get("extends")), `"`), "\n") {
				if r := refOf("deck", trimPack(parent, im.name)); !slices.Contains(refs, r) {
					refs = append(refs, r)
				}
			}
		}
	}
	return len(refs) - 1
}

// recount changes the counts of a deck that is there, and nothing else in it. Another
// pack's deck is patched.
func (im *importer) recount(linked *link.Linked, d *kernel.Deck, counts []count) {
	have, size := tally(d.Cards), len(d.Cards)
	counts = slices.DeleteFunc(slices.Clone(counts), func(c count) bool { return c.copies == have[c.def] })
	for _, c := range counts {
		size += c.copies - have[c.def]
	}
	if len(counts) == 0 {
		return
	} else if size > maxDeck {
		im.notef("The deck %s stays as it was, since the counts come to more than its limit of %d cards.", d.ID, maxDeck)
		return
	}
	o := im.listing(linked, d)
	list := cardList{text: "{}", edits: true, find: func(id string) *kernel.Def { return im.findCard(linked, id) }}
	if v := o.get("cards"); v != nil && v.Value.Kind() != 'n' {
		list.text = string(hujson.Value{Value: v.Value}.Pack())
		list.edits = cmp.Or(list.at("add"), list.at("remove")) != nil
	} else {
		list.edits = v == nil && (o.get("patch") != nil || o.get("extends") != nil)
	}
	var stuck []string
	for _, c := range counts {
		if !list.change(c.def, im.idOf(linked, c.def), have[c.def], c.copies) {
			stuck = append(stuck, c.def.ID)
		}
	}
	o.set("cards", list.text)
	im.folder.index(o.get("cards"))
	if len(stuck) > 0 {
		im.notef("The deck %s defines these cards, or has them from elsewhere, so lower their counts by hand: %s.", d.ID, cardfile.Some(stuck))
	}
}

// findCard returns the card that an id means within the pack, or nil.
func (im *importer) findCard(linked *link.Linked, id string) *kernel.Def {
	def, err := linked.Card(im.qualified(id))
	if err != nil {
		def, _ = linked.Card(id)
	}
	return def
}

// qualified puts the pack's name before an id, unless that begins with a pack's.
func (im *importer) qualified(id string) string {
	if pack, _, ok := strings.Cut(id, ":"); ok && im.loads(pack) {
		return id
	}
	return im.name + ":" + id
}

// idOf returns the shortest id that means a card within the pack.
func (im *importer) idOf(linked *link.Linked, def *kernel.Def) string {
	if im.findCard(linked, def.ID) == def {
		return def.ID
	}
	return def.Qualified()
}

// findDeck is findCard for a deck.
func (im *importer) findDeck(linked *link.Linked, id string) *kernel.Deck {
	d, err := linked.Deck(im.qualified(id))
	if err != nil {
		d, _ = linked.Deck(id)
	}
	return d
}

// listing returns where the pack has the last word on a deck's cards: in a patch, in
// the deck itself, or else in a new patch.
func (im *importer) listing(linked *link.Linked, d *kernel.Deck) (found object) {
	if d.Pack == im.name {
		found = im.folder.definitions[refOf("deck", d.ID)]
	}
	for _, name := range slices.Sorted(maps.Keys(im.folder.documents)) {
		for _, o := range im.folder.documents[name].objects() {
			target := o.get("patch")
			if target == nil || o.get("cards") == nil && found.Object != nil {
				continue
			}
			id := o.text("patch")
			if kinded, ok := target.Value.(*hujson.Object); ok {
				id = object{kinded}.text("deck")
			} else if im.findCard(linked, id) != nil {
				continue
			}
			if im.findDeck(linked, id) == d {
				found = o
			}
		}
	}
	if found.Object == nil {
		found = im.folder.define(decksFile, refOf("recount", d.Qualified()))
		found.set("patch", `{"deck": `+jsonedit.Quote(d.Qualified())+`}`)
	}
	return found
}

// A cardList is the text of a deck's "cards", in any of its forms.
type cardList struct {
	text string
	// edits marks one that has "add" and "remove".
	edits bool
	find  func(id string) *kernel.Def
}

// The text is sound, and so are the paths into it.
func (l *cardList) at(path ...string) *jsontree.Node {
	root, _ := jsonedit.Parse(l.text)
	return jsonedit.Path(path).In(root)
}

func (l *cardList) set(value string, path ...string) { l.text, _ = jsonedit.Set(l.text, path, value) }
func (l *cardList) remove(path ...string)            { l.text, _ = jsonedit.Remove(l.text, path) }

// many returns the items or the counts at a path, where a single item becomes a list.
func (l *cardList) many(path ...string) *jsontree.Node {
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

// A mention is an item of a list, or a member of an object of counts, that gives a card.
type mention struct {
	// step leads to it from its list.
	step   string
	node   *jsontree.Node
	copies int
	// inline marks the card's own definition.
	inline bool
}

func (l *cardList) mentions(list *jsontree.Node, def *kernel.Def) (found []mention, copies int) {
	add := func(id *jsontree.Node, m mention, count *jsontree.Node) {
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
		add(m.Key, mention{step: m.Key.Text, node: m.Value}, m.Value)
	}
	for i, item := range list.Items {
		if own := cmp.Or(item.Get("id"), item.Get("name")); own != nil {
			add(own, mention{step: strconv.Itoa(i), node: item, inline: true}, nil)
		} else {
			add(cmp.Or(item.Get("card"), item), mention{step: strconv.Itoa(i), node: item}, item.Get("count"))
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
		_, added = l.mentions(l.many("add"), def)
	}
	if inherited := have - added; want < inherited {
		l.set(jsonedit.Quote(id), "remove", strconv.Itoa(len(l.many("remove").Items)))
		have = added
	}
	return want == have || l.add(def, id, want-have, "add")
}

// add adds copies to the list at a path, or takes some away, beginning with the last.
func (l *cardList) add(def *kernel.Def, id string, more int, path ...string) bool {
	list := l.many(path...)
	found, _ := l.mentions(list, def)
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
