package cardfile

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// This file has what an export adds to its cards, so that an import can tell where they
// belong and what was edited.

const (
	// StampHeader heads the column of each row's [Stamp].
	StampHeader = "_exported"
	// ChecksumKey, in the last stamp of a file, has the digest of the whole file.
	ChecksumKey = "_file"
	// DeckPrefix begins the header of the counts of a deck, whose id follows.
	DeckPrefix = Count + ": "
	// HeadersTable, in a database, gives each column of cards the header that it has in a
	// sheet, or none if its values follow from the others.
	HeadersTable = "_headers"
	// ExportedDecksTable, in a database, is the table of decks as it was exported.
	ExportedDecksTable = "_exported_decks"
)

// A Stamp is a row's cell in the column _exported. It records what the row held when it was
// exported, which is the base for the merge when it is imported again.
type Stamp struct {
	// Pack is the card's, in a file with the cards of several.
	Pack string
	// Generated marks a card that phrases generated, which no file of the pack defines.
	Generated bool
	// Digests has the [Digest] of each cell that is not empty, by its key, or for counts by
	// its header. It always has that of the card's id, except in the first release's stamps,
	// which have only those of code.
	Digests map[string]string
}

// Of returns the digest of a key's cell, and whether the stamp covers that key.
func (s Stamp) Of(key string) (digest string, known bool) {
	digest, known = s.Digests[key]
	if !known && s.Digests[ID] != "" {
		return Digest(""), true
	}
	return digest, known
}

// Digest returns a short hash of a cell's text, by which an edit is detected.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))))
	return hex.EncodeToString(sum[:5])
}

func (s Stamp) String() string {
	var parts []string
	if s.Pack != "" {
		parts = append(parts, "pack="+url.PathEscape(s.Pack))
	}
	if s.Generated {
		parts = append(parts, "made")
	}
	for _, key := range slices.Sorted(maps.Keys(s.Digests)) {
		parts = append(parts, url.QueryEscape(key)+"="+s.Digests[key])
	}
	return strings.Join(parts, " ")
}

func readStamp(text string) Stamp {
	s := Stamp{Digests: map[string]string{}}
	for part := range strings.FieldsSeq(text) {
		key, value, _ := strings.Cut(part, "=")
		switch {
		case key == "pack":
			s.Pack, _ = url.PathUnescape(value)
		case part == "made":
			s.Generated = true
		case key == ChecksumKey:
		default:
			key, _ = url.QueryUnescape(key)
			s.Digests[key] = value
		}
	}
	return s
}

// A Deck is one of which a database lists every card.
type Deck struct {
	ID      string
	Entries []DeckEntry
	// Exported are the entries that it had when it was exported.
	Exported []DeckEntry
}

// A DeckEntry is the copies of one card.
type DeckEntry struct {
	Pack, ID string
	Copies   int
}

// exportKey returns the key of a column of stamps or of a deck's counts, or "".
func exportKey(header string) string {
	if before, id, _ := strings.Cut(header, ":"); foldHeader(before) == Count && foldHeader(id) != "" {
		return DeckPrefix + strings.Join(strings.Fields(id), " ")
	} else if header == StampHeader {
		return header
	}
	return ""
}

// takeExportColumns moves the stamps and the counts of named decks out of the cells.
func (r *reader) takeExportColumns() {
	var invalid []string
	r.Columns = slices.DeleteFunc(r.Columns, func(key string) bool {
		deck, counts := strings.CutPrefix(key, DeckPrefix)
		if counts {
			r.Counted = append(r.Counted, deck)
		}
		return counts || key == StampHeader
	})
	for _, c := range r.Cards {
		if cell, has := c.Cells[StampHeader]; has {
			c.Stamp = readStamp(cell.Text)
			delete(c.Cells, StampHeader)
		}
		for _, deck := range r.Counted {
			cell, has := c.Cells[DeckPrefix+deck]
			n, ok := parseCopies(cell)
			if !ok {
				n = 0
				if has {
					invalid = append(invalid, fmt.Sprintf("%q at %s", cell.Text, c.At))
				}
			}
			c.Counts = append(c.Counts, n)
			delete(c.Cells, DeckPrefix+deck)
		}
	}
	if len(invalid) > 0 {
		r.notef("Taken as 0, being no count: %s.", ListFirstFew(invalid))
	}
}

// readExport reads a database that export wrote, and reports false for any other.
func (r *reader) readExport(tables []*rawTable) (bool, error) {
	named := func(name string) *rawTable {
		if i := slices.IndexFunc(tables, func(t *rawTable) bool { return t.name == name }); i >= 0 {
			return tables[i]
		}
		return &rawTable{}
	}
	cards, decks := named("cards"), named("decks")
	if cards.name == "" || named(HeadersTable).name == "" {
		return false, nil
	}
	r.Resolved, cards.name = true, ""
	for _, given := range named(HeadersTable).rows {
		x := slices.Index(cards.headers, given.cell(0).Text)
		if x < 0 {
			continue
		}
		cards.headers[x] = given.cell(1).Text
		for _, row := range cards.rows {
			if cell := &row.cells[x]; cards.headers[x] == "" {
				*cell = Cell{}
			} else if given.cell(2).Text == "true" && IsValue(cell.Text) {
				*cell = literalCell(cell.Text)
			}
		}
	}
	var invalid []string
	for _, row := range decks.rows {
		id := row.cell(0).Text
		n, ok := parseCopies(row.cell(3))
		if !ok || id == "" {
			invalid = append(invalid, row.at)
			continue
		}
		i := slices.IndexFunc(r.Decks, func(d Deck) bool { return d.ID == id })
		if i < 0 {
			i, r.Decks = len(r.Decks), append(r.Decks, Deck{ID: id})
		}
		r.Decks[i].Entries = append(r.Decks[i].Entries, DeckEntry{row.cell(1).Text, row.cell(2).Text, n})
	}
	for _, row := range named(ExportedDecksTable).rows {
		i := slices.IndexFunc(r.Decks, func(d Deck) bool { return d.ID == row.cell(0).Text })
		if n, ok := parseCopies(row.cell(3)); ok && i >= 0 {
			r.Decks[i].Exported = append(r.Decks[i].Exported, DeckEntry{row.cell(1).Text, row.cell(2).Text, n})
		}
	}
	if len(invalid) > 0 {
		r.notef("Left out, for want of a deck or a count: %s.", ListFirstFew(invalid))
	}
	return true, r.addTable(cards)
}
