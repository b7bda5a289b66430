package strings

import (
	"iter"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// Split returns the pieces of s between each sep, or its runes if sep is empty.
func Split(b *body.Budget, s, sep string) []string { return SplitN(b, s, sep, -1) }

// SplitAfter is like [Split], and leaves each sep on the piece before it.
func SplitAfter(b *body.Budget, s, sep string) []string { return SplitAfterN(b, s, sep, -1) }

// SplitN is like [Split], and gives at most n pieces unless n is negative.
func SplitN(b *body.Budget, s, sep string, n int) []string {
	return slices.Clip(strings.SplitN(s, sep, chargePieces(b, s, sep, n)))
}

// SplitAfterN is like [SplitAfter], and gives at most n pieces unless n is negative.
func SplitAfterN(b *body.Budget, s, sep string, n int) []string {
	return slices.Clip(strings.SplitAfterN(s, sep, chargePieces(b, s, sep, n)))
}

// chargePieces returns the number of pieces that it charged for.
func chargePieces(b *body.Budget, s, sep string, limit int) int {
	n := Count(b, s, sep) + 1
	if limit >= 0 {
		n = min(n, limit)
	}
	b.Alloc(n, stringSize)
	return n
}

// Fields returns the pieces of s between runs of white space.
func Fields(b *body.Budget, s string) []string {
	chargeRunes(b, s)
	n := 0
	for range strings.FieldsSeq(s) {
		n++
	}
	b.Alloc(n, stringSize)
	return slices.Clip(strings.Fields(s))
}

// FieldsFunc returns the pieces of s between runs of runes that satisfy f.
func FieldsFunc(b *body.Budget, s string, f func(rune) bool) []string {
	checkFunc(f == nil)
	chargeRunes(b, s)
	// Counting first would call f twice, so this charges for the most there can be.
	b.Alloc((len(s)+1)/2, stringSize)
	return slices.Clip(slices.AppendSeq([]string{}, fieldsFunc(s, f)))
}

// fieldsFunc calls f once for each rune, in order, which Go does not promise.
func fieldsFunc(s string, f func(rune) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, inField := 0, false
		for at, r := range s {
			was := inField
			inField = !f(r)
			if inField && !was {
				start = at
			} else if was && !inField && !yield(s[start:at]) {
				return
			}
		}
		if inField {
			yield(s[start:])
		}
	}
}

// Join returns elems with sep between them.
func Join(b *body.Budget, elems []string, sep string) string {
	b.Scan(len(elems) * stringSize)
	b.Alloc(len(elems)-1, int64(len(sep)))
	size := 0
	for _, e := range elems {
		size += len(e)
	}
	b.Alloc(size, 1)
	return strings.Join(elems, sep)
}

// Lines yields the lines of s, each with its newline. Like every sequence of
// this package, it starts afresh each time that it is ranged over.
func Lines(b *body.Budget, s string) func(yield func(string) bool) {
	return charged(b, s, "\n", func() iter.Seq[string] { return strings.Lines(s) })
}

// SplitSeq yields what [Split] returns.
func SplitSeq(b *body.Budget, s, sep string) func(yield func(string) bool) {
	return charged(b, s, sep, func() iter.Seq[string] { return strings.SplitSeq(s, sep) })
}

// SplitAfterSeq yields what [SplitAfter] returns.
func SplitAfterSeq(b *body.Budget, s, sep string) func(yield func(string) bool) {
	return charged(b, s, sep, func() iter.Seq[string] { return strings.SplitAfterSeq(s, sep) })
}

// FieldsSeq yields what [Fields] returns.
func FieldsSeq(b *body.Budget, s string) func(yield func(string) bool) {
	return charged(b, s, "", func() iter.Seq[string] { return strings.FieldsSeq(s) })
}

// FieldsFuncSeq yields what [FieldsFunc] returns.
func FieldsFuncSeq(b *body.Budget, s string, f func(rune) bool) func(yield func(string) bool) {
	checkFunc(f == nil)
	return charged(b, s, "", func() iter.Seq[string] { return fieldsFunc(s, f) })
}

// charged returns a sequence that pays for its search through s on every run.
func charged(b *body.Budget, s, sep string, start func() iter.Seq[string]) func(yield func(string) bool) {
	b.Alloc(4, stringSize)
	return func(yield func(string) bool) {
		checkFunc(yield == nil)
		chargeRunes(b, s)
		chargeSearch(b, s, sep)
		start()(yield)
	}
}
