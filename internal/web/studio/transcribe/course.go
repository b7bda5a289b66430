package transcribe

import (
	"errors"
	"slices"
	"strconv"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
)

// A beat is what happens from one offer of actions to the next.
type beat struct {
	// step is how many steps the game had taken, and stack how many items waited.
	step, stack int
	seat        kernel.Seat
	// ability is nil for a pass. Otherwise it is an action of the rules, or else the
	// card's ability of that number, from 1.
	ability  *kernel.Ability
	isAction bool
	number   int
	card     object
	answers  []answer
	log      []string
	// byPerson is set if a person gave any answer.
	byPerson bool
}

// An object is a card or a player, with the definition that it had then.
type object struct {
	id  kernel.ID
	def *kernel.Def
}

// An answer is an object, a definition alone, or else some JSON.
type answer struct {
	object
	json     string
	isTarget bool
}

// A scribe plays a match's answers again, and notes what they meant.
type scribe struct {
	game     *kernel.Game
	answers  []int
	isPerson func(kernel.Seat) bool
	beats    []*beat
}

var errNoAnswer = errors.New("the match waits here")

// beatsOf returns the course of a match. The last beat is only where the one before it ended.
func beatsOf(m *match.Match, isPerson func(kernel.Seat) bool) []*beat {
	// The first beat takes what comes before anyone can act.
	s := &scribe{isPerson: isPerson, beats: []*beat{{}}}
	s.game, s.answers = m.Course()
	g := s.game
	g.SetDecider(s)
	g.Observe(func(l kernel.Line) {
		if b := s.beats[len(s.beats)-1]; l.Logged {
			b.log = append(b.log, l.String())
		}
	})
	for step := 0; ; step++ {
		if seat, waiting := g.Waiting(); waiting || g.Over() {
			s.beats = append(s.beats, &beat{step: step, stack: g.StackSize(), seat: seat})
		}
		if g.Over() || g.Step() != nil {
			return s.beats[1:]
		}
	}
}

func (s *scribe) Decide(p *kernel.Prompt) int {
	if len(s.answers) == 0 {
		kernel.Interrupt(errNoAnswer)
	}
	i, g, b := s.answers[0], s.game, s.beats[len(s.beats)-1]
	s.answers, b.byPerson = s.answers[1:], b.byPerson || s.isPerson(p.Seat)
	a := answer{isTarget: p.Kind == kernel.ChooseTarget}
	switch {
	case p.Kind == kernel.ChooseNumber || p.Kind == kernel.ChoosePosition:
		a.json = strconv.Itoa(p.Number(i))
	case p.Options[i].Declines():
		a.json = "null"
	case p.Kind == kernel.ChooseDef || p.Options[i].Object != 0 && p.Options[i].Object != kernel.TheGame:
		a.object = object{p.Options[i].Object, g.OptionDef(p, i)}
	default:
		a.json = jsonedit.Quote(g.Label(p, i))
	}
	if p.Kind != kernel.ChooseAction {
		b.answers = append(b.answers, a)
	} else if b.ability = g.OptionAbility(p, i); b.ability != nil {
		b.card, b.isAction = a.object, slices.Contains(g.Phase().Actions, b.ability)
		if a.def != nil {
			b.number = 1 + slices.Index(a.def.Traits.Abilities, b.ability)
		}
	}
	return i
}

// tablesAt returns the tables on which some beats began, which are in their order.
func tablesAt(m *match.Match, beats []*beat) map[*beat]*kernel.Game {
	g, answers := m.Course()
	g.SetDecider(&scribe{game: g, answers: answers, isPerson: func(kernel.Seat) bool { return false }, beats: []*beat{{}}})
	tables, step := map[*beat]*kernel.Game{}, 0
	for _, b := range beats {
		for ; step < b.step; step++ {
			_ = g.Step() // These steps have been taken before.
		}
		tables[b] = g.Clone()
	}
	return tables
}
