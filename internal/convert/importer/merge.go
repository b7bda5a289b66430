package importer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
)

// A definition is what an import has to say of a card, a deck or the like.
type definition struct {
	ref ref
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

// naming has the keys by which a definition is found.
var naming = []string{"id", "name", "group", "deck", "keyword", "patch"}

// A clash is a value that has changed in both the pack and the file.
type clash struct {
	key        string
	pack, file *hujson.Value
}

// describe names a clash, with its values if those are short.
func (c clash) describe(id string) string {
	const longest = 24
	shown := func(v *hujson.Value) string {
		if v == nil {
			return "none"
		}
		return string(hujson.Value{Value: v.Value}.Pack())
	}
	pack, file := shown(c.pack), shown(c.file)
	if c.key == "effect" || max(len(pack), len(file)) > longest || strings.Contains(pack+file, "\n") {
		return fmt.Sprintf("the %s of %s", c.key, id)
	}
	return fmt.Sprintf("the %s of %s (%s, not %s)", c.key, id, pack, file)
}

// merge writes a definition into the pack. It returns whether that changed one that was
// there, and the values that it left because both sides had changed them.
func (im *importer) merge(d definition) (changed bool, clashes []clash) {
	h := im.history(d.ref)
	o, exists := im.folder.definitions[d.ref]
	if !exists {
		im.create(d, h.now)
		return false, nil
	}
	stamps := im.stamps(d.row, o)
	for _, e := range im.withEmptied(d, h, stamps) {
		holder := o.holder(e.key)
		var value *hujson.Value
		if e.value != "" {
			value = new(parse(e.value))
		}
		old := holder.get(e.key)
		c := comparison{key: e.key, file: hashOf(value), pack: hashOf(old), stamp: stamps[e.key]}
		v := keep
		switch {
		case e.key == "id":
			// The id serves only to find the card again, whatever has become of its name.
			h.carry(e.key)
			if o.ref() != d.ref && value != nil {
				v, h.now[e.key] = take, c.file
			}
		case d.row == nil && c.file != none && slices.Contains(naming, e.key):
			h.now[e.key] = c.file
		case d.row == nil:
			v = h.decide(c)
		default:
			v = im.decideCell(d.row, h, c)
		}
		switch {
		case v == conflict:
			clashes = append(clashes, clash{e.key, old, value})
		case v == take && value == nil:
			holder.unset(e.key)
		case v == take:
			holder.set(e.key, e.value)
		}
		changed = changed || v == take
	}
	return changed, clashes
}

func (im *importer) create(d definition, now written) {
	o := im.folder.define(d.file, d.ref)
	for _, e := range d.entries {
		o.set(e.key, e.value)
		now[e.key] = hashOf(o.get(e.key))
	}
	now[madeHere] = ""
	if d.row != nil && len(d.row.Stamp.Digests) > 0 {
		now[madeHere] = fromExport
	}
}

// withEmptied returns the entries, and then one with no value for each key that the file may
// have had a value for. Only a file that gave a key takes it away by dropping its column, and
// an export never does.
func (im *importer) withEmptied(d definition, h *history, stamps map[string]stamp) []entry {
	keys := map[string]bool{}
	for _, w := range h.bases {
		for key := range w {
			switch {
			case key == madeHere || strings.HasPrefix(key, stampPrefix):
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

// decideCell is decide for a key of a card, which may also have its value from elsewhere.
func (im *importer) decideCell(row *card, h *history, c comparison) verdict {
	r := cardRef(row.id)
	c.resolved = func() string { return hash(meaningOf(im.resolved(r, c.key))) }
	if c.key == unreadKey && im.list.Resolved {
		h.carry(c.key)
		return keep
	} else if c.key == unreadKey && h.base(c.key) == unknown && c.pack != none {
		// An import works this out, so it has no need of a record of the value.
		h.bases = append([]written{{c.key: c.pack}}, h.bases...)
	}
	// What an export spelt out stays as it was written, or inherited.
	spelt := len(row.Stamp.Digests) > 0 || im.list.Resolved || h.base(c.key) == none
	if c.file != c.pack && c.file != none && spelt && (c.resolved() == c.file || im.list.Resolved && im.hasResolvedText(row, c.key)) {
		c.pack = c.file
	}
	return h.decide(c)
}

// hasResolvedText compares a cell by its text. A database's column has one type, so it may not tell 3 from "3".
func (im *importer) hasResolvedText(row *card, key string) bool {
	return slices.ContainsFunc(im.columns, func(col column) bool {
		return col.key == key && strings.TrimSpace(row.Cells[col.from].Text) == strings.TrimSpace(im.resolved(cardRef(row.id), key).String())
	})
}

// staysDeleted reports whether the file gave a definition that has since been deleted by hand.
// It goes on being recorded, so that it stays deleted the next time too.
func (im *importer) staysDeleted(r ref) bool {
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

// noteHandwork says where the pack was left different from the file. It names all, since a
// clash is told only once.
func (im *importer) noteHandwork() {
	if len(im.clashes) > 0 {
		im.notef("Kept as the pack has it, though the file differs: %s; --overwrite takes the file's.", strings.Join(im.clashes, ", "))
	}
	if len(im.deleted) > 0 {
		im.notef("Deleted from the pack by hand, and left out: %s; --overwrite brings them back.", cardfile.Some(im.deleted))
	}
}
