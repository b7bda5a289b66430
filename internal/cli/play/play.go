// Package play is a table in the terminal, for any pack. It shows a person only
// their seat's view, and reads lines, so that its input may be piped.
package play

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// A Table is a match with those who play it.
type Table struct {
	Game  *loaded.Game
	Match *match.Match
	Seats Seats
	// Language is a tag for the cards' names and text.
	Language string
	// Saver keeps the match whenever it waits for a person.
	Saver *Saver
}

// A sitting is one run of a table.
type sitting struct {
	Table
	*Screen
	ctx  context.Context
	bots []world.Bot
	// people are by seat, and the spectator is at NoSeat.
	people map[kernel.Seat]*person
	// shown is whose secrets are on the screen.
	shown kernel.Seat
}

// A person is what a sitting remembers of one.
type person struct {
	// told is the part of their log that they have had, and last the table that they saw.
	told []view.Line
	last *view.Game
	// skipping is the view in which they last passed, while they skip.
	skipping *view.Game
	// passing takes its place where people are held, since it must not depend on their options.
	passing match.PassUntil
}

func (p *person) stopSkipping() { p.skipping, p.passing = nil, match.PassUntil{} }

// errLeft ends a sitting before its game is over.
var errLeft = errors.New("the players have left")

// Play plays until the game is over, a person quits, the input ends or ctx does.
// In each case it saves first, if there is anything to keep.
func (t Table) Play(ctx context.Context, screen *Screen) error {
	bots, err := t.Seats.bots(t.Game, t.Match)
	if err != nil {
		return err
	}
	s := &sitting{Table: t, Screen: screen, ctx: ctx, bots: bots, people: map[kernel.Seat]*person{}, shown: kernel.NoSeat}
	s.Saver.game = t.Game.Linked().Rules.Name
	s.hold()
	s.greet()
	for err == nil && !s.Match.Over() {
		err = s.playBots()
		if err == nil && !s.Match.Over() {
			err = s.attend(s.next())
		}
	}
	if err == nil {
		s.finish()
	} else if errors.Is(err, errLeft) {
		err = nil
	}
	return errors.Join(err, s.Saver.close(s.Match, s.Seats))
}

// takesTurns reports whether people hand the screen to one another. Piped input has no
// secrets between its seats, and counts on the prompts that the game itself puts.
func (s *sitting) takesTurns() bool { return s.typed && len(s.Seats.people()) > 1 }

// hold keeps a hand from showing in who is called to the screen, or in the log.
func (s *sitting) hold() { s.Match.Hold(match.SeatsToHold(len(s.bots), s.isBot, s.takesTurns())...) }

func (s *sitting) greet() {
	pack := s.Game.Linked().Packs[0]
	s.say(bold, "%s %s", pack.Name(), pack.Version())
	if text := pack.Description(); text != "" {
		s.say(plain, "%s", text)
	}
	if s.Seats.people() != nil {
		s.say(faint, "Answer with an option's number or words. Type help for more, and rules for the game's actions.")
	}
}

func (s *sitting) person(seat kernel.Seat) *person {
	if s.people[seat] == nil {
		s.people[seat] = new(person)
	}
	return s.people[seat]
}

// next prefers the person at the screen, when several are to decide.
func (s *sitting) next() kernel.Seat {
	if waiting := s.Match.Waiting(); !slices.Contains(waiting, s.shown) {
		return waiting[0]
	}
	return s.shown
}

// attend shows a person their prompt, and obeys them until the match has changed.
func (s *sitting) attend(seat kernel.Seat) error {
	shown, p := new(s.Match.View(seat, s.Language)), s.person(seat)
	if pass, ok := skips(p.skipping, shown); ok {
		p.skipping = shown
		s.answer(seat, pass)
		return nil
	}
	if pass, ok := s.Match.AutoPass(seat, match.Stops{}, p.passing); ok {
		s.answer(seat, pass)
		return nil
	}
	p.stopSkipping()
	if err := s.Saver.keep(s.Match, s.Seats); err != nil {
		s.say(alarm, "The game cannot be saved as it goes: %v", err)
	}
	if err := s.handOver(seat); err != nil {
		return err
	}
	s.show(shown)
	for {
		line, ok := s.read(s.ctx, seat.String()+"> ")
		if !ok {
			return errLeft
		}
		if changed, err := s.obey(shown, line); changed || errors.Is(err, errLeft) {
			return err
		} else if err != nil {
			s.say(alarm, "%v", err)
		}
	}
}

// handOver wipes one person's secrets before another's are shown.
func (s *sitting) handOver(seat kernel.Seat) error {
	if seat == s.shown || !s.takesTurns() {
		s.shown = seat
		return nil
	}
	if s.shown != kernel.NoSeat {
		s.clear()
	}
	// Only an empty line will do: an answer typed once too often must show nothing.
	for s.shown != seat {
		switch line, ok := s.read(s.ctx, fmt.Sprintf("%v is to decide. Press Enter when only %[1]v can see the screen. ", seat)); {
		case !ok || line == "quit" || line == "q":
			return errLeft
		case line == "":
			s.shown = seat
		}
	}
	return nil
}

// show tells a seat what has happened since it last looked, and how things stand.
func (s *sitting) show(shown *view.Game) {
	p, log := s.person(shown.Seat), s.Match.Log(shown.Seat)
	from := 0
	for from < min(len(log), len(p.told)) && log[from] == p.told[from] {
		from++
	}
	s.blank()
	s.tell(log[from:], p.last)
	s.showTable(shown, p.last)
	s.showPrompt(shown)
	p.told, p.last = log, shown
}

// answer reports whether the answer led to a fault, which it prints.
func (s *sitting) answer(seat kernel.Seat, option int) (faulted bool) {
	err := s.Match.Answer(seat, option)
	s.Saver.changed = true
	if err != nil {
		s.person(seat).stopSkipping()
		s.say(alarm, "%v", err)
		if !s.Match.Over() {
			s.say(alarm, "That answer is taken back, and is no longer offered.")
		}
	}
	return err != nil
}

func (s *sitting) finish() {
	reader, people := kernel.NoSeat, s.Seats.people()
	if len(people) == 1 {
		reader = people[0]
	} else if people != nil {
		// All may look now, so they get the public part of the last turn.
		log, p := s.Match.Log(reader), s.person(reader)
		for i, l := range log {
			if l.Topic == view.TurnTopic {
				p.told = log[:i]
			}
		}
		s.clear()
	}
	shown := s.Match.View(reader, s.Language)
	s.show(&shown)
	s.say(bold, "%s", s.outcome(shown.Result))
}

func (s *sitting) outcome(r *view.Result) string {
	people := s.Seats.people()
	switch {
	case r.Fault != nil:
		return "A fault has ended the game: " + r.Fault.Error()
	case len(people) == 1 && slices.Contains(r.Winners, people[0]):
		return "You win."
	case len(r.Winners) == 1:
		return s.title(r.Winners[0]) + " wins."
	case len(r.Winners) > 1:
		return list(r.Winners, s.title) + " win."
	case len(people) == 1 && r.Ranks[people[0]] > 1:
		return "You lose."
	case !slices.Contains(r.Ranks, 1):
		return "The game is lost."
	}
	return join(": ", "The game is a draw", r.Reason) + "."
}
