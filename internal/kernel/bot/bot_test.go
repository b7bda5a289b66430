package bot_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
	"github.com/cantrip-cards/cantrip/interp"
)

var interpreter = interp.New(effectsapi.API())

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// open opens a shipped pack or a test pack, compiled unless a back end is given.
func open(name string, backend ...body.Backend) *loaded.Game {
	if slices.Contains(source.Shipped(), name) {
		return must(loaded.Open(append(backend, shipped.Registry())[0], must(source.Open(name))))
	}
	return must(loaded.Open(append(backend, testpacks.Registry())[0], must(testpacks.Open(name))))
}

func written(manifest, definitions string) (*loaded.Game, error) {
	return writtenFor(interpreter, manifest, definitions)
}

func writtenFor(backend body.Backend, manifest, definitions string) (*loaded.Game, error) {
	return loaded.Open(backend, must(source.Read(fstest.MapFS{
		"pack.json":  {Data: []byte(`{"format": 1, "name": "trial", "version": "1.0.0", ` + manifest + `}`)},
		"cards.json": {Data: []byte(definitions)},
	}, "trial")))
}

// oneMove is a game whose first turn, and only that, runs an effect.
func oneMove(effect, score, more string) *loaded.Game {
	return must(written(`"stats": {"points": 0}`, fmt.Sprintf(`[
		{"rules": "Trial", "phases": [{"phase": "play", "begin": %q}], "score": %q} %s]`,
		"if g.Turn() > 1 { g.RankBy(func(p Player) int { return p.Get(Points) }); return }\n"+effect, score, more)))
}

func simulate(tb testing.TB, g *loaded.Game, games int, bots ...string) sim.Report {
	tb.Helper()
	return must(sim.Run(tb.Context(), g, sim.Options{Games: games, Seed: 1, Players: len(bots), Bots: bots}))
}

func TestBotsBeatRandom(t *testing.T) {
	short.Skip(t)
	for _, c := range []struct {
		pack, bot string
		players   int
		// least is far more than a random player wins.
		games, least int
	}{
		{"duel", "mcts:20", 2, 10, 8}, {"duel", "greedy", 2, 30, 23},
		{"eights", "mcts:30", 2, 40, 30}, {"eights", "mcts:30", 5, 100, 40}, {"eights", "greedy", 2, 100, 70}, {"eights", "thrifty", 2, 100, 70},
		{"delve", "mcts:10", 1, 8, 4}, {"delve", "greedy", 1, 20, 8},
	} {
		t.Run(fmt.Sprint(c.pack, " ", c.bot, " ", c.players), func(t *testing.T) {
			t.Parallel()
			wins := 0
			for half, seat := range []int{0, c.players - 1} {
				bots := slices.Repeat([]string{"random"}, c.players)
				bots[seat] = c.bot
				r := must(sim.Run(t.Context(), open(c.pack), sim.Options{Games: c.games / 2, Seed: uint64(half), Players: c.players, Bots: bots}))
				wins += r.Wins[seat]
				if r.Faults > 0 {
					t.Fatal(r.FirstFault.Fault)
				}
			}
			if wins < c.least {
				t.Errorf("won %d of %d games, want at least %d", wins, c.games, c.least)
			}
		})
	}
}

func TestGamesRepeat(t *testing.T) {
	for pack, bots := range map[string][]string{
		"eights": {"mcts:8", "greedy", "thrifty", "random"}, "duel": {"mcts:1", "random"}, "delve": {"greedy"}, "secrets": {"mcts:3", "random"},
	} {
		t.Run(pack, func(t *testing.T) {
			t.Parallel()
			o := sim.Options{Players: len(bots), Bots: bots}
			opening := func(game *loaded.Game) uint64 {
				table := must(sim.NewDriver(game, o))
				for err := table.Start(table.Setup(0)); !table.Over() && table.Decisions() < 14; err = table.Step() {
					if err != nil {
						t.Fatal(err)
					}
				}
				return table.Digest()
			}
			if compiled, interpreted := opening(open(pack)), opening(open(pack, interpreter)); compiled != interpreted {
				t.Errorf("the digest is %x compiled and %x interpreted", compiled, interpreted)
			}
			game := open(pack)
			if err := must(sim.Record(game, o, 0)).Play(game.NewGame(), game.Origin()); err != nil {
				t.Errorf("the replay: %v", err)
			}
		})
	}
	o := sim.Options{Games: 40, Players: 3, Bots: []string{"mcts:8", "greedy", "thrifty"}, Workers: 1}
	one := must(sim.Run(t.Context(), open("eights"), o))
	o.Workers = 3
	if three := must(sim.Run(t.Context(), open("eights"), o)); one.Digest != three.Digest {
		t.Errorf("the digest is %v with one worker and %v with three", one.Digest, three.Digest)
	}
}

func TestBotsLookThroughARunOfChoices(t *testing.T) {
	// Only the second choice shows what the first was good for.
	game := oneMove(`you.Opponent().Set(Points, 1)
		first := you.ChooseMode("a", "b", "c")
		if you.ChooseNumber(5, 7) == 6 && first == 2 { you.Set(Points, 2) }`, "you.Get(Points)", "")
	for _, name := range []string{"greedy", "mcts"} {
		if r := simulate(t, game, 10, name, "random"); r.Wins[0] != 10 {
			t.Errorf("%s won %d of 10 games", name, r.Wins[0])
		}
	}
}

func TestSearchExpectsTheBestReply(t *testing.T) {
	// Against random replies the gamble wins two games in three, but it has an answer.
	game := oneMove(`if you.ChooseMode("gamble", "tie") == 0 {
		you.Set(Points, []int{1, 1, -1}[you.Opponent().ChooseNumber(0, 2)])
	}`, "0", "")
	if r := simulate(t, game, 10, "mcts:200", "random"); r.Draws != 10 {
		t.Errorf("the search gambled in %d of 10 games", 10-r.Draws)
	}
}

func TestBotsTakeOnAMillionNumbers(t *testing.T) {
	game := oneMove("you.Opponent().Set(Points, 999999)\nyou.Set(Points, you.ChooseNumber(1, 1000000))", "you.Get(Points)", "")
	for _, name := range []string{"greedy", "mcts"} {
		if r := simulate(t, game, 2, name, "random"); r.Wins[0] != 2 {
			t.Errorf("%s won %d of 2 games", name, r.Wins[0])
		}
	}
}

func TestScriptsReadOptions(t *testing.T) {
	for effect, good := range map[string]string{
		`you.ChooseNumber(3, 9) == 7`:                                    `option.Kind() == "number" && option.Number() == 7 && !option.Declines()`,
		`you.ChooseMode("a", "b", "c") == 1`:                             `option.String() == "b" && option.Number() == 1 && !option.Card().Exists()`,
		`you.ChoosePlayer(g.Players()) == you`:                           `option.Player() == you && option.Action() == ""`,
		`you.ChooseDef(g.Defs()).Name() == "Ant"`:                        `option.Def().Name() == "Ant"`,
		`!you.MayChoose([]Card{you.Create("Ant", Hand)}).Exists()`:       `option.Declines() && !option.Def().Exists()`,
		`you.MayChoose([]Card{you.Create("Bee", Hand)}).Name() == "Bee"`: `option.Card().Is("Bee") && !option.Player().Exists()`,
	} {
		game := oneMove("if "+effect+" { you.Set(Points, 1) }", "0",
			fmt.Sprintf(`, {"name": "Ant"}, {"name": "Bee"}, {"bot": "Wise One", "rate": %q}`, "if "+good+" { return 1 }\nreturn 0"))
		if r := simulate(t, game, 12, "wise one", "random"); r.Wins[0] != 12 {
			t.Errorf("%s: won %d of 12 games", good, r.Wins[0])
		}
	}
}

func TestFaultsInBotsAreLocated(t *testing.T) {
	game := oneMove(`you.Confirm("go on?")`, "1 / you.Get(Points)", `,
		{"bot": "broken", "rate": "1 / you.Get(Points)"}`)
	for name, line := range map[string]int{"greedy": 2, "broken": 3} {
		r := simulate(t, game, 2, name, "random")
		if r.Faults != 2 || r.FirstFault.Fault.Kind != "divide" || r.FirstFault.Fault.Line != line {
			t.Errorf("%s: got %d faults, the first %+v, want 2 on line %d", name, r.Faults, r.FirstFault, line)
		}
	}
}

func TestAnImaginedFaultIsNotARealOne(t *testing.T) {
	game := oneMove(`you.Set(Points, 1 / you.ChooseNumber(0, 1))`, "you.Get(Points)", "")
	for _, name := range []string{"greedy", "mcts"} {
		if r := simulate(t, game, 4, name, "random"); r.Wins[0] != 4 {
			t.Errorf("%s won %d of 4 games, and %d faulted", name, r.Wins[0], r.Faults)
		}
	}
}

func TestBadBots(t *testing.T) {
	for name, want := range map[string]string{
		"mtcs": `did you mean "mcts"`, "clever": "the bots are random, greedy, mcts, ismcts", "": "unknown bot",
		"mcts:0": "from 1 to", "mcts:": "from 1 to", "mcts:many": "from 1 to", "greedy:2": "only mcts", "greedy": `needs a "score"`,
	} {
		if _, err := open("secrets").NewBot(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", name, err, want)
		}
	}
	for definition, want := range map[string]string{
		`{"bot": "idle"}`: `needs "rate"`, `{"bot": "a,b", "rate": "0"}`: "a comma or a colon", `{"bot": "a", "rat": "0"}`: `"rate"`,
	} {
		if _, err := written(`"players": 2`, definition); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", definition, err, want)
		}
	}
}

func TestBotsAvoidBarredAnswers(t *testing.T) {
	game := oneMove(`you.Set(Points, -1 / you.ChooseNumber(0, 1))`, "you.Get(Points)", `, {"bot": "low", "rate": "-option.Number()"}`)
	m := must(game.NewMatch(kernel.Setup{}))
	if err := m.Answer(0, 0); !errors.As(err, new(*kernel.Fault)) {
		t.Fatalf("got %v, want a fault", err)
	}
	for _, name := range []string{"random", "greedy", "mcts", "low"} {
		for seed := range uint64(8) {
			if answer := must(m.Consult(0, must(game.NewBot(name)), seed)); answer != 1 {
				t.Errorf("%s gave the barred answer", name)
			}
		}
	}
	if _, err := m.Consult(1, new(bot.Random), 0); err == nil {
		t.Error("a seat that is not asked was consulted")
	}
}

func TestNoLookingAheadOutsideAStep(t *testing.T) {
	g := open("eights").NewGame()
	world.NewLineup(g).Seat(1, new(bot.MCTS))
	err := g.Try(func() {
		p := g.NewPrompt(kernel.ChooseNumber, 0, 0, "")
		p.Max = 3
		g.Ask(p)
	})
	if !errors.Is(err, world.ErrNoStep) {
		t.Errorf("got %v, want %v", err, world.ErrNoStep)
	}
}

func BenchmarkBots(b *testing.B) {
	for _, pack := range []string{"eights", "duel", "delve"} {
		for _, name := range []string{"greedy", "mcts"} {
			b.Run(pack+"/"+name, func(b *testing.B) {
				table, number := must(sim.NewDriver(open(pack), sim.Options{Bots: []string{name}})), 0
				for b.Loop() {
					number++
					if table.PlayGame(number) != nil {
						b.Fatal("a game faulted")
					}
				}
			})
		}
	}
}

func TestOneWorldIsEnoughOnlyWithoutChance(t *testing.T) {
	g := must(written(`"players": 1, "stats": {"life": 0}`, `[
		{"rules": "Die", "phases": ["main"]},
		{"phase": "main", "actions": [
			{"action": "sure", "effect": "you.Add(Life, 5)"}, {"action": "roll", "effect": "you.Add(Life, 6*g.Random(2))"}]}]`))
	certain := map[int]bool{}
	m := must(g.NewMatch(kernel.Setup{}))
	must(m.Consult(0, asking(func(s *world.Situation) {
		for _, answer := range s.Answers() {
			must(s.Imagine(0, answer, new(bot.Random)))
			certain[answer] = s.Certain()
		}
	}), 1))
	if !certain[0] || certain[1] {
		t.Errorf("certain: %v", certain)
	}
}

type asking func(*world.Situation)

func (f asking) Answer(s *world.Situation) (int, error) {
	f(s)
	return 0, nil
}
