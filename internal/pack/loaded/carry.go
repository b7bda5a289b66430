package loaded

import (
	"errors"

	"github.com/cantrip-cards/cantrip/internal/kernel/match"
)

// ErrMidStep is the error of [Game.Carry] for a match that can only be carried over later.
var ErrMidStep = errors.New("a step for which answers have been given is under way")

// Carry moves a match onto the game's packs after a reload, by saving it and loading the save.
// It never changes m, and returns m itself if that is over, has these packs already, or cannot
// be carried over.
//
// In that last case the error says why. It is [ErrMidStep] between two answers of one step,
// where an edit could change what the first meant, and otherwise that of [Game.LoadMatch].
func (g *Game) Carry(m *match.Match) (*match.Match, error) {
	switch {
	case m.Over() || m.Origin().SamePacks(g.Origin()):
		return m, nil
	case !m.Settled():
		return m, ErrMidStep
	}
	carried, err := g.LoadMatch(m.Save())
	if err != nil {
		return m, err
	}
	return carried, nil
}
