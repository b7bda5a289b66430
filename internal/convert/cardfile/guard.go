package cardfile

import (
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/spreadsheet"
)

// A spreadsheet takes an apostrophe in front of a cell to mean text. Export puts
// one where a text would become a formula or a number, and import takes it off.

// IsValue reports whether a text reads as a number, or as true or false.
func IsValue(text string) bool {
	_, isFlag := Flag(typed(text))
	return isFlag || typed(text).isNumber() || withUnit.MatchString(text)
}

// Guard returns a text as a cell that comes back as it is. It gets an apostrophe
// if it is to, or else would lose one of its own or the space around it.
func Guard(text string, wanted bool) string {
	if guarded := "'" + text; (wanted || sheetCell(text).Text != text) && sheetCell(guarded).Text == text {
		return guarded
	}
	return text
}

// Creator is that of an exported workbook, in which a text is never a number.
const Creator = "Cantrip"

// sheetCell reads a cell of a sheet. The apostrophe of 'Tis is no guard.
func sheetCell(text string) Cell {
	if rest, marked := strings.CutPrefix(text, "'"); marked && rest != "" {
		if bare := strings.TrimLeft(rest, "'"); spreadsheet.IsFormula(bare) || IsValue(bare) || strings.TrimSpace(bare) != bare {
			return Cell{Text: rest, Form: Literal}
		}
	}
	return typed(text)
}

var yes, no = wordSet(`true, yes, y, wahr, ja, vrai, oui, verdadero, sí, vero, verdadeiro, waar, истина, да`),
	wordSet(`false, no, n, falsch, nein, faux, non, falso, onwaar, nee, ложь, нет`)

// Flag reads a word for true or false.
func Flag(c Cell) (value, ok bool) {
	if c.Form != Typed || len(c.Text) > 12 || strings.ContainsAny(c.Text, " '!?.") {
		return false, false
	}
	w := word(c.Text)
	return yes[w], yes[w] || no[w]
}
