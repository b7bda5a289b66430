package cardfile

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
)

// printingColumns has the columns in which two printings of one card may differ.
var printingColumns = foldedSet(`source_id, dbf id, uuid, set, sets, set code, set name, edition, expansion, rarity, number, no, nr,
	collector number, card number, artist, illustrator, flavor, flavour, flavor text, flavour text, image, art, picture, pic url,
	language, lang, foil, price, released, release date, multiverse id, watermark, how to earn, how to earn golden, collectible, alias, ot`)

var reminder = regexp.MustCompile(`\([^()]*\)`)

// rulesIdentity is the identity of a card in a database of Magic's, where one
// printing has reminder text and the next has none.
func rulesIdentity(c *Card) string {
	text := strings.Join(strings.Fields(reminder.ReplaceAllString(c.Cells[Text].Text, "")), "")
	return strings.Join([]string{c.Cells[Cost].Text, c.Cells[Type].Text, text, c.Cells["power"].Text, c.Cells["toughness"].Text}, "\x00")
}

// mergeReprints makes one card of the records that differ only as printings do.
func (r *reader) mergeReprints() {
	significant := slices.DeleteFunc(slices.Clone(r.Columns), func(key string) bool { return key == Name || printingColumns[foldHeader(key)] })
	first, differing := map[string]*Card{}, map[string]bool{}
	r.Cards = slices.DeleteFunc(r.Cards, func(c *Card) bool {
		parts := []string{fold.Name(c.Cells[Name].Text), c.identity, c.Stamp.Pack}
		if c.identity == "" {
			for _, key := range significant {
				parts = append(parts, cmp.Or(c.Cells[key].Number, c.Cells[key].Text))
			}
		}
		identity := strings.Join(parts, "\x00")
		kept := first[identity]
		if kept == nil {
			first[identity] = c
			return false
		}
		kept.Copies = min(kept.Copies+c.Copies, maxCopies)
		for i, n := range c.Counts {
			kept.Counts[i] = min(kept.Counts[i]+n, maxCopies)
		}
		for key, cell := range c.Cells {
			switch had, has := kept.Cells[key]; {
			case !has:
				kept.Cells[key] = cell
			case had.Text == cell.Text:
			case key != "set":
				differing[key] = true
			case !slices.Contains(strings.Split(had.Text, ", "), cell.Text):
				kept.Cells[key] = Cell{Text: had.Text + ", " + cell.Text, Form: Literal}
			}
		}
		return true
	})
	if len(differing) > 0 {
		r.notef("Where reprints differ, the first was kept: %s.", strings.Join(slices.Sorted(maps.Keys(differing)), ", "))
	}
}
