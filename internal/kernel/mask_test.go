package kernel_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/dev/matchtest"
	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// hidingOnBothBackends gives a test the pack hiding, compiled and then interpreted.
func hidingOnBothBackends(t *testing.T, test func(*testing.T, *loaded.Game), mods ...*source.Pack) {
	for name, backend := range map[string]body.Backend{"compiled": testpacks.Registry(), "interp": matchtest.Interpreter} {
		t.Run(name, func(t *testing.T) { test(t, must(loaded.Open(backend, must(testpacks.Open("hiding")), mods...))) })
	}
}

// using has p1 use some cards, with a card in the hand, over a Secret Dragon, and a Scout in
// play. p2 holds an Ant.
func using(t *testing.T, game *loaded.Game, secret string, cards ...string) matchtest.Driver {
	t.Helper()
	position := []string{"p1 hand " + secret, "p1 hand wyrm", "p1 field Scout", "p2 hand Ant"}
	for _, c := range cards {
		position = append(position, "p1 grave "+c)
	}
	s := matchtest.Start(t, game, position...)
	for _, c := range cards {
		s.Choose(0, "use "+c)
	}
	return s
}

func loggedText(log []view.Line) string {
	var lines []string
	for _, l := range log {
		if l.Logged {
			lines = append(lines, l.Text)
		}
	}
	return strings.Join(lines, "; ")
}

// mustNotLearn searches all that p2 and a spectator are given.
func mustNotLearn(s matchtest.Driver, secrets ...string) {
	s.T.Helper()
	playthrough := must(match.ReadReplay(s.Replay().Encode())).Playthrough()
	resumed := must(s.Game.LoadMatch(s.Save()))
	for _, seat := range []kernel.Seat{1, kernel.NoSeat} {
		given := must(json.Marshal([]any{
			s.Log(seat), s.View(seat, ""), kernel.LinesFor(playthrough.Lines(), seat), playthrough.View(seat), resumed.Log(seat), resumed.View(seat, ""),
		}))
		for _, secret := range secrets {
			if strings.Contains(strings.ToLower(string(given)), secret) {
				s.T.Errorf("seat %d learns %q from %s", seat, secret, given)
			}
		}
	}
}

func TestHiddenNamesAreMaskedInTheLog(t *testing.T) {
	hidingOnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		for _, c := range []struct{ secret, cards, owner, other string }{
			{"wyrm", "Format", `p1 keeps "Secret Dragon"`, `p1 keeps "a card"`},
			{"wyrm", "Join", "two Secret Dragons", "two a cards"},
			{"Ant", "Join", "two Ants", "two a cards"},
			{"wyrm", "Define", "Secret DragonSecret Dragon", "a carda card"},
			{"Ant", "Find", "Ant", "a card"},
			{"wyrm", "Shout", "SECRET DRAGON; secret-dragon", "a card; a card"},
			{"wyrm", "Identify", "wyrm", "a card"},
			{"wyrm", "Wrap", "{Secret Dragon} map[1:Secret Dragon]", "{a card} map[1:a card]"},
			{"wyrm", "Help", "Scout reports Secret Dragon", "Scout reports a card"},
			{"wyrm", "Nest", "heard: of Secret Dragon", "heard: of a card"},
			{"wyrm", "Each", "Secret Dragon and a card", "a card and Ant"},
			{"wyrm", "Record Recite", "keeps Secret Dragon, Secret Dragon", "keeps a card, a card"},
			{"wyrm", "Pose Greet Mourn", "hail Little Secret Dragon; farewell Little Secret Dragon", "hail Little a card; farewell Little a card"},
			{"Ant", "Show", "Ant", "Ant"},
			{"Ant", "Tell", "it is Ant", "it is Ant"},
			{"wyrm", "Bury", "Scout is gone", "Scout is gone"},
			// The hidden card has the name of one in sight, or of a word of the body's.
			{"Ant", "Each", "Ant and a card", "a card and Ant"},
			{"Scout", "Help", "Scout reports Scout", "Scout reports a card"},
			{"Scout", "Pair", "Scout hides Scout", "Scout hides a card"},
			{"Scout", "Operand", "Scout hides Scout", "Scout hides a card"},
			{"Scout", "Count", "Scout waits", "Scout waits"},
			{"Scout", "Compare", "Scout waits", "Scout waits"},
			{"Ant", "Want", "I want an Ant", "I want an Ant"},
		} {
			s := using(t, game, c.secret, strings.Fields(c.cards)...)
			playthrough := must(match.ReadReplay(s.Replay().Encode())).Playthrough()
			for seat, want := range []string{c.owner, c.other} {
				if got := loggedText(s.Log(kernel.Seat(seat))); got != want {
					t.Errorf("%s with %s: p%d reads %q, want %q", c.cards, c.secret, seat+1, got, want)
				}
				if got := loggedText(kernel.LinesFor(playthrough.Lines(), kernel.Seat(seat))); got != want {
					t.Errorf("%s with %s: p%d's replay has %q, want %q", c.cards, c.secret, seat+1, got, want)
				}
			}
			mustNotLearn(s, "dragon", "wyrm")
		}
	})
}

func TestHiddenNamesAreMaskedInPrompts(t *testing.T) {
	hidingOnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		if got := using(t, game, "wyrm", "Ask").View(1, "").Prompt.Text; got != "Fear a card?" {
			t.Errorf("the question is %q", got)
		}
		for _, secret := range []string{"wyrm", "Scout"} {
			s := using(t, game, secret, "Offer")
			mustNotLearn(s, "dragon")
			if got := s.Labels(1); !slices.Equal(got, []string{"take a card", "take Scout"}) {
				t.Errorf("with %s the modes are %q", secret, got)
			}
			s.Choose(1, "take a card")
			mustNotLearn(s, "dragon")
		}
		if s := using(t, game, "wyrm", "Vote"); s.Labels(0)[0] != "spare Secret Dragon" || s.Labels(1)[0] != "spare a card" {
			t.Errorf("the modes of a secret choice are %q and %q", s.Labels(0), s.Labels(1))
		}
		// To mask one of the names would tell which is right.
		for _, secret := range []string{"wyrm", "Ant"} {
			s := using(t, game, secret, "Guess")
			if got := s.Labels(1); !slices.Equal(got, []string{"Ant", "Secret Dragon"}) {
				t.Errorf("with %s the names to guess from are %q", secret, got)
			}
			s.Choose(1, "Ant")
			if got := loggedText(s.Log(1)); got != "the guess is Ant" {
				t.Errorf("with %s the guess is told as %q", secret, got)
			}
		}
	})
}

// A statReadingBot is a bot that takes down the game's stats in one of its worlds.
type statReadingBot struct{ stats []view.Stat }

func (p *statReadingBot) Answer(s *world.Situation) (int, error) {
	world := s.Guess(0)
	for _, st := range s.Rules().Stats {
		if st.ID == "note" || st.ID == "kept" {
			p.stats = append(p.stats, view.Stat{Value: world.Show(st, world.Get(kernel.TheGame, st))})
		}
	}
	return 0, nil
}

func TestHiddenNamesAreMaskedInStats(t *testing.T) {
	values := func(stats []view.Stat) (list []string) {
		for _, st := range stats {
			list = append(list, st.Value)
		}
		return slices.Sorted(slices.Values(list))
	}
	hidingOnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := using(t, game, "wyrm", "Record", "Pose", "Ask")
		resumed := must(game.LoadMatch(s.Save()))
		for seat, name := range []string{"Secret Dragon", "a card"} {
			v := resumed.View(kernel.Seat(seat), "")
			if got := values(v.Stats); !slices.Equal(got, []string{name, "keeps " + name}) {
				t.Errorf("p%d sees the stats %q", seat+1, got)
			}
			if got := zoneInView(v, "field", 0).Cards[0].Name; got != "Little "+name {
				t.Errorf("p%d sees %q in play", seat+1, got)
			}
		}
		var bot statReadingBot
		must(s.Consult(1, &bot, 0))
		if got := values(bot.stats); !slices.Equal(got, []string{"", "keeps a card"}) {
			t.Errorf("p2's bot finds %q", got)
		}
		if got := values(using(t, game, "wyrm", "Record", "Show").View(1, "").Stats); got[0] != "Secret Dragon" {
			t.Errorf("once the card is shown, p2 sees %q", got)
		}
	})
}

func TestBlankCopiesTellNothing(t *testing.T) {
	hidingOnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := matchtest.Start(t, game, "p2 field wyrm down", "p1 grave Forge", "p1 grave Mimic", "p1 grave Mourn", "p1 field Scout")
		s.Choose(0, "use Mimic", "use Forge")
		if got := zoneInView(must(game.LoadMatch(s.Save())).View(0, ""), "field", 0).Cards; len(got) != 2 || got[0].Name != "a blank card" || got[1].Name != got[0].Name {
			t.Errorf("the copies are %+v", got)
		}
		s.Choose(0, "use Mourn")
		given := string(must(json.Marshal([]any{s.Log(0), s.View(0, "")})))
		if strings.Contains(given, "Dragon") || strings.Contains(given, "wyrm") || !strings.Contains(given, "farewell a blank card") {
			t.Errorf("p1 is given %s", given)
		}
	})
}

func TestTheRulesMayLetAllCardsWorkFaceDown(t *testing.T) {
	mod := matchtest.PackOfFiles(t, `{"format": 1, "name": "open", "requires": {"hiding": "*"}}`, `{"patch": "Hiding", "works_face_down": true}`)
	hidingOnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := matchtest.Start(t, game, "p2 field wyrm down", "p2 field Lord down", "p1 grave Forge")
		s.Choose(0, "use Forge")
		if got := zoneInView(s.View(0, ""), "field", 0).Cards[0]; got.Name != "Secret Dragon" || got.Stats[0].Value != "14" {
			t.Errorf("the copy is %+v", got)
		}
	}, mod)
}
