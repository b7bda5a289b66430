package strconv

import (
	"strconv"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
)

// chargeQuote charges for the worst case, in which each byte becomes \xNN.
func chargeQuote(b *body.Budget, s string) {
	b.Scan(len(s) * digitCost)
	b.Alloc(len(s)+1, 4)
}

// Unquote returns the value of the Go string or character literal s.
func Unquote(b *body.Budget, s string) (string, error) {
	chargeQuote(b, s)
	return strconv.Unquote(s)
}

// Quote returns s as a Go string literal.
func Quote(b *body.Budget, s string) string {
	chargeQuote(b, s)
	return unicode15.Quote(s)
}

// QuoteToASCII is like [Quote], and escapes all that is not ASCII.
func QuoteToASCII(b *body.Budget, s string) string {
	chargeQuote(b, s)
	return strconv.QuoteToASCII(s)
}

// QuoteToGraphic is like [Quote], and escapes only what is not graphic.
func QuoteToGraphic(b *body.Budget, s string) string {
	chargeQuote(b, s)
	return unicode15.QuoteToGraphic(s)
}

// QuoteRune returns r as a Go character literal.
func QuoteRune(b *body.Budget, r rune) string {
	b.Alloc(1, numberSize)
	return unicode15.QuoteRune(r)
}

// QuoteRuneToASCII is like [QuoteRune], and escapes all that is not ASCII.
func QuoteRuneToASCII(b *body.Budget, r rune) string {
	b.Alloc(1, numberSize)
	return strconv.QuoteRuneToASCII(r)
}

// QuoteRuneToGraphic is like [QuoteRune], and escapes only what is not graphic.
func QuoteRuneToGraphic(b *body.Budget, r rune) string {
	b.Alloc(1, numberSize)
	return unicode15.QuoteRuneToGraphic(r)
}

// QuotedPrefix returns the Go string or character literal that s begins with.
func QuotedPrefix(b *body.Budget, s string) (string, error) {
	b.Scan(len(s) * digitCost)
	return strconv.QuotedPrefix(s)
}

// CanBackquote reports whether s can stand unchanged in a one-line raw string.
func CanBackquote(b *body.Budget, s string) bool {
	b.Scan(len(s) * digitCost)
	return strconv.CanBackquote(s)
}

// IsPrint reports whether r is a letter, mark, number, punctuation, symbol or the ASCII space.
func IsPrint(r rune) bool { return unicode15.IsPrint(r) }

// IsGraphic reports whether r is printable or a space of any width.
func IsGraphic(r rune) bool { return unicode15.IsGraphic(r) }
