package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A deck's counts are merged card by card. The record has them under a ref of their own,
// with each count in place of its hash.

// countedKey stands among recorded counts, so that a deck with no copies has a record too.
const countedKey = "#"

// countsRef returns the ref for the counts of one of the pack's decks.
func (im *importer) countsRef(deck ref) ref {
	return refOf("counts", im.name+":"+strings.TrimPrefix(string(deck), "deck "))
}

func countKey(def *kernel.Def) string { return fold.Name(def.Qualified()) }

func countHash(copies int) string {
	if copies == 0 {
		return none
	}
	return strconv.Itoa(copies)
}

// recordCounts records those of a deck that is written whole.
func (im *importer) recordCounts(deck ref, cards []*kernel.Def) {
	now := im.history(im.countsRef(deck)).now
	now[countedKey] = ""
	for def, copies := range tally(cards) {
		now[countKey(def)] = countHash(copies)
	}
}

// mergeCounts returns the file's counts that are to replace those of a deck.
func (im *importer) mergeCounts(d *kernel.Deck, c counted) (taken []count) {
	r := refOf("deck", trimPack(d.Qualified(), im.name))
	o, isOwn := im.folder.definitions[r]
	h := im.history(refOf("counts", d.Qualified()))
	have := tally(d.Cards)
	all := append(c.counts, im.dropped(d, c)...)
	base := written{}
	if h.bases == nil && isOwn && !im.byHand(r, "cards") {
		// The deck was drawn, or counted by the first release.
		untouched := im.recorded(r, "cards", hashOf(o.get("cards")))
		for _, n := range all {
			base[countKey(n.def)] = unknown
			if untouched {
				base[countKey(n.def)] = countHash(have[n.def])
			}
		}
	}
	h.bases = append([]written{base}, h.bases...)
	for _, n := range all {
		digest := c.exported[n.def]
		if c.whole && len(c.exported) > 0 {
			digest = cmp.Or(digest, cardfile.Digest("0"))
		}
		has := func(copies int) bool { return cardfile.Digest(strconv.Itoa(copies)) == digest }
		h.fromExport = n.def.Pack == im.name && im.isFromExport(cardRef(n.def.ID))
		if n.def.Pack == im.name && im.added[cardRef(n.def.ID)] && have[n.def] == 0 {
			// A card that is new has no past in the deck, whatever another of its name had.
			base[countKey(n.def)], digest = none, ""
		}
		exported := stamp{digest, has(n.copies), func() bool { return has(have[n.def]) }}
		switch h.decide(comparison{key: countKey(n.def), file: countHash(n.copies), pack: countHash(have[n.def]), stamp: exported}) {
		case take:
			taken = append(taken, n)
		case conflict:
			im.clashes = append(im.clashes, fmt.Sprintf("the count of %s in %s (%d, not %d)", n.def.ID, d.ID, have[n.def], n.copies))
		case keep:
		}
	}
	if len(h.now) > 0 || len(c.exported) == 0 {
		h.now[countedKey] = ""
	}
	if im.stale[r] != nil {
		// From now on the deck is never written anew, even if it is put back as it was.
		im.stale[r]["cards"] = unknown
	}
	return taken
}

// dropped returns the cards that a deck loses although the file has no count for them:
// all if it is listed whole, and otherwise those that came from a row that is gone.
func (im *importer) dropped(d *kernel.Deck, c counted) (counts []count) {
	given := map[*kernel.Def]bool{}
	for _, n := range c.counts {
		given[n.def] = true
	}
	exported := slices.SortedFunc(maps.Keys(c.exported), func(a, b *kernel.Def) int { return cmp.Compare(countKey(a), countKey(b)) })
	for _, def := range slices.Concat(d.Cards, exported) {
		_, gone := im.stale[cardRef(def.ID)][madeHere]
		if !given[def] && (c.whole || gone && def.Pack == im.name) {
			counts, given[def] = append(counts, count{def, 0}), true
		}
	}
	return counts
}
