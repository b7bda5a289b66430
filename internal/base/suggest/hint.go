package suggest

import (
	"cmp"

	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
)

// A Hint is a suggestion both in words, and in a form that an editor can act on.
type Hint struct {
	Text string
	Fix  Fix
}

// A Fix says what can be done about a word that is not known.
type Fix struct {
	// Typed is the word, and Meant what may take its place, or "".
	Typed, Meant string
	// DeclareAs is a type with which the word may be declared instead, or "".
	DeclareAs string
}

// Correct is [Question] as a hint. It is zero if no word is close.
func Correct(word string, among []string) Hint {
	if meant, ok := Closest(word, among); ok {
		return Instead(word, meant)
	}
	return Hint{}
}

// Instead returns the hint that another word was meant.
func Instead(word, meant string) Hint {
	return Hint{Text: "did you mean " + unicode15.Quote(meant) + "?", Fix: Fix{Typed: word, Meant: meant}}
}

// Or gives a hint a text, if it has none.
func (h Hint) Or(text string) Hint {
	h.Text = cmp.Or(h.Text, text)
	return h
}

// Declarable adds that the word may be declared with a type, unless that is "".
func (h Hint) Declarable(word, as string) Hint {
	if as != "" {
		h.Fix.Typed, h.Fix.DeclareAs = word, as
	}
	return h
}
