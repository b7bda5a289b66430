package strings

import (
	"strings"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
)

// Clone returns s. No body can tell a string from its copy.
func Clone(s string) string { return s }

// Repeat returns count copies of s.
func Repeat(b *body.Budget, s string, count int) string {
	if count < 0 {
		body.Raise(body.Panic, "strings.Repeat: negative count")
	}
	b.Alloc(count, int64(len(s)))
	return strings.Repeat(s, count)
}

// Replace returns s with its first n matches of old replaced by new, or all of
// them if n is negative.
func Replace(b *body.Budget, s, old, new string, n int) string {
	matches := Count(b, s, old)
	if n >= 0 {
		matches = min(matches, n)
	}
	if matches == 0 {
		return s
	}
	b.Scan(matches * runeCost)
	b.Alloc(len(s)-matches*len(old), 1)
	b.Alloc(matches, int64(len(new)))
	return strings.Replace(s, old, new, matches)
}

// ReplaceAll returns s with every match of old replaced by new.
func ReplaceAll(b *body.Budget, s, old, new string) string { return Replace(b, s, old, new, -1) }

// Map returns s with each rune changed by mapping, or dropped where that gives
// a negative value.
func Map(b *body.Budget, mapping func(rune) rune, s string) string {
	checkFunc(mapping == nil)
	chargeRunes(b, s)
	b.Alloc(len(s), utf8.UTFMax)
	return strings.Map(mapping, s)
}

// chargeCase charges for a change of letter case, in which an invalid byte
// grows to the three of U+FFFD.
func chargeCase(b *body.Budget, s string) {
	chargeRunes(b, s)
	b.Alloc(len(s), 3)
}

// ToUpper returns s in upper case.
func ToUpper(b *body.Budget, s string) string {
	chargeCase(b, s)
	return unicode15.ToUpper(s)
}

// ToLower returns s in lower case.
func ToLower(b *body.Budget, s string) string {
	chargeCase(b, s)
	return unicode15.ToLower(s)
}

// ToTitle returns s with every letter in its title case.
func ToTitle(b *body.Budget, s string) string {
	chargeCase(b, s)
	return unicode15.ToTitle(s)
}

// Title returns s with the first letter of each word in its title case.
func Title(b *body.Budget, s string) string {
	chargeCase(b, s)
	return unicode15.Title(s)
}

// ToValidUTF8 returns s with each run of invalid bytes replaced.
func ToValidUTF8(b *body.Budget, s, replacement string) string {
	chargeRunes(b, s)
	if utf8.ValidString(s) {
		return s
	}
	b.Alloc(len(s), 1)
	b.Alloc((len(s)+1)/2, int64(len(replacement)))
	return strings.ToValidUTF8(s, replacement)
}

// A Replacer replaces several strings in one pass.
type Replacer struct {
	oldnew []string
	// cost is the work of trying every old string at one position.
	cost int
}

// NewReplacer returns a Replacer for pairs of old and new strings. Where two
// match at one position, the earlier pair wins.
func NewReplacer(b *body.Budget, oldnew ...string) *Replacer {
	if len(oldnew)%2 == 1 {
		body.Raise(body.Panic, "strings.NewReplacer: odd number of arguments")
	}
	b.Alloc(len(oldnew)+2, stringSize)
	r := &Replacer{oldnew: append([]string(nil), oldnew...)}
	for i := 0; i < len(oldnew); i += 2 {
		r.cost += runeCost + len(oldnew[i])
	}
	return r
}

// Replace returns s with all replacements made, none overlapping another.
func (r *Replacer) Replace(b *body.Budget, s string) string {
	if r == nil {
		body.Raise(body.Nil, "nil *strings.Replacer")
	}
	b.Scan(min(r.cost, 1<<32) * (len(s) + 1))
	var out Builder
	written := 0
	// An empty old string matches once at a position, and then gives way.
	afterEmpty := false
	for at := 0; at <= len(s); {
		old, replacement, found := r.match(s[at:], afterEmpty)
		afterEmpty = found && old == ""
		if !found {
			at++
			continue
		}
		_, _ = out.WriteString(b, s[written:at])
		_, _ = out.WriteString(b, replacement)
		at += len(old)
		written = at
	}
	if out.shared == nil {
		return s
	}
	_, _ = out.WriteString(b, s[written:])
	return out.String()
}

func (r *Replacer) match(s string, skipEmpty bool) (old, replacement string, found bool) {
	for i := 0; i < len(r.oldnew); i += 2 {
		if old := r.oldnew[i]; strings.HasPrefix(s, old) && (old != "" || !skipEmpty) {
			return old, r.oldnew[i+1], true
		}
	}
	return "", "", false
}
