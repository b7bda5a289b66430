package cardfile

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/cantrip-cards/cantrip/internal/base/spreadsheet"
	"github.com/cantrip-cards/cantrip/internal/base/textfile"
)

// A Cell is a value.
type Cell struct {
	Text string
	// Number is the value as JSON, if it reads as a number.
	Number string
	Form   Form
}

// Form says whether a cell's text may be read as another type.
type Form uint8

// The forms.
const (
	Inferred Form = iota // what someone typed, which may be a number
	Literal              // text, whatever it looks like
	Nested               // a JSON list or object
)

// cleanText returns a text in NFC, without the space around it.
func cleanText(text string) string {
	return norm.NFC.String(strings.TrimFunc(textfile.UnixLines(strings.ToValidUTF8(text, "\ufffd")), func(r rune) bool {
		return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff'
	}))
}

func inferredCell(text string) Cell { return Cell{Text: cleanText(text)} }
func literalCell(text string) Cell  { return Cell{Text: cleanText(text), Form: Literal} }

// A spreadsheet takes an apostrophe in front of a cell to mean text. Export puts
// one where a text would become a formula or a number, and import takes it off.

// IsValue reports whether a text would be read as a number or a bool.
func IsValue(text string) bool {
	_, isFlag := ParseBool(inferredCell(text))
	return isFlag || inferredCell(text).isNumber() || withUnit.MatchString(text)
}

// Guard returns a text as a cell that an import reads back unchanged. It gets an apostrophe in
// front if wanted is set, or if the import would otherwise strip its own apostrophe or the space
// around it.
func Guard(text string, wanted bool) string {
	if guarded := "'" + text; (wanted || sheetCell(text).Text != text) && sheetCell(guarded).Text == text {
		return guarded
	}
	return text
}

// Creator is the creator property of an exported workbook. In such a workbook a text cell is never
// read as a number.
const Creator = "Cantrip"

// sheetCell reads a cell of a sheet, and removes the apostrophe of [Guard]. That of 'Tis stays.
func sheetCell(text string) Cell {
	if rest, marked := strings.CutPrefix(text, "'"); marked && rest != "" {
		if bare := strings.TrimLeft(rest, "'"); spreadsheet.IsFormula(bare) || IsValue(bare) || strings.TrimSpace(bare) != bare {
			return Cell{Text: rest, Form: Literal}
		}
	}
	return inferredCell(text)
}

var yes, no = foldedSet(`true, yes, y, wahr, ja, vrai, oui, verdadero, sí, vero, verdadeiro, waar, истина, да`),
	foldedSet(`false, no, n, falsch, nein, faux, non, falso, onwaar, nee, ложь, нет`)

// ParseBool reads a word for true or false, in several languages.
func ParseBool(c Cell) (value, ok bool) {
	if c.Form != Inferred || len(c.Text) > 12 || strings.ContainsAny(c.Text, " '!?.") {
		return false, false
	}
	w := foldHeader(c.Text)
	return yes[w], yes[w] || no[w]
}
