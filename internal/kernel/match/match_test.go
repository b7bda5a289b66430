package match_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/dev/matchtest"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

func TestIllegalAnswersChangeNothing(t *testing.T) {
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := matchtest.Start(t, game, "p1 hand Spy")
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
			if err := matchtest.AnswerAtRandom(s.Match, random); err != nil {
				t.Fatal(err)
			}
		}
		if err := s.Answer(0, 0); !errors.Is(err, match.ErrIllegalAnswer) || s.View(0, "").Result == nil {
			t.Errorf("an answer after the end gave %v", err)
		}
	})
}

func TestSecretChoiceInAnyOrder(t *testing.T) {
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		auction := func() matchtest.Driver {
			s := matchtest.Start(t, game, "p1 hand Auction")
			s.Choose(0, "play Auction")
			if got := s.Waiting(); !slices.Equal(got, []kernel.Seat{0, 1}) || !s.View(1, "").Prompt.Secret {
				t.Fatalf("waiting for %v, want both in secret", got)
			}
			return s
		}
		first, second, other := auction(), auction(), auction()
		first.MustAnswer(0, 1)
		second.MustAnswer(1, 3)
		other.MustAnswer(1, 0)
		for _, seat := range []kernel.Seat{0, kernel.NoSeat} {
			if !reflect.DeepEqual(second.View(seat, ""), other.View(seat, "")) || !slices.Equal(second.Log(seat), other.Log(seat)) {
				t.Errorf("%v can tell p2's bid", seat)
			}
		}
		if err := second.Answer(1, 2); !errors.Is(err, match.ErrIllegalAnswer) {
			t.Errorf("a second bid gave %v", err)
		}
		second = second.Reloaded(game)
		first.MustAnswer(1, 3)
		second.MustAnswer(0, 1)
		if first.Digest() != second.Digest() || second.Life(0) != "19" || second.Life(1) != "17" {
			t.Errorf("the order of the bids matters: lives are %s and %s", second.Life(0), second.Life(1))
		}
	})
}

func TestLogHasEachLineOnce(t *testing.T) {
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := matchtest.Start(t, game, "p1 hand Forecast")
		s.Choose(0, "play Forecast", "fog", "Spy")
		if got := s.View(1, "").Stats; !slices.Contains(got, view.Stat{Stat: "secrets:weather", Value: "fog"}) {
			t.Errorf("in the middle of the effect the game's stats are %v", got)
		}
		s.MustAnswer(0, 6)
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
	short.Skip(t)
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		m, err := game.NewMatch(kernel.Setup{Seed: 4, Players: 3})
		if err != nil {
			t.Fatal(err)
		}
		moment := func() string { return fmt.Sprint(string(m.Save()), m.Log(0), m.Waiting(), string(m.Replay().Encode())) }
		var moments []string
		for random := rand.New(rand.NewPCG(2, 2)); !m.Over(); {
			moments = append(moments, moment())
			if err := matchtest.AnswerAtRandom(m, random); err != nil {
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
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := matchtest.Start(t, game, "p1 hand Dud")
		s.Choose(0, "play Dud")
		log := s.Log(0)
		var fault *kernel.Fault
		if err := s.Answer(0, 0); !errors.As(err, &fault) || fault.Card != "Dud" || fault.Kind != "divide" {
			t.Fatalf("got %v, want Dud's fault", err)
		}
		if !slices.Equal(log, s.Log(0)) {
			t.Errorf("the log has kept the fault: %v", s.Log(0))
		}
		undone := matchtest.Driver{Match: s.Match, T: t, Game: game}
		loaded := s.Reloaded(game)
		undone.Undo()
		undone.Choose(0, "play Dud")
		for name, s := range map[string]matchtest.Driver{"after an undo": undone, "after loading": loaded} {
			if got := s.View(0, "").Prompt.Barred; !slices.Equal(got, []int{0}) || !errors.Is(s.Answer(0, 0), match.ErrIllegalAnswer) {
				t.Errorf("%s, %v are barred", name, got)
			}
		}
		mended := s.Reloaded(matchtest.Secrets(t, matchtest.SecretsMod(t, `{"patch": "Dud", "effect": "you.Add(Life, you.ChooseNumber(0, 2))"}`)))
		mended.MustAnswer(0, 0)
		s.MustAnswer(0, 2)
		if s.Life(0) != "23" {
			t.Errorf("life is %s", s.Life(0))
		}
	})
}

func TestFaultWithNoOptionLeftGoesFurtherBack(t *testing.T) {
	s := matchtest.Start(t, matchtest.Secrets(t, matchtest.SecretsMod(t, `{"patch": "Dud", "effect": ["you.ChooseMode(\"a\", \"b\")", "panic(1)"]}`)), "p1 hand Dud")
	s.Choose(0, "play Dud")
	if err := s.Try(0, "a"); err == nil || !slices.Equal(s.Labels(0), []string{"b"}) {
		t.Fatalf("got %v, then the options %q", err, s.Labels(0))
	}
	if err := s.Try(0, "b"); err == nil || !slices.Equal(s.Labels(0), []string{"hide Dud", "pass"}) {
		t.Fatalf("got %v, then the options %q", err, s.Labels(0))
	}
}

func TestFaultInASecretChoice(t *testing.T) {
	s := matchtest.Start(t, matchtest.Secrets(t, matchtest.SecretsMod(t, `{"patch": "Dud", "effect": "you.Add(Life, 6/g.SecretNumbers(0, 1)[1])"}`)), "p1 hand Dud")
	s.Choose(0, "play Dud")
	s.MustAnswer(1, 0)
	if err := s.Answer(0, 0); err == nil || !slices.Equal(s.Waiting(), []kernel.Seat{0}) {
		t.Fatalf("got %v, and the game waits for %v", err, s.Waiting())
	}
	s = s.Reloaded(s.Game)
	if err := s.Answer(0, 1); err == nil || s.View(0, "").Prompt.Barred != nil || !slices.Equal(s.View(1, "").Prompt.Barred, []int{0}) {
		t.Fatalf("got %v, but p2's answer must be the one that is barred", err)
	}
	s.MustAnswer(1, 1)
	s.MustAnswer(0, 0)
	if s.Life(0) != "26" {
		t.Errorf("life is %s", s.Life(0))
	}
}

func TestBarredAnswersInAFileCannotBlockAPrompt(t *testing.T) {
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := matchtest.Start(t, game, "p1 hand Dud")
		s.Choose(0, "play Dud")
		if s.Answer(0, 0) == nil {
			t.Fatal("there was no fault")
		}
		m, err := s.Game.LoadMatch(bytes.Replace(s.Save(), []byte(`":[0]}}`), []byte(`":[0,1,2]}}`), 1))
		if err != nil || m.View(0, "").Prompt.Barred != nil {
			t.Errorf("got %v, want a match with no bans", err)
		}
	})
}

func TestFaultOnEveryWayEndsTheGame(t *testing.T) {
	game := matchtest.Secrets(t, matchtest.SecretsMod(t, `{"patch": "day", "end": "panic(1)", "actions": ["play"]}`))
	s := matchtest.Start(t, game, "p1 hand Gossip")
	for _, label := range []string{"pass", "play Gossip"} {
		if s.Over() || s.Try(0, label) == nil {
			t.Fatalf("%q did not fault", label)
		}
	}
	for _, s := range []matchtest.Driver{s, s.Reloaded(game)} {
		if r := s.View(0, "").Result; r == nil || r.Fault == nil {
			t.Errorf("the result is %v, want a fault", r)
		}
	}
	if table, err := game.PlayReplay(s.Replay(), nil); err != nil || table.Result().Fault == nil {
		t.Errorf("the replay gave %v", err)
	}
	s.Undo()
	if !slices.Equal(s.Labels(0), []string{"play Gossip"}) {
		t.Errorf("after an undo the options are %q", s.Labels(0))
	}
}
