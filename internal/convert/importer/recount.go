package importer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// A count is how many copies of a card a deck is to have.
type count struct {
	def    *kernel.Def
	copies int
}

// A recount is the counts that a file gives an existing deck.
type recount struct {
	deck   *kernel.Deck
	counts []count
}

// recountAll applies the counts, to parent decks first. A deck that extends another inherits its
// changes, apart from the counts that the file changes in the deck itself.
func (im *importer) recountAll(linked *link.Linked, all []recount) (err error) {
	for i, r := range all {
		have := countCopies(r.deck.Cards)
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
	refs := []defKey{keyOf("deck", id)}
	for i := 0; i < len(refs); i++ {
		if o, exists := im.folder.definitions[refs[i]]; exists && o.get("extends") != nil {
			for parent := range strings.SplitSeq(strings.TrimPrefix(canonical(*o.get("extends")), `"`), "\n") {
				if r := keyOf("deck", trimPack(parent, im.name)); !slices.Contains(refs, r) {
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
	have, size := countCopies(d.Cards), len(d.Cards)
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
	o := im.deckListHolder(linked, d)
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
		im.notef("The deck %s defines these cards, or has them from elsewhere, so lower their counts by hand: %s.", d.ID, cardfile.ListFirstFew(stuck))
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

// deckListHolder returns the object that finally decides a deck's cards: the pack's last patch of them,
// the deck itself, or else a new patch.
func (im *importer) deckListHolder(linked *link.Linked, d *kernel.Deck) (found object) {
	if d.Pack == im.name {
		found = im.folder.definitions[keyOf("deck", d.ID)]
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
		found = im.folder.define(decksFile, keyOf("recount", d.Qualified()))
		found.set("patch", `{"deck": `+jsonedit.Quote(d.Qualified())+`}`)
	}
	return found
}
