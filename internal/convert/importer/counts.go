package importer

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// A deck's counts are merged card by card. The record has them under a defKey of their own,
// with each count in place of its hash.

// countedKey stands among recorded counts, so that a deck with no copies has a record too.
const countedKey = "#"

// countsKey returns the defKey for the counts of one of the pack's decks.
func (im *importer) countsKey(deck defKey) defKey {
	return keyOf("counts", im.name+":"+strings.TrimPrefix(string(deck), "deck "))
}

func countKey(def *kernel.Def) string { return fold.Name(def.Qualified()) }

func countHash(copies int) string {
	if copies == 0 {
		return noValue
	}
	return strconv.Itoa(copies)
}

// recordCounts records those of a deck that is written whole.
func (im *importer) recordCounts(deck defKey, cards []*kernel.Def) {
	now := im.history(im.countsKey(deck)).now
	now[countedKey] = ""
	for def, copies := range countCopies(cards) {
		now[countKey(def)] = countHash(copies)
	}
}

// mergeCounts returns the file's counts that are to replace those of a deck.
func (im *importer) mergeCounts(d *kernel.Deck, c deckCounts) (taken []count) {
	r := keyOf("deck", trimPack(d.Qualified(), im.name))
	o, isOwn := im.folder.definitions[r]
	h := im.history(keyOf("counts", d.Qualified()))
	have := countCopies(d.Cards)
	all := append(c.counts, im.dropped(d, c)...)
	base := valueHashes{}
	if h.bases == nil && isOwn && !im.byHand(r, "cards") {
		// The deck was generated, or counted by the first release.
		untouched := im.recorded(r, "cards", hashOf(o.get("cards")))
		for _, n := range all {
			base[countKey(n.def)] = unknownValue
			if untouched {
				base[countKey(n.def)] = countHash(have[n.def])
			}
		}
	}
	h.bases = append([]valueHashes{base}, h.bases...)
	for _, n := range all {
		digest := c.exported[n.def]
		if c.whole && len(c.exported) > 0 {
			digest = cmp.Or(digest, cardfile.Digest("0"))
		}
		has := func(copies int) bool { return cardfile.Digest(strconv.Itoa(copies)) == digest }
		h.fromExport = n.def.Pack == im.name && im.isFromExport(cardKey(n.def.ID))
		if n.def.Pack == im.name && im.added[cardKey(n.def.ID)] && have[n.def] == 0 {
			// A new card has no base in the deck, even if an earlier card of its name had one.
			base[countKey(n.def)], digest = noValue, ""
		}
		exported := stamp{digest, has(n.copies), func() bool { return has(have[n.def]) }}
		switch h.decide(comparison{key: countKey(n.def), file: countHash(n.copies), pack: countHash(have[n.def]), stamp: exported}) {
		case takeFile:
			taken = append(taken, n)
		case conflict:
			im.conflicts = append(im.conflicts, fmt.Sprintf("the count of %s in %s (%d, not %d)", n.def.ID, d.ID, have[n.def], n.copies))
		case keepPack:
		}
	}
	if len(h.now) > 0 || len(c.exported) == 0 {
		h.now[countedKey] = ""
	}
	if im.stale[r] != nil {
		// From now on the deck is never written anew, even if it is put back as it was.
		im.stale[r]["cards"] = unknownValue
	}
	return taken
}

// dropped returns the cards that a deck loses although the file has no count for them:
// all if it is listed whole, and otherwise those that came from a row that is gone.
func (im *importer) dropped(d *kernel.Deck, c deckCounts) (counts []count) {
	given := map[*kernel.Def]bool{}
	for _, n := range c.counts {
		given[n.def] = true
	}
	exported := slices.SortedFunc(maps.Keys(c.exported), func(a, b *kernel.Def) int { return cmp.Compare(countKey(a), countKey(b)) })
	for _, def := range slices.Concat(d.Cards, exported) {
		_, gone := im.stale[cardKey(def.ID)][createdKey]
		if !given[def] && (c.whole || gone && def.Pack == im.name) {
			counts, given[def] = append(counts, count{def, 0}), true
		}
	}
	return counts
}

// countedDecks returns the file's counts of the playable cards.
func (im *importer) countedDecks(linked *link.Linked) (all []deckCounts) {
	column := func(id, header string, copies func(*card) int) {
		d := deckCounts{id: id, exported: map[*kernel.Def]string{}}
		for i, c := range slices.Concat(im.foreignRows, im.cards) {
			id := c.id
			if i >= len(im.foreignRows) {
				id = im.name + ":" + id
			}
			if def := im.findCard(linked, id); playable(linked, def) {
				d.counts = append(d.counts, count{def, copies(c)})
				if digest := c.Stamp.Digests[header]; digest != "" {
					d.exported[def] = digest
				}
			}
		}
		all = append(all, d)
	}
	if slices.Contains(im.list.Columns, cardfile.Count) {
		column(im.countedDeck(linked), cardfile.Count, func(c *card) int { return c.Copies })
	}
	for i, id := range im.list.Counted {
		column(id, cardfile.DeckPrefix+id, func(c *card) int { return c.Counts[i] })
	}
	var unknown []string
	for _, listed := range im.list.Decks {
		d := deckCounts{id: listed.ID, whole: true, exported: map[*kernel.Def]string{}}
		for _, e := range listed.Exported {
			def := cmp.Or(im.findCard(linked, e.Pack+":"+e.ID), im.findCard(linked, e.ID))
			if playable(linked, def) {
				d.exported[def] = cardfile.Digest(strconv.Itoa(e.Copies))
			}
		}
		for _, e := range listed.Entries {
			def := im.findCard(linked, e.Pack+":"+e.ID)
			if def == nil && !im.partial {
				def = im.findCard(linked, e.ID)
				if def == nil {
					unknown = append(unknown, e.ID)
				}
			}
			if i := slices.IndexFunc(d.counts, func(c count) bool { return c.def == def }); i >= 0 {
				d.counts[i].copies += e.Copies
			} else if playable(linked, def) {
				d.counts = append(d.counts, count{def, e.Copies})
			}
		}
		all = append(all, d)
	}
	if len(unknown) > 0 {
		im.notef("Left out of the decks, being no card: %s.", cardfile.ListFirstFew(unknown))
	}
	// Two columns for one deck would each undo the other.
	seen := map[defKey]bool{}
	return slices.DeleteFunc(all, func(d deckCounts) bool {
		r := keyOf("deck", newDeckID(d.id))
		if old := im.deckFor(linked, d.id); old != nil {
			r = keyOf("deck", trimPack(old.Qualified(), im.name))
		}
		twice := seen[r]
		seen[r] = true
		if twice {
			im.notef("The deck %s is counted twice, and the first counts were taken.", d.id)
		}
		return twice
	})
}

// countedDeck returns the id of the deck for a count column. Among the pack's decks, that is the
// one made from this file, one named like the file, or the only deck if it lists a card of the
// file.
func (im *importer) countedDeck(linked *link.Linked) string {
	var own []object
	for _, r := range slices.Sorted(maps.Keys(im.folder.definitions)) {
		hasColumn := slices.ContainsFunc(im.list.Counted, func(id string) bool { return keyOf("deck", newDeckID(id)) == r })
		if o := im.folder.definitions[r]; r.is("deck") && !hasColumn {
			own = append(own, o)
		}
	}
	if decks := im.declared.Rules.Decks; len(own) == 0 && len(im.foreignRows) > 0 && len(decks) == 1 {
		return decks[0].Qualified()
	} else if len(own) == 0 {
		return im.name
	}
	for _, o := range own {
		if im.stale[im.countsKey(o.defKey())] != nil || im.stale[o.defKey()] != nil && !im.wasGenerated(o.defKey()) {
			return o.id()
		}
	}
	for _, o := range own {
		if im.record.fromAlike(o.defKey()) != nil && !im.wasGenerated(o.defKey()) {
			return o.id()
		}
	}
	file := strings.TrimSuffix(filepath.Base(im.Source), filepath.Ext(im.Source))
	if o, exists := im.folder.definitions[keyOf("deck", file)]; exists && !im.isDeckOfSameNamedFile(o.defKey()) {
		return o.id()
	}
	if d := im.findDeck(linked, own[0].id()); len(own) == 1 && d != nil && !im.isDeckOfSameNamedFile(own[0].defKey()) {
		has := countCopies(d.Cards)
		if slices.ContainsFunc(im.cards, func(c *card) bool { return has[im.findCard(linked, c.id)] > 0 }) || len(has) == 0 {
			return own[0].id()
		}
	}
	// Another file of the same name may have a deck already.
	name := strings.ReplaceAll(file, ":", " ") + " deck"
	id := name
	for n := 2; im.isDeckOfSameNamedFile(keyOf("deck", id)); n++ {
		id = fmt.Sprint(name, " ", n)
	}
	return id
}

// isDeckOfSameNamedFile reports whether a deck was made of an unrelated file with this one's name.
func (im *importer) isDeckOfSameNamedFile(deck defKey) bool {
	return slices.ContainsFunc(im.record.Sources, func(s *importedFile) bool {
		_, made := s.Gave[deck][createdKey]
		return made && !s.alike && plainName(s.Name) == plainName(im.record.current.Name)
	})
}
