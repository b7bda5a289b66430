//go:build ignore

package market

const (
	handSize   = 5
	stallCount = 5
	rounds     = 40
)

// restock fills the empty stalls from the stock, as far as it goes.
func restock(g Game) {
	g.Cards(Stock).FirstN(stallCount - g.Count(Stalls)).Move(Stalls)
}

// renown adds up every card that a player has.
func renown(p Player) (sum int) {
	for _, z := range []Zone{Deck, Hand, Field, Discard} {
		sum += p.Cards(z).Sum(Renown)
	}
	return sum
}

// upTo returns the cards that cost at most n.
func upTo(n int, cards Pile) Pile {
	return cards.Where(func(c Card) bool { return c.Get(Cost) <= n })
}
