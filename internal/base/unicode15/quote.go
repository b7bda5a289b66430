package unicode15

import (
	"strconv"
	"unicode/utf8"
)

// Quote returns s as a Go string literal.
func Quote(s string) string { return quote(s, IsPrint) }

// QuoteToGraphic is like [Quote], and escapes only what is not graphic.
func QuoteToGraphic(s string) string { return quote(s, IsGraphic) }

// QuoteRune returns r as a Go character literal.
func QuoteRune(r rune) string { return quoteRune(r, IsPrint) }

// QuoteRuneToGraphic is like [QuoteRune], and escapes only what is not graphic.
func QuoteRuneToGraphic(r rune) string { return quoteRune(r, IsGraphic) }

// quote leaves the escapes to Go's quoting to ASCII, which looks at no table.
func quote(s string, shown func(rune) bool) string {
	if IsASCII(s) {
		return strconv.QuoteToASCII(s)
	}
	out := append(make([]byte, 0, len(s)+2), '"')
	var escaped []byte
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if size > 1 && shown(r) {
			out = append(out, s[:size]...)
		} else {
			escaped = strconv.AppendQuoteToASCII(escaped[:0], s[:size])
			out = append(out, escaped[1:len(escaped)-1]...)
		}
		s = s[size:]
	}
	return string(append(out, '"'))
}

func quoteRune(r rune, shown func(rune) bool) string {
	if !utf8.ValidRune(r) {
		r = utf8.RuneError
	}
	if r >= utf8.RuneSelf && shown(r) {
		return "'" + string(r) + "'"
	}
	return strconv.QuoteRuneToASCII(r)
}
