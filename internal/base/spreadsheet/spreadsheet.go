// Package spreadsheet has what a CSV file needs to open safely in a spreadsheet program:
// a guard against formula injection, and the byte-order mark.
package spreadsheet

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsFormula reports whether a spreadsheet could run a cell of a CSV file as a formula.
// An apostrophe in front makes it text.
func IsFormula(cell string) bool {
	return strings.IndexAny(strings.TrimLeft(cell, " \u00a0"), "=+-@\t\r\n＝＋－＠") == 0
}

// EscapeFormulas puts an apostrophe before a cell that is a formula, and before those within it.
func EscapeFormulas(cell string) string {
	cell = EscapeWithin(cell)
	if IsFormula(strings.TrimLeftFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || r == '"' })) {
		return "'" + cell
	}
	return cell
}

// formulaStart matches the start of a formula, with any apostrophes before it.
const formulaStart = `('*[\p{Zs}"]*[-=+@＝＋－＠])`

var (
	formulaWithin = regexp.MustCompile(`([;\t\n])` + formulaStart)
	escapedWithin = regexp.MustCompile(`([;\t\n])'` + formulaStart)
)

// EscapeWithin puts an apostrophe before each formula that follows a semicolon, tab or line break.
// A spreadsheet that expects another separator than the file has begins a cell there.
func EscapeWithin(cell string) string { return formulaWithin.ReplaceAllString(cell, "$1'$2") }

// UnescapeWithin undoes [EscapeWithin].
func UnescapeWithin(cell string) string {
	if !strings.Contains(cell, "'") {
		return cell
	}
	return escapedWithin.ReplaceAllString(cell, "$1$2")
}

// WithBOM puts a byte-order mark before UTF-8 that is not all ASCII. Without it, Excel
// reads the file in a legacy encoding.
func WithBOM(csv []byte) []byte {
	if bytes.ContainsFunc(csv, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return append([]byte("\ufeff"), csv...)
	}
	return csv
}
