package world

import (
	"errors"
	"slices"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/rng"
)

// A Situation is a prompt with all that its seat may know, for a [Bot].
//
// In place of the real game it gives worlds: games that the seat cannot tell from
// the real one, in which hidden cards are dealt afresh, hidden values are forgotten
// and the dice have other numbers to come. Any number from 0 on names a world. All
// worlds share one [kernel.Game], so each is valid until the next is asked for.
type Situation struct {
	real   *kernel.Game
	prompt *kernel.Prompt
	seed   uint64
	barred []int
	// segment leads to the prompt. It has no start if the prompt came from outside a step.
	segment Segment
	// findSegment, which a match sets, gives the segment when the first world is asked for.
	findSegment func() Segment

	answers  []int
	replayer stepReplayer
	// believed is a copy of the real game, with the seat's beliefs about the segment so far.
	believed *kernel.Game
	// template is for that. guesses has the worlds of Guess, and entered those of exact histories.
	template         kernel.Template
	guesses, entered worldCache
	first            firstAnswer
	// replayerReady and believedReady are set once those two are for this prompt.
	replayerReady, believedReady bool

	// loops counts the worlds of this game that ended as endless loops, and loopWork is the
	// work of those at this prompt.
	loops    int
	loopWork int64
	// imagined is set once Imagine has been called at this prompt.
	imagined bool
	late     func() bool
}

// NewSituation returns the situation of a prompt at which a match's game waits. It calls
// findSegment when the first world is asked for.
func NewSituation(g *kernel.Game, p *kernel.Prompt, barred []int, seed uint64, findSegment func() Segment) *Situation {
	s := new(Situation)
	s.reset(g, p, seed)
	s.barred, s.findSegment = barred, findSegment
	return s
}

func (s *Situation) reset(real *kernel.Game, p *kernel.Prompt, seed uint64) {
	s.real, s.prompt, s.seed = real, p, rng.SpreadSeed(seed)
	s.barred, s.segment, s.answers = nil, Segment{}, s.answers[:0]
	s.replayerReady, s.believedReady, s.imagined, s.loopWork = false, false, false, 0
	s.template.Clear()
	s.guesses.clear()
	s.entered.clear()
}

// worldBudget is the work that a world gets between two decisions. A bot plays hundreds of
// them, so it is a small part of a game's, and smaller still once some have looped.
func (s *Situation) worldBudget() int64 { return s.Rules().Work >> min(4+2*s.loops, 8) }

// SetDeadline makes Imagine fail with [ErrLate] once late reports true, also within a world.
func (s *Situation) SetDeadline(late func() bool) { s.late = late }

// ErrLate is the error for looking ahead in a situation that has run out of time.
var ErrLate = errors.New("the bot has run out of time")

type deadlineDecider struct {
	kernel.Decider
	late func() bool
}

func (d deadlineDecider) Decide(p *kernel.Prompt) int {
	if d.late() {
		kernel.Interrupt(ErrLate)
	}
	return d.Decider.Decide(p)
}

// Rules returns the game's rules.
func (s *Situation) Rules() *kernel.Rules { return s.real.Rules() }

// Prompt returns what is asked. The cards that it names can be read in a world,
// such as that of Guess.
func (s *Situation) Prompt() kernel.Prompt {
	p := *s.prompt
	p.Together = nil
	return p
}

// Answers returns the answers that may be given, in rising order. There is at
// least one. They are all that the prompt has, unless a match has barred some.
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
	return new(kernel.SeatViews).View(s.real, s.prompt.Seat, language, s.prompt, s.barred, new(kernel.ViewMemory))
}

// Game returns the game that holds the worlds, for a decider of Imagine to read.
func (s *Situation) Game() *kernel.Game {
	if !s.replayerReady {
		if s.findSegment != nil {
			s.segment = s.findSegment()
		}
		s.replayer.reset(s.real, s.segment, s.prompt.Seat, true, ^s.seed)
		s.replayerReady = true
	}
	return s.replayer.sandbox.Game()
}

// Guess returns the n-th world as it stands at the prompt. That may be the middle of an
// effect, so it can be read but not played on.
func (s *Situation) Guess(n int) *kernel.Game {
	g, sandbox := s.Game(), &s.replayer.sandbox
	if !s.guesses.revisit(n, sandbox) {
		sandbox.DeterminizeAtPrompt(s.withBeliefs(), s.worldSeed(n)+1, &s.template)
		sandbox.ExpectRevisits(s.guesses.keep(n, g))
	}
	sandbox.SetBudget(g.Rules().Work)
	return g
}

// withBeliefs returns the real game with beliefs that reach to the prompt. It may overwrite
// the sandbox.
func (s *Situation) withBeliefs() *kernel.Game {
	// At a choice of action, a lineup has just brought the beliefs up to date.
	if s.segment.start == nil || s.findSegment == nil && s.prompt.Kind == kernel.ChooseAction {
		return s.real
	}
	if s.believed == nil {
		s.believed = s.real.Blank()
	}
	if !s.believedReady {
		s.believedReady = true
		s.believed.CopyFrom(s.real)
		s.believed.UpdateBeliefsAtPrompt(s.segment.start, s.prompt, &s.replayer)
	}
	return s.believed
}

// Certain reports whether the last world, as far as it has been played, stands for
// every other: the seat sees all there is, and no die has been rolled in it.
func (s *Situation) Certain() bool {
	return s.prompt.Kind == kernel.ChooseAction && s.replayer.sandbox.Certain()
}

func (s *Situation) worldSeed(n int) uint64 { return rng.Mix(s.seed, uint64(n)) }

// ErrNoStep is the error for looking ahead from a prompt that came from neither
// Step nor Play.
var ErrNoStep = errors.New("a bot cannot look ahead from a prompt that is put outside the game's steps")

// Imagine gives an answer in the n-th world and plays to the end of the step. All later
// prompts go to d, also in the game that is returned, which is settled and can be
// played on. The error is a [*kernel.Fault] that ended the world, what d interrupted it
// with, [ErrLate] or [ErrNoStep].
func (s *Situation) Imagine(n, answer int, d kernel.Decider) (*kernel.Game, error) {
	g, sandbox := s.Game(), &s.replayer.sandbox
	if s.segment.start == nil {
		return g, ErrNoStep
	}
	if s.late != nil {
		if s.late() {
			return g, ErrLate
		}
		d = deadlineDecider{d, s.late}
	}
	if s.imagined && sandbox.Looped() {
		s.loops++
		s.loopWork += sandbox.WorkDone()
	}
	s.imagined = true
	// A body's work is charged when it returns, so even the smallest budget lets each world
	// run one body to its limits. After too much of that, worlds are no longer played.
	if s.loopWork > s.Rules().Work/2 {
		s.Guess(n)
		return g, sandbox.EndAsLoop()
	}
	var err error
	if s.prompt.Kind == kernel.ChooseAction {
		err = s.imagineAction(n, answer, d)
	} else {
		err = s.imagineChoice(n, answer, d)
	}
	g.SetDecider(d)
	return g, err
}

// imagineAction needs no history, since the step that offers actions begins with its prompt.
func (s *Situation) imagineAction(n, answer int, d kernel.Decider) error {
	g, sandbox := s.Guess(n), &s.replayer.sandbox
	s.replayer.detach()
	sandbox.SetBudget(s.worldBudget())
	sandbox.Offer(s.prompt.Options)
	s.first = firstAnswer{g, answer, d}
	g.SetDecider(&s.first)
	return g.Step()
}

// A firstAnswer answers one prompt of a game, and leaves the others to another decider.
type firstAnswer struct {
	game   *kernel.Game
	answer int
	then   kernel.Decider
}

func (f *firstAnswer) Decide(*kernel.Prompt) int {
	f.game.SetDecider(f.then)
	return f.answer
}

// imagineChoice replays a history to a prompt in the middle of a step.
func (s *Situation) imagineChoice(n, answer int, d kernel.Decider) error {
	sandbox, h := &s.replayer.sandbox, s.replayer.sample(n)
	if h == nil {
		// No history reaches the prompt, so the answer is taken to change nothing.
		s.Guess(n)
		sandbox.SetBudget(s.worldBudget())
		return nil
	}
	if !h.exact {
		// enterWorld needs them, and cannot form them while the sandbox is in a step.
		s.withBeliefs()
	}
	atPrompt := func(p *kernel.Prompt) int {
		s.enterWorld(n, h, p)
		sandbox.SetBudget(s.worldBudget())
		return answer
	}
	return s.replayer.play(run{history: h, secrets: rng.New(s.worldSeed(n)), atPrompt: atPrompt, afterPrompt: d})
}

// enterWorld makes the sandbox the n-th world, once a replay has led it to the prompt.
func (s *Situation) enterWorld(n int, h *history, p *kernel.Prompt) {
	sandbox := &s.replayer.sandbox
	switch {
	case !h.exact:
		// The seat could tell that this history is wrong. So the state is replaced, and only
		// the variables of the running bodies are kept.
		s.Guess(n)
		if p.Kind == s.prompt.Kind && p.Len() == s.prompt.Len() {
			copy(p.Options, s.prompt.Options)
		}
	case !s.entered.revisit(n, sandbox):
		sandbox.Redeterminize(s.worldSeed(n) + 1)
		sandbox.ExpectRevisits(s.entered.keep(n, sandbox.Game()))
	}
}

// Pass has the player for whom the last world waits pass, at less cost than a step does.
func (s *Situation) Pass(seat kernel.Seat) { s.replayer.sandbox.Pass(seat) }
