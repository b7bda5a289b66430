package cardtest

import (
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/cards"
	"github.com/cantrip-cards/cantrip/effects"
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
)

func TestRunPlaysEveryScenarioOnEachBackend(t *testing.T) {
	ran := map[string]int{}
	counted := func(name string, b body.Backend) Backend {
		return Backend{name, meddler{b, func(effects.Game) { ran[name]++ }}}
	}
	Run(t, []Backend{counted("interp", interpreter), counted("compiled", testpacks.Registry())},
		(*cards.Pack)(must(testpacks.Open("hive"))), (*cards.Pack)(must(testpacks.Open("hive-mod"))))
	if ran["interp"] == 0 || ran["interp"] != ran["compiled"] {
		t.Errorf("effects run: %v, want as many on each back end", ran)
	}
}

func TestBackendsThatDifferAreFound(t *testing.T) {
	noisy := meddler{testpacks.Registry(), func(g effects.Game) { g.Log("noise") }}
	s := must(newSuite([]Backend{{"plain", testpacks.Registry()}, {"noisy", noisy}}, (*cards.Pack)(must(testpacks.Open("hive"))), nil))
	var played []outcome
	for i, name := range []string{"plain", "noisy"} {
		played = append(played, outcome{name, s.scenarios[0].Play(s.games[i].NewGame())})
	}
	err := s.compare(played)
	if err == nil || !strings.Contains(err.Error(), "noisy: noise") || !strings.Contains(err.Error(), "bees.json:") {
		t.Errorf("got %v, want the line that differs and its place", err)
	}
}

func TestSuitesThatCannotRun(t *testing.T) {
	hive := (*cards.Pack)(must(testpacks.Open("hive")))
	for want, c := range map[string]struct {
		backends []Backend
		mods     []*cards.Pack
	}{
		"no back end":                 {},
		"not among the compiled ones": {backends: []Backend{{"empty", body.NewRegistry()}}},
		"secrets":                     {[]Backend{{"interp", interpreter}}, []*cards.Pack{(*cards.Pack)(mod("[]"))}},
	} {
		if _, err := newSuite(c.backends, hive, c.mods); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
