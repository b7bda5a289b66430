package play

import (
	"fmt"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// Human stands for a person among the names of bots.
const Human = "human"

// Seats says who plays.
type Seats struct {
	// Players has Human or a bot's name for each seat.
	Players []string `json:"players"`
	// Seed is the bots' own.
	Seed uint64 `json:"seed,string"`
}

// Seat returns the players of a game with some seats. One name is that of the bot
// in all seats but the first, and none stands for the game's usual bot.
func Seat(rules *kernel.Rules, seats int, names []string) []string {
	if len(names) > 1 {
		return names
	}
	players := slices.Repeat(append(names, usualBot(rules))[:1], seats)
	if names == nil || seats > 1 {
		players[0] = Human
	}
	return players
}

// usualBot is the best that answers at once, even interpreted.
func usualBot(rules *kernel.Rules) string {
	if rules.Score != 0 {
		return "greedy"
	}
	return "random"
}

func (s Seats) people() (seats []kernel.Seat) {
	for seat, name := range s.Players {
		if name == Human {
			seats = append(seats, kernel.Seat(seat))
		}
	}
	return seats
}

// bots returns each seat's bot, or nil for a person.
func (s Seats) bots(g *loaded.Game, m *match.Match) (bots []kernel.Bot, err error) {
	bots = make([]kernel.Bot, len(m.View(kernel.NoSeat, "").Players))
	if len(bots) != len(s.Players) {
		return nil, fmt.Errorf("%d players are named, but the game has %d: name a bot or %q for each with --bots", len(s.Players), len(bots), Human)
	}
	for seat, name := range s.Players {
		if name != Human && err == nil {
			bots[seat], err = g.Linked().Bot(name)
		}
	}
	return bots, err
}

// title is a seat with who sits there.
func (s *sitting) title(seat kernel.Seat) string {
	switch {
	case s.bots[seat] != nil:
		return fmt.Sprintf("%v (%s)", seat, s.Seats.Players[seat])
	case seat == s.shown && !s.Match.Over() || len(s.Seats.people()) == 1:
		return seat.String() + " (you)"
	}
	return seat.String()
}

// maxFaults is how many the bots may run into in a row. Where every way faults,
// they would otherwise try the whole tree of the game.
const maxFaults = 20

// ErrFaults is the error when the bots find no way past faults.
var ErrFaults = fmt.Errorf("the bots gave up after %d faults in cards or rules", maxFaults)

// playBots answers for bots until only people are asked, or the game is over.
func (s *sitting) playBots() error {
	for faults := 0; faults < maxFaults; {
		waiting := s.Match.Waiting()
		i := slices.IndexFunc(waiting, func(seat kernel.Seat) bool { return s.bots[seat] != nil })
		if s.ctx.Err() != nil {
			return errLeft
		} else if i < 0 {
			return nil
		}
		changed := s.Saver.changed
		if s.answer(waiting[i], s.consult(waiting[i], &s.bots[waiting[i]])) {
			faults++
		}
		// What bots do by themselves is not worth a file: they would do it again.
		s.Saver.changed = changed
	}
	return ErrFaults
}

// consult seeds a bot from the game's course, so that it has nothing to save or to
// undo. A bot whose own body faults is replaced.
func (s *sitting) consult(seat kernel.Seat, b *kernel.Bot) int {
	seed := (s.Seats.Seed*kernel.MaxSeats+uint64(seat))*0x9e3779b97f4a7c15 ^ s.Match.Digest()
	answer, err := s.Match.Consult(seat, *b, seed)
	if err != nil {
		s.say(alarm, "%v\nThe bot for %v chooses at random from now on.", err, seat)
		*b = new(bot.Random)
		answer, _ = s.Match.Consult(seat, *b, seed) // It runs no body.
	}
	return answer
}
