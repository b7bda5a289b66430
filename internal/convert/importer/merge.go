package importer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/pack/packfmt"
)

// A definition is the keys and values that the file gives a card, a deck or the like.
type definition struct {
	key defKey
	// file is where it goes if it is new.
	file    string
	entries []entry
	// row is the card's, and nil for anything else.
	row *card
}

type entry struct {
	key string
	// value is JSON.
	value string
}

// identityKeys has the keys that identify a definition.
var identityKeys = []string{"id", "name", "group", "deck", "keyword", "patch"}

// A conflictingValue is a value that has changed in both the pack and the file.
type conflictingValue struct {
	key        string
	pack, file *hujson.Value
}

// describe names a conflict, with its values if those are short.
func (c conflictingValue) describe(id string) string {
	const longest = 24
	shown := func(v *hujson.Value) string {
		if v == nil {
			return "none"
		}
		return jsonOf(v)
	}
	pack, file := shown(c.pack), shown(c.file)
	if c.key == "effect" || max(len(pack), len(file)) > longest || strings.Contains(pack+file, "\n") {
		return fmt.Sprintf("the %s of %s", c.key, id)
	}
	return fmt.Sprintf("the %s of %s (%s, not %s)", c.key, id, pack, file)
}

// merge writes a definition into the pack. It reports whether that changed an existing one, and
// returns the conflicts, for which the pack's values stay.
func (im *importer) merge(d definition) (changed bool, conflicts []conflictingValue) {
	h := im.history(d.key)
	o, exists := im.folder.definitions[d.key]
	if !exists {
		im.create(d, h.now)
		return false, nil
	}
	stamps := im.stamps(d.row, o)
	for _, e := range im.withEmptied(d, h, stamps) {
		holder := o.holder(e.key)
		var value *hujson.Value
		if e.value != "" {
			value = new(mustParse(e.value))
		}
		old := holder.get(e.key)
		compared := old
		if im.formats(d.row, e.key) {
			h.formatBase(e.key, value, old)
			value, compared = formatted(e.key, value), formatted(e.key, old)
		}
		c := comparison{key: e.key, file: hashOf(value), pack: hashOf(compared), stamp: stamps[e.key]}
		v := keepPack
		switch {
		case e.key == "id":
			// The id serves only to find the card again, whatever has become of its name.
			h.carry(e.key)
			if o.defKey() != d.key && value != nil {
				v, h.now[e.key] = takeFile, c.file
			}
		case d.row == nil && c.file != noValue && slices.Contains(identityKeys, e.key):
			h.now[e.key] = c.file
		case d.row == nil:
			v = h.decide(c)
		default:
			v = im.decideCell(d.row, h, c)
		}
		switch {
		case v == conflict:
			conflicts = append(conflicts, conflictingValue{e.key, old, value})
		case v == takeFile && value == nil:
			holder.unset(e.key)
		case v == takeFile:
			holder.set(e.key, jsonOf(value))
		}
		changed = changed || v == takeFile
	}
	return changed, conflicts
}

func (im *importer) create(d definition, now valueHashes) {
	o := im.folder.define(d.file, d.key)
	for _, e := range d.entries {
		if im.formats(d.row, e.key) {
			e.value = packfmt.CardValue(e.key, e.value)
		}
		o.set(e.key, e.value)
		now[e.key] = hashOf(o.get(e.key))
	}
	now[createdKey] = ""
	if d.row != nil && len(d.row.Stamp.Digests) > 0 {
		now[createdKey] = fromExport
	}
}

// withEmptied returns the entries, followed by an empty entry for each key that the file may have
// given a value before. Dropping a column removes a key only if the same file gave that key, and
// never if the file is an export.
func (im *importer) withEmptied(d definition, h *history, stamps map[string]stamp) []entry {
	keys := map[string]bool{}
	for _, w := range h.bases {
		for key := range w {
			switch {
			case key == createdKey || strings.HasPrefix(key, stampPrefix):
			case d.row == nil || im.gives(key) || h.last != nil && len(d.row.Stamp.Digests) == 0:
				keys[key] = true
			default:
				h.carry(key)
			}
		}
	}
	for key := range stamps {
		keys[key] = true
	}
	all := slices.Clone(d.entries)
	for _, e := range all {
		delete(keys, e.key)
	}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		all = append(all, entry{key: key})
	}
	return all
}

// decideCell is [history.decide] for a key of a card, whose value may also be inherited.
func (im *importer) decideCell(row *card, h *history, c comparison) mergeResult {
	r := cardKey(row.id)
	c.resolved = func() string { return hash(canonicalField(im.resolved(r, c.key))) }
	if c.key == unreadKey && im.list.Resolved {
		h.carry(c.key)
		return keepPack
	} else if c.key == unreadKey && h.base(c.key) == unknownValue && c.pack != noValue {
		// The value is derived by the import, so the pack's counts as the base if none was
		// recorded.
		h.bases = append([]valueHashes{{c.key: c.pack}}, h.bases...)
	}
	// An export writes resolved values. Where one is unchanged, the pack keeps its own way of
	// writing or inheriting it.
	spelt := len(row.Stamp.Digests) > 0 || im.list.Resolved || h.base(c.key) == noValue
	if c.file != c.pack && c.file != noValue && spelt && (c.resolved() == c.file || im.list.Resolved && im.hasResolvedText(row, c.key)) {
		c.pack = c.file
	}
	return h.decide(c)
}

// hasResolvedText compares a cell by its text. A database's column has one type, so it may not tell 3 from "3".
func (im *importer) hasResolvedText(row *card, key string) bool {
	return slices.ContainsFunc(im.columns, func(col column) bool {
		return col.key == key && strings.TrimSpace(row.Cells[col.from].Text) == strings.TrimSpace(im.resolved(cardKey(row.id), key).String())
	})
}

// staysDeleted reports whether the file gave a definition that has since been deleted by hand.
// It goes on being recorded, so that it stays deleted the next time too.
func (im *importer) staysDeleted(r defKey) bool {
	last := im.stale[r]
	if last == nil {
		last = maps.Clone(im.record.fromAlike(r))
	}
	if _, exists := im.folder.definitions[r]; exists || last == nil || im.Overwrite {
		return false
	}
	im.record.current.Gave[r] = last
	delete(im.stale, r)
	return true
}

// noteManualEdits notes where the pack was left different from the file. It lists every conflict,
// since each is reported only once.
func (im *importer) noteManualEdits() {
	if len(im.conflicts) > 0 {
		im.notef("Kept as the pack has it, though the file differs: %s; --overwrite takes the file's.", strings.Join(im.conflicts, ", "))
	}
	if len(im.deleted) > 0 {
		im.notef("Deleted from the pack by hand, and left out: %s; --overwrite brings them back.", cardfile.ListFirstFew(im.deleted))
	}
}
