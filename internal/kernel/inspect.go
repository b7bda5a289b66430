package kernel

// This file is for a designer's tools, which may know every secret of a game.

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
