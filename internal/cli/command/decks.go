package command

import (
	"slices"

	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// warnOfDecks says what the deck rule has against some decks. They are played all
// the same, since trying out an illegal deck is part of designing.
func (c *PackCommand) warnOfDecks(g *loaded.Game, ids []string) {
	for i, id := range ids {
		deck, err := c.Linked.Deck(id)
		if err != nil || slices.Index(ids, id) < i {
			continue
		}
		problems, err := g.CheckDeck(deck.Cards)
		if err != nil {
			Notef(c.Command, "warning: the deck %s cannot be checked: %v", deck.ID, err)
		}
		for _, problem := range problems {
			Notef(c.Command, "warning: the deck %s is not legal: %s", deck.ID, problem)
		}
	}
}
