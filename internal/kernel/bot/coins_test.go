package bot_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// A coinGame plays one riddle of the pack coins, with a bot as p1, and reports whether that won.
type coinGame func(game *loaded.Game, setup kernel.Setup, caller world.Bot) bool

func atTable(game *loaded.Game, setup kernel.Setup, caller world.Bot) bool {
	g := game.NewGame()
	world.NewLineup(g).Seat(setup.Seed, caller, new(bot.Random))
	must(0, g.Start(setup))
	must(0, g.Play())
	return g.Won(0)
}

// inMatch saves and loads the match before each answer, if reloading is set.
func inMatch(reloading bool) coinGame {
	return func(game *loaded.Game, setup kernel.Setup, caller world.Bot) bool {
		m := must(game.NewMatch(setup))
		for seed := setup.Seed << 8; !m.Over(); seed++ {
			seat := m.Waiting()[0]
			player := []world.Bot{caller, new(bot.Random)}[seat]
			answer := must(m.Consult(seat, player, seed))
			if reloading {
				m = must(game.LoadMatch(m.Save()))
				answer = must(m.Consult(seat, player, seed))
			}
			must(0, m.Answer(seat, answer))
		}
		return slices.Contains(m.View(0, "").Result.Winners, 0)
	}
}

// An eager bot never passes, which in a riddle is not to call.
type eager struct{ world.Bot }

func (e eager) Answer(s *world.Situation) (int, error) {
	answer, err := e.Bot.Answer(s)
	if p := s.Prompt(); p.Kind == kernel.ChooseAction && p.Options[answer].Declines() {
		answer = int(s.Seed() % uint64(p.Len()-1))
	}
	return answer, err
}

func TestBotsCallHalfOfHiddenCoinsAndAllOpenOnes(t *testing.T) {
	short.Skip(t)
	compiled, interpreted := open("coins"), open("coins", interpreter)
	for _, riddle := range compiled.Linked().Rules.Defs {
		if riddle.TypeLine == "" {
			continue
		}
		t.Run(riddle.Name, func(t *testing.T) {
			t.Parallel()
			for _, c := range []struct {
				name   string
				game   *loaded.Game
				play   coinGame
				bot    string
				direct bool
				games  int
			}{
				{"at a table", compiled, atTable, "greedy", false, 24},
				{"at a table", compiled, atTable, "peeker", false, 24},
				{"at a table, by an action", compiled, atTable, "mcts:8", true, 24},
				{"in a match, by an action", compiled, inMatch(false), "peeker", true, 16},
				{"in a match that is reloaded", compiled, inMatch(true), "greedy", false, 16},
				{"interpreted, by an action", interpreted, atTable, "greedy", true, 10},
			} {
				games := c.games
				caller, wins := eager{must(c.game.NewBot(c.bot))}, 0
				for seed := range uint64(games) {
					if c.play(c.game, riddleSetup(c.game, riddle.Name, c.direct, seed), caller) {
						wins++
					}
				}
				// A rate body does not look ahead, so an open coin is of no use to it.
				secret := riddle.TypeLine == "secret"
				if secret && (wins <= games/12 || wins >= games-games/12) || !secret && c.bot != "peeker" && wins != games {
					t.Errorf("%s %s called %d of %d %s coins", c.bot, c.name, wins, games, riddle.TypeLine)
				}
			}
		})
	}
}

func named[T interface{ Qualified() string }](list []T, name string) T {
	return list[slices.IndexFunc(list, func(x T) bool { return strings.EqualFold(x.Qualified(), name) })]
}

// outcomeSeen answers with the outcome that it expects in its first world.
type outcomeSeen struct{}

func (outcomeSeen) Answer(s *world.Situation) (int, error) {
	g, err := s.Imagine(0, 0, new(bot.Random))
	if err == nil {
		err = g.Play()
	}
	return int(g.Get(kernel.TheGame, named(g.Rules().Stats, "coins:outcome"))), err
}

func TestBeliefsFollowAnUndo(t *testing.T) {
	game := open("coins")
	m := must(game.NewMatch(riddleSetup(game, "a scheduled choice of one's own", false, 1)))
	for _, choice := range []int{1, 0, 1} {
		must(0, m.Answer(0, choice))
		if got := must(m.Consult(0, outcomeSeen{}, 1)); got != choice {
			t.Errorf("the bot takes its choice of %d for %d", choice, got)
		}
		m.Undo()
	}
}

func TestASaveOutlivesTheCardsThatBotsOnlyGuessed(t *testing.T) {
	game := open("coins")
	m := must(game.NewMatch(riddleSetup(game, "a card made in a hand", true, 1)))
	must(m.Consult(0, outcomeSeen{}, 1))
	var save map[string]any
	must(0, json.Unmarshal(m.Save(), &save))
	for _, face := range save["state"].(map[string]any)["beliefs"].([]any)[0].(map[string]any)["faces"].([]any) {
		face.(map[string]any)["card"] = "coins:gone"
	}
	m = must(game.LoadMatch(must(json.Marshal(save))))
	if _, err := m.Consult(0, outcomeSeen{}, 1); err != nil {
		t.Error(err)
	}
}

func riddleSetup(game *loaded.Game, riddle string, direct bool, seed uint64) kernel.Setup {
	rules := game.Linked().Rules
	i := slices.IndexFunc(rules.Defs, func(d *kernel.Def) bool { return d.Name == riddle })
	deck := &kernel.Deck{Zone: named(rules.Zones, "coins:riddle"), Cards: []*kernel.Def{rules.Defs[i]}}
	if direct {
		deck.Cards = append(deck.Cards, named(rules.Defs, "coins:direct"))
	}
	return kernel.Setup{Seed: seed, Decks: []*kernel.Deck{deck}}
}
