package link

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

// Unread returns the sentences of a card's rules text that no phrase reads, with
// ~ for the card's own name. A card that has any is unplayable: it gets nothing
// from its text, and decks leave it out.
func (l *Linked) Unread(d *kernel.Def) []string { return l.Symbols.unread(d) }

func (s *Symbols) unread(d *kernel.Def) []string {
	if r := s.readings[d]; r != nil {
		return r.unread
	}
	return nil
}

// A Sentence is one that no phrase reads.
type Sentence struct {
	Text string `json:"sentence"`
	// Stop is its end, from where no phrase goes on, if that is known.
	Stop string `json:"stop,omitempty"`
	// Cards are the ids of those that have it.
	Cards []string `json:"cards"`
}

// UnreadSentences returns all that make cards unplayable, the commonest first.
func (l *Linked) UnreadSentences() []Sentence {
	byText := map[string]Sentence{}
	for _, e := range l.Symbols.Defs.Live(merge.Card) {
		for _, text := range slices.Compact(slices.Sorted(slices.Values(l.Unread(l.Symbols.Output(e).Def)))) {
			if !l.Symbols.Output(e).Def.Abstract {
				byText[text] = Sentence{text, cmp.Or(byText[text].Stop, l.Symbols.readings[l.Symbols.Output(e).Def].stops[text]), append(byText[text].Cards, e.ID)}
			}
		}
	}
	return slices.SortedFunc(maps.Values(byText), func(a, b Sentence) int {
		return cmp.Or(cmp.Compare(len(b.Cards), len(a.Cards)), cmp.Compare(a.Text, b.Text))
	})
}

// A Reading is what phrases made of a playable card's text.
type Reading struct {
	// Phrases are the ids of those that were used, each with its pack in front.
	Phrases []string
	// Fields is an object with the keys that the card was given, and Definitions
	// are those that were made for it.
	Fields      *jsontree.Node
	Definitions []*jsontree.Node
	// Stops has the Stop of each [Sentence] that is unread.
	Stops map[string]string
}

// Reading reports false for a card that got nothing from phrases. An unplayable
// one still has the Phrases of the lines that were read.
func (l *Linked) Reading(d *kernel.Def) (Reading, bool) {
	r := l.Symbols.readings[d]
	if r == nil {
		return Reading{}, false
	}
	return Reading{r.phrases, r.fields, r.definitions, r.stops}, r.fields != nil
}
