package bot

import (
	"cmp"
	"errors"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
)

// A bestAnswer keeps the answer that is worth most, and one at random of several such.
type bestAnswer[T cmp.Ordered] struct {
	answer int
	worth  T
	ties   int
	random Random
}

func newBestAnswer[T cmp.Ordered](s *world.Situation) (b bestAnswer[T]) {
	b.random.Seed(s.Seed())
	return b
}

func (b *bestAnswer[T]) offer(answer int, worth T) {
	if b.ties == 0 || worth > b.worth {
		b.worth, b.ties = worth, 0
	}
	if worth == b.worth {
		b.ties++
		if b.random.below(b.ties) == 0 {
			b.answer = answer
		}
	}
}

// maxNumbers is how many of a range of numbers a bot that looks ahead considers.
const maxNumbers = 32

// candidateCount returns how many of a prompt's n answers are considered.
func candidateCount(p *kernel.Prompt, n int) int {
	if p.Kind == kernel.ChooseNumber {
		return min(n, maxNumbers)
	}
	return n
}

// evenlySpaced returns the i-th of some indexes that lie evenly among n, both ends included.
func evenlySpaced(i, some, n int) int {
	if some == n {
		return i
	}
	return i * (n - 1) / max(some-1, 1)
}

// candidates appends the answers that are considered.
func candidates(s *world.Situation, list []int) []int {
	p, answers := s.Prompt(), s.Answers()
	some := candidateCount(&p, len(answers))
	for i := range some {
		list = append(list, answers[evenlySpaced(i, some, len(answers))])
	}
	return list
}

// An outcome is how a world stands for one seat.
type outcome uint8

const (
	undecided outcome = iota
	won
	lost
	// drawn also stands for a world that faulted, so that bots neither seek a broken
	// card nor hide it.
	drawn
)

func outcomeOf(g *kernel.Game, seat kernel.Seat, err error) outcome {
	switch {
	case err != nil:
		return drawn
	case g.Won(seat):
		return won
	case g.Over() && g.Rank(seat) == 1:
		return drawn
	case g.Over() || g.Rank(seat) != 0 && g.Rules().Teams == 0 && g.SubGames() == 0:
		return lost
	}
	return undecided
}

// abortsSearch reports whether an error from Imagine holds for every world, and not just for one.
func abortsSearch(err error) bool {
	return errors.Is(err, world.ErrNoStep) || errors.Is(err, world.ErrLate)
}
