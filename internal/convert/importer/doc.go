// Package importer makes a pack of a list of cards, or brings a pack up to date with one. It knows
// no game: what a column means is up to the packs' declarations.
//
// [Import] works on a copy of the pack in memory, whose JSON keeps its comments and layout:
//
//  1. Match each row with a card of the pack, and the file with an earlier import.
//  2. Map each column to a card's key or a stat, and declare the new stats.
//  3. Merge each value three ways: the file's, the pack's, and as the base the
//     hash that _import.json has from the last import.
//  4. Merge the decks' counts in the same way, or generate decks.
//  5. Remove what the file no longer gives, unless it was edited or is referred to.
//  6. Check the pack, and write the changed files through a staging folder.
//
// The files:
//
//	importer.go              Import, its steps and its result
//	folder.go, object.go     the pack in memory, and a definition in it
//	identify.go, source.go   matching rows with cards, and files with earlier imports
//	column.go, stat.go       what each column becomes, and a stat's type
//	cell.go, prose.go        cells as JSON, and telling Go from rules text
//	cards.go, merge.go       writing cards, and merging one definition
//	format.go                formatting the bodies in cells
//	history.go               the rule of the three-way merge
//	record.go, stamps.go     its bases: _import.json, and an export's digests
//	decks.go, counts.go      writing decks, and merging their counts
//	recount.go, cardlist.go  changing counts in a deck as it is written
//	deckbuilder.go           generating decks
//	prune.go                 removing definitions
//	save.go, lock.go         writing files so that a crash loses nothing
package importer
