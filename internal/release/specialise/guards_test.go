package specialise

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

const guarded = "testdata/guards"

// An edit replaces a text in the pack at guarded.
type edit struct{ name, old, new string }

var (
	editsOfCards = []edit{
		{"a card's stat", `"power": 1`, `"power": 7`},
		{"a card's effect", "you.Add(Total, 1)", "you.Add(Total, g.Random(4))"},
		{"a new card, before all other bodies", `[`, `[{"name": "Ash", "power": 3, "effect": "you.Draw(1)"},`},
		{"a deck", `"Pebble": 4`, `"Pebble": 6`},
	}
	lastingEdit  = edit{"a lasting change", "you.Add(Total, 1)", "self.Boost(Power, 5, Forever)"}
	editsOfRules = []edit{
		lastingEdit,
		{"a modifier", `"power": 1`, `"power": 1, "modifiers": [{"stat": "power", "add": 2, "whose": "your other"}]`},
		{"a trigger", `"power": 1`, `"power": 1, "abilities": [{"on": "turn", "effect": "you.Add(Total, 2)"}]`},
		{"an action's effect", "you.Draw(1)", "you.Draw(2)"},
		{"a phase", `"pass": true`, `"pass": false`},
		{"a zone", `"capacity": 3`, `"capacity": 2`},
		{"a limit", `"steps": 1000`, `"steps": 2000`},
	}
)

// apply returns the folder of an edited copy.
func (e edit) apply(t *testing.T) []string {
	dir, found := t.TempDir(), false
	for _, name := range []string{"pack.json", "rules.json"} {
		text := string(must(os.ReadFile(filepath.Join(guarded, name))))
		found = found || strings.Contains(text, e.old)
		writeFile(t, filepath.Join(dir, name), []byte(strings.Replace(text, e.old, e.new, 1)))
	}
	if !found {
		t.Fatalf("the pack has no %s", e.old)
	}
	return []string{dir}
}

func TestKeyDependsOnTheRulesAlone(t *testing.T) {
	key := NewPlan(linkPacks(t, guarded), false).Key()
	for i, e := range slices.Concat(editsOfCards, editsOfRules) {
		if isSame := NewPlan(linkPacks(t, e.apply(t)...), false).Key() == key; isSame != (i < len(editsOfCards)) {
			t.Errorf("%s: the key is the same: %v", e.name, isSame)
		}
	}
}

// Links with one key must give the same bytes too, or a build would depend on what is in the cache.
func TestCodeIsReproducible(t *testing.T) {
	short.Skip(t)
	t.Parallel()
	first := generate(t, newModule(t), NewPlan(linkPacks(t, guarded), false))
	second := generate(t, newModule(t), NewPlan(linkPacks(t, editsOfCards[2].apply(t)...), false))
	if len(first) == 0 || !bytes.Equal(first, second) {
		t.Errorf("two generations differ: %d and %d bytes", len(first), len(second))
	}
}

func TestGuards(t *testing.T) {
	short.Skip(t)
	t.Parallel()
	const games = 60
	base := []string{guarded}
	fitting := []job{
		{Packs: base, Games: games},
		{Packs: base, Games: 6, Bots: []string{"greedy"}},
		{Packs: base, Games: 3, Bots: []string{"mcts:20"}},
	}
	for _, e := range editsOfCards {
		fitting = append(fitting, job{Packs: e.apply(t), Games: games})
	}
	// Some of these saves hold a lasting change, and in some it is in a game that waits for a sub-game.
	jobs := append(slices.Clone(fitting), job{Packs: base, SavedWith: lastingEdit.apply(t), Games: 4 * games})
	for _, e := range editsOfRules {
		jobs = append(jobs, job{Packs: e.apply(t), Games: games})
	}
	reports := play(t, []*Plan{NewPlan(linkPacks(t, guarded), false)}, jobs)
	for i, r := range reports[:len(fitting)] {
		r.check(t, func(int) string { return strings.Join(slices.Concat(jobs[i].Packs, jobs[i].Bots), " ") })
	}
	saves := reports[len(fitting)]
	saves.checkSameGames(t, func(int) string { return "saves" })
	if saves.SpecialisedGames == 0 || saves.SpecialisedGames == len(saves.General) {
		t.Errorf("%d of %d saves are within the bounds", saves.SpecialisedGames, len(saves.General))
	}
	for i, r := range reports[len(fitting)+1:] {
		r.checkSameGames(t, func(int) string { return editsOfRules[i].name })
		if r.Calls > 0 {
			t.Errorf("%s: specialised code has played", editsOfRules[i].name)
		}
	}
}
