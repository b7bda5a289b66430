package importer

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/query/fields"
)

// An exported file records which pack each row belongs to, and a digest of each cell.

// A stamp compares a value with what it was when it was exported. The zero value means that it was
// not exported.
type stamp struct {
	digest string
	// inFile and inPack say whether each side still has that value.
	inFile bool
	inPack func() bool
}

var emptyDigest = cardfile.Digest("")

// removeForeignRows takes out of the list the rows that must not be written into the pack: those of other
// packs, and the cards that phrases generate. Their counts are still used.
func (im *importer) removeForeignRows() {
	isOwn := func(c *cardfile.Card) bool { return c.Stamp.Pack == im.name }
	cameFromHere := slices.ContainsFunc(im.list.Cards, isOwn)
	others, before := map[string]bool{}, len(im.list.Cards)
	im.list.Cards = slices.DeleteFunc(im.list.Cards, func(c *cardfile.Card) bool {
		if c.Stamp.Generated {
			return true
		} else if c.Stamp.Pack == "" || isOwn(c) {
			return false
		}
		id := c.Stamp.Pack + ":" + cmp.Or(c.Cells[cardfile.ID].Text, c.Cells[cardfile.Name].Text)
		_, err := im.declared.Card(id)
		switch {
		case err == nil:
			im.foreignRows = append(im.foreignRows, &card{Card: c, id: id})
		case cameFromHere && !im.loads(c.Stamp.Pack):
			im.partial = true
		default:
			return false // a copy of a row, under a new name
		}
		others[c.Stamp.Pack] = true
		return true
	})
	im.list.Rows -= before - len(im.list.Cards)
	if len(others) > 0 {
		im.notef("The cards of %s are not this pack's, so only their counts were read.", cardfile.ListFirstFew(slices.Sorted(maps.Keys(others))))
	}
}

func (im *importer) loads(pack string) bool {
	for _, p := range im.declared.Packs {
		if p.Name() == pack {
			return true
		}
	}
	return false
}

// stamps returns the stamp of each key that a row has a cell for, given its card in the pack.
func (im *importer) stamps(c *card, o object) map[string]stamp {
	if c == nil || len(c.Stamp.Digests) == 0 {
		return nil
	}
	stamps := map[string]stamp{}
	name := column{from: cardfile.Name, key: cardfile.Name, value: guessJSON}
	for _, col := range slices.Concat([]column{name}, im.columns) {
		digest, known := c.Stamp.Of(col.key)
		if !known || col.key == cardfile.Effect && c.prose {
			continue
		}
		cell := c.Cells[col.from]
		inFile := cardfile.Digest(cell.Text) == digest
		if cell.Text != "" && !inFile && col.value(cell) != "" {
			// A spreadsheet may have saved 1.5 as 1,50, or true as WAHR.
			inFile = hasDigest(new(mustParse(col.value(cell))), digest)
		}
		if col.key == unreadKey && inFile {
			continue // The cell has only a part of the value.
		}
		// A value that a stat cannot hold is exported in that stat's column.
		own, invalid := o.holder(col.key).get(col.key), o.get("x-"+col.key)
		inPack := func() bool {
			if col.key == unreadKey || hasDigest(own, digest) || own == nil && invalid != nil && hasDigest(invalid, digest) {
				return true
			}
			v := im.resolved(cardKey(c.id), col.key)
			return cardfile.Digest(v.String()) == digest || v.Kind == fields.None && cardfile.Digest("null") == digest
		}
		stamps[col.key] = stamp{digest, inFile, inPack}
		key := "x-" + col.key
		_, exported := c.Stamp.Digests[key]
		if !exported && !im.hasColumn(key) {
			stamps[key] = stamp{digest, inFile, func() bool { return invalid == nil && inPack() || invalid != nil && hasDigest(invalid, digest) }}
			if invalid != nil && own != nil && !hasDigest(invalid, digest) {
				delete(stamps, key) // It was added by hand, and is not this cell's.
			}
		}
	}
	return stamps
}

// hasDigest reports whether an export could have written a value as the cell with a digest.
func hasDigest(v *hujson.Value, digest string) bool {
	if v == nil {
		return digest == emptyDigest
	}
	text := strings.TrimPrefix(canonical(*v), `"`)
	texts := []string{text}
	switch v.Value.Kind() {
	case '[':
		texts = append(texts, strings.ReplaceAll(text, "\n", ", "))
	case '0':
		if f, err := strconv.ParseFloat(text, 64); err == nil {
			texts = append(texts, fields.Value{Kind: fields.Decimal, Decimal: f}.String())
		}
	}
	return slices.ContainsFunc(texts, func(text string) bool { return cardfile.Digest(text) == digest })
}

// isExportedCard reports whether a row is that of the card it was exported for, and no copy under a new name.
func (c *card) isExportedCard() bool { return c.Stamp.Digests[cardfile.ID] == cardfile.Digest(c.id) }

// exportedHere reports whether the file was exported from this pack, judging by whether the pack
// has at least a third of its cards.
func (im *importer) exportedHere() bool {
	rows, present := 0, 0
	for _, c := range im.cards {
		_, exists := im.folder.definitions[cardKey(c.id)]
		if c.isExportedCard() {
			rows++
		}
		if c.isExportedCard() && exists && !im.isFromExport(cardKey(c.id)) {
			present++
		}
	}
	return present > 0 && 3*present >= rows
}
