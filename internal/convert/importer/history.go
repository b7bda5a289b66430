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

// A mergeResult is the outcome of merging one value.
type mergeResult uint8

const (
	keepPack mergeResult = iota
	takeFile
	conflict
)

// A comparison is one value on both sides.
type comparison struct {
	key string
	// file and pack are hashes, or noValue.
	file, pack string
	// resolved, if set, returns the hash of the pack's value with all that it inherits.
	resolved func() string
	stamp    stamp
}

// A history has the merge bases of one definition's values, and collects those for the next import.
type history struct {
	// last is this file's part of the record, and now its next.
	last, now valueHashes
	// bases are where to look for a base, in order.
	bases            []valueHashes
	overwrite, moved bool
	// fromExport marks a card that was created from another pack's export, whose stamps describe
	// that pack's card.
	fromExport bool
}

// history returns the bases of a definition, and starts this file's new record of it.
func (im *importer) history(r defKey) *history {
	h := &history{last: im.stale[r], now: valueHashes{}, bases: im.record.others(r), overwrite: im.Overwrite, moved: im.record.moved, fromExport: im.isFromExport(r)}
	if h.last != nil {
		h.bases = []valueHashes{h.last}
	}
	delete(im.stale, r)
	im.record.current.Gave[r] = h.now
	h.carry(createdKey)
	return h
}

func (h *history) base(key string) string {
	for _, w := range h.bases {
		if sum, had := w[key]; had {
			return sum
		}
	}
	return noValue
}

// carry copies a key's entry from the last record to the new one.
func (h *history) carry(key string) {
	for _, key := range []string{key, stampPrefix + key} {
		if sum, had := h.last[key]; had {
			h.now[key] = sum
		}
	}
}

// decide merges a value, and records the file's as the next base, so that a conflict is reported
// only once.
func (h *history) decide(c comparison) mergeResult {
	base := h.base(c.key)
	// An emptied cell stays on record, unlike one that never had a value.
	given := c.file != noValue || slices.ContainsFunc(h.bases, func(w valueHashes) bool { _, had := w[c.key]; return had })
	inFile := c.file == base
	inPack := func() bool { return c.pack == base || base != noValue && c.resolved != nil && c.resolved() == base }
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
		return keepPack
	case h.overwrite && (given || !inFile):
		return takeFile
	case inFile:
		return keepPack
	case inPack():
		return takeFile
	}
	return conflict
}

func hashOf(v *hujson.Value) string {
	if v == nil {
		return noValue
	}
	return hash(canonical(*v))
}

// records returns all that files have given a definition.
func (im *importer) records(def defKey) []valueHashes {
	return append(im.record.others(def), im.stale[def], im.record.current.Gave[def])
}

// byHand reports whether no import has written a key of a definition.
func (im *importer) byHand(def defKey, key string) bool {
	return !slices.ContainsFunc(im.records(def), func(w valueHashes) bool {
		sum, has := w[key]
		return has && sum != noValue
	})
}

// recorded reports whether some file gave a key of a definition the value with a hash.
func (im *importer) recorded(def defKey, key, sum string) bool {
	return slices.ContainsFunc(im.records(def), func(w valueHashes) bool {
		had, has := w[key]
		return has && had == sum
	})
}

func (im *importer) isFromExport(def defKey) bool { return im.recorded(def, createdKey, fromExport) }

// changedByHand reports whether a definition has a value for a key that is not known to be an import's.
func (im *importer) changedByHand(def defKey, key string) bool {
	o, exists := im.folder.definitions[def]
	if !exists || o.holder(key).get(key) == nil {
		return false
	} else if im.Overwrite {
		return im.byHand(def, key)
	}
	value := o.holder(key).get(key)
	return !im.recorded(def, key, hashOf(value)) && !im.recorded(def, key, hashOf(formatted(key, value)))
}
