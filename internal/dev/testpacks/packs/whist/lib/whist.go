//go:build ignore

package whist

const (
	// book is how many tricks of a deal score nothing.
	book        = 6
	pointsToWin = 5
)

// deal gives out all the cards. The dealer's last is shown, and names trumps.
func deal(g Game) {
	leader := g.Players()[g.Get(Deals)%4]
	g.Add(Deals, 1)
	g.Cards(Taken).Move(Deck)
	g.Shuffle(Deck)
	var last Card
	for p := leader; g.Count(Deck) > 0; p = p.Next() {
		p.Set(Tricks, 0)
		last = p.Draw(1).First()
	}
	Suit.Set(g, Suit.Of(last.Reveal()))
	leader.GoNext()
}

// follows reports whether a card is of the suit that was led.
func follows(g Game, c Card) bool {
	return Suit.Of(c) == Suit.Of(g.At(Trick, 0))
}

// void reports whether a player has no card of a suit.
func void(p Player, suit Enum) bool {
	for _, c := range p.Cards(Hand) {
		if Suit.Of(c) == suit {
			return false
		}
	}
	return true
}

func strength(g Game, c Card) int {
	switch {
	case Suit.Of(c) == Suit.Of(g):
		return 100 + c.Get(Rank)
	case follows(g, c):
		return c.Get(Rank)
	}
	return 0
}

// takeTrick gives the trick to its strongest card, whose player leads the next.
func takeTrick(g Game) {
	cards := g.Cards(Trick)
	winner := slices.MaxFunc(cards, func(a, b Card) int { return strength(g, a) - strength(g, b) }).Owner()
	g.Log(winner, " takes the trick")
	winner.Add(Tricks, 1)
	cards.Move(Taken)
	winner.GoNext()
	if g.Count(Hand) == 0 {
		score(g)
	}
}

// score gives a team a point for each trick over the book.
func score(g Game) {
	over := false
	for _, p := range g.Players() {
		tricks := 0
		for _, partner := range p.Team() {
			tricks += partner.Get(Tricks)
		}
		p.Add(Points, max(tricks-book, 0))
		over = over || p.Get(Points) >= pointsToWin
	}
	if over {
		g.RankBy(func(p Player) int { return p.Get(Points) })
	} else {
		deal(g)
	}
}
