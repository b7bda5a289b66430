package bot

import (
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
)

// Scripted is a bot that a pack defines. It takes the option that the script rates
// highest, and one at random of several such. The script reads a guess of the game.
type Scripted struct{ Script *kernel.Script }

// Answer implements [world.Bot].
func (b Scripted) Answer(s *world.Situation) (int, error) {
	answers := s.Answers()
	if len(answers) == 1 {
		return answers[0], nil
	}
	g, p, best := s.Guess(0), s.Prompt(), newBestAnswer[int](s)
	for _, answer := range answers {
		rating, err := g.Rate(b.Script, &p, answer)
		if err != nil {
			return 0, err
		}
		best.offer(answer, rating)
	}
	return best.answer, nil
}
