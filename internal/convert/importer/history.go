package importer

import (
	"slices"

	"github.com/tailscale/hujson"
)

// Each value is merged three ways: the file's and the pack's are compared with a base.
//
//	file    pack     result
//	same    any      the pack's
//	changed same     the file's
//	changed changed  the pack's, with a note
//
// For a row of an export the base is its stamp, until an edit of the cell has been imported.
// Otherwise it is what the record has of this file, or else of the latest other one. A value
// with no base is new on both sides.

// A verdict says what becomes of a value.
type verdict uint8

const (
	keep verdict = iota
	take
	conflict
)

// A comparison is one value on both sides.
type comparison struct {
	key string
	// file and pack are hashes, or none.
	file, pack string
	// resolved, if set, returns the hash of the pack's value with all that it inherits.
	resolved func() string
	stamp    stamp
}

// A history is what is known of a definition's earlier values, and what will be.
type history struct {
	// last is this file's part of the record, and now its next.
	last, now written
	// bases are where to look for a base, in order.
	bases            []written
	overwrite, moved bool
	// fromExport marks a card whose stamps tell of another.
	fromExport bool
}

// history starts this file's record of a definition afresh.
func (im *importer) history(r ref) *history {
	h := &history{last: im.stale[r], now: written{}, bases: im.record.others(r), overwrite: im.Overwrite, moved: im.record.moved, fromExport: im.isFromExport(r)}
	if h.last != nil {
		h.bases = []written{h.last}
	}
	delete(im.stale, r)
	im.record.current.Gave[r] = h.now
	h.carry(madeHere)
	return h
}

func (h *history) base(key string) string {
	for _, w := range h.bases {
		if sum, had := w[key]; had {
			return sum
		}
	}
	return none
}

// carry leaves the record of a key as it was.
func (h *history) carry(key string) {
	for _, key := range []string{key, stampPrefix + key} {
		if sum, had := h.last[key]; had {
			h.now[key] = sum
		}
	}
}

// decide merges a value, and records the file's as the next base. So a conflict is told once.
func (h *history) decide(c comparison) verdict {
	base := h.base(c.key)
	// An emptied cell stays on record, unlike one that never had a value.
	given := c.file != none || slices.ContainsFunc(h.bases, func(w written) bool { _, had := w[c.key]; return had })
	inFile := c.file == base
	inPack := func() bool { return c.pack == base || base != none && c.resolved != nil && c.resolved() == base }
	stamped := c.stamp.digest != ""
	byStamp := stamped && !h.fromExport && h.last[stampPrefix+c.key] != c.stamp.digest
	switch {
	case byStamp:
		inFile, inPack = c.stamp.inFile, c.stamp.inPack
	case stamped && h.fromExport:
		recorded := inPack
		inPack = func() bool { return recorded() || c.stamp.inPack() }
	case stamped && h.moved:
		// This may be another copy of the export, which never had the edit.
		inFile = inFile || c.stamp.inFile
	}
	if byStamp && inFile {
		h.carry(c.key)
		delete(h.now, stampPrefix+c.key)
	} else if given || stamped && c.stamp.digest != emptyDigest {
		h.now[c.key] = c.file
		if stamped && !h.fromExport {
			h.now[stampPrefix+c.key] = c.stamp.digest
		}
	}
	switch {
	case c.file == c.pack:
		return keep
	case h.overwrite && (given || !inFile):
		return take
	case inFile:
		return keep
	case inPack():
		return take
	}
	return conflict
}

func hashOf(v *hujson.Value) string {
	if v == nil {
		return none
	}
	return hash(meaning(*v))
}

// records returns all that files have given a definition.
func (im *importer) records(def ref) []written {
	return append(im.record.others(def), im.stale[def], im.record.current.Gave[def])
}

// byHand reports whether no import has written a key of a definition.
func (im *importer) byHand(def ref, key string) bool {
	return !slices.ContainsFunc(im.records(def), func(w written) bool {
		sum, has := w[key]
		return has && sum != none
	})
}

// recorded reports whether some file gave a key of a definition the value with a hash.
func (im *importer) recorded(def ref, key, sum string) bool {
	return slices.ContainsFunc(im.records(def), func(w written) bool {
		had, has := w[key]
		return has && had == sum
	})
}

func (im *importer) isFromExport(def ref) bool { return im.recorded(def, madeHere, fromExport) }

// changedByHand reports whether a definition has a value for a key that is not known to be an import's.
func (im *importer) changedByHand(def ref, key string) bool {
	o, exists := im.folder.definitions[def]
	if !exists || o.holder(key).get(key) == nil {
		return false
	} else if im.Overwrite {
		return im.byHand(def, key)
	}
	return !im.recorded(def, key, hashOf(o.holder(key).get(key)))
}
