//go:build ignore

package echoes

func anyCard(g Game) Card {
	zones := []Zone{Field, Field, Field, Shelf, Hand, Grave}
	return g.Cards(zones[g.Random(len(zones))]).Random()
}

// stir changes one thing. The sweeping changes are rare, or they would hide a miss.
func stir(g Game, you Player) {
	c, zones := anyCard(g), []Zone{Field, Field, Shelf, Hand, Grave}
	switch g.Random(13) {
	case 0:
		c.Add(Size, 1)
	case 1:
		c.Add(Notch, 1)
	case 2:
		c.Add(Glow, 1)
	case 3:
		Worn.Set(c, g.Random(2) == 0)
	case 4:
		c.Unset(Size)
	case 5:
		g.Add(Tide, 1)
	case 6:
		you.Add(Coin, 1)
	case 7:
		you.Draw(1)
	case 8, 9:
		c.Move(zones[g.Random(len(zones))])
	case 10:
		you.Put(c, zones[g.Random(len(zones))])
	case 11:
		g.EndPhase()
	case 12:
		upheave(g, you, c)
	}
}

func upheave(g Game, you Player, c Card) {
	switch other := anyCard(g); g.Random(12) {
	case 0:
		c.Boost(Size, 1, EndOfTurn)
	case 1:
		c.Grant(Winged, EndOfPhase)
	case 2:
		c.Grant(Rich, EndOfTurn)
	case 3:
		c.Rename("Odd", EndOfTurn)
	case 4:
		c.Become(other.Def(), EndOfTurn)
	case 5:
		you.Control(c, EndOfTurn)
	case 6:
		c.TurnFaceDown()
	case 7:
		you.CreateToken("Hare", Field)
	default:
		if other.Root().Card != c && !c.Host().Exists() {
			c.Attach(other)
		}
	}
}
