// Package why has the answers of `cantrip why`: at each point of a scenario, a replay or a match,
// whether a card's actions were offered, a target was allowed and its triggers fired, and if not,
// why not. The answers name hidden cards, so they are for designers and never for players.
//
// The course is played again on a game of its own, which a recorder follows.
//
//	why.go       questions, answers, and the three kinds of course
//	subject.go   what a name in a question refers to
//	recorder.go  following a game, and the findings on triggers and replacements
//	offers.go    the findings on actions and targets
//	summary.go   the findings that are worth reading, as text
package why

import (
	"errors"
	"fmt"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/playtest/reason"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

// A Question says what to follow.
type Question struct {
	// Name is a card, as in "Drone" or "p2's Drone", a scenario's label, an action, a named ability,
	// or "game" for the rules' own abilities.
	Name string
	// Target, unless it is empty, is a card, a label or a player. The question is then whether Name
	// may target it.
	Target string
	// At, unless it is nil, is the only step or decision to look at.
	At *int
	// Interpreter, unless it is nil, finds the operands that make conditions false.
	Interpreter body.Backend
}

// A Kind is what a finding is about.
type Kind string

// The kinds of finding.
const (
	Action      Kind = "action"
	Target      Kind = "target"
	Trigger     Kind = "trigger"
	Replacement Kind = "replacement"
)

// A Finding is what became of one ability at one point.
type Finding struct {
	Kind Kind `json:"kind"`
	// Ability is the ability's id, and Text its text or, for a target, which one it is.
	Ability string `json:"ability"`
	Text    string `json:"text,omitempty"`
	// At is the step or the decision. An offer counts toward the decision that is about to be made,
	// and an event toward the last one made. It is nil for what never came up at all.
	At    *int   `json:"at,omitempty"`
	Turn  int    `json:"turn,omitempty"`
	Phase string `json:"phase,omitempty"`
	// Card has the ability, and is described with its player and zone, as Target is.
	Card   string `json:"card,omitempty"`
	Target string `json:"target,omitempty"`
	Event  string `json:"event,omitempty"`
	// OK is set if it was offered, allowed, or ran. Otherwise there is at least one reason.
	OK      bool            `json:"ok"`
	Verdict string          `json:"verdict"`
	Reasons []reason.Reason `json:"reasons,omitempty"`

	// distance is how far it was from being OK.
	distance int
}

// An Answer has the findings of a course, in order.
type Answer struct {
	Findings []Finding
	// Notes are about the course as a whole.
	Notes []string
	// end is the number that stands for the end of a scenario, and zero for any other course.
	end int
	// onePoint is set if the question was about one step or decision.
	onePoint bool
}

// Scenario answers a question about a scenario. One that fails is followed as far as it goes.
func Scenario(game *loaded.Game, s *scenario.Scenario, q Question) (*Answer, error) {
	end := len(s.Steps) + 1
	if q.At != nil && (*q.At < 0 || *q.At > end) {
		return nil, fmt.Errorf("there is no step %d: the scenario has %d, 0 is its setup and %d its end", *q.At, len(s.Steps), end)
	}
	r, err := newRecorder(game, game.NewGame(), q, labelsOf(s))
	if err != nil {
		return nil, err
	}
	r.scenario, r.answer.end = s, end
	result := s.Follow(r.game, func(step int, labels map[string]kernel.ID) {
		r.step, r.labels = step, labels
		r.nextOffer()
	})
	if result.Failure != "" && r.step < end {
		r.answer.Notes = append(r.answer.Notes, fmt.Sprintf("The scenario stops at step %d, where it fails.", r.step))
	}
	return r.finish(), nil
}

// labelsOf returns the names that a scenario gives to cards with "as".
func labelsOf(s *scenario.Scenario) (labels []string) {
	var add func([]scenario.Card)
	add = func(cards []scenario.Card) {
		for _, c := range cards {
			if c.Label != "" {
				labels = append(labels, c.Label)
			}
			add(c.Attachments)
		}
	}
	for _, side := range s.Given.Sides {
		for _, z := range side.Zones {
			add(z.Cards)
		}
	}
	return labels
}

// Replay answers a question about a recorded game. If the packs no longer play it the same way, the
// error is a [*kernel.Mismatch].
func Replay(game *loaded.Game, recorded *match.Replay, q Question) (*Answer, error) {
	r, err := newRecorder(game, game.NewGame(), q, nil)
	if err != nil {
		return nil, err
	}
	if err := recorded.Play(r.game, game.Origin()); err != nil {
		return nil, err
	}
	return r.finishDecisions()
}

// Match answers a question about a match of the game, from its start up to the prompt at which it
// waits. The match is not changed.
func Match(game *loaded.Game, m *match.Match, q Question) (*Answer, error) {
	start, answers := m.StartAndAnswers()
	r, err := newRecorder(game, start, q, nil)
	if err != nil {
		return nil, err
	}
	earlier := start.Decisions()
	start.SetDecider(&recordedAnswers{answers})
	// A fault ended the match too.
	if err := start.Play(); err != nil && !errors.Is(err, errNoAnswer) && !start.Over() {
		return nil, err
	}
	answer, err := r.finishDecisions()
	if earlier > 0 {
		r.note(fmt.Sprintf("This game was resumed from a save, which holds nothing up to decision %d. To ask about that, give a replay.", earlier))
	}
	return answer, err
}

var errNoAnswer = errors.New("the prompt has no answer yet")

// recordedAnswers gives some answers, and stops the game at the next prompt.
type recordedAnswers struct{ left []int }

func (d *recordedAnswers) Decide(*kernel.Prompt) (answer int) {
	if len(d.left) == 0 {
		kernel.Interrupt(errNoAnswer)
	}
	answer, d.left = d.left[0], d.left[1:]
	return answer
}
