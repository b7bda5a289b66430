// Package suggest makes "did you mean" suggestions, by edit distance.
package suggest

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
)

// Closest returns the word in among that is nearest to word, and whether any is near enough for
// word to be a likely typo. A difference in letter case alone is nearest of all. Ties go to the
// word that sorts first, so the order of among does not matter. It never returns word itself.
func Closest(word string, among []string) (string, bool) {
	typed := []rune(unicode15.ToLower(word))
	best, bestDistance := "", allowedEdits(typed)
	for _, candidate := range among {
		if candidate == word || candidate == "" {
			continue
		}
		meant := []rune(unicode15.ToLower(candidate))
		if max(len(meant)-len(typed), len(typed)-len(meant)) > bestDistance {
			continue
		}
		d := editDistance(typed, meant)
		if d < bestDistance || d == bestDistance && (best == "" || candidate < best) {
			best, bestDistance = candidate, d
		}
	}
	return best, best != ""
}

func allowedEdits(typed []rune) int { return min((len(typed)+1)/3, 3) }

// Typos counts the slips by which typed differs from word, or from its beginning. It reports false
// if there are more than most, or than are likely. Letter case counts.
func Typos(word, typed string, most int) (int, bool) {
	a := []rune(typed)
	most = min(most, allowedEdits(a))
	lacking := 0
	for _, r := range a {
		if !strings.ContainsRune(word, r) {
			lacking++
		}
	}
	if lacking > most {
		return 0, false
	}
	distances := prefixDistances(a, []rune(word))
	typos := distances[len(distances)-1]
	// A part of a word says less than a whole one, so it must be nearer.
	if inPart := slices.Min(distances); inPart <= len(a)/4 {
		typos = inPart
	}
	return typos, typos <= most
}

// Question returns `did you mean "x"?` for the closest of some words, or "" if none is close.
func Question(word string, among []string) string { return Correct(word, among).Text }

// LongestPrefix returns the longest name in among that is a prefix of a camel-case name and ends at
// a word boundary, as Draw is of DrawCards.
func LongestPrefix(name string, among []string) (best string, found bool) {
	for _, candidate := range among {
		rest, ok := strings.CutPrefix(name, candidate)
		if next, _ := utf8.DecodeRuneInString(rest); ok && unicode15.IsUpper(next) && len(candidate) > len(best) {
			best = candidate
		}
	}
	return best, best != ""
}

// IsTypo reports whether word is one edit from meant and unlikely to be a word of its own.
// Short words are often one letter apart, so between those only a swap counts.
func IsTypo(word, meant string) bool {
	const short = 4
	if max(len(word)-len(meant), len(meant)-len(word)) > utf8.UTFMax {
		return false
	}
	a, b := []rune(unicode15.ToLower(word)), []rune(unicode15.ToLower(meant))
	if editDistance(a, b) != 1 {
		return false
	}
	slices.Sort(a)
	slices.Sort(b)
	return min(len(a), len(b)) >= short && max(len(a), len(b)) > short || len(a) == short && slices.Equal(a, b)
}

// editDistance counts the insertions, deletions, substitutions and swaps of
// neighbours that turn a into b.
func editDistance(a, b []rune) int { return prefixDistances(a, b)[len(b)] }

// prefixDistances returns the edit distance from a to each b[:i].
func prefixDistances(a, b []rune) []int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, last, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range last {
		last[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			substitution := last[j-1]
			if a[i-1] != b[j-1] {
				substitution++
			}
			row[j] = min(substitution, last[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last
}
