package engine

import (
	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
)

// A Bot answers prompts from what its seat may know. cantrip.Game.Bot gives those that
// come with Cantrip or with a pack.
type Bot interface {
	// Answer returns one of s.Answers(), and must not keep s. For games to repeat, all
	// its chance has to come from s.Seed(). An error abandons the game.
	Answer(s *Situation) (int, error)
}

type botAdapter struct{ Bot }

func (b botAdapter) Answer(s *world.Situation) (int, error) { return b.Bot.Answer((*Situation)(s)) }

// A Situation is a prompt with all that its seat may know.
//
// In place of the real game it gives worlds: tables that the seat cannot tell from the
// real one, on which hidden cards are dealt afresh, hidden values are forgotten and the
// dice have other numbers to come. Any number from 0 on names a world. All worlds share
// one table, so each is valid until the next is asked for.
type Situation world.Situation

func (s *Situation) situation() *world.Situation { return (*world.Situation)(s) }

// Seat returns who is asked.
func (s *Situation) Seat() view.Seat { return s.situation().Prompt().Seat }

// Answers returns the answers that may be given, in rising order. There is at least one.
func (s *Situation) Answers() []int { return s.situation().Answers() }

// Seed is another number at each prompt, and the same whenever the game is repeated.
func (s *Situation) Seed() uint64 { return s.situation().Seed() }

// View returns what a person in the seat would be shown, with the prompt.
func (s *Situation) View(language string) view.Game { return s.situation().View(language) }

// Guess returns a world as it stands at the prompt. That may be the middle of an
// effect, so it can be viewed and scored but not played on.
func (s *Situation) Guess(world int) *Table { return (*Table)(s.situation().Guess(world)) }

// Imagine gives an answer in a world and plays to the end of the step. All later
// prompts go to d, on the table that is returned too, which can be played on. The error
// is as for [Table.Step].
func (s *Situation) Imagine(world, answer int, d Decider) (*Table, error) {
	g, err := s.situation().Imagine(world, answer, decider{d, s.situation().Game()})
	return (*Table)(g), err
}
