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

// An exported file knows whose its rows are, and what their cells were.

// A stamp compares a value with what it was when it was exported. The zero value says nothing.
type stamp struct {
	digest string
	// inFile and inPack say whether each side still has that value.
	inFile bool
	inPack func() bool
}

var emptyDigest = cardfile.Digest("")

// setAside takes out of the list the rows that are not the pack's to write: those of
// other packs, and the cards that phrases make. They still have their counts.
func (im *importer) setAside() {
	isOwn := func(c *cardfile.Card) bool { return c.Stamp.Pack == im.name }
	cameFromHere := slices.ContainsFunc(im.list.Cards, isOwn)
	others, before := map[string]bool{}, len(im.list.Cards)
	im.list.Cards = slices.DeleteFunc(im.list.Cards, func(c *cardfile.Card) bool {
		if c.Stamp.Made {
			return true
		} else if c.Stamp.Pack == "" || isOwn(c) {
			return false
		}
		id := c.Stamp.Pack + ":" + cmp.Or(c.Cells[cardfile.ID].Text, c.Cells[cardfile.Name].Text)
		_, err := im.declared.Card(id)
		switch {
		case err == nil:
			im.borrowed = append(im.borrowed, &card{Card: c, id: id})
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
		im.notef("The cards of %s are not this pack's, so only their counts were read.", cardfile.Some(slices.Sorted(maps.Keys(others))))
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
	name := column{from: cardfile.Name, key: cardfile.Name, value: natural}
	for _, col := range slices.Concat([]column{name}, im.columns) {
		digest, known := c.Stamp.Of(col.key)
		if !known || col.key == cardfile.Effect && c.prose {
			continue
		}
		cell := c.Cells[col.from]
		inFile := cardfile.Digest(cell.Text) == digest
		if cell.Text != "" && !inFile && col.value(cell) != "" {
			// A spreadsheet may have saved 1.5 as 1,50, or true as WAHR.
			inFile = hasDigest(new(parse(col.value(cell))), digest)
		}
		if col.key == unreadKey && inFile {
			continue // The cell has only a part of the value.
		}
		// A value that a stat cannot hold is exported in that stat's column.
		own, misfit := o.holder(col.key).get(col.key), o.get("x-"+col.key)
		inPack := func() bool {
			if col.key == unreadKey || hasDigest(own, digest) || own == nil && misfit != nil && hasDigest(misfit, digest) {
				return true
			}
			v := im.resolved(cardRef(c.id), col.key)
			return cardfile.Digest(v.String()) == digest || v.Kind == fields.None && cardfile.Digest("null") == digest
		}
		stamps[col.key] = stamp{digest, inFile, inPack}
		key := "x-" + col.key
		_, exported := c.Stamp.Digests[key]
		if !exported && !slices.ContainsFunc(im.columns, func(other column) bool { return other.key == key }) {
			stamps[key] = stamp{digest, inFile, func() bool { return misfit == nil && inPack() || misfit != nil && hasDigest(misfit, digest) }}
			if misfit != nil && own != nil && !hasDigest(misfit, digest) {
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
	text := strings.TrimPrefix(meaning(*v), `"`)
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

// exportedHere reports whether the file was exported from this pack, which then has a fair share of its cards.
func (im *importer) exportedHere() bool {
	rows, present := 0, 0
	for _, c := range im.cards {
		_, exists := im.folder.definitions[cardRef(c.id)]
		if c.isExportedCard() {
			rows++
		}
		if c.isExportedCard() && exists && !im.isFromExport(cardRef(c.id)) {
			present++
		}
	}
	return present > 0 && 3*present >= rows
}
