package strings

import (
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// Cut returns the text around the first sep in s, or s if there is none.
func Cut(b *body.Budget, s, sep string) (before, after string, found bool) {
	chargeSearch(b, s, sep)
	return strings.Cut(s, sep)
}

// CutPrefix returns s without prefix, and whether it was there.
func CutPrefix(b *body.Budget, s, prefix string) (after string, found bool) {
	b.Scan(len(prefix))
	return strings.CutPrefix(s, prefix)
}

// CutSuffix returns s without suffix, and whether it was there.
func CutSuffix(b *body.Budget, s, suffix string) (before string, found bool) {
	b.Scan(len(suffix))
	return strings.CutSuffix(s, suffix)
}

// Trim drops the runes of cutset from both ends of s.
func Trim(b *body.Budget, s, cutset string) string {
	chargeSet(b, s, cutset)
	return strings.Trim(s, cutset)
}

// TrimLeft drops the runes of cutset from the start of s.
func TrimLeft(b *body.Budget, s, cutset string) string {
	chargeSet(b, s, cutset)
	return strings.TrimLeft(s, cutset)
}

// TrimRight drops the runes of cutset from the end of s.
func TrimRight(b *body.Budget, s, cutset string) string {
	chargeSet(b, s, cutset)
	return strings.TrimRight(s, cutset)
}

// TrimFunc drops the runes that satisfy f from both ends of s.
func TrimFunc(b *body.Budget, s string, f func(rune) bool) string {
	checkFunc(f == nil)
	chargeRunes(b, s)
	return strings.TrimRightFunc(strings.TrimLeftFunc(s, f), f) // f may keep count, so the order is fixed.
}

// TrimLeftFunc drops the runes that satisfy f from the start of s.
func TrimLeftFunc(b *body.Budget, s string, f func(rune) bool) string {
	checkFunc(f == nil)
	chargeRunes(b, s)
	return strings.TrimLeftFunc(s, f)
}

// TrimRightFunc drops the runes that satisfy f from the end of s.
func TrimRightFunc(b *body.Budget, s string, f func(rune) bool) string {
	checkFunc(f == nil)
	chargeRunes(b, s)
	return strings.TrimRightFunc(s, f)
}

// TrimSpace drops white space from both ends of s.
func TrimSpace(b *body.Budget, s string) string {
	chargeRunes(b, s)
	return strings.TrimSpace(s)
}

// TrimPrefix returns s without prefix, if it begins with it.
func TrimPrefix(b *body.Budget, s, prefix string) string {
	b.Scan(len(prefix))
	return strings.TrimPrefix(s, prefix)
}

// TrimSuffix returns s without suffix, if it ends with it.
func TrimSuffix(b *body.Budget, s, suffix string) string {
	b.Scan(len(suffix))
	return strings.TrimSuffix(s, suffix)
}
