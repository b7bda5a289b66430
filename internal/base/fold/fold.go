// Package fold normalizes names: to compare them regardless of case and accents, and to make Go
// identifiers of them.
package fold

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
)

var spelledOut = map[rune]string{
	'æ': "ae", 'œ': "oe", 'ß': "ss", 'ø': "o", 'đ': "d", 'ł': "l", 'ı': "i", 'ς': "σ",
	'’': "'", '‘': "'", '“': `"`, '”': `"`,
}

// Name returns the form that a name shares with those that differ from it only
// in letter case, accents, ligatures, curly quotes or spacing. Marks on other
// scripts than Latin and Greek make a different letter, and stay.
func Name(name string) string {
	if isPlainASCII(name) {
		return unicode15.ToLower(name)
	}
	name = unicode15.ToLower(strings.Join(strings.Fields(name), " "))
	if unicode15.IsASCII(name) {
		return name
	}
	var b strings.Builder
	accentable := false
	for _, r := range normalize(norm.NFD, name) {
		if !unicode15.IsNonspacingMark(r) {
			accentable = unicode15.IsLatinOrGreek(r)
		} else if accentable {
			continue
		}
		if s, ok := spelledOut[r]; ok {
			b.WriteString(s)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// normalize is form.String by Unicode 15.0. The library's tables are chosen by the version of
// Go, but Unicode never changes the normal form of text whose runes are all assigned.
func normalize(form norm.Form, s string) string {
	var b strings.Builder
	start := 0
	for at, r := range s {
		if !unicode15.IsAssigned(r) {
			b.WriteString(form.String(s[start:at]))
			b.WriteRune(r)
			start = at + utf8.RuneLen(r)
		}
	}
	return b.String() + form.String(s[start:])
}

// isPlainASCII reports whether a name is ASCII, with single spaces between its words.
func isPlainASCII(name string) bool {
	for i := range len(name) {
		if c := name[i]; c < ' ' || c >= utf8.RuneSelf || c == ' ' && (i == 0 || i == len(name)-1 || name[i-1] == ' ') {
			return false
		}
	}
	return true
}

// Ident returns the Go name of an id: hit_points and "hit points" are HitPoints.
// One that would begin with a digit gets an N in front. It is empty if the id
// has no letter or digit.
func Ident(id string) string {
	var b strings.Builder
	b.Grow(len(id))
	start := true
	for _, r := range normalize(norm.NFC, id) {
		switch {
		case r == '\'' || r == '’':
		case !unicode15.IsLetter(r) && !unicode15.IsDigit(r):
			start = true
		case start:
			if b.Len() == 0 && unicode15.IsDigit(r) {
				b.WriteByte('N')
			}
			b.WriteRune(unicode15.UpperRune(r))
			start = false
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Exported returns the form of a Go name that can follow a group's, as in Stats.Power. Go takes
// only one with a capital there, which many scripts do not have.
func Exported(ident string) string {
	if first, _ := utf8.DecodeRuneInString(ident); !unicode15.IsUpper(first) {
		return "X" + ident
	}
	return ident
}
