package phrase

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
)

// A word is a run of letters or of digits, a symbol in braces, "'s" or a mark.
type word struct {
	// key is what patterns match: the word in any letter case and typography.
	key        string
	start, end int
}

var plainMarks = map[string]string{"−": "-", "–": "-", "‐": "-", "‑": "-", "∙": "•", "·": "•"}

// split cuts text into words. What stands in brackets is a reminder, and is left out.
func split(text string) (words []word) {
	depth, lastClose := 0, strings.LastIndexByte(text, ')')
	for at := 0; at < len(text); {
		r, _ := utf8.DecodeRuneInString(text[at:])
		end := at + wordLength(text[at:])
		switch {
		case r == '(' && at < lastClose:
			depth++
		case r == ')' && depth > 0:
			depth--
		case depth == 0 && !unicode.IsSpace(r):
			words = append(words, word{keyOf(text[at:end]), at, end})
		}
		at = end
	}
	return words
}

func keyOf(word string) string {
	if runOf(word, func(r rune) bool { return r < utf8.RuneSelf }) == len(word) {
		return unicode15.ToLower(word)
	}
	return cmp.Or(plainMarks[word], fold.Name(word))
}

// isLetter leaves out the scripts that are written without spaces, in which each
// character is a word.
func isLetter(r rune) bool {
	return (unicode15.IsLetter(r) || unicode15.IsMark(r)) && !unicode15.IsUnspaced(r)
}

func runOf(text string, in func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, in))
}

func wordLength(text string) int {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case r == '{':
		if n := strings.IndexAny(text[1:], "{} "); n >= 0 && text[1+n] == '}' {
			return n + 2
		}
	case r == '\'' || r == '’':
		// This keeps the ends of "owner's" and "can't" whole.
		return size + runOf(text[size:], isLetter)
	case unicode15.IsDigit(r):
		return runOf(text, unicode15.IsDigit)
	case isLetter(r):
		return runOf(text, isLetter)
	}
	return size
}

// sentences returns where each sentence of a line ends. Quoted ones do not count.
func sentences(words []word) (ends []int) {
	quoted := false
	for i, w := range words {
		if w.key == `"` {
			quoted = !quoted
		}
		if i == len(words)-1 || !quoted && (w.key == "." || w.key == `"` && i > 0 && words[i-1].key == ".") {
			ends = append(ends, i+1)
		}
	}
	return ends
}
