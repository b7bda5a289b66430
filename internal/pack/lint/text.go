package lint

import (
	"slices"

	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

// maxUnreadWarnings is the most unplayable cards of a pack that get a warning each.
const maxUnreadWarnings = 5

// unreadTexts warns of cards whose text no phrase reads. An import has reported its own,
// a deck those that it lists, and a card with "unread" says so itself.
func (l *linter) unreadTexts() {
	unread := slices.DeleteFunc(slices.Clone(l.cards), func(e *merge.Definition) bool { return l.linked.Unread(l.Output(e).Def) == nil })
	for _, m := range l.Packs {
		if m.IsImported() {
			continue
		}
		var cards []*merge.Definition
		for _, e := range unread {
			if l.Owner(e.Get("text")) == m && e.Get("unread") == nil && !l.IsLeftOut(l.Output(e).Def) {
				cards = append(cards, e)
			}
		}
		if len(cards) > maxUnreadWarnings {
			l.warn(cards[0], cards[0].Get("text").Span, "this card and %d more of %s are unplayable: no phrase reads their text", len(cards)-1, m.Name()).
				Suggestion = "`cantrip unread` lists the sentences"
			continue
		}
		for _, e := range cards {
			l.warn(e, e.Get("text").Span, "this card is unplayable: no phrase reads %q", l.linked.Unread(l.Output(e).Def)[0]).Suggestion = link.UnreadAdvice
		}
	}
}
