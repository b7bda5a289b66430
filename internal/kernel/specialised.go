package kernel

import "cmp"

// Specialised has the same methods of a [Game], as compiled for its rules alone: see
// docs/developing/specialising.md. They are for a game with no observer, audit or holds.
type Specialised struct {
	Play, Step func()
	Deal       func([]*Deck)
	// Possible is what they are good for.
	Possible Possible
}

// A Specialiser is a [Runner] whose program may have specialised code.
type Specialiser interface {
	// Specialise returns nil unless there is such code, and all that it assumes holds for the runner's game.
	Specialise() *Specialised
}

// IsSpecialised reports whether the game would be played by specialised code now.
func (g *Game) IsSpecialised() bool { return g.code() != &g.general }

// code returns the quickest methods that fit the game as it is.
func (g *Game) code() *Specialised {
	if g.observer != nil || g.audit != nil || g.holds != nil || g.depth > 0 {
		return &g.general
	}
	if g.specialised == nil {
		g.specialised, g.specialisedFor = &g.general, g.rules
		if s, ok := g.runner.(Specialiser); ok {
			g.specialised = cmp.Or(s.Specialise(), g.specialised)
		}
	}
	// A bot's world may have changed to rules that print other values.
	if g.rules != g.specialisedFor || g.specialised != &g.general && !g.specialised.Possible.covers(&g.state) {
		return &g.general
	}
	return g.specialised
}
