package kernel

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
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
	// stretch leads to the prompt. It has no start if that is not known, and is got from findStretch,
	// if that is set, when a world is first asked for.
	stretch     Stretch
	findStretch func() Stretch

	answers  []int
	replayer replayer
	// believed is the real game, with the seat's beliefs about the stretch so far.
	believed *Game
	// ready and believing are set once replayer and believed are for this prompt.
	ready, believing bool

	// runaways counts the worlds of this game that were endless loops.
	runaways int
	// wasted is the work of those at this prompt, at which the table has held one if imagined is set.
	wasted   int64
	imagined bool
	late     func() bool
	// dice are those that the last world began with.
	dice rand.PCG
}

// worldBudget is the work that a world gets between two decisions. A bot plays hundreds of
// them, so it is a small part of a game's, and smaller still once some have run away.
func (s *Situation) worldBudget() int64 { return s.real.rules.Work >> min(4+2*s.runaways, 8) }

// Hurry makes Imagine fail with [ErrLate] once late reports true, also within a world.
func (s *Situation) Hurry(late func() bool) { s.late = late }

// ErrLate is the error for looking ahead in a situation that has run out of time.
var ErrLate = errors.New("the bot has run out of time")

type hurriedDecider struct {
	Decider
	late func() bool
}

func (d hurriedDecider) Decide(p *Prompt) int {
	if d.late() {
		Interrupt(ErrLate)
	}
	return d.Decider.Decide(p)
}

// NewSituation returns the situation of a prompt at which a match's game waits. It calls
// findStretch when the first world is asked for.
func NewSituation(g *Game, p *Prompt, barred []int, seed uint64, findStretch func() Stretch) *Situation {
	s := new(Situation)
	s.reset(g, p, seed)
	s.barred, s.findStretch = barred, findStretch
	return s
}

func (s *Situation) reset(real *Game, p *Prompt, seed uint64) {
	s.real, s.prompt, s.seed = real, p, spreadSeed(seed)
	s.barred, s.stretch, s.answers = nil, Stretch{}, s.answers[:0]
	s.ready, s.believing, s.imagined, s.wasted = false, false, false, 0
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
	v := s.real.ViewAt(s.prompt, language)
	removeBarred(v.Prompt, s.barred)
	return v
}

// Table returns the table that holds the worlds, for a decider of Imagine to read.
func (s *Situation) Table() *Game {
	if !s.ready {
		if s.findStretch != nil {
			s.stretch = s.findStretch()
		}
		s.replayer.reset(s.real, s.stretch, s.prompt.Seat, true, ^s.seed)
		s.ready = true
	}
	return s.replayer.table
}

// Guess returns a world as it stands at the prompt. That may be the middle of an
// effect, so it can be read but not played on.
func (s *Situation) Guess(world int) *Game {
	g := s.Table()
	g.CopyFrom(s.withBeliefs())
	g.setBudget(g.rules.Work)
	s.blur(world)
	return g
}

// withBeliefs returns the real game with beliefs that reach to the prompt. It may use the table.
func (s *Situation) withBeliefs() *Game {
	start := s.stretch.start
	if start == nil || s.findStretch == nil && s.prompt.Kind == ChooseAction {
		return s.real
	}
	if s.believed == nil {
		s.believed = NewGame(s.real.rules, s.real.newRunner)
	}
	g := s.believed
	if s.believing {
		return g
	}
	s.believing = true
	g.CopyFrom(s.real)
	// A match's own game may have older beliefs than its stretch.
	if g.SubGames() < start.subGames() {
		start = start.outer
	}
	g.beliefs, g.outer, g.firstMade = start.beliefs, start.outer, cmp.Or(start.firstMade, ID(len(start.objects)))
	g.formBeliefs(start, seatBit(s.prompt.Seat), s.prompt.Kind != ChooseAction, func(Seat) *replayer { return &s.replayer })
	return g
}

// blur turns the table, which has the real state at the prompt, into a world.
func (s *Situation) blur(world int) {
	g := s.replayer.table
	g.pending = g.pending[:0]
	g.useRules(s.replayer.known)
	g.guess(s.prompt.Seat, s.worldSeed(world)+1)
	s.dice = g.rng
}

// Certain reports whether the world on the table, as far as it has been played, stands for
// every other: the seat sees all there is, and no die has been rolled in it.
func (s *Situation) Certain() bool {
	g := s.real
	hidden := func(o object) bool { return !hasSeat(o.seen, s.prompt.Seat) }
	return s.prompt.Kind == ChooseAction && s.replayer.table.rng == s.dice && !slices.ContainsFunc(g.objects[firstPlayer:], hidden) &&
		g.rules.secretStats() == 0 && len(g.scheduled)+len(g.stack)+len(g.lasting) == 0 && g.next == NoSeat && g.outer == nil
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
	if s.stretch.start == nil {
		return g, ErrNoStep
	}
	if s.late != nil && s.late() {
		return g, ErrLate
	} else if s.late != nil {
		d = hurriedDecider{d, s.late}
	}
	if g.cutoff == EndlessLoop && s.imagined {
		s.runaways++
		s.wasted += g.workDone()
	}
	s.imagined = true
	// A body pays as it ends, so even the smallest budget lets a world run one to its limits.
	if s.wasted > s.real.rules.Work/2 {
		g = s.Guess(world)
		return g, g.try(playCall, func() { g.endLoop("") })
	}
	// The step that offers actions begins with its prompt, so the real one can be taken that far.
	var h *history
	if s.prompt.Kind != ChooseAction {
		h = s.replayer.sample(world)
		if h == nil {
			// The seat cannot work out what is going on, and takes its answer to change nothing.
			g = s.Guess(world)
			g.decider = d
			g.setBudget(s.worldBudget())
			return g, nil
		}
		if !h.exact {
			s.withBeliefs()
		}
	}
	arrived, err := s.replayer.play(replay{history: h, secrets: generator(s.worldSeed(world)), then: d, arrive: func(p *Prompt) int {
		s.arrive(world, h, p)
		g.setBudget(s.worldBudget())
		return answer
	}})
	g.decider = d
	if !arrived && h == nil {
		return g, ErrNoStep
	}
	return g, err
}

// arrive makes the table a world, once a history has led it to the prompt.
func (s *Situation) arrive(world int, h *history, p *Prompt) {
	switch g := s.replayer.table; {
	case h == nil:
		s.blur(world)
	case h.exact:
		g.guessAgain(s.prompt.Seat, s.worldSeed(world)+1)
	default:
		// Only the variables of the running bodies are kept of a history that the seat can tell is wrong.
		s.Guess(world)
		if p.Kind == s.prompt.Kind && p.Len() == s.prompt.Len() {
			copy(p.Options, s.prompt.Options)
		}
	}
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
