//go:build ignore

package lib

func opposite(c Card) Card { return c.Controller().Opponent().At(Field, c.Position()) }

func hasRoom(p Player) bool { return len(p.FreePositions(Field)) > 0 }

// deploy has a player pick a free lane for a card, if its side has one.
func deploy(chooser Player, c Card) {
	if lane := chooser.ChoosePosition(c.Controller().FreePositions(Field)); lane >= 0 {
		c.MoveTo(Field, lane)
	}
}

func worth(p Player) int {
	field := p.Cards(Field)
	return 2*p.Get(Life) + 3*field.Sum(Power) + field.Sum(Health) - field.Sum(Damage)
}
