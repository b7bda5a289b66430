package importer

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

const (
	decksFile = "decks"
	// maxDeck is the most cards that a pack's deck may hold.
	maxDeck = 10_000
)

// A deck is cards in order, the copies of each together.
type deck struct {
	name  string
	cards []*kernel.Def
}

// A counted deck is one whose counts the file gives.
type counted struct {
	id     string
	counts []count
	// whole marks one that has no other cards.
	whole bool
	// exported has the digest of each count as it was exported, if it was.
	exported map[*kernel.Def]string
}

// writeDecks gives decks the counts that the file has, or else draws decks for the
// game. It has the game deal those that it made.
func (im *importer) writeDecks(linked *link.Linked) error {
	all := im.countedDecks(linked)
	if len(all) == 0 {
		if len(im.declared.Packs) > 1 && im.draws() {
			im.addDecks(linked, im.drawn(linked), true)
		}
		return nil
	}
	var decks []deck
	var recounts []recount
	for _, c := range all {
		old := im.deckFor(linked, c.id)
		if old != nil && !im.isFilesOwn(old, c) && (old.Pack == im.name || im.namesDecks() || len(im.borrowed) > 0) {
			im.Decks, recounts = append(im.Decks, old.ID), append(recounts, recount{old, im.mergeCounts(old, c)})
			continue
		} else if old == nil && len(c.exported) > 0 && im.isOwnExport && !im.partial && !im.Overwrite && im.namesDecks() {
			im.deleted = append(im.deleted, "the deck "+c.id)
			continue
		}
		d := deck{name: newDeckID(c.id)}
		for _, n := range c.counts {
			d.cards = append(d.cards, slices.Repeat([]*kernel.Def{n.def}, min(n.copies, maxDeck+1-len(d.cards)))...)
		}
		switch {
		case im.partial:
			im.notef("The deck %s is not this pack's, and was left out.", c.id)
		case len(d.cards) > maxDeck:
			im.notef("There is no deck, since the counts come to more than its limit of %d cards.", maxDeck)
		case len(d.cards) > 0:
			decks = append(decks, d)
		}
	}
	recounted := len(recounts) > 0
	if len(decks) > 0 || !recounted {
		im.addDecks(linked, decks, false)
	}
	// The file still gives these, and the patch that deals them.
	for r, last := range im.stale {
		if recounted && (r.is("deck") || r.is("patch")) {
			im.record.current.Gave[r] = last
			delete(im.stale, r)
		}
	}
	return im.recountAll(linked, recounts)
}

// deckFor returns the deck that a file's id stands for, or nil if that is still to be made.
func (im *importer) deckFor(linked *link.Linked, id string) *kernel.Deck {
	if d := im.findDeck(linked, id); d != nil || im.partial {
		return d
	}
	d, _ := linked.Deck(im.name + ":" + newDeckID(id))
	return d
}

// newDeckID takes off the name of the pack that a deck was exported from.
func newDeckID(id string) string {
	parts := strings.FieldsFunc(id, func(r rune) bool { return r == ':' })
	for _, part := range slices.Backward(parts) {
		part = strings.TrimSpace(part)
		if part != "" {
			return part
		}
	}
	return "deck"
}

func (im *importer) namesDecks() bool { return len(im.list.Counted)+len(im.list.Decks) > 0 }

// isFilesOwn reports whether a deck is to be written anew: an import made it of this
// file's only column of counts, and it is as that left it.
func (im *importer) isFilesOwn(d *kernel.Deck, c counted) bool {
	r := refOf("deck", d.ID)
	o, exists := im.folder.definitions[r]
	_, made := im.stale[r][madeHere]
	return made && exists && d.Pack == im.name && !im.namesDecks() && len(c.exported) == 0 &&
		im.stale[r]["cards"] == hashOf(o.get("cards")) && hujson.Value{Value: o.Object}.IsStandard()
}

func playable(linked *link.Linked, def *kernel.Def) bool {
	return def != nil && !def.Abstract && len(linked.Unread(def)) == 0
}

// countedDecks returns the file's counts of the playable cards.
func (im *importer) countedDecks(linked *link.Linked) (all []counted) {
	column := func(id, header string, copies func(*card) int) {
		d := counted{id: id, exported: map[*kernel.Def]string{}}
		for i, c := range slices.Concat(im.borrowed, im.cards) {
			id := c.id
			if i >= len(im.borrowed) {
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
		d := counted{id: listed.ID, whole: true, exported: map[*kernel.Def]string{}}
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
		im.notef("Left out of the decks, being no card: %s.", cardfile.Some(unknown))
	}
	// Two columns for one deck would each undo the other.
	seen := map[ref]bool{}
	return slices.DeleteFunc(all, func(d counted) bool {
		r := refOf("deck", newDeckID(d.id))
		if old := im.deckFor(linked, d.id); old != nil {
			r = refOf("deck", trimPack(old.Qualified(), im.name))
		}
		twice := seen[r]
		seen[r] = true
		if twice {
			im.notef("The deck %s is counted twice, and the first counts were taken.", d.id)
		}
		return twice
	})
}

// draws reports whether a file without counts is to give decks. A sheet of cards that
// were in the pack gives none, unless imports are all that the pack has had them from.
func (im *importer) draws() bool {
	hasDecks := false
	for r := range im.folder.definitions {
		if r.is("deck") && im.wasDrawn(r) {
			return true
		}
		hasDecks = hasDecks || r.is("deck") && im.stale[r] == nil
	}
	byHand := slices.ContainsFunc(im.cards, func(c *card) bool { return im.byHand(cardRef(c.id), madeHere) })
	return im.Added == len(im.cards) && im.Added > 0 || !hasDecks && !byHand
}

// wasDrawn reports whether an import drew a deck, and no file has counted it.
func (im *importer) wasDrawn(deck ref) bool {
	isKnown := func(w written) bool { return w["cards"] != unknown }
	return slices.ContainsFunc(im.records(deck), isKnown) && im.byHand(im.countsRef(deck), countedKey)
}

func (im *importer) drawn(linked *link.Linked) []deck {
	if linked.Rules == nil {
		return nil
	}
	var cards []*kernel.Def
	defs := im.defs(linked)
	for _, c := range im.cards {
		if def := defs[cardRef(c.id)]; playable(linked, def) {
			cards = append(cards, def)
		}
	}
	return drawDecks(linked, im.model(), cards, im.name)
}

// addDecks writes decks whole.
func (im *importer) addDecks(linked *link.Linked, decks []deck, drawn bool) {
	isMod := len(im.declared.Packs) > 1
	var kept []string
	made := len(decks)
	decks = slices.DeleteFunc(decks, func(d deck) bool {
		r := refOf("deck", d.name)
		if !drawn {
			im.recordCounts(r, d.cards)
		}
		deleted := im.staysDeleted(r)
		if deleted {
			im.deleted = append(im.deleted, "the deck "+d.name)
		}
		return deleted
	})
	for _, d := range decks {
		entries := []entry{{"deck", jsonedit.Quote(d.name)}, {"cards", im.counts(d)}}
		if zone := im.deckZone(); zone != im.declared.Rules.DrawFrom {
			entries = append(entries, entry{key: "zone", value: jsonedit.Quote(zone.ID)})
		}
		im.Decks = append(im.Decks, d.name)
		r := refOf("deck", d.name)
		if old, err := linked.Deck(im.name + ":" + d.name); err == nil && im.byHand(r, "cards") && maps.Equal(tally(old.Cards), tally(d.cards)) {
			continue // its order and its layout are the designer's
		}
		if _, left := im.merge(definition{r, decksFile, entries, nil}); len(left) > 0 {
			kept = append(kept, d.name)
		}
	}
	if len(kept) > 0 {
		im.notef("Decks kept as written by hand: %s; --overwrite draws them anew.", cardfile.Some(kept))
	}
	if isMod && made == 0 && im.model() != nil {
		im.notef("No deck could be made of these cards, so the game deals its own.")
	} else if isMod {
		im.deal(decks, linked)
	}
}

// countedDeck names the deck of a count column. Among the pack's decks, that is the one
// made of this file, one named like it, or the only one if that lists a card of the file.
func (im *importer) countedDeck(linked *link.Linked) string {
	var own []object
	for _, r := range slices.Sorted(maps.Keys(im.folder.definitions)) {
		hasColumn := slices.ContainsFunc(im.list.Counted, func(id string) bool { return refOf("deck", newDeckID(id)) == r })
		if o := im.folder.definitions[r]; r.is("deck") && !hasColumn {
			own = append(own, o)
		}
	}
	if decks := im.declared.Rules.Decks; len(own) == 0 && len(im.borrowed) > 0 && len(decks) == 1 {
		return decks[0].Qualified()
	} else if len(own) == 0 {
		return im.name
	}
	for _, o := range own {
		if im.stale[im.countsRef(o.ref())] != nil || im.stale[o.ref()] != nil && !im.wasDrawn(o.ref()) {
			return o.id()
		}
	}
	for _, o := range own {
		if im.record.fromAlike(o.ref()) != nil && !im.wasDrawn(o.ref()) {
			return o.id()
		}
	}
	file := strings.TrimSuffix(filepath.Base(im.Source), filepath.Ext(im.Source))
	if o, exists := im.folder.definitions[refOf("deck", file)]; exists && !im.isNamesakesDeck(o.ref()) {
		return o.id()
	}
	if d := im.findDeck(linked, own[0].id()); len(own) == 1 && d != nil && !im.isNamesakesDeck(own[0].ref()) {
		has := tally(d.Cards)
		if slices.ContainsFunc(im.cards, func(c *card) bool { return has[im.findCard(linked, c.id)] > 0 }) || len(has) == 0 {
			return own[0].id()
		}
	}
	// Another file of the same name may have a deck already.
	name := strings.ReplaceAll(file, ":", " ") + " deck"
	id := name
	for n := 2; im.isNamesakesDeck(refOf("deck", id)); n++ {
		id = fmt.Sprint(name, " ", n)
	}
	return id
}

// isNamesakesDeck reports whether a deck was made of an unrelated file with this one's name.
func (im *importer) isNamesakesDeck(deck ref) bool {
	return slices.ContainsFunc(im.record.Sources, func(s *importedFile) bool {
		_, made := s.Gave[deck][madeHere]
		return made && !s.alike && plainName(s.Name) == plainName(im.record.current.Name)
	})
}

// model returns the game's deck that the new ones take after, or nil.
func (im *importer) model() *kernel.Deck {
	rules := im.declared.Rules
	if i := slices.IndexFunc(rules.DefaultDecks, func(d *kernel.Deck) bool { return d.Zone == rules.DrawFrom }); i >= 0 {
		return rules.DefaultDecks[i]
	} else if len(rules.DefaultDecks) > 0 {
		return rules.DefaultDecks[0]
	}
	return nil
}

func (im *importer) deckZone() *kernel.Zone {
	if model := im.model(); model != nil {
		return model.Zone
	} else if rules := im.declared.Rules; rules.DrawFrom == nil && len(rules.Zones) > 0 {
		return rules.Zones[0]
	}
	return im.declared.Rules.DrawFrom
}

func tally(defs []*kernel.Def) map[*kernel.Def]int {
	counts := map[*kernel.Def]int{}
	for _, def := range defs {
		counts[def]++
	}
	return counts
}

func (im *importer) counts(d deck) string {
	counts, lines := tally(d.cards), []string{}
	for _, def := range d.cards {
		id := def.Qualified()
		if im.qualified(def.ID) == id {
			id = def.ID
		}
		if counts[def] > 0 {
			lines, counts[def] = append(lines, fmt.Sprintf("%s: %d", jsonedit.Quote(id), counts[def])), 0
		}
	}
	return block("{", lines, "}")
}

// deal patches the game's rules, so that the new decks stand in for those of their zone.
func (im *importer) deal(decks []deck, linked *link.Linked) {
	definitions := linked.Definitions()
	i := slices.IndexFunc(definitions, func(d link.Definition) bool { return d.Kind() == "rules" && d.Pack() != im.name })
	if i < 0 || len(decks) == 0 {
		return
	}
	var ids []string
	next := 0
	for _, d := range im.declared.Rules.DefaultDecks {
		if d.Zone != im.deckZone() {
			ids = append(ids, d.Qualified())
		} else if next < len(decks) {
			ids, next = append(ids, decks[next].name), next+1
		}
	}
	if next == 0 {
		ids = append(ids, decks[0].name)
	}
	rules := definitions[i].Pack() + ":" + definitions[i].ID()
	if im.staysDeleted(refOf("patch", rules)) {
		return
	}
	entries := []entry{{"patch", `{"rules": ` + jsonedit.Quote(rules) + `}`}, {"decks", listOf(ids)}}
	if _, kept := im.merge(definition{refOf("patch", rules), decksFile, entries, nil}); len(kept) > 0 {
		im.notef("The game deals the decks that were chosen by hand; --overwrite deals the new ones.")
	}
}
