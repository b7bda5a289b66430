package play

import (
	"context"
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

// AssignSeats returns who plays each seat, from the names that --bots gave. Several names are one
// for each seat. One name is the bot in all seats but the first, and none stands for the default
// bot.
func AssignSeats(rules *kernel.Rules, seats int, names []string) []string {
	if len(names) > 1 {
		return names
	}
	players := slices.Repeat(append(names, defaultBot(rules))[:1], seats)
	if names == nil || seats > 1 {
		players[0] = Human
	}
	return players
}

// defaultBot returns the strongest bot that answers at once, even interpreted.
func defaultBot(rules *kernel.Rules) string {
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

// HasThinkingBot reports whether a seat has a bot that does more than choose at random.
func (s Seats) HasThinkingBot(g *loaded.Game) bool {
	return slices.ContainsFunc(s.Players, func(name string) bool { return name != Human && g.Thinks(name) })
}

// check reports what keeps the players from playing a match.
func (s Seats) check(g *loaded.Game, m *match.Match) error {
	if seats := len(m.View(kernel.NoSeat, "").Players); seats != len(s.Players) {
		return fmt.Errorf("%d players are named, but the game has %d: name a bot or %q for each with --bots", len(s.Players), seats, Human)
	}
	for _, name := range s.Players {
		if _, err := g.NewBot(name); name != Human && err != nil {
			return err
		}
	}
	return nil
}

// seatTitle is a seat with who sits there.
func (s *activeSession) seatTitle(seat kernel.Seat) string {
	switch {
	case s.isBot(seat):
		return fmt.Sprintf("%v (%s)", seat, s.Seats.Players[seat])
	case seat == s.atScreen && !s.Match.Over() || len(s.Seats.people()) == 1:
		return seat.String() + " (you)"
	}
	return seat.String()
}

func (s *activeSession) isBot(seat kernel.Seat) bool { return s.Seats.Players[seat] != Human }

// playBots answers for bots until only people are asked, or the game is over.
func (s *activeSession) playBots() error {
	// The bots' answers alone are not worth a save: they would give them again.
	defer func(changed bool) { s.Saver.changed = changed }(s.Saver.changed)
	next := func() (kernel.Seat, error) {
		if s.ctx.Err() != nil {
			return kernel.NoSeat, errQuit
		}
		return s.Match.WaitingBot(s.isBot), nil
	}
	return match.PlayBots(next, func(seat kernel.Seat) (bool, error) {
		return s.answer(seat, s.consult(seat, s.Seats.Players[seat])), nil
	})
}

// consult returns the answer of a bot, by its name. A seat's bot whose own body faults is replaced
// by the random one.
func (s *activeSession) consult(seat kernel.Seat, name string) int {
	seed := s.Match.BotSeed(s.Seats.Seed, seat)
	if !s.atRandom[seat] {
		answer, err := s.Game.Consult(context.Background(), loaded.Consultation{Match: s.Match, Seat: seat, Bot: name, Seed: seed})
		if err == nil {
			return answer
		}
		s.say(warning, "%v\nThe bot for %v chooses at random from now on.", err, seat)
		s.atRandom[seat] = s.isBot(seat)
	}
	answer, _ := s.Match.Consult(seat, new(bot.Random), seed) // It runs no body.
	return answer
}
