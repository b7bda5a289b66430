package client

import (
	"errors"
	"slices"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
)

// A table is a match and who plays each of its seats.
type table struct {
	match *match.Match
	seed  seed
	// bots says for each seat whether a bot plays it.
	bots []bool
	// holdsPeople is set if they are held as the bots are.
	holdsPeople bool
	// sent is the log as each seat has it.
	sent   map[kernel.Seat][]view.Line
	report func(fault error)
}

// newTable gives bots all seats but the first, if their list is nil.
func newTable(m *match.Match, seed seed, bots []whole, report func(error)) (*table, *failure) {
	seats := len(m.View(kernel.NoSeat, "").Players)
	t := &table{match: m, seed: seed, bots: slices.Repeat([]bool{bots == nil}, seats), sent: map[kernel.Seat][]view.Line{}, report: report}
	t.bots[0] = false
	for _, seat := range bots {
		if seat < 0 || int(seat) >= seats {
			return nil, failf(badSeat, `"bots" has %d, but the seats are 0 to %d`, seat, seats-1)
		}
		t.bots[seat] = true
	}
	return t, nil
}

// hold has the match hold the bots, and the people too if asked.
func (t *table) hold(people bool) {
	t.holdsPeople = people
	t.match.Hold(match.SeatsToHold(len(t.bots), t.isBot, people)...)
}

// seat returns the seat that a request speaks for: by default the first that is
// no bot's, or else the spectator's.
func (t *table) seat(asked *whole) (kernel.Seat, *failure) {
	switch {
	case asked == nil:
		return kernel.Seat(slices.Index(t.bots, false)), nil
	case *asked < whole(kernel.NoSeat) || int(*asked) >= len(t.bots):
		return 0, failf(badSeat, "there is no seat %d: they are 0 to %d, and -1 for a spectator", *asked, len(t.bots)-1)
	case *asked >= 0 && t.bots[*asked]:
		return 0, failf(badSeat, "seat %d is a bot's", *asked)
	}
	return kernel.Seat(*asked), nil
}

// show returns a seat's view, and what has changed in its log since it last asked.
func (t *table) show(seat kernel.Seat, language string, f *failure) reply {
	log, sent := t.match.Log(seat), t.sent[seat]
	kept := 0
	for kept < min(len(log), len(sent)) && log[kept] == sent[kept] {
		kept++
	}
	t.sent[seat] = log
	return reply{Error: f, View: new(kernel.HideFault(t.match.View(seat, language))), Log: &logChange{kept, append([]view.Line{}, log[kept:]...)}}
}

// view has the whole log sent again, for a client that has lost its place.
func (t *table) view(seat kernel.Seat, _ *request) *failure {
	delete(t.sent, seat)
	return nil
}

func (t *table) answer(seat kernel.Seat, r *request) *failure {
	switch {
	case r.answer == nil:
		return failf(badRequest, `"answer" is missing`)
	case seat == kernel.NoSeat:
		return failf(badSeat, "a spectator cannot answer")
	}
	switch err := t.match.Answer(seat, int(*r.answer)); {
	case errors.Is(err, match.ErrIllegalAnswer):
		return failf(illegal, "%v", err)
	case err != nil:
		t.report(err)
		// The match may have gone back as far as a bot's prompt.
		if f := t.playBots(); f != nil {
			return f
		}
		return t.setback()
	}
	return t.playBots()
}

// setback says that a fault has kept the game from going on as it was asked to.
func (t *table) setback() *failure {
	if t.match.Over() {
		return failf(faulted, "a fault in a card or a rule has ended the game")
	}
	return failf(faulted, "an answer led to a fault in a card or a rule, and was taken back")
}

// undo goes back to the last prompt that a person answered.
func (t *table) undo(seat kernel.Seat, _ *request) *failure {
	if seat == kernel.NoSeat {
		return failf(badSeat, "a spectator cannot undo")
	}
	_, undone := t.match.UndoPastBots(t.isBot)
	// If there was no such prompt, the bots bring the game back to where it was.
	f := t.playBots()
	if f != nil || undone {
		return f
	}
	return failf(illegal, "there is no answer to take back")
}
