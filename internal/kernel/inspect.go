package kernel

import (
	"slices"

	"github.com/cantrip-cards/cantrip/engine/view"
)

// This file is for a designer's tools, which may know every secret of a match.

// Course returns a new table that stands where the match began, and the answers since, in
// the order in which a [Decider] is asked for them.
func (m *Match) Course() (*Game, []int) {
	return m.tableOf(&m.checkpoints[0].state), slices.Clone(m.asked)
}

// LastSettled returns a new table that stands where the step under way began. It may be
// changed, and given to [ContinueMatch].
func (m *Match) LastSettled() *Game { return m.tableOf(&m.settled.state) }

// Peek returns a new table that stands at the prompt. That may be the middle of an effect,
// so it can be read but not played on.
func (m *Match) Peek() *Game { return m.game.Clone() }

func (m *Match) tableOf(s *state) *Game {
	g := NewGame(m.game.rules, m.game.newRunner)
	g.restore(s)
	return g
}

// SettledLog is Log up to where the step under way began. The log of a match that is
// loaded from a save goes on from there.
func (m *Match) SettledLog(seat Seat) []view.Line {
	return LinesFor(m.lines[:m.settled.lines], m.game.viewer(seat))
}

// HasOwn reports whether a stat was written to an object, so that it no longer has the printed value.
func (g *Game) HasOwn(id ID, st *Stat) bool { return g.values[g.objects[id].row+st.index] != 0 }

// Chance is the state of a game's random generator.
type Chance [16]byte

// Chance returns what decides the shuffles and rolls to come.
func (g *Game) Chance() Chance {
	state, _ := g.rng.MarshalBinary()
	return Chance(state[len(state)-len(Chance{}):])
}

// SetChance makes the shuffles and rolls to come those of the game that c is from.
func (g *Game) SetChance(c Chance) { _ = g.rng.UnmarshalBinary(append([]byte("pcg:"), c[:]...)) }
