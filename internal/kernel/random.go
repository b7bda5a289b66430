package kernel

import "math/bits"

// Random returns a number from 0 up to but not including n, which is positive.
func (g *Game) Random(n int) int {
	if g.randomSource != nil {
		return g.randomSource.Draw(n)
	}
	return g.random(n)
}

func (g *Game) random(n int) int {
	hi, lo := bits.Mul64(g.rng.Uint64(), uint64(n))
	if lo < uint64(n) {
		for uneven := -uint64(n) % uint64(n); lo < uneven; {
			hi, lo = bits.Mul64(g.rng.Uint64(), uint64(n))
		}
	}
	return int(hi)
}

// Chance is the state of a game's random generator.
type Chance [16]byte

// Chance returns what decides the shuffles and rolls to come.
func (g *Game) Chance() Chance {
	state, _ := g.rng.MarshalBinary()
	return Chance(state[len(state)-len(Chance{}):])
}

// SetChance makes the shuffles and rolls to come those of the game that c is from.
func (g *Game) SetChance(c Chance) { _ = g.rng.UnmarshalBinary(append([]byte("pcg:"), c[:]...)) }
