package why_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/query/explain"
	"github.com/cantrip-cards/cantrip/internal/query/why"
	"github.com/cantrip-cards/cantrip/interp"
)

var interpreter = interp.New(effectsapi.API())

func open(t *testing.T, backend body.Backend, name string) *loaded.Game {
	t.Helper()
	pack, err := testpacks.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	game, err := loaded.Open(backend, pack)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// ask returns the answer about a scenario without its indentation and the pack's folder, or the error.
func ask(t *testing.T, game *loaded.Game, scenario string, q why.Question) string {
	t.Helper()
	s, err := explain.Scenario(game, scenario)
	if err != nil {
		t.Fatal(err)
	}
	q.Interpreter = interpreter
	answer, err := why.Scenario(game, s, q)
	if err != nil {
		return err.Error()
	}
	return strings.NewReplacer("why-not/", "", "  ", "").Replace(strings.Join(answer.Lines(false), "\n")) + "\n"
}

func TestAnswers(t *testing.T) {
	cases := []struct{ name, target, scenario, want string }{
		// Actions.
		{"Ox", "", "poor", "p1's Ox in hand: not offered\n" +
			"the cost cannot be paid: it needs {3}{G}, and p1 has gold 1, {G} from Mine\n" +
			"Toll changes the card's cost: +1\n" +
			`Mine gives nothing: the cost "tap" cannot be paid, since its "can" is false (rules.json:13): !Tapped.Of(self)`},
		{"Mine", "", "poor", "it is never offered: paying a cost uses it unasked"},
		{"weak", "", "charges", `its "if" is false (rules.json:11): you.Get(Life) > 0 && ready(self)` + "\nready(self) is false\n" +
			"c.Get(Power) >= 2 is false (lib/helpers.go:9): c.Get(Power) is 1\n"},
		{"charge", "", "charges", "ready(self) is false\nTapped.Of(c) is true (lib/helpers.go:6)\n"},
		{"Odd", "", "charges", "even(you.Get(Gold) + 1)\nn == 0 || n > 1 && even(n-2) is false (lib/helpers.go:12)\n"},
		{"Calm", "", "charges", "!troubled(you)\np.Count(Field) > 1 is true (lib/helpers.go:18): p.Count(Field) is 2\n"},
		{"dine", "", "poor", `the phase "day" does not have it (it is offered in "feast")` + "\n" +
			`the phase "feast" is skipped while its "if" is false (rules.json:4): you.Get(Gold) > 5` + "\nyou.Get(Gold) is 1\n"},
		{"Ant", "", "at night", "step 1 (turn 1, day): p1's Ant in hand: offered\nthe end (turn 1, night): p1's Ant in hand: not offered\n" +
			`it is slow, and "night" is not a main phase (a card with Swift would be exempt)`},
		{"Wasp", "", "at night", "the card is p2's, and p1 is to act: only the active player acts in this phase"},
		{"Nurse", "", "hushed", "p2's Nurse in field: not offered\nthe card is silenced by p1's Hush"},
		{"Ant", "", "vetoed", "taken, but did not resolve\nit was countered by p2's Veto"},
		{"Zap", "", "too late", "it lost its targets before it resolved\np2's Ant: it has changed zones since it was chosen"},

		// Targets.
		{"Zap", "", "no prey", "there is no legal target\n" + `p2's Mole: the rules' "targetable" is false (rules.json:2): !it.Has(Hidden)` +
			"\n" + `p1's Ant: "whose" is "opponent" (of p1), and it is p1's Ant`},
		{"Twins", "", "big prey", "there are not enough legal targets, since they must be distinct"},
		{"Twins", "Ox", "big prey", "with it chosen, there are not enough targets for the later ones"},
		{"Zap", "Ox", "big prey", `not allowed` + "\n" + `the "filter" is false (cards.json:10): it.Get(Power) < 3` + "\nit.Get(Power) is 3\n"},
		{"Zap", "p2", "big prey", `it is a player, and the target does not have "players": true`},
		{"Zap", "p1's Twins", "big prey", "it is in hand, and must be in field"},
		{"Zap", "Ant", "big prey", "there is no Ant in the game"},
		{"Zap", "Ant", "sealed", "p2's Ant in field, for p1's Zap in hand: allowed"},
		{"Hunter", "Mole", "no prey", `p2's Mole in field, for p1's Hunter in field: not allowed`},
		{"Ant", "Mole", "no prey", "Ant has no target to choose here"},

		// Triggers and replacements.
		{"Nurse", "", "stings", "step 1 (turn 1, day): [wound 2: p2, by p1's Sting] p1's Nurse in field: did not fire\n" +
			`"of" is "you" (p1), but the subject is p2` + "\n" +
			"step 2 (turn 1, day): [wound 2: p1, by p1's Sting] p1's Nurse in field: fired\n" +
			"step 2 (turn 1, day): [wound 2: p1, by p1's Sting] p1's Nurse in field: did not fire\n" +
			`its "if" is false (cards.json:18): least := 1 + self.Get(Power); return e.Amount() > 0 && e.Amount() > least` + "\n" +
			"e.Amount() > least is false (cards.json:20): e.Amount() is 2, and least is 6\n"},
		{"Wasp", "", "stings", "p1's Wasp in field: did not fire\nthe card lies face down\n"},
		{"Hunter", "", "stings", "the card is in grave, and the ability works only in field"},
		{"Nurse", "", "hushed", "did not fire\nthe card is silenced by p1's Hush\n"},
		{"Wasp", "", "fogged", "the card lacks Vengeful, since it is silenced by p2's Fog"},
		{"Wasp", "", "shielded", "did not fire\n[Shield: Shield/block] cancelled the event"},
		{"Shield", "", "shielded", "[wound 2: p1, by p1's Sting] p1's Shield in field: applied"},
		{"Mourner", "", "sealed", "[Tomb: Tomb/seal] replaced the event with move: p2's Ant, from field to exile"},
		{"Tomb", "", "sealed", "did not apply\n" + `"from" is "field", but the subject comes from casting`},
		{"Hunter", "", "no prey", "fired, but did not resolve\nthere is no legal target"},
		{"Wasp", "", "fatal", "fired, but did not resolve\nthe game ended first"},
		{"Wasp", "", "at night", "did not fire\n" + `no "wound" event happened while the card was in the game`},
		{"Call", "", "echoes", "did not fire\nnothing has scheduled it\nstep 3 (turn 1, day): [wound 2: p2, by p1's Sting] p1's Call in grave: fired\n"},
		{"Echo", "", "echoes", "it is no longer scheduled"},

		// Names.
		{"Ox", "", "fatal", "There is no Ox in this game."},
		{"Oxx", "", "fatal", `unknown card "Oxx"; did you mean "Ox"?`},
		{"chrage", "", "fatal", `did you mean "charge"?`},
		{"Zap", "p9", "fatal", `unknown card "p9"`},
		{"game", "", "fatal", `No action, trigger or replacement of "game" comes up here.`},
	}
	testpacks.OnBothBackends(t, func(t *testing.T, backend body.Backend) {
		game := open(t, backend, "why-not")
		for _, c := range cases {
			if got := ask(t, game, c.scenario, why.Question{Name: c.name, Target: c.target}); !strings.Contains(got, c.want) {
				t.Errorf("%s %s in %q: the answer is\n%s\nwant it to hold\n%s", c.name, c.target, c.scenario, got, c.want)
			}
		}
	})
}

func TestAtPicksOneStep(t *testing.T) {
	game := open(t, testpacks.Compiled(), "why-not")
	got := ask(t, game, "stings", why.Question{Name: "Nurse", At: new(1)})
	if !strings.Contains(got, "step 1") || strings.Contains(got, "step 2") || strings.Contains(got, "the end") {
		t.Errorf("the answer about step 1 is\n%s", got)
	}
	if got := ask(t, game, "stings", why.Question{Name: "Nurse", At: new(4)}); !strings.Contains(got, "there is no step 4") {
		t.Errorf("the answer about step 4 is\n%s", got)
	}
}

func TestMatchAndItsReplayGiveTheSameAnswer(t *testing.T) {
	game := open(t, testpacks.Compiled(), "why-not")
	deck := game.Linked().Rules.Decks[0]
	m, err := game.NewMatch(kernel.Setup{Seed: 5, Decks: []*kernel.Deck{deck, deck}})
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < 20 && len(m.Waiting()) > 0; i++ {
		if err := m.Answer(m.Waiting()[0], 0); err != nil {
			t.Fatal(err)
		}
	}
	before, q := m.Save(), why.Question{Name: "Hunter", Interpreter: interpreter}
	live, err := why.Match(game, m, q)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(before, m.Save()) {
		t.Error("asking changed the match")
	}
	recorded, err := why.Replay(game, m.Replay(), q)
	if err != nil || !reflect.DeepEqual(live, recorded) {
		t.Errorf("the replay gives another answer than the match (%v)", err)
	}
	i := slices.IndexFunc(live.Findings, func(f why.Finding) bool { return f.Kind == why.Action && f.OK })
	if i < 0 {
		t.Fatalf("the card is never offered: %v", live.Lines(false))
	}
	q.At = live.Findings[i].At
	one, err := why.Replay(game, m.Replay(), q)
	if err != nil || !slices.ContainsFunc(one.Findings, func(f why.Finding) bool { return reflect.DeepEqual(f, live.Findings[i]) }) {
		t.Errorf("the answer about decision %d is %v, %v", *q.At, one, err)
	}
	q.At = new(1000)
	if _, err := why.Match(game, m, q); err == nil || !strings.Contains(err.Error(), "there is no decision 1000") {
		t.Errorf("the error for a decision that was never made is %v", err)
	}
	_, err = why.Replay(open(t, testpacks.Compiled(), "echoes"), m.Replay(), why.Question{Name: "game"})
	if !errors.As(err, new(*kernel.Mismatch)) {
		t.Errorf("the error for another game's replay is %v", err)
	}
}
