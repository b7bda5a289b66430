package bot

import (
	"cmp"
	"math"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
)

// DefaultIterations is the budget of an [MCTS] that names none.
const DefaultIterations = 100

// MCTS is an information-set Monte Carlo tree search. Each iteration plays in a
// world that the seat cannot tell from the real one: down one tree that all worlds
// share, and on at random. If the rules have a score, it stops after a round of
// turns and goes by that; otherwise it plays to the end.
type MCTS struct {
	// Iterations is how many it makes at a prompt, but at least one for each option.
	Iterations int

	candidates []int
	tree       tree
	// scales maps each seat's scores to rewards.
	scales [kernel.MaxSeats]scale
}

const (
	// scoredDecisions and unscoredDecisions are the most that an iteration plays.
	scoredDecisions   = 60
	unscoredDecisions = 2000
	// calibrationRuns is how many iterations are played beforehand to measure the range of scores.
	calibrationRuns = 6
)

// Answer implements [world.Bot].
func (b *MCTS) Answer(s *world.Situation) (int, error) {
	b.candidates = candidates(s, b.candidates[:0])
	if len(b.candidates) == 1 {
		return b.candidates[0], nil
	}
	t := &b.tree
	t.reset(s.Game(), s.Prompt().Seat, len(b.candidates))
	if err := b.calibrate(s); err != nil {
		return 0, err
	}
	for left := max(cmp.Or(b.Iterations, DefaultIterations), len(b.candidates)); left > 0 && t.lead() <= left; left-- {
		first := t.selectRoot()
		// The n-th try of each option meets the same world, so that luck counts less.
		var end rolloutEnd
		err := b.play(s, int(t.nodes[first].visits), b.candidates[first], t.rewarded, &end)
		if err != nil {
			return 0, err
		}
		t.backPropagate(func(seat kernel.Seat) float64 { return b.reward(&end, seat) })
	}
	best := newBestAnswer[float64](s)
	for i, answer := range b.candidates {
		n := &t.nodes[i]
		best.offer(answer, float64(n.visits)+n.mean())
	}
	return best.answer, nil
}

// A rolloutEnd is how an iteration stands for each seat where it stops.
type rolloutEnd struct {
	outcomes  [kernel.MaxSeats]outcome
	scores    [kernel.MaxSeats]float64
	decisions int
}

// play fills in end. It scores only the seats that are wanted, once the rollout is over.
func (b *MCTS) play(s *world.Situation, worldIndex, answer int, wanted func(kernel.Seat) bool, end *rolloutEnd) (err error) {
	b.tree.random.Seed(s.Seed() + uint64(worldIndex))
	g, fault := s.Imagine(worldIndex, answer, &b.tree)
	if abortsSearch(fault) {
		return fault
	}
	start, turns, decisions := g.Decisions(), math.MaxInt, unscoredDecisions
	if g.Rules().Score != 0 {
		turns, decisions = g.Seats()+1, scoredDecisions
	}
	if fault == nil {
		fault = g.PlayAhead(turns, decisions)
	}
	end.decisions = g.Decisions() - start
	for seat := range kernel.Seat(g.Seats()) {
		end.outcomes[seat] = outcomeOf(g, seat, fault)
		if end.outcomes[seat] == undecided && wanted(seat) {
			end.scores[seat], err = g.Score(seat)
			if err != nil {
				break
			}
		}
	}
	return err
}

// A scale is the middle of some scores and how far they lie from it.
type scale struct{ middle, spread float64 }

// calibrate estimates the range of scores from a few rollouts, since each pack has its own scale.
func (b *MCTS) calibrate(s *world.Situation) error {
	var ends [calibrationRuns]rolloutEnd
	for i := 0; s.Rules().Score != 0 && i < calibrationRuns; i++ {
		answer := b.candidates[evenlySpaced(i, calibrationRuns, len(b.candidates))]
		err := b.play(s, i, answer, func(kernel.Seat) bool { return true }, &ends[i])
		if err != nil {
			return err
		}
	}
	for seat := range s.Game().Seats() {
		low, high := math.Inf(1), math.Inf(-1)
		for i := range ends {
			if end := &ends[i]; end.outcomes[seat] == undecided {
				low, high = min(low, end.scores[seat]), max(high, end.scores[seat])
			}
		}
		if low > high {
			low, high = 0, 0
		}
		b.scales[seat] = scale{float64((low + high) / 2), max(high-low, 1)}
	}
	return nil
}

// reward lies between 0 and 1. An early win is a little better than a late one, or
// a bot that cannot lose would see no reason to finish.
func (b *MCTS) reward(end *rolloutEnd, seat kernel.Seat) float64 {
	delay := float64(end.decisions) / float64(50*(end.decisions+scoredDecisions))
	switch end.outcomes[seat] {
	case won:
		return 1 - delay
	case lost:
		return delay
	case drawn:
		return 0.5
	default:
		lead := end.scores[seat] - b.scales[seat].middle
		return 0.5 + 0.45*lead/(math.Abs(lead)+b.scales[seat].spread)
	}
}
