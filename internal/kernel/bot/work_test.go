package bot_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
)

// A countingBackend interprets, and counts the steps that bodies take.
type countingBackend struct{ steps int }

func (c *countingBackend) Load(u *body.Unit) (body.Func, error) {
	fn, err := interpreter.Load(u)
	if err != nil {
		return nil, err
	}
	return reflect.MakeFunc(reflect.TypeOf(fn), func(args []reflect.Value) []reflect.Value {
		budget := args[0].Interface().(*body.Budget)
		before := budget.Left().Steps
		defer func() { c.steps += before - budget.Left().Steps }()
		return reflect.ValueOf(fn).Call(args)
	}).Interface(), nil
}

func TestGreedyLooksNoFurtherInALongerGameWithoutActions(t *testing.T) {
	// The first pick pays three turns later, and loses the game if that is played to its end.
	const pick = `if you.ChooseMode("wait", "take") == 1 && g.Turn() == 1 { you.Add(Seeds, 1) }`
	const harvest = `if g.Turn() == 4 { for _, p := range g.Players() { p.Add(Points, p.Get(Seeds)) } }; `
	const end = `g.RankBy(func(p Player) int { return -p.Get(Points) })`
	for name, begin := range map[string]string{
		"a pick each turn":      harvest + `if g.Turn() > %d { ` + end + `; return }; ` + pick,
		"all picks in one body": pick + `; you.Add(Points, you.Get(Seeds)); for range %d { you.Opponent().ChooseMode("left", "right") }; ` + end,
		"no later pick":         harvest + `if g.Turn() == 1 { ` + pick + ` }; if g.Turn() > %d { ` + end + ` }`,
	} {
		t.Run(name, func(t *testing.T) {
			firstAnswer := func(length int) (answer, steps int) {
				var counter countingBackend
				m := must(must(writtenFor(&counter, `"stats": {"points": 0, "seeds": 0}`, fmt.Sprintf(
					`[{"rules": "Trial", "phases": [{"phase": "pick", "begin": %q}], "score": "you.Get(Points)"}]`,
					fmt.Sprintf(begin, length)))).NewMatch(kernel.Setup{Players: 2}))
				return must(m.Consult(0, new(bot.Greedy), 1)), counter.steps
			}
			answer, short := firstAnswer(100)
			if _, long := firstAnswer(1000); long != short || answer != 1 {
				t.Errorf("answer %d took %d steps, and %d in a game ten times as long; want answer 1 and the same steps", answer, short, long)
			}
		})
	}
}

func TestBeliefsAfterAnUndoCostTheSameInALongerGame(t *testing.T) {
	guess := asking(func(s *world.Situation) { s.Guess(0) })
	stepsAfterUndos := func(length int) int {
		var counter countingBackend
		m := must(must(writtenFor(&counter, `"players": 1, "stats": {"points": 0}`, `[
			{"rules": "Trial", "phases": [{"phase": "main", "actions": [
				{"action": "one", "effect": "you.Add(Points, 1)"}, {"action": "two", "effect": "you.Add(Points, 2)"}]}]}]`,
		)).NewMatch(kernel.Setup{}))
		for range length {
			must(0, m.Answer(0, 0))
		}
		must(m.Consult(0, guess, 1))
		steps := 0
		for range 20 {
			m.Undo()
			m.Undo()
			must(0, m.Answer(0, 1))
			before := counter.steps
			must(m.Consult(0, guess, 1))
			steps += counter.steps - before
		}
		return steps
	}
	if short, long := stepsAfterUndos(100), stepsAfterUndos(1000); long > 2*short {
		t.Errorf("got %d steps, and %d in a game ten times as long", short, long)
	}
}

func TestAWorldIsTheSameWheneverItIsAskedFor(t *testing.T) {
	for _, pack := range []string{"eights", "duel", "delve"} {
		m := must(open(pack).NewMatch(kernel.Setup{Seed: 1}))
		for prompt := 0; prompt < 40 && len(m.Waiting()) > 0; prompt++ {
			seat := m.Waiting()[0]
			// The digest of a world's next steps depends on its cards and dice.
			playOut := func(worlds ...int) (digest uint64) {
				must(m.Consult(seat, asking(func(s *world.Situation) {
					for _, n := range worlds {
						g, err := s.Imagine(n, 0, new(bot.Random))
						for steps := 0; err == nil && steps < 100; steps++ {
							err = g.Step()
						}
						digest = g.Digest()
					}
				}), 1))
				return digest
			}
			if first, again, later := playOut(0), playOut(0, 1, 0), playOut(1, 0); again != first || later != first {
				t.Fatalf("%s, prompt %d: a world went to %x, then to %x, and after another to %x", pack, prompt, first, again, later)
			}
			must(0, m.Answer(seat, must(m.Consult(seat, new(bot.Random), uint64(prompt)))))
		}
	}
}

func TestPlayingAheadStopsWhereStepsDo(t *testing.T) {
	for _, pack := range []string{"eights", "duel", "delve"} {
		game := open(pack)
		ahead, stepped := game.NewGame(), game.NewGame()
		for _, g := range []*kernel.Game{ahead, stepped} {
			g.SetDecider(new(bot.Random))
			must(0, g.Start(kernel.Setup{Seed: 1}))
			must(0, g.Step())
		}
		for n := 0; !stepped.Over(); n++ {
			turns, decisions := 1+n%3, 1+n%7
			must(0, ahead.PlayAhead(turns, decisions))
			for turn, last := stepped.PeekTurn()+turns, stepped.Decisions()+decisions; !stepped.Over() && stepped.PeekTurn() < turn && stepped.Decisions() < last; {
				must(0, stepped.Step())
			}
			if ahead.Digest() != stepped.Digest() || ahead.Over() != stepped.Over() {
				t.Fatalf("%s: stopped after %d decisions in turn %d, want %d in turn %d", pack, ahead.Decisions(), ahead.PeekTurn(), stepped.Decisions(), stepped.PeekTurn())
			}
		}
	}
}
