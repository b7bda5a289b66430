package kernel_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/interp"
)

var matchInterpreter = interp.New(effectsapi.API())

// secretsGame opens the pack secrets: compiled, or with mods interpreted.
func secretsGame(tb testing.TB, mods ...*source.Pack) *loaded.Game {
	tb.Helper()
	if len(mods) > 0 {
		return secretsOn(tb, matchInterpreter, mods...)
	}
	return secretsOn(tb, testpacks.Registry())
}

func secretsOn(tb testing.TB, backend body.Backend, mods ...*source.Pack) *loaded.Game {
	tb.Helper()
	return testPackOn(tb, "secrets", backend, mods...)
}

func testPackOn(tb testing.TB, name string, backend body.Backend, mods ...*source.Pack) *loaded.Game {
	tb.Helper()
	pack, err := testpacks.Open(name)
	if err != nil {
		tb.Fatal(err)
	}
	game, err := loaded.Open(backend, pack, mods...)
	if err != nil {
		tb.Fatal(err)
	}
	return game
}

// onBothBackends gives a test the pack secrets, compiled and then interpreted.
func onBothBackends(t *testing.T, test func(*testing.T, *loaded.Game)) {
	t.Run("compiled", func(t *testing.T) { test(t, secretsOn(t, testpacks.Registry())) })
	t.Run("interp", func(t *testing.T) { test(t, secretsOn(t, matchInterpreter)) })
}

func packOfFiles(tb testing.TB, manifest, definitions string) *source.Pack {
	tb.Helper()
	pack, err := source.Read(fstest.MapFS{"pack.json": {Data: []byte(manifest)}, "cards.json": {Data: []byte(definitions)}}, "pack")
	if err != nil {
		tb.Fatal(err)
	}
	return pack
}

func secretsMod(tb testing.TB, definitions string) *source.Pack {
	return packOfFiles(tb, `{"format": 1, "name": "extra", "version": "1.0.0", "requires": {"secrets": ">=1.0.0"}}`, definitions)
}

// A sitting is a match that a test plays by the labels of its options.
type sitting struct {
	*match.Match
	t    *testing.T
	game *loaded.Game
}

// sitDown starts in p1's day with cards written like "p2 hand Spy".
func sitDown(t *testing.T, game *loaded.Game, position ...string) sitting {
	t.Helper()
	g := game.NewGame()
	if err := g.Clear(kernel.Setup{}); err != nil {
		t.Fatal(err)
	}
	for _, card := range position {
		words := strings.Fields(card)
		def, err := game.Linked().Card(words[2])
		if err != nil {
			t.Fatal(err)
		}
		zones := g.Rules().Zones
		z := zones[slices.IndexFunc(zones, func(z *kernel.Zone) bool { return z.ID == words[1] })]
		g.Arrange(kernel.Arrangement{
			Def: def, Zone: z, Position: kernel.AnyPosition, Owner: kernel.Seat(words[0][1] - '1'), Controller: kernel.NoSeat, FaceDown: len(words) > 3,
		})
	}
	m, err := match.Continue(g, game.Origin())
	if err != nil {
		t.Fatal(err)
	}
	return sitting{m, t, game}
}

func (s sitting) labels(seat kernel.Seat) (labels []string) {
	if p := s.View(seat, "").Prompt; p != nil {
		for _, o := range p.Options {
			labels = append(labels, o.Label)
		}
	}
	return labels
}

func (s sitting) try(seat kernel.Seat, label string) error {
	s.t.Helper()
	i := slices.Index(s.labels(seat), label)
	if i < 0 {
		s.t.Fatalf("%v cannot choose %q, only %q; waiting for %v", seat, label, s.labels(seat), s.Waiting())
	}
	return s.Answer(seat, s.View(seat, "").Prompt.Options[i].Answer)
}

func (s sitting) choose(seat kernel.Seat, labels ...string) {
	s.t.Helper()
	for _, label := range labels {
		if err := s.try(seat, label); err != nil {
			s.t.Fatal(err)
		}
	}
}

func (s sitting) answer(seat kernel.Seat, option int) {
	s.t.Helper()
	if err := s.Answer(seat, option); err != nil {
		s.t.Fatal(err)
	}
}

func (s sitting) life(seat kernel.Seat) string {
	return s.View(kernel.NoSeat, "").Players[seat].Stats[0].Value
}

func (s sitting) reloaded(game *loaded.Game) sitting {
	s.t.Helper()
	m, err := game.LoadMatch(s.Save())
	if err != nil {
		s.t.Fatal(err)
	}
	return sitting{m, s.t, game}
}

// answerAtRandom has one of the waiting seats, in any order, answer.
func answerAtRandom(m *match.Match, random *rand.Rand) error {
	waiting := m.Waiting()
	seat := waiting[random.IntN(len(waiting))]
	p := m.View(seat, "").Prompt
	if p.Numbers == nil {
		return m.Answer(seat, p.Options[random.IntN(len(p.Options))].Answer)
	}
	for {
		if n := random.IntN(p.Numbers.Max - p.Numbers.Min + 1); !slices.Contains(p.Barred, n) {
			return m.Answer(seat, n)
		}
	}
}

func TestIllegalAnswersChangeNothing(t *testing.T) {
	onBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := sitDown(t, game, "p1 hand Spy")
		before := s.Save()
		for _, c := range []struct {
			seat   kernel.Seat
			option int
			want   string
		}{{1, 0, "p2 has nothing to answer"}, {kernel.NoSeat, 0, "nothing to answer"}, {99, 0, "nothing to answer"}, {0, -1, "not from 0 to 2"}, {0, 3, "not from 0 to 2"}} {
			if err := s.Answer(c.seat, c.option); !errors.Is(err, match.ErrIllegalAnswer) || !strings.Contains(err.Error(), c.want) {
				t.Errorf("Answer(%d, %d) = %v, want %q", c.seat, c.option, err, c.want)
			}
		}
		if !bytes.Equal(before, s.Save()) {
			t.Error("the match has changed")
		}
		for random := rand.New(rand.NewPCG(1, 1)); !s.Over(); {
			if err := answerAtRandom(s.Match, random); err != nil {
				t.Fatal(err)
			}
		}
		if err := s.Answer(0, 0); !errors.Is(err, match.ErrIllegalAnswer) || s.View(0, "").Result == nil {
			t.Errorf("an answer after the end gave %v", err)
		}
	})
}

func TestSecretChoiceInAnyOrder(t *testing.T) {
	onBothBackends(t, func(t *testing.T, game *loaded.Game) {
		auction := func() sitting {
			s := sitDown(t, game, "p1 hand Auction")
			s.choose(0, "play Auction")
			if got := s.Waiting(); !slices.Equal(got, []kernel.Seat{0, 1}) || !s.View(1, "").Prompt.Secret {
				t.Fatalf("waiting for %v, want both in secret", got)
			}
			return s
		}
		first, second, other := auction(), auction(), auction()
		first.answer(0, 1)
		second.answer(1, 3)
		other.answer(1, 0)
		for _, seat := range []kernel.Seat{0, kernel.NoSeat} {
			if !reflect.DeepEqual(second.View(seat, ""), other.View(seat, "")) || !slices.Equal(second.Log(seat), other.Log(seat)) {
				t.Errorf("%v can tell p2's bid", seat)
			}
		}
		if err := second.Answer(1, 2); !errors.Is(err, match.ErrIllegalAnswer) {
			t.Errorf("a second bid gave %v", err)
		}
		second = second.reloaded(game)
		first.answer(1, 3)
		second.answer(0, 1)
		if first.Digest() != second.Digest() || second.life(0) != "19" || second.life(1) != "17" {
			t.Errorf("the order of the bids matters: lives are %s and %s", second.life(0), second.life(1))
		}
	})
}

func TestLogHasEachLineOnce(t *testing.T) {
	onBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := sitDown(t, game, "p1 hand Forecast")
		s.choose(0, "play Forecast", "fog", "Spy")
		if got := s.View(1, "").Stats; !slices.Contains(got, view.Stat{Stat: "secrets:weather", Value: "fog"}) {
			t.Errorf("in the middle of the effect the game's stats are %v", got)
		}
		s.answer(0, 6)
		count := func(seat kernel.Seat, text string) (n int) {
			for _, l := range s.Log(seat) {
				n += strings.Count(l.Text, text)
			}
			return n
		}
		if got := []int{count(0, "weather is fog"), count(1, "weather is fog"), count(0, "plan is 7"), count(1, "plan")}; !slices.Equal(got, []int{1, 1, 1, 0}) {
			t.Errorf("lines come %v times in\n%v\n%v", got, s.Log(0), s.Log(1))
		}
	})
}

func TestUndoRetracesEveryStep(t *testing.T) {
	onBothBackends(t, func(t *testing.T, game *loaded.Game) {
		m, err := game.NewMatch(kernel.Setup{Seed: 4, Players: 3})
		if err != nil {
			t.Fatal(err)
		}
		moment := func() string { return fmt.Sprint(string(m.Save()), m.Log(0), m.Waiting(), string(m.Replay().Encode())) }
		var moments []string
		for random := rand.New(rand.NewPCG(2, 2)); !m.Over(); {
			moments = append(moments, moment())
			if err := answerAtRandom(m, random); err != nil {
				t.Fatal(err)
			}
		}
		if len(moments) < 100 {
			t.Fatalf("%d answers pass too few checkpoints", len(moments))
		}
		for i, want := range slices.Backward(moments) {
			if seat, ok := m.Undo(); !ok || !slices.Contains(m.Waiting(), seat) || moment() != want {
				t.Fatalf("undoing answer %d does not lead back", i+1)
			}
		}
		if _, ok := m.Undo(); ok {
			t.Error("Undo went back past the start")
		}
	})
}

func TestFaultedAnswerIsBarred(t *testing.T) {
	onBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := sitDown(t, game, "p1 hand Dud")
		s.choose(0, "play Dud")
		log := s.Log(0)
		var fault *kernel.Fault
		if err := s.Answer(0, 0); !errors.As(err, &fault) || fault.Card != "Dud" || fault.Kind != "divide" {
			t.Fatalf("got %v, want Dud's fault", err)
		}
		if !slices.Equal(log, s.Log(0)) {
			t.Errorf("the log has kept the fault: %v", s.Log(0))
		}
		undone := sitting{s.Match, t, game}
		loaded := s.reloaded(game)
		undone.Undo()
		undone.choose(0, "play Dud")
		for name, s := range map[string]sitting{"after an undo": undone, "after loading": loaded} {
			if got := s.View(0, "").Prompt.Barred; !slices.Equal(got, []int{0}) || !errors.Is(s.Answer(0, 0), match.ErrIllegalAnswer) {
				t.Errorf("%s, %v are barred", name, got)
			}
		}
		mended := s.reloaded(secretsGame(t, secretsMod(t, `{"patch": "Dud", "effect": "you.Add(Life, you.ChooseNumber(0, 2))"}`)))
		mended.answer(0, 0)
		s.answer(0, 2)
		if s.life(0) != "23" {
			t.Errorf("life is %s", s.life(0))
		}
	})
}

func TestFaultWithNoOptionLeftGoesFurtherBack(t *testing.T) {
	s := sitDown(t, secretsGame(t, secretsMod(t, `{"patch": "Dud", "effect": ["you.ChooseMode(\"a\", \"b\")", "panic(1)"]}`)), "p1 hand Dud")
	s.choose(0, "play Dud")
	if err := s.try(0, "a"); err == nil || !slices.Equal(s.labels(0), []string{"b"}) {
		t.Fatalf("got %v, then the options %q", err, s.labels(0))
	}
	if err := s.try(0, "b"); err == nil || !slices.Equal(s.labels(0), []string{"hide Dud", "pass"}) {
		t.Fatalf("got %v, then the options %q", err, s.labels(0))
	}
}

func TestFaultInASecretChoice(t *testing.T) {
	s := sitDown(t, secretsGame(t, secretsMod(t, `{"patch": "Dud", "effect": "you.Add(Life, 6/g.SecretNumbers(0, 1)[1])"}`)), "p1 hand Dud")
	s.choose(0, "play Dud")
	s.answer(1, 0)
	if err := s.Answer(0, 0); err == nil || !slices.Equal(s.Waiting(), []kernel.Seat{0}) {
		t.Fatalf("got %v, and the game waits for %v", err, s.Waiting())
	}
	s = s.reloaded(s.game)
	if err := s.Answer(0, 1); err == nil || s.View(0, "").Prompt.Barred != nil || !slices.Equal(s.View(1, "").Prompt.Barred, []int{0}) {
		t.Fatalf("got %v, but p2's answer must be the one that is barred", err)
	}
	s.answer(1, 1)
	s.answer(0, 0)
	if s.life(0) != "26" {
		t.Errorf("life is %s", s.life(0))
	}
}

func TestBansInAFileCannotBlockAPrompt(t *testing.T) {
	onBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := sitDown(t, game, "p1 hand Dud")
		s.choose(0, "play Dud")
		if s.Answer(0, 0) == nil {
			t.Fatal("there was no fault")
		}
		m, err := s.game.LoadMatch(bytes.Replace(s.Save(), []byte(`":[0]}}`), []byte(`":[0,1,2]}}`), 1))
		if err != nil || m.View(0, "").Prompt.Barred != nil {
			t.Errorf("got %v, want a match with no bans", err)
		}
	})
}

func TestFaultOnEveryWayEndsTheGame(t *testing.T) {
	game := secretsGame(t, secretsMod(t, `{"patch": "day", "end": "panic(1)", "actions": ["play"]}`))
	s := sitDown(t, game, "p1 hand Gossip")
	for _, label := range []string{"pass", "play Gossip"} {
		if s.Over() || s.try(0, label) == nil {
			t.Fatalf("%q did not fault", label)
		}
	}
	for _, s := range []sitting{s, s.reloaded(game)} {
		if r := s.View(0, "").Result; r == nil || r.Fault == nil {
			t.Errorf("the result is %v, want a fault", r)
		}
	}
	if table, err := game.PlayReplay(s.Replay(), nil); err != nil || table.Result().Fault == nil {
		t.Errorf("the replay gave %v", err)
	}
	s.Undo()
	if !slices.Equal(s.labels(0), []string{"play Gossip"}) {
		t.Errorf("after an undo the options are %q", s.labels(0))
	}
}
