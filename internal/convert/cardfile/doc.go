// Package cardfile reads the files in which people keep cards: spreadsheets, card databases and
// Forge scripts. It gives them all one shape, a [List] of cards with a [Cell] for each column. It
// knows nothing of packs.
//
// [Read] decompresses a file, recognizes its format by its content, and runs that format's reader.
// A known database's reader maps its fields to columns directly. Any other file becomes a table of
// raw cells, in which heuristics find the header row and the meaning of each column. All formats
// then share the last steps: parsing numbers and counts, and merging reprints. Each guess adds a
// note to the list, and [Options] overrides it.
//
// The files:
//
//	cardfile.go                 List, Card, Options, and the shared last steps
//	open.go, encoding.go          recognizing the format and the text encoding
//	csv.go, xlsx.go, sqlite.go  the general formats of tables
//	json.go, xml.go             the general formats of records
//	mtgjson.go, scryfall.go     Magic's databases; magic.go has what they share
//	forge.go, edopro.go         Forge's and EDOPro's formats
//	hearthstone.go              HearthstoneJSON
//	grid.go                     finding the header row, titles and totals in a sheet
//	table.go, header.go         giving each column its key
//	cell.go, number.go          bools, numbers and the apostrophe that marks text
//	reprint.go                  merging reprints
//	exported.go                 what Cantrip's own exports add
package cardfile
