package kernel

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cantrip-cards/cantrip/engine/view"
)

// A Situation is a prompt with all that its seat may know, for a [Bot].
//
// In place of the real game it gives worlds: tables that the seat cannot tell from
// the real one, on which hidden cards are dealt afresh, hidden values are forgotten
// and the dice have other numbers to come. Any number from 0 on names a world. All
// worlds share one table, so each is valid until the next is asked for.
type Situation struct {
	real   *Game
	prompt *Prompt
	seed   uint64
	barred []int
	// settled is where the step began, if that is known. given are the answers
	// since, without those that are still secret.
	settled *state
	given   []given

	answers []int
	world   *Game
	retake  retake
	pasts   pasts
}

func (s *Situation) reset(real *Game, p *Prompt, seed uint64) {
	s.real, s.prompt, s.seed = real, p, scramble(seed)
	s.barred, s.settled, s.given, s.answers = nil, nil, nil, s.answers[:0]
	s.pasts = pasts{found: s.pasts.found[:0], seen: s.pasts.seen[:0]}
}

// Rules returns the game's rules.
func (s *Situation) Rules() *Rules { return s.real.rules }

// Prompt returns what is asked. The cards that it names can be read in a world,
// such as that of Guess.
func (s *Situation) Prompt() Prompt {
	p := *s.prompt
	p.Together = nil
	return p
}

// Answers returns the answers that may be given, in rising order. There is at
// least one. They are all that the prompt has, unless a [Match] has barred some.
func (s *Situation) Answers() []int {
	if len(s.answers) == 0 {
		for i := range s.prompt.Len() {
			if !slices.Contains(s.barred, i) {
				s.answers = append(s.answers, i)
			}
		}
	}
	return s.answers
}

// Seed is another number at each prompt, and the same whenever the game is repeated.
func (s *Situation) Seed() uint64 { return s.seed }

// View returns what a person in the seat would be shown, with the prompt.
func (s *Situation) View(language string) view.Game {
	v := s.real.ViewAt(s.prompt, language)
	bar(v.Prompt, s.barred)
	return v
}

// Table returns the table that holds the worlds, for a decider of Imagine to read.
func (s *Situation) Table() *Game {
	if s.world == nil {
		s.world = NewGame(s.real.rules, s.real.newRunner)
	}
	return s.world
}

// Guess returns a world as it stands at the prompt. That may be the middle of an
// effect, so it can be read but not played on.
func (s *Situation) Guess(world int) *Game {
	g := s.Table()
	g.CopyFrom(s.real)
	s.blur(world)
	return g
}

// blur turns the table, as it stands at the prompt, into a world.
func (s *Situation) blur(world int) {
	g, seed := s.world, s.worldSeed(world)
	g.guess(s.prompt.Seat, seed+1, nil)
	g.Reseed(seed + 2)
	g.digest = 0
}

func (s *Situation) worldSeed(world int) uint64 { return mix(s.seed, uint64(world)) }

// ErrNoStep is the error for looking ahead from a prompt that came from neither
// Step nor Play.
var ErrNoStep = errors.New("a bot cannot look ahead from a prompt that is put outside the game's steps")

// Imagine gives an answer in a world and plays to the end of the step. All later
// prompts go to d, on the table that is returned too, which is settled and can be
// played on. The error is a [*Fault] that ended the world, what d interrupted it
// with, or [ErrNoStep].
func (s *Situation) Imagine(world, answer int, d Decider) (*Game, error) {
	g := s.Table()
	if s.settled == nil {
		return g, ErrNoStep
	}
	arrived, err := s.takeAgain(retake{past: s.past(world), secrets: generator(s.worldSeed(world)), then: d, arrive: func(*Prompt) int {
		s.blur(world)
		return answer
	}})
	if g.decider = d; !arrived {
		return g, ErrNoStep
	}
	return g, err
}

// Score runs the rules' score for a seat, or gives zero if they have none. A fault
// ends the game and is returned.
func (g *Game) Score(seat Seat) (score float64, err error) {
	if g.rules.Score != 0 {
		err = g.Try(func() { score = g.runner.Number(g.rules.Score, 0, seat, Player(seat)) })
	}
	return score, err
}

// A Script is a bot that a pack defines.
type Script struct {
	Symbol
	// Rate says how good an option is.
	Rate Body
}

// Rate runs a script for one option. A fault ends the game and is returned.
func (g *Game) Rate(s *Script, p *Prompt, option int) (rating int, err error) {
	// The bot may come from another version of the packs, whose bodies have other numbers.
	i := slices.IndexFunc(g.rules.Scripts, func(own *Script) bool { return own.Pack == s.Pack && own.ID == s.ID })
	if i < 0 {
		return 0, fmt.Errorf("the packs of this game have no bot %s", s.Qualified())
	}
	s = g.rules.Scripts[i]
	err = g.Try(func() { rating = g.runner.Rate(s.Rate, p, option) })
	return rating, err
}

// Consult returns the answer that a bot would give for a seat, without giving it.
// The same seed gives the same answer at the same prompt.
func (m *Match) Consult(seat Seat, b Bot, seed uint64) (int, error) {
	q := m.questionFor(seat)
	if q == nil {
		return 0, fmt.Errorf("%v has nothing to answer", seat)
	}
	if q.hold {
		return 0, nil
	}
	s := new(Situation)
	s.reset(m.game, &q.Prompt, seed)
	s.barred, s.settled = m.bans[q.key], &m.settled.state
	for _, a := range m.answers[m.settled.answers:m.used] {
		if !a.Hold {
			s.given = append(s.given, given{a.Seat, a.Option})
		}
	}
	return b.Answer(s)
}
