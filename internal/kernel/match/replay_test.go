package match_test

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/dev/matchtest"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// recordGame returns a bot game's replay, and the table where it ended.
func recordGame(tb testing.TB, game *loaded.Game, setup kernel.Setup) ([]byte, *kernel.Game) {
	tb.Helper()
	g := game.NewGame()
	var recorder match.Recorder
	if err := recorder.Start(g, setup, new(bot.Random)); err != nil {
		tb.Fatal(err)
	}
	_ = g.Play() // A fault is in the result.
	return recorder.Replay(game.Origin()).Encode(), g
}

func playRecording(game *loaded.Game, data []byte) (g *kernel.Game, lines int, err error) {
	replay, err := match.ReadReplay(data)
	if err != nil {
		return nil, 0, err
	}
	g, err = game.PlayReplay(replay, func(*kernel.Game, kernel.Line) { lines++ })
	return g, lines, err
}

func TestReplaysOfBotGames(t *testing.T) {
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		rules := game.Linked().Rules
		risky, err := game.Linked().Deck("Risky")
		if err != nil {
			t.Fatal(err)
		}
		own := &kernel.Deck{Zone: rules.DrawFrom, Cards: rules.DefaultDecks[0].Cards[:9]}
		for name, c := range map[string]struct {
			setup  kernel.Setup
			faults bool
		}{
			"a large seed":        {kernel.Setup{Seed: 1<<64 - 1, Players: 3}, false},
			"a player's own deck": {kernel.Setup{Decks: []*kernel.Deck{own}}, false},
			"no decks":            {kernel.Setup{Decks: []*kernel.Deck{}}, false},
			"a fault":             {kernel.Setup{Decks: []*kernel.Deck{risky}}, true},
		} {
			data, played := recordGame(t, game, c.setup)
			g, lines, err := playRecording(game, data)
			if err != nil || lines == 0 || g.Digest() != played.Digest() || (g.Result().Fault != nil) != c.faults {
				t.Errorf("%s: got %v after %d lines", name, err, lines)
			}
		}
	})
}

func TestReplayThatDoesNotFitIsNotPlayed(t *testing.T) {
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		data, _ := recordGame(t, game, kernel.Setup{Seed: 1})
		for _, c := range []struct{ pattern, replacement, want string }{
			{`"players":2`, `"players":2,"decks":[{"id":"secrets:Lost"}]`, `no deck "secrets:Lost"`},
			{`"answers":\[\d+`, `"answers":[99`, "at decision 1, the recorded answer 99 is not among"},
			{`\],"digest"`, `,0],"digest"`, "the game is over after"},
			{`,\d+\],"digest"`, `],"digest"`, "this one goes on"},
			{`"digest":"\w+"`, `"digest":"1"`, "the digest was 0000000000000001"},
		} {
			_, lines, err := playRecording(game, regexp.MustCompile(c.pattern).ReplaceAll(data, []byte(c.replacement)))
			matchtest.WantMismatch(t, err, c.want)
			if lines > 0 {
				t.Errorf("with %s, %d lines were played", c.replacement, lines)
			}
		}
		if _, err := match.ReadReplay(bytes.Replace(data, []byte(`"format":2`), []byte(`"format":9`), 1)); err == nil || !strings.Contains(err.Error(), "format 9") {
			t.Errorf("a later format gave %v", err)
		}
	})
}

func TestReplayPlaysWhateverItsOrigin(t *testing.T) {
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		data, played := recordGame(t, game, kernel.Setup{Seed: 1})
		for _, edit := range [][2]string{{`"semantics":\d+`, `"semantics":0`}, {`"hash":"`, `"hash":"0`}, {`,"course":.*`, `}`}} {
			g, lines, err := playRecording(game, regexp.MustCompile(edit[0]).ReplaceAll(data, []byte(edit[1])))
			if err != nil || lines == 0 || g.Digest() != played.Digest() {
				t.Errorf("with %s: got %v after %d lines", edit[1], err, lines)
			}
		}
	})
}

func TestReplayCarriesEachSeatsLog(t *testing.T) {
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		matchtest.AtEachFeature(t, game, func(m *match.Match) {
			replay, err := match.ReadReplay(m.Replay().Encode())
			if err != nil {
				t.Fatal(err)
			}
			retold, err := game.Retell(replay)
			if err != nil || !bytes.Equal(retold.Encode(), replay.Encode()) {
				t.Fatalf("it plays differently, or %v", err)
			}
			playthrough := replay.Playthrough()
			for seat := kernel.NoSeat; int(seat) < playthrough.Seats(); seat++ {
				if got, want := kernel.LinesFor(playthrough.Lines(), seat), m.Log(seat); !slices.Equal(got, want) {
					t.Fatalf("%v reads %v, and read %v", seat, got, want)
				}
			}
		})
	})
}

func TestTextsThatAreNoUTF8AreStoredExactly(t *testing.T) {
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := matchtest.Start(t, game, "p1 hand Stammer")
		s.Choose(0, s.Labels(0)[0])
		for s.View(0, "").Prompt == nil || s.View(0, "").Prompt.Kind != view.ModePrompt {
			s.Choose(s.Waiting()[0], "pass")
		}
		s.MustAnswer(0, 1)
		// The first save holds the text in an answer, and the second in a stat.
		for range 2 {
			loaded := s.Reloaded(game)
			if got, want := loaded.View(0, "").Stats, s.View(0, "").Stats; !slices.Equal(got, want) || got[0].Value != "h\xc3" {
				t.Errorf("the stats were %q, and are %q", fmt.Sprint(want), fmt.Sprint(got))
			}
			if p := s.View(0, "").Prompt; p != nil && p.Kind == view.NumberPrompt {
				s.MustAnswer(0, 0)
			}
		}
		replay, err := match.ReadReplay(s.Replay().Encode())
		if err != nil || !slices.Equal(kernel.LinesFor(replay.Playthrough().Lines(), 0), s.Log(0)) {
			t.Errorf("the replay has another log, or %v", err)
		}
	})
}

func FuzzReplay(f *testing.F) {
	game := matchtest.Secrets(f)
	data, _ := recordGame(f, game, kernel.Setup{Seed: 1})
	f.Add(data)
	f.Add(bytes.Replace(data, []byte(`"players":2`), []byte(`"players":3,"decks":[{"zone":"secrets:vault","cards":["secrets:Spy"]}]`), 1))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, lines, err := playRecording(game, data); err != nil && lines > 0 {
			t.Errorf("%d lines were played before %v", lines, err)
		}
	})
}
