package unicode15

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A mapping is a list of shifts, in order and with no overlap.
type mapping []shift

// A shift adds by to the runes first, first+stride and so on, up to last.
type shift struct{ first, last, stride, by rune }

func (m mapping) of(r rune) rune {
	i, _ := slices.BinarySearchFunc(m, r, func(s shift, r rune) int { return int(s.last) - int(r) })
	if i < len(m) && r >= m[i].first && (r-m[i].first)%m[i].stride == 0 {
		return r + m[i].by
	}
	return r
}

// UpperRune returns r in upper case.
func UpperRune(r rune) rune { return upperCase.of(r) }

// LowerRune returns r in lower case.
func LowerRune(r rune) rune { return lowerCase.of(r) }

// ToUpper returns s in upper case.
func ToUpper(s string) string {
	if IsASCII(s) {
		return strings.ToUpper(s)
	}
	return strings.Map(upperCase.of, s)
}

// ToLower returns s in lower case.
func ToLower(s string) string {
	if IsASCII(s) {
		return strings.ToLower(s)
	}
	return strings.Map(lowerCase.of, s)
}

// ToTitle returns s with every letter in its title case.
func ToTitle(s string) string { return strings.Map(titleCase.of, s) }

// Title returns s with the first letter of each word in its title case.
func Title(s string) string {
	inWord := false
	return strings.Map(func(r rune) rune {
		first := !inWord
		inWord = r == '_' || IsLetter(r) || IsDigit(r) || r >= utf8.RuneSelf && !unicode.IsSpace(r)
		if first {
			return titleCase.of(r)
		}
		return r
	}, s)
}

// EqualFold reports whether s and t are equal but for letter case.
func EqualFold(s, t string) bool {
	for s != "" && t != "" {
		a, aSize := utf8.DecodeRuneInString(s)
		b, bSize := utf8.DecodeRuneInString(t)
		if a != b && foldedCase.of(a) != foldedCase.of(b) {
			return false
		}
		s, t = s[aSize:], t[bSize:]
	}
	return s == t
}
