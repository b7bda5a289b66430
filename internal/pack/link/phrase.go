package link

import (
	"slices"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/phrase"
)

// declarePhrases reads the phrases, and reports whether they are all sound.
func (l *linker) declarePhrases() bool {
	before := diag.Count(l.problems)
	for _, e := range l.live(phraseKind) {
		e.phrase = phrase.New(e.at, e.get, &l.problems)
		if e.phrase != nil {
			e.phrase.Rank = len(e.pack.sees)
		}
	}
	// A phrase that is left out would make echoes in those that use it.
	for _, m := range l.members {
		if diag.Count(l.problems) == before && slices.ContainsFunc(l.live(phraseKind), func(e *entry) bool { return e.pack == m }) {
			phrase.Check(l.phrasesOf(m), &l.problems)
		}
	}
	if diag.Count(l.problems) > before {
		return false
	}
	phrase.WarnUnused(l.phrasesOf(nil), &l.problems)
	return true
}

func (l *linker) phrasesOf(m *member) (phrases []*phrase.Phrase) {
	for _, b := range l.entries[phraseKind].seenBy(m) {
		phrases = append(phrases, b.value.phrase)
	}
	return phrases
}

// grammarOf returns what reads the text of a pack's cards, or nil if it sees no phrases.
func (l *linker) grammarOf(m *member) *phrase.Grammar {
	phrases := l.phrasesOf(m)
	if len(phrases) == 0 {
		return nil
	}
	names := phrase.Names{
		Keywords: map[string]phrase.Keyword{}, Types: map[string]string{},
		TypeName: func(id string) string { return "Types." + exported(fold.Ident(id)) },
		Payable: func(symbol string) bool {
			c, err := l.parseCost(m, symbol)
			return err == nil && c.Xs+len(c.Parts) == 0 && c.Generic <= maxSymbol
		},
	}
	for _, b := range l.entries[keywordKind].seenBy(m) {
		names.Keywords[fold.Name(b.id)] = phrase.Keyword{At: b.at, Go: "Keywords." + exported(fold.Ident(b.id))}
	}
	for key, d := range l.types {
		// Where a list names one, a keyword would hide the type.
		if _, hidden := names.Keywords[key]; !hidden && d.seenBy(m) {
			names.Types[key] = d.tag.ID
		}
	}
	return phrase.NewGrammar(phrases, names)
}

// maxSymbol is the most that one symbol in rules text may cost.
const maxSymbol = 1000

// Phrases returns the ids of all phrases, each with its pack in front.
func (l *Linked) Phrases() (ids []string) {
	for _, e := range l.l.live(phraseKind) {
		ids = append(ids, e.pack.Name()+":"+e.id)
	}
	return ids
}
