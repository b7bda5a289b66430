package kernel_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/matchtest"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

func TestWhatTheOpponentReadsOfAPlay(t *testing.T) {
	const manifest = `{"format": 1, "name": "told", "zones": {"field": {"positions": 3}, "tent": {"positions": 3, "sight": "owner"}}}`
	for effect, want := range map[string][]string{
		"self.MoveTo(Field, 2)":                   {"p1: play Ant", "Ant moves from p1's hand to p1's field #2"},
		"self.Move(Field); self.MoveTo(Field, 1)": {"Ant moves from p1's field #0 to p1's field #1"},
		"self.Reveal()":                           {"p1: play Ant"},
		`you.Create("Bee", Field)`:                {"p1: play a card", "Bee is created in p1's field #0"},
		"self.MoveFaceDown(Field)":                {"p1: play a card", "a card moves from p1's hand to p1's field #0"},
		"self.MoveTo(Tent, 2)":                    {"p1: play a card", "a card moves from p1's hand to p1's tent"},
		`you.Create("Bee", Hand).Move(Grave)`:     {"p1: play a card", "Bee moves from p1's hand to p1's grave"},
		// The first line may have been read while the prompt waited.
		"self.MoveTo(Field, you.ChoosePosition([]int{1}))": {"p1: play a card", "Ant moves from p1's hand to p1's field #1"},
	} {
		game, err := loaded.Open(matchtest.Interpreter, matchtest.PackOfFiles(t, manifest, `[{"name": "Ant"}, {"name": "Bee"},
			{"rules": "R", "phases": ["main"], "setup": "g.Players()[0].Create(\"Ant\", Hand)"},
			{"phase": "main", "actions": ["play"]},
			{"action": "play", "zone": "hand", "effect": [`+strconv.Quote(effect)+`, "you.Win()"]}]`))
		if err != nil {
			t.Fatal(err)
		}
		m, err := game.NewMatch(kernel.Setup{})
		for err == nil && !m.Over() {
			err = m.Answer(0, 0)
		}
		if err != nil {
			t.Fatal(err)
		}
		var log []string
		for _, l := range m.Log(1) {
			log = append(log, l.Text)
		}
		for _, line := range want {
			if !slices.Contains(log, line) {
				t.Errorf("%s: there is no %q in %q", effect, line, log)
			}
		}
	}
}
