package importer

import (
	"fmt"
	"maps"
	"slices"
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

// A deck is a list of cards, with the copies of each together.
type deck struct {
	name  string
	cards []*kernel.Def
}

// A deckCounts is a deck whose counts the file gives.
type deckCounts struct {
	id     string
	counts []count
	// whole marks a deck of which the file lists every card.
	whole bool
	// exported has the digest of each count as it was exported, if it was.
	exported map[*kernel.Def]string
}

// writeDecks gives decks the counts that the file has, or else generates decks for the game. It
// makes the new decks the game's defaults.
func (im *importer) writeDecks(linked *link.Linked) error {
	all := im.countedDecks(linked)
	if len(all) == 0 {
		if len(im.declared.Packs) > 1 && im.generatesDecks() {
			im.addDecks(linked, im.generateDecks(linked), true)
		}
		return nil
	}
	var decks []deck
	var recounts []recount
	for _, c := range all {
		old := im.deckFor(linked, c.id)
		if old != nil && !im.isFilesOwn(old, c) && (old.Pack == im.name || im.namesDecks() || len(im.foreignRows) > 0) {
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
func (im *importer) isFilesOwn(d *kernel.Deck, c deckCounts) bool {
	r := keyOf("deck", d.ID)
	o, exists := im.folder.definitions[r]
	_, made := im.stale[r][createdKey]
	return made && exists && d.Pack == im.name && !im.namesDecks() && len(c.exported) == 0 &&
		im.stale[r]["cards"] == hashOf(o.get("cards")) && hujson.Value{Value: o.Object}.IsStandard()
}

func playable(linked *link.Linked, def *kernel.Def) bool {
	return def != nil && !def.Abstract && len(linked.Unread(def)) == 0
}

// generatesDecks reports whether to generate decks for a file without counts. A file that only updates cards
// of the pack gives none, unless all of those came from imports.
func (im *importer) generatesDecks() bool {
	hasDecks := false
	for r := range im.folder.definitions {
		if r.is("deck") && im.wasGenerated(r) {
			return true
		}
		hasDecks = hasDecks || r.is("deck") && im.stale[r] == nil
	}
	byHand := slices.ContainsFunc(im.cards, func(c *card) bool { return im.byHand(cardKey(c.id), createdKey) })
	return im.Added == len(im.cards) && im.Added > 0 || !hasDecks && !byHand
}

// wasGenerated reports whether an import generated a deck, and no file has given it counts.
func (im *importer) wasGenerated(deck defKey) bool {
	isKnown := func(w valueHashes) bool { return w["cards"] != unknownValue }
	return slices.ContainsFunc(im.records(deck), isKnown) && im.byHand(im.countsKey(deck), countedKey)
}

func (im *importer) generateDecks(linked *link.Linked) []deck {
	if linked.Rules == nil {
		return nil
	}
	var cards []*kernel.Def
	defs := im.defs(linked)
	for _, c := range im.cards {
		if def := defs[cardKey(c.id)]; playable(linked, def) {
			cards = append(cards, def)
		}
	}
	return buildDecks(linked, im.modelDeck(), cards, im.name)
}

// addDecks writes decks whole.
func (im *importer) addDecks(linked *link.Linked, decks []deck, generated bool) {
	isMod := len(im.declared.Packs) > 1
	var kept []string
	made := len(decks)
	decks = slices.DeleteFunc(decks, func(d deck) bool {
		r := keyOf("deck", d.name)
		if !generated {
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
		r := keyOf("deck", d.name)
		if old, err := linked.Deck(im.name + ":" + d.name); err == nil && im.byHand(r, "cards") && maps.Equal(countCopies(old.Cards), countCopies(d.cards)) {
			continue // its order and its layout are the designer's
		}
		if _, left := im.merge(definition{r, decksFile, entries, nil}); len(left) > 0 {
			kept = append(kept, d.name)
		}
	}
	if len(kept) > 0 {
		im.notef("Decks kept as written by hand: %s; --overwrite draws them anew.", cardfile.ListFirstFew(kept))
	}
	if isMod && made == 0 && im.modelDeck() != nil {
		im.notef("No deck could be made of these cards, so the game deals its own.")
	} else if isMod {
		im.setDefaultDecks(decks, linked)
	}
}

// modelDeck returns the game's deck whose size and zone the generated ones copy, or nil.
func (im *importer) modelDeck() *kernel.Deck {
	rules := im.declared.Rules
	if i := slices.IndexFunc(rules.DefaultDecks, func(d *kernel.Deck) bool { return d.Zone == rules.DrawFrom }); i >= 0 {
		return rules.DefaultDecks[i]
	} else if len(rules.DefaultDecks) > 0 {
		return rules.DefaultDecks[0]
	}
	return nil
}

func (im *importer) deckZone() *kernel.Zone {
	if model := im.modelDeck(); model != nil {
		return model.Zone
	} else if rules := im.declared.Rules; rules.DrawFrom == nil && len(rules.Zones) > 0 {
		return rules.Zones[0]
	}
	return im.declared.Rules.DrawFrom
}

func countCopies(defs []*kernel.Def) map[*kernel.Def]int {
	counts := map[*kernel.Def]int{}
	for _, def := range defs {
		counts[def]++
	}
	return counts
}

func (im *importer) counts(d deck) string {
	counts, lines := countCopies(d.cards), []string{}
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

// setDefaultDecks patches the game's rules, so that the new decks replace the default decks of their zone.
func (im *importer) setDefaultDecks(decks []deck, linked *link.Linked) {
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
	if im.staysDeleted(keyOf("patch", rules)) {
		return
	}
	entries := []entry{{"patch", `{"rules": ` + jsonedit.Quote(rules) + `}`}, {"decks", listOf(ids)}}
	if _, kept := im.merge(definition{keyOf("patch", rules), decksFile, entries, nil}); len(kept) > 0 {
		im.notef("The game deals the decks that were chosen by hand; --overwrite deals the new ones.")
	}
}
