package kernel

import (
	"fmt"
	"slices"
)

// Score runs the rules' score for a seat, or gives zero if they have none. A fault
// ends the game and is returned.
func (g *Game) Score(seat Seat) (score float64, err error) {
	if g.rules.Score != 0 {
		err = g.Try(func() { score = g.runner.Number(g.rules.Score, 0, seat, Player(seat)) })
	}
	return score, err
}

// A Script is a bot that a pack defines.
type Script struct {
	Symbol
	// Rate says how good an option is.
	Rate Body
}

// Rate runs a script for one option. A fault ends the game and is returned.
func (g *Game) Rate(s *Script, p *Prompt, option int) (rating int, err error) {
	// The bot may come from another version of the packs, whose bodies have other numbers.
	i := slices.IndexFunc(g.rules.Scripts, func(own *Script) bool { return own.Pack == s.Pack && own.ID == s.ID })
	if i < 0 {
		return 0, fmt.Errorf("the packs of this game have no bot %s", s.Qualified())
	}
	s = g.rules.Scripts[i]
	err = g.Try(func() { rating = g.runner.Rate(s.Rate, p, option) })
	return rating, err
}
