// Package export writes a game's cards as a spreadsheet, a database or JSON, with the values that
// patches and inheritance have given them.
//
// [New] selects cards and columns from a [fields.CardTable], and [Export.File] writes them. A sheet
// or a database can be edited and imported again. For that each row has a [cardfile.Stamp] with a
// digest of each cell, by which the import tells what was edited. Each file also has a checksum, by
// which [Unedited] tells that it is safe to replace.
//
// The files:
//
//	export.go    the selection, and JSON
//	rows.go      a sheet's rows and their stamps
//	sheet.go     writing CSV and xlsx
//	sqlite.go    writing a database
//	checksum.go  the checksum, in each format
package export
