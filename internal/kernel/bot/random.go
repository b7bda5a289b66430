package bot

import (
	"math/bits"
	"math/rand/v2"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
)

// Random picks among the options with equal chances. It has a generator of its own,
// so it never disturbs the game's. A table of nothing but random players is quickest
// with one Random as its [kernel.Decider].
type Random struct{ rng rand.PCG }

// Seed starts the bot's choices afresh. The same seed gives the same choices.
func (r *Random) Seed(seed uint64) { r.rng.Seed(seed*0x9e3779b97f4a7c15+1, ^seed*0xd1342543de82ef95) }

// Decide implements [kernel.Decider].
func (r *Random) Decide(p *kernel.Prompt) int { return r.below(p.Len()) }

// Answer implements [world.Bot].
func (r *Random) Answer(s *world.Situation) (int, error) {
	r.Seed(s.Seed())
	answers := s.Answers()
	return answers[r.below(len(answers))], nil
}

func (r *Random) below(n int) int {
	answer, _ := bits.Mul64(r.rng.Uint64(), uint64(n))
	return int(answer)
}
