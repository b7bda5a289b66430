package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
)

// A card is one of the list, with its place in the pack.
type card struct {
	*cardfile.Card
	id string
	// prose marks a row whose effect was a sentence, and went to another key.
	prose bool
	// renamed marks a row whose name is in a card's "was".
	renamed bool
}

func (c *card) name() string { return c.Cells[cardfile.Name].Text }

// identify gives each card its id. Cards that share a name take the ids of those
// in the pack that they are most like, so that each keeps its own body.
func (im *importer) identify() {
	byName, formerly := map[string][]object{}, map[defKey]string{}
	for _, r := range slices.Sorted(maps.Keys(im.folder.definitions)) {
		if o := im.folder.definitions[r]; r.isCard() {
			name := fold.Name(cmp.Or(o.text("name"), o.id()))
			byName[name] = append(byName[name], o)
			if was := o.get("was"); was != nil {
				for id := range strings.SplitSeq(strings.TrimPrefix(canonical(*was), `"`), "\n") {
					formerly[cardKey(id)] = o.id()
				}
			}
		}
	}
	taken := map[defKey]bool{}
	give := func(c *card, id string) {
		if c.id == "" && id != "" && !taken[cardKey(id)] {
			c.id, taken[cardKey(id)] = id, true
		}
	}
	rowsByName := map[string][]*card{}
	for _, from := range im.list.Cards {
		c := &card{Card: from}
		im.cards = append(im.cards, c)
		give(c, c.Cells[cardfile.ID].Text)
		if name := fold.Name(c.name()); c.id == "" && byName[name] != nil {
			rowsByName[name] = append(rowsByName[name], c)
		}
	}
	for name, rows := range rowsByName {
		pairNamesakes(rows, byName[name], taken)
	}
	for _, c := range im.cards {
		if _, exists := im.folder.definitions[cardKey(c.name())]; !exists && c.id == "" {
			give(c, formerly[cardKey(c.name())])
			c.renamed = c.id != ""
		}
		give(c, c.name())
	}
	var numbered []string
	next := map[string]int{}
	for _, c := range im.cards {
		for name := fold.Name(c.name()); c.id == ""; {
			next[name]++
			id := fmt.Sprintf("%s (%d)", c.name(), next[name]+1)
			if _, exists := im.folder.definitions[cardKey(id)]; !exists {
				give(c, id)
				if c.id != "" {
					numbered = append(numbered, id)
				}
			}
		}
	}
	if len(numbered) > 0 {
		im.notef("Different cards share a name, so their ids are numbered: %s.", cardfile.ListFirstFew(numbered))
	}
}

// findSource looks the file up in the record, by the cards that it has.
func (im *importer) findSource() {
	refs := map[defKey]bool{}
	for _, c := range im.cards {
		refs[cardKey(c.id)] = true
	}
	// A card that was renamed in the pack, with "was", keeps its history.
	for _, c := range im.cards {
		was, now := cardKey(c.name()), cardKey(c.id)
		for _, s := range im.record.Sources {
			if c.renamed && s.Gave[was] != nil {
				s.Gave[now] = s.Gave[was]
				delete(s.Gave, was)
			}
		}
	}
	im.stale = im.record.begin(newImportedFile(im.Source, im.Dir), refs)
	im.isOwnExport = im.exportedHere()
}
