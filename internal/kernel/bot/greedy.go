package bot

import (
	"errors"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
)

// Greedy takes the option after which the rules' score is highest for it, once the
// stack is empty again and nobody has responded. It tries the targets and other
// choices that follow too. A win is worth more than any score, and a loss less.
type Greedy struct {
	candidates []int
	totals     []total // by candidate
	seat       kernel.Seat
	random     Random
	// path has the bot's choices after the first, of which taken have been made in this try.
	path  []branch
	taken int
	// prompts counts those that this try has answered.
	prompts int
	// certain is set while chance has had no part in what was tried.
	certain bool
}

// A total is what an answer is worth in all the worlds so far. It is final at once if the first
// world stands for the others.
type total struct {
	sum   float64
	final bool
}

// A branch is a prompt with some options, of which one is being tried.
type branch struct{ at, options int }

const (
	// greedyWorlds is how many worlds each option's worth is averaged over.
	greedyWorlds = 4
	// greedyTries is how many ways on from an option are tried in each.
	greedyTries = 48
	// greedyDecisions is how far one way is followed. The step that passes it is finished,
	// unless it comes to greedyPrompts.
	greedyDecisions, greedyPrompts = 50, 80
	// greedyIdleTurns is how many turns in a row it is followed in which nobody is asked.
	greedyIdleTurns = 32
	// greedyPasses is how often players pass without being asked. Later passes count as
	// decisions, so that a loop which somebody could break is not taken for an endless one.
	greedyPasses = 32
	// winScore outweighs any score, yet is small enough for a float64 sum to stay exact.
	winScore = 1 << 48
)

// errHorizon ends a try in the middle of a step. The world is scored as it stands.
var errHorizon = errors.New("the look-ahead ends here")

// Answer implements [world.Bot].
func (b *Greedy) Answer(s *world.Situation) (int, error) {
	b.candidates, b.seat = candidates(s, b.candidates[:0]), s.Prompt().Seat
	if len(b.candidates) == 1 {
		return b.candidates[0], nil
	}
	now, err := s.Guess(0).Score(b.seat)
	if err != nil {
		return 0, err
	}
	b.totals = append(b.totals[:0], make([]total, len(b.candidates))...)
	// All answers are tried in one world before the next, since a world is cheapest to revisit then.
	for worldIndex := range greedyWorlds {
		for i, answer := range b.candidates {
			t := &b.totals[i]
			if t.final {
				continue
			}
			b.certain = worldIndex == 0
			worth, err := b.explore(s, worldIndex, answer, now)
			if err != nil {
				return 0, err
			}
			if b.certain {
				worth *= greedyWorlds
			}
			t.sum, t.final = t.sum+worth, b.certain
		}
	}
	best := newBestAnswer[float64](s)
	for i, answer := range b.candidates {
		best.offer(answer, b.totals[i].sum)
	}
	return best.answer, nil
}

// explore returns the most that an answer and the choices after it give in a world.
func (b *Greedy) explore(s *world.Situation, worldIndex, answer int, now float64) (most float64, err error) {
	b.path = b.path[:0]
	for try := range greedyTries {
		worth, err := b.playPath(s, worldIndex, answer, now)
		if err != nil {
			return 0, err
		}
		if try == 0 || worth > most {
			most = worth
		}
		if !b.nextPath() {
			break
		}
	}
	return most, nil
}

func (b *Greedy) nextPath() bool {
	for ; len(b.path) > 0; b.path = b.path[:len(b.path)-1] {
		last := &b.path[len(b.path)-1]
		last.at++
		if last.at < last.options {
			return true
		}
	}
	return false
}

// playPath plays one path, and returns what its end is worth.
func (b *Greedy) playPath(s *world.Situation, worldIndex, answer int, now float64) (float64, error) {
	b.taken, b.prompts = 0, 0
	b.random.Seed(s.Seed() + uint64(worldIndex))
	g, err := s.Imagine(worldIndex, answer, (*greedyDecider)(b))
	if abortsSearch(err) {
		return 0, err
	}
	if err == nil {
		err = playOn(s, g)
	}
	if errors.Is(err, errHorizon) {
		err = nil
	}
	b.certain = b.certain && s.Certain()
	switch outcomeOf(g, b.seat, err) {
	case won:
		return winScore, nil
	case lost:
		return -winScore, nil
	case drawn:
		return now, nil
	default:
		return g.Score(b.seat)
	}
}

// playOn plays until it is somebody's turn to act on an empty stack, or as far as a way is followed.
func playOn(s *world.Situation, g *kernel.Game) (err error) {
	passes, decisions, lastAsked := 0, g.Decisions(), g.PeekTurn()
	for last := decisions + greedyDecisions; err == nil && !g.Over() && g.Decisions() < last; {
		if g.Decisions() != decisions {
			decisions, lastAsked = g.Decisions(), g.PeekTurn()
		}
		switch seat, waiting := g.Waiting(); {
		case waiting && g.StackSize() == 0, g.PeekTurn() > lastAsked+greedyIdleTurns:
			return nil
		case waiting && passes < greedyPasses:
			passes++
			s.Pass(seat)
		default:
			err = g.Step()
		}
	}
	return err
}

// greedyDecider keeps Decide out of Greedy's methods.
type greedyDecider Greedy

func (b *greedyDecider) Decide(p *kernel.Prompt) int {
	if b.prompts == greedyPrompts {
		kernel.Interrupt(errHorizon)
	}
	b.prompts++
	last := p.Len() - 1
	switch {
	case p.Kind == kernel.ChooseAction && p.Options[last].Declines():
		return last
	case p.Seat != b.seat || p.Together != nil:
		b.certain = false
		return b.random.Decide(p)
	}
	some := candidateCount(p, p.Len())
	if b.taken == len(b.path) {
		b.path = append(b.path, branch{0, some})
	}
	b.taken++
	return evenlySpaced(b.path[b.taken-1].at, some, p.Len())
}
