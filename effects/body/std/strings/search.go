// Package strings is Go's strings package as bodies see it.
package strings

import (
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
)

const (
	// runeCost is how many bytes can be copied in the time that it takes to
	// decode and classify one.
	runeCost = 16
	// stringSize is the charge for a string as the element of a slice.
	stringSize = 16
)

// chargeSearch charges for the worst case of looking for sub in s, in which
// every position nearly matches.
func chargeSearch(b *body.Budget, s, sub string) {
	if len(sub) <= 1 {
		b.Scan(len(s))
		return
	}
	b.Scan(4*len(s) + max(len(s)-len(sub), 0)*(len(sub)/8))
}

// chargeRunes charges for going through s rune by rune.
func chargeRunes(b *body.Budget, s string) { b.Scan(len(s) * runeCost) }

// chargeSet charges for looking up each rune of s in set.
func chargeSet(b *body.Budget, s, set string) { b.Scan(len(s)*(runeCost+len(set)) + len(set)*runeCost) }

// checkFunc faults on a nil callback, for which the back ends would give different
// messages.
func checkFunc(isNil bool) {
	if isNil {
		body.Raise(body.Nil, "call of a nil function")
	}
}

// Compare returns -1, 0 or +1 as s sorts before, with or after t.
func Compare(b *body.Budget, s, t string) int {
	b.Scan(min(len(s), len(t)))
	return strings.Compare(s, t)
}

// EqualFold reports whether s and t are equal but for letter case.
func EqualFold(b *body.Budget, s, t string) bool {
	b.Scan(min(len(s), len(t)) * runeCost)
	return unicode15.EqualFold(s, t)
}

// HasPrefix reports whether s begins with prefix.
func HasPrefix(b *body.Budget, s, prefix string) bool {
	b.Scan(len(prefix))
	return strings.HasPrefix(s, prefix)
}

// HasSuffix reports whether s ends with suffix.
func HasSuffix(b *body.Budget, s, suffix string) bool {
	b.Scan(len(suffix))
	return strings.HasSuffix(s, suffix)
}

// Count returns how often substr occurs in s without overlapping.
func Count(b *body.Budget, s, substr string) int {
	if substr == "" {
		chargeRunes(b, s)
	}
	chargeSearch(b, s, substr)
	return strings.Count(s, substr)
}

// Contains reports whether substr is in s.
func Contains(b *body.Budget, s, substr string) bool {
	chargeSearch(b, s, substr)
	return strings.Contains(s, substr)
}

// ContainsAny reports whether any rune of chars is in s.
func ContainsAny(b *body.Budget, s, chars string) bool {
	chargeSet(b, s, chars)
	return strings.ContainsAny(s, chars)
}

// ContainsRune reports whether r is in s.
func ContainsRune(b *body.Budget, s string, r rune) bool {
	chargeRunes(b, s)
	return strings.ContainsRune(s, r)
}

// ContainsFunc reports whether any rune of s satisfies f.
func ContainsFunc(b *body.Budget, s string, f func(rune) bool) bool {
	checkFunc(f == nil)
	chargeRunes(b, s)
	return strings.ContainsFunc(s, f)
}

// Index returns the offset of the first substr in s, or -1.
func Index(b *body.Budget, s, substr string) int {
	chargeSearch(b, s, substr)
	return strings.Index(s, substr)
}

// IndexAny returns the offset of the first rune of s that is in chars, or -1.
func IndexAny(b *body.Budget, s, chars string) int {
	chargeSet(b, s, chars)
	return strings.IndexAny(s, chars)
}

// IndexByte returns the offset of the first c in s, or -1.
func IndexByte(b *body.Budget, s string, c byte) int {
	b.Scan(len(s))
	return strings.IndexByte(s, c)
}

// IndexRune returns the offset of the first r in s, or -1.
func IndexRune(b *body.Budget, s string, r rune) int {
	chargeRunes(b, s)
	return strings.IndexRune(s, r)
}

// IndexFunc returns the offset of the first rune of s that satisfies f, or -1.
func IndexFunc(b *body.Budget, s string, f func(rune) bool) int {
	checkFunc(f == nil)
	chargeRunes(b, s)
	return strings.IndexFunc(s, f)
}

// LastIndex returns the offset of the last substr in s, or -1.
func LastIndex(b *body.Budget, s, substr string) int {
	chargeRunes(b, s)
	chargeSearch(b, s, substr)
	return strings.LastIndex(s, substr)
}

// LastIndexAny returns the offset of the last rune of s that is in chars, or -1.
func LastIndexAny(b *body.Budget, s, chars string) int {
	chargeSet(b, s, chars)
	return strings.LastIndexAny(s, chars)
}

// LastIndexByte returns the offset of the last c in s, or -1.
func LastIndexByte(b *body.Budget, s string, c byte) int {
	chargeRunes(b, s)
	return strings.LastIndexByte(s, c)
}

// LastIndexFunc returns the offset of the last rune of s that satisfies f, or -1.
func LastIndexFunc(b *body.Budget, s string, f func(rune) bool) int {
	checkFunc(f == nil)
	chargeRunes(b, s)
	return strings.LastIndexFunc(s, f)
}
