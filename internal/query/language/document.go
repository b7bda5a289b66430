package language

import (
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A Document is one file of a pack at one moment. It never changes.
type Document struct {
	// Name is the file's path within its pack, with slashes.
	Name string
	// File is the text as it reads now, without a byte-order mark and with "\n" for each
	// line end. Its Path is absolute, as are those of all files of packs in folders.
	File *diag.File
	// Tree is nil for a Go file, and for JSON that does not parse.
	Tree *jsontree.Node
	// Pack is the file's own pack, and one of Linked.Packs.
	Pack *source.Pack
	// Linked is the pack with its game and mods. It may have errors.
	Linked *link.Linked
	// Problems are those of all files of Linked.
	Problems diag.List
	// Stale is set if Pack, Linked and Problems were made before the latest edits.
	Stale bool
}

// An Edit replaces a span with text, whose lines end in "\n".
type Edit struct {
	diag.Span
	Text string
}
