// Package cantrip opens packs into a game that a Go program can play.
//
// Read packs with package cards, and give [Open] the registry that `cantrip gen` writes.
// While designing, package live gives the same [Game] interpreted. Play it through
// package engine.
package cantrip

import (
	"errors"

	"github.com/cantrip-cards/cantrip/cards"
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/engine"
	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A Game is a pack and its mods, linked, with a back end for their bodies. It is safe
// for concurrent use; each table or match that it starts is not.
type Game loaded.Game

func (g *Game) loaded() *loaded.Game { return (*loaded.Game)(g) }

func (g *Game) linked() *link.Linked { return g.loaded().Linked() }

// Open links a game with its mods, whose order does not matter. Shipped packs that they
// require are added. If the packs have errors, the error is [cards.Diagnostics].
//
// A registry must hold every body as it is now: stale code never runs. Open does not
// check the Go in bodies, which `cantrip gen` has done.
func Open(backend body.Backend, game *cards.Pack, mods ...*cards.Pack) (*Game, error) {
	packs := make([]*source.Pack, len(mods))
	for i, mod := range mods {
		packs[i] = (*source.Pack)(mod)
	}
	g, err := loaded.Open(backend, (*source.Pack)(game), packs...)
	return (*Game)(g), err
}

// Packs returns the game's packs in the order in which they apply, the base game first.
func (g *Game) Packs() (packs []*cards.Pack) {
	for _, p := range g.linked().Packs {
		packs = append(packs, (*cards.Pack)(p))
	}
	return packs
}

// NewMatch starts a game that waits for people.
func (g *Game) NewMatch(s engine.Setup) (*engine.Match, error) {
	setup, err := g.linked().Rules.Resolve(kernel.NamedSetup(s))
	if err != nil {
		return nil, err
	}
	m, err := g.loaded().NewMatch(setup)
	return (*engine.Match)(m), err
}

// LoadMatch resumes what [engine.Match.Save] gave. The packs may have changed since; if
// they lack something that the match holds, the error is an [*engine.Mismatch].
func (g *Game) LoadMatch(save []byte) (*engine.Match, error) {
	m, err := g.loaded().LoadMatch(save)
	return (*engine.Match)(m), err
}

// NewTable returns a table that is ready for Start.
func (g *Game) NewTable() *engine.Table { return (*engine.Table)(g.loaded().NewGame()) }

// PlayReplay plays what [engine.Match.Replay] gave, and returns the table where it ends. If watch
// is not nil, it is called with each log line that the seat may read, and with the table as it
// stands then, which it may view. The packs may have changed since; if they play the game another
// way, the error is an [*engine.Mismatch] that says where, and [ReplayLog] still shows it.
func (g *Game) PlayReplay(replay []byte, seat view.Seat, watch func(*engine.Table, view.Line)) (*engine.Table, error) {
	r, err := match.ReadReplay(replay)
	if err != nil {
		return nil, err
	}
	table, err := g.loaded().PlayReplay(r, func(table *kernel.Game, l kernel.Line) {
		if line, ok := table.LineFor(l, seat); ok && watch != nil {
			watch((*engine.Table)(table), line)
		}
	})
	if err == nil {
		table.Observe(nil)
	}
	return (*engine.Table)(table), err
}

// ReplayLog returns the log that is recorded in a replay, as a seat or a spectator may read it. It
// needs no packs. A replay of format 1 records none: play it with [Game.PlayReplay].
func ReplayLog(replay []byte, seat view.Seat) ([]view.Line, error) {
	r, err := match.ReadReplay(replay)
	if err != nil {
		return nil, err
	}
	playthrough := r.Playthrough()
	if playthrough == nil {
		return nil, errors.New("this replay has format 1, which carries no playthrough")
	}
	if seat < 0 || int(seat) >= playthrough.Seats() {
		seat = view.NoSeat
	}
	return kernel.LinesFor(playthrough.Lines(), seat), nil
}

// Bot returns a new bot by any name that `cantrip sim --bots` takes, such as "random",
// "greedy", "mcts:200" or one that a pack defines. It has working memory, so it may play
// any seats of one table, but not at two tables at once.
func (g *Game) Bot(name string) (engine.Bot, error) {
	b, err := g.loaded().NewBot(name)
	if err != nil {
		return nil, err
	}
	return bot{b}, nil
}

type bot struct{ world.Bot }

func (b bot) Answer(s *engine.Situation) (int, error) { return b.Bot.Answer((*world.Situation)(s)) }
