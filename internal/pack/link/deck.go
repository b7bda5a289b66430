package link

import (
	"slices"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

func (l *linker) declareDeck(e *merge.Definition) {
	l.Output(e).Deck = &kernel.Deck{Symbol: e.Symbol(), Zone: l.Rules.DrawFrom}
	l.Rules.Decks = append(l.Rules.Decks, l.Output(e).Deck)
}

func (l *linker) buildDeck(e *merge.Definition) {
	r, d := l.reader(e.ID), l.Output(e).Deck
	if n := e.Get("zone"); n != nil {
		d.Zone = l.zone(r, n)
	} else if d.Zone == nil {
		r.Errorf(e.At, `this game has no zone to draw from, so a deck needs a "zone"`)
	}
	for _, n := range l.nodes(e, "cards") {
		count := 1
		if _, inline := l.Defs.Inline(n); !inline && n.Kind == jsontree.Object {
			r.Only(n, DeckEntryKeys...)
			if n.Get("card") == nil {
				r.Errorf(n, `this entry names no "card"`)
				continue
			}
			count, n = r.Number(n.Get("count"), 0, MaxDeck, 1), n.Get("card")
		}
		if def := l.Concrete(r, l.Defs.ListedRef(r, merge.Card, n), n); l.unread(def) != nil {
			left := r.Errorf(n, "%s is unplayable, so the deck leaves it out: no phrase reads %q", def.ID, l.unread(def)[0])
			left.Severity, left.Suggestion = diag.Warning, UnreadAdvice
			l.leftOut[def] = true
		} else if def != nil {
			d.Cards = append(d.Cards, slices.Repeat([]*kernel.Def{def}, count)...)
			if len(d.Cards) > MaxDeck {
				r.Errorf(n, "the deck is too large: the limit is %d cards", MaxDeck)
				return
			}
		}
	}
	if z := d.Zone; z != nil && z.Capacity > 0 && len(d.Cards) > z.Capacity {
		r.Errorf(e.At, "the deck has %d cards, but %s holds %d", len(d.Cards), z.ID, z.Capacity)
	}
}
