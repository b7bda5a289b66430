// Package unicode15 classifies characters, changes their case and quotes them by Unicode 15.0,
// whichever Go builds it. Go's own tables follow Unicode from release to release, so whatever can
// reach a game's result uses this package in their place.
//
// A function that has the name of one in unicode, strings or strconv gives what that gives in Go
// 1.26.
//
// tables.go is generated. It holds character classes as inversion lists, which this file searches,
// and case mappings as ranges, which case.go applies. quote.go has the quoting.
package unicode15

import (
	"slices"
	"strings"
	"unicode/utf8"
)

//go:generate go run ./generate

// A set is an inversion list: the runes at which membership changes, in order.
type set []rune

func (s set) has(r rune) bool {
	if r < utf8.RuneSelf { // The few edges within ASCII come first.
		s = s[:min(len(s), 6)]
	}
	i, isEdge := slices.BinarySearch(s, r)
	return (i%2 == 0) == isEdge
}

// IsAssigned reports whether r has any meaning.
func IsAssigned(r rune) bool { return assigned.has(r) }

// AllAssigned reports whether every rune of s has a meaning.
func AllAssigned(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return !IsAssigned(r) })
}

// IsLetter reports whether r is in category L.
func IsLetter(r rune) bool { return letters.has(r) }

// IsUpper reports whether r is in category Lu.
func IsUpper(r rune) bool { return capitals.has(r) }

// IsDigit reports whether r is in category Nd.
func IsDigit(r rune) bool { return digits.has(r) }

// IsMark reports whether r is in category M.
func IsMark(r rune) bool { return marks.has(r) }

// IsNonspacingMark reports whether r is in category Mn.
func IsNonspacingMark(r rune) bool { return nonspacingMarks.has(r) }

// IsDash reports whether r is in category Pd.
func IsDash(r rune) bool { return dashes.has(r) }

// IsPrint reports whether r is a letter, mark, number, punctuation, symbol or the ASCII space.
func IsPrint(r rune) bool { return printable.has(r) }

// IsGraphic reports whether r is printable or a space of any width.
func IsGraphic(r rune) bool { return printable.has(r) || blanks.has(r) }

// IsLatinOrGreek reports whether r is of one of these scripts.
func IsLatinOrGreek(r rune) bool { return latinOrGreek.has(r) }

// IsUnspaced reports whether r is Han, Hiragana, Katakana or Thai, which have no spaces between words.
func IsUnspaced(r rune) bool { return unspaced.has(r) }

// IsASCII reports whether s is the same in every version of Unicode, by being ASCII.
func IsASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
