package fmt

import (
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
)

// withUnicode15 returns a directive and an operand that Go prints as it would these, but
// without asking its own Unicode tables what is printable, as it does for %q and %#U.
func withUnicode15(s spec, operand any) (spec, any) {
	padded := spec{verb: 's', flags: s.flags & (minus | zero), width: s.width, precision: -1}
	text, isText := operand.(string)
	switch quotes := s.verb == 'q' && s.flags&plus == 0; {
	case quotes && isText:
		if s.precision >= 0 {
			text = fmt.Sprintf("%.*s", s.precision, text)
		}
		if s.flags&sharp != 0 && strconv.CanBackquote(text) {
			return padded, "`" + text + "`"
		}
		return padded, unicode15.Quote(text)
	case quotes:
		return padded, unicode15.QuoteRune(runeOf(operand))
	case s.verb == 'U' && s.flags&sharp != 0:
		text = fmt.Sprintf("%.*U", max(s.precision, 0), operand)
		if r := runeOf(operand); unicode15.IsPrint(r) {
			text += " '" + string(r) + "'"
		}
		padded.flags &^= zero
		return padded, text
	}
	return s, operand
}

// runeOf returns an int64 or a uint64 as a rune, or -1 if it is out of range.
func runeOf(number any) rune {
	n, _ := number.(uint64)
	if signed, ok := number.(int64); ok {
		n = uint64(signed)
	}
	if n > utf8.MaxRune {
		return -1
	}
	return rune(n)
}
