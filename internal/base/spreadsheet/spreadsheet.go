// Package spreadsheet has what a CSV file needs to open safely in a spreadsheet program:
// a guard against formula injection, and the byte-order mark.
package spreadsheet

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsFormula reports whether a spreadsheet could run a cell of a CSV file as a formula.
// An apostrophe in front makes it text.
func IsFormula(cell string) bool {
	return strings.IndexAny(strings.TrimLeft(cell, " \u00a0"), "=+-@\t\r\n＝＋－＠") == 0
}

// EscapeFormulas puts an apostrophe before a cell that is a formula. It does so after each
// semicolon too, since a spreadsheet that splits at semicolons begins a cell there.
func EscapeFormulas(cell string) string {
	parts := strings.Split(cell, ";")
	for i, part := range parts {
		if IsFormula(strings.TrimLeftFunc(part, func(r rune) bool { return unicode.IsSpace(r) || r == '"' })) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

// WithBOM puts a byte-order mark before UTF-8 that is not all ASCII. Without it, Excel
// reads the file in a legacy encoding.
func WithBOM(csv []byte) []byte {
	if bytes.ContainsFunc(csv, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return append([]byte("\ufeff"), csv...)
	}
	return csv
}
