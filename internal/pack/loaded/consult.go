package loaded

import (
	"context"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
)

// A Consultation asks a bot, by its name, what it would answer for a seat.
type Consultation struct {
	Match *match.Match
	Seat  kernel.Seat
	Bot   string
	Seed  uint64
}

// A Thinker has a game's bots think where that is fastest. It is safe for concurrent use.
type Thinker interface {
	// Think returns exactly what here would, and may call it.
	Think(ctx context.Context, c Consultation, here func(context.Context) (int, error)) (int, error)
}

// SetThinker says where Consult has bots think. Call it before the game is shared.
func (g *Game) SetThinker(t Thinker) { g.thinker = t }

// Thinks reports whether there is a bot of that name, and it does more than choose at random.
func (g *Game) Thinks(name string) bool {
	b, err := g.NewBot(name)
	return err == nil && thinks(b)
}

func thinks(b world.Bot) bool {
	_, random := b.(*bot.Random)
	return !random
}

// Consult is [match.Match.Consult] for a match of this game. A bot that is still looking ahead when
// ctx ends gives up with [world.ErrLate].
func (g *Game) Consult(ctx context.Context, c Consultation) (int, error) {
	b, err := g.NewBot(c.Bot)
	if err != nil {
		return 0, err
	}
	here := func(ctx context.Context) (int, error) {
		if ctx.Done() == nil {
			return c.Match.Consult(c.Seat, b, c.Seed)
		}
		return c.Match.Consult(c.Seat, interruptibleBot{b, ctx}, c.Seed)
	}
	if g.thinker == nil || !thinks(b) {
		return here(ctx)
	}
	return g.thinker.Think(ctx, c, here)
}

// An interruptibleBot gives up when its context ends.
type interruptibleBot struct {
	world.Bot
	ctx context.Context
}

func (b interruptibleBot) Answer(s *world.Situation) (int, error) {
	s.SetDeadline(func() bool { return b.ctx.Err() != nil })
	return b.Bot.Answer(s)
}
