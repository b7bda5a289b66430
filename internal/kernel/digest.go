package kernel

import "github.com/cantrip-cards/cantrip/internal/kernel/rng"

// The kinds of record that go into a game's digest. The numbers are part of the replay format.
const (
	digestSet uint64 = iota + 1
	digestMove
	digestCreate
	digestShuffle
	digestAttach
	digestModify
	digestControl
	digestReveal
	digestFlip
	digestEvent
	digestSchedule
	digestActivate
	digestResolve
	digestCounter
	digestAnswer
	digestLog
	digestTurn
	digestSubGame
	digestEnd
)

// addToDigest hashes a record of something that happened into the digest.
func (g *Game) addToDigest(what, a, b uint64) {
	g.digest = rng.Mix(g.digest+what, a*0xd1342543de82ef95+b)
}

// Digest returns a hash of all that has happened in the game so far.
func (g *Game) Digest() uint64 { return g.digest }

// digestValue returns the form in which a value enters the digest. It does not depend on link
// numbers.
func (g *Game) digestValue(st *Stat, v Value) uint64 {
	switch st.Kind {
	case TextStat, CostStat:
		return hashText(g.Show(st, v))
	case DefStat:
		return g.rules.defs[v].hash
	default:
		return uint64(v)
	}
}
