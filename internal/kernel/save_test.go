package kernel_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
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
	"github.com/cantrip-cards/cantrip/internal/kernel/viewids"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

func richSaves(tb testing.TB, game *loaded.Game) (saves [][]byte) {
	matchtest.AtEachFeature(tb, game, func(m *match.Match) { saves = append(saves, m.Save()) })
	return saves
}

func TestLoadGivesTheVeryState(t *testing.T) {
	short.Skip(t)
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		check := func(m *match.Match) {
			loaded, err := game.LoadMatch(m.Save())
			if err != nil {
				t.Fatal(err)
			}
			if want, got := m.LastSettled().DumpState(), loaded.LastSettled().DumpState(); want != got {
				t.Fatalf("saved\n%s\nloaded\n%s", want, got)
			}
		}
		matchtest.AtEachFeature(t, game, check)
		matchtest.AtEveryPrompt(t, game, 1, check)
	})
}

// The mod's stats, types, texts, costs and abilities shift the link numbers.
func TestSavesOutliveAMod(t *testing.T) {
	game := matchtest.Secrets(t)
	modded := matchtest.Secrets(t, matchtest.PackOfFiles(t,
		`{"format": 1, "name": "extra", "version": "1.0.0", "requires": {"secrets": ">=1.0.0"}, "stats": {"age": {"of": "card"}}}`,
		`[{"name": "Aardvark", "type": "Animal", "cost": "{7}", "motto": "dig", "abilities": [{"on": "turn", "effect": "g.Log(1)"}]},
		  {"keyword": "Aloof", "abilities": [{"on": "turn", "effect": "g.Log(2)"}]},
		  {"event": "alarm"},
		  {"action": "abstain", "if": "false", "effect": "g.Log(3)"},
		  {"patch": "day", "actions": {"add": ["abstain"]}}]`))
	state := func(m *match.Match) []byte {
		_, rest, _ := bytes.Cut(m.Save(), []byte(`"state":`))
		return rest
	}
	matchtest.AtEachFeature(t, game, func(m *match.Match) {
		loaded, err := modded.LoadMatch(m.Save())
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(state(m), state(loaded)) || !reflect.DeepEqual(viewids.Recount(m.View(0, "")), viewids.Recount(loaded.View(0, ""))) {
			t.Fatalf("saved\n%s\nwith the mod\n%s", state(m), state(loaded))
		}
	})
}

const (
	tinyManifest = `{"format": 1, "name": "tiny", "version": "1.0.0", "stack": true,
		"stats": {"life": {"of": "player"}, "mood": {"values": ["calm", "cross"], "of": "game"}}}`
	tinyCards = `[
		{"rules": "Tiny", "phases": [{"phase": "turn", "main": true, "pass": true, "abilities": true}]},
		{"name": "Pebble"},
		{"name": "Bee", "abilities": [{"effect": ["Mood.Set(g, Mood.Choose(you))", "you.Add(Life, 1+you.ChooseMode(\"one\", \"two\"))", "you.ChooseNumber(0, 1)"]}]}]`
)

// tinyGame opens a small game after pairs of replacements in its files.
func tinyGame(t *testing.T, edits ...string) *loaded.Game {
	t.Helper()
	edit := strings.NewReplacer(edits...).Replace
	game, err := loaded.Open(matchtest.Interpreter, matchtest.PackOfFiles(t, edit(tinyManifest), edit(tinyCards)))
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// tinyMatch stands in the middle of Bee's effect, which has run once before.
func tinyMatch(t *testing.T) matchtest.Driver {
	s := matchtest.Start(t, tinyGame(t), "p1 field Bee", "p2 hand Pebble")
	use := []string{"Bee: Bee/ability 1", "pass", "cross", "two"}
	s.Choose(0, use...)
	s.MustAnswer(0, 0)
	s.Choose(0, use...)
	return s
}

func TestSavesOutliveUpdates(t *testing.T) {
	s := tinyMatch(t)
	for name, edits := range map[string][]string{
		"a renamed card":   {`"name": "Bee"`, `"name": "Wasp", "was": ["Bee"]`},
		"a renamed stat":   {`"life": {`, `"health": {"was": ["life"], `, "Life", "Health"},
		"reordered values": {`"calm", "cross"`, `"cross", "glad", "calm"`},
		"reordered modes":  {`1+you.ChooseMode(\"one\", \"two\")`, `2-you.ChooseMode(\"two\", \"one\")`},
	} {
		t.Run(name, func(t *testing.T) {
			loaded := matchtest.Driver{Match: s.Match, T: t, Game: s.Game}.Reloaded(tinyGame(t, edits...))
			if v := loaded.View(0, ""); loaded.Life(0) != "4" || v.Stats[0].Value != "cross" || v.Prompt.Kind != "number" {
				t.Errorf("the view is %+v", v)
			}
		})
	}
}

func TestSavesSayWhatIsMissing(t *testing.T) {
	save := tinyMatch(t).Save()
	for name, c := range map[string]struct{ edits, want []string }{
		"cards":  {[]string{"Bee", "Wasp", "Pebble", "Stone"}, []string{`no card "tiny:Bee"`, `no card "tiny:Pebble"`, `no ability "tiny:Bee/ability 1"`}},
		"stat":   {[]string{"life", "health", "Life", "Health"}, []string{`no stat "tiny:life"`}},
		"value":  {[]string{"cross", "glad"}, []string{`"tiny:mood" has no value "cross"`}},
		"type":   {[]string{`"life": {`, `"life": {"default": "", `, "you.Add(Life, ", "g.Log("}, []string{`"tiny:life" holds another type`}},
		"phase":  {[]string{`"phase": "turn"`, `"phase": "go"`, "1.0.0", "2.0.0"}, []string{`no phase "tiny:turn"`, "tiny was 1.0.0, and is now 2.0.0"}},
		"zone":   {[]string{`"stack": true`, `"stack": true, "zones": {"hand": {"shared": true}}`}, []string{`"tiny:hand" has changed between shared`}},
		"seats":  {[]string{`"stack": true`, `"stack": true, "players": 3`}, []string{"tiny is for 3 players, not 2"}},
		"option": {[]string{"two", "three"}, []string{`p1 chose "two" as their mode, which is not on offer now`, "has been edited"}},
		"prompt": {[]string{`you.ChooseMode(\"one\", \"two\")`, "you.ChooseNumber(0, 1)"}, []string{"is now asked for another choice (number)"}},
		"seat":   {[]string{"you.ChooseMode", "you.Opponent().ChooseMode"}, []string{"is not asked now"}},
		"target": {[]string{`[{"effect"`, `[{"targets": ["player"], "effect"`}, []string{"has changed its kind or its targets"}},
		"fault":  {[]string{"you.ChooseNumber(0, 1)", "panic(1)"}, []string{"now faults"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := tinyGame(t, c.edits...).LoadMatch(save)
			matchtest.WantMismatch(t, err, c.want...)
		})
	}
}

func TestSavesFindAbilitiesWithNoID(t *testing.T) {
	const one, two, three = `{"effect": "you.Add(Life, 1)"}`, `{"effect": "you.Add(Life, 2)"}`, `{"effect": "you.Add(Life, 3)"}`
	const asks = `{"targets": ["player"], "effect": "targets[0].Add(Life, 10)"}`
	bee := func(name string, abilities ...string) *loaded.Game {
		return tinyGame(t, `{"name": "Bee", "abilities": [`, `{`+name+`, "abilities": [`+strings.Join(abilities, ",")+`]}, {"name": "Ant", "abilities": [`)
	}
	spaced := strings.NewReplacer(", 1", " ,1", `)"}`, ` ); // Gain life."}`).Replace
	const same, renamed = `"name": "Bee"`, `"name": "Wasp", "was": ["Bee"]`
	// The first ability is on the stack, and the last has been chosen.
	s := matchtest.Start(t, bee(same, one, two, asks), "p1 field Bee")
	s.Choose(0, "Bee: Bee/ability 1", "Bee: Bee/ability 3")
	for name, c := range map[string]struct {
		game *loaded.Game
		life string
	}{
		"reordered":             {bee(same, two, asks, one), "11"},
		"reordered and renamed": {bee(renamed, asks, two, one), "11"},
		"one added in front":    {bee(same, three, one, two, asks), "11"},
		"another removed":       {bee(same, one, asks), "11"},
		"edited in place":       {bee(same, three, asks, two), "13"},
		"formatted":             {bee(same, spaced(two), spaced(asks), spaced(one)), "11"},
		"removed":               {bee(same, two, asks), ""},
		"edited and moved":      {bee(same, two, three, asks), ""},
		"edited with another":   {bee(same, three, strings.Replace(two, "2", "4", 1), asks), ""},
	} {
		t.Run(name, func(t *testing.T) {
			m, err := c.game.LoadMatch(s.Save())
			if c.life == "" {
				matchtest.WantMismatch(t, err, `"tiny:Bee/ability 1" has no id`)
				return
			} else if err != nil {
				t.Fatal(err)
			}
			loaded := matchtest.Driver{Match: m, T: t, Game: c.game}
			loaded.Choose(0, "p1", "pass", "pass")
			if got := loaded.Life(0); got != c.life {
				t.Errorf("life is %s, want %s", got, c.life)
			}
			if _, err := c.game.PlayReplay(m.Replay(), nil); err != nil {
				t.Errorf("the loaded match's replay: %v", err)
			}
		})
	}
}

func TestSavesKeepALastHost(t *testing.T) {
	game := tinyGame(t, `{"name": "Pebble"}`, `{"name": "Pebble", "abilities": [
		{"id": "cling", "at_once": true, "effect": ["self.Attach(you.Cards(Field).Except(self)[0])", "self.Move(Grave)"]},
		{"on": "leave", "of": "self", "effect": "g.Log(e.Before().Host())"}]}`)
	s := matchtest.Start(t, game, "p1 field Pebble", "p1 field Bee")
	s.Choose(0, "Pebble: Pebble/cling")
	loaded := s.Reloaded(game)
	loaded.Choose(0, "pass")
	if log := loaded.Log(0); !slices.Contains(log, view.Line{Text: "Bee", Logged: true}) {
		t.Errorf("the log is %v, want the host in it", log)
	}
	const host, itself = `"last_host":{"id":5,"stamp":2}`, `"last_host":{"id":4,"stamp":1}`
	if _, err := game.LoadMatch(bytes.Replace(s.Save(), []byte(host), []byte(itself), 1)); err == nil || !strings.Contains(err.Error(), "have no end") {
		t.Errorf("a card that was its own host gives %v\n%s", err, s.Save())
	}
}

func TestScheduledAbilityThatNoLongerWaits(t *testing.T) {
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := matchtest.Start(t, game, "p1 hand Ward", "p1 hand Spy")
		s.Choose(0, "play Ward")
		_, err := s.Game.LoadMatch(bytes.ReplaceAll(s.Save(), []byte("secrets:forget"), []byte("secrets:wake")))
		matchtest.WantMismatch(t, err, `"secrets:wake" was under way, and has changed its kind`)
	})
}

func TestDamagedSavesAreRefused(t *testing.T) {
	s := tinyMatch(t)
	save := string(s.Save())
	for _, c := range []struct{ old, new, want string }{
		{save, "", "no cantrip save"},
		{save, save[:len(save)/2], "damaged"},
		{save, string(s.Replay().Encode()), "a cantrip replay, not a cantrip save"},
		{save, `{"kind": "cantrip save", "format": 1}`, `no "state"`},
		{`"format":2`, `"format":3,"novelty":1`, "needs a newer program"},
		{`"format":2`, `"format":1,"novelty":1`, "damaged"},
		{`"active":0`, `"active":2`, "a seat is 2"},
		{`"stage":"acting"`, `"stage":"dancing"`, `"dancing" is not among`},
		{`"cards":[4]`, `"cards":[4,4]`, "card 4 cannot lie"},
		{`"cards":[4]`, `"cards":[2]`, "a card's id is 2"},
		{`"id":4,"card"`, `"id":4,"host":4,"card"`, "cannot be attached"},
		{`"stamp":2,"seen"`, `"stamp":1,"seen"`, "two things have the stamp 1"},
		{`"course":"`, `"course":"x`, "damaged"},
		{`"keeper":0`, `"keeper":-1`, "card 4 cannot lie"},
		{`"mode":"two"`, `"mode":"one"`, "plays differently"},
	} {
		if !strings.Contains(save, c.old) {
			t.Fatalf("there is no %s in %s", c.old, save)
		}
		if _, err := s.Game.LoadMatch([]byte(strings.Replace(save, c.old, c.new, 1))); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %.40s: got %v, want %q", c.new, err, c.want)
		}
	}
}

// playIfItLoads checks that a save is either refused or a sound game: one that can
// be shown, saved again and played, with no fault but a body's own.
func playIfItLoads(t *testing.T, game *loaded.Game, save []byte) bool {
	m, err := game.LoadMatch(save)
	if err != nil {
		if strings.Contains(err.Error(), "runtime error") {
			t.Fatalf("%v\n%s", err, save)
		}
		return false
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 4 {
		m.View(kernel.NoSeat, "")
		if _, err := game.LoadMatch(m.Save()); err != nil {
			t.Fatalf("its own save does not load: %v\n%s", err, save)
		}
		if m.Over() {
			break
		}
		if err := matchtest.AnswerAtRandom(m, random); err != nil && !isBodysFault(err) {
			t.Fatalf("%v\n%s", err, save)
		}
	}
	return true
}

// isBodysFault tells a body's fault from the kernel's stumbling over its state.
// Only doom's body knows how many arguments it must be scheduled with.
func isBodysFault(err error) bool {
	var fault *kernel.Fault
	return errors.As(err, &fault) && (fault.Card == "doom" || fault.Card != "" && fault.Kind != "index" && fault.Kind != "nil")
}

// mangle changes one value somewhere in decoded JSON, and keeps it JSON.
func mangle(v any, random *rand.Rand) any {
	switch v := v.(type) {
	case map[string]any:
		if keys := slices.Sorted(maps.Keys(v)); len(keys) > 0 {
			key := keys[random.IntN(len(keys))]
			v[key] = mangle(v[key], random)
			if random.IntN(12) == 0 {
				delete(v, key)
			}
		}
		return v
	case []any:
		if len(v) == 0 {
			return v
		}
		i := random.IntN(len(v))
		switch random.IntN(8) {
		case 0:
			return slices.Delete(v, i, i+1)
		case 1:
			return append(v, v[i])
		}
		v[i] = mangle(v[i], random)
		return v
	case float64:
		return []float64{-2, -1, 0, 1, 2, v - 1, v + 1, 127, 1<<31 - 1}[random.IntN(9)]
	case bool:
		return !v
	default:
		return []string{"", "over", "setting up", "add", "secrets:Spy", "secrets:wake", "secrets:doom", "secrets:vault", "controller", "identity"}[random.IntN(10)]
	}
}

func TestMangledSavesNeverCorruptAGame(t *testing.T) {
	short.Skip(t)
	game, random, loaded := matchtest.Secrets(t), rand.New(rand.NewPCG(5, 5)), 0
	saves := richSaves(t, game)
	const tries = 500
	for i := range tries {
		var file map[string]any
		if err := json.Unmarshal(saves[i%len(saves)], &file); err != nil {
			t.Fatal(err)
		}
		// With other packs, the digest cannot give the change away.
		file["packs"], file["state"] = nil, mangle(file["state"], random)
		if data, _ := json.Marshal(file); playIfItLoads(t, game, data) {
			loaded++
		}
	}
	if loaded < tries/10 || loaded > tries*9/10 {
		t.Errorf("%d of %d saves loaded, which says little of one side", loaded, tries)
	}
}

func FuzzLoadMatch(f *testing.F) {
	game := matchtest.Secrets(f)
	for _, save := range richSaves(f, game) {
		f.Add(bytes.Replace(save, []byte(`"1.0.0"`), []byte(`"0.9.0"`), 1))
	}
	f.Fuzz(func(t *testing.T, save []byte) { playIfItLoads(t, game, save) })
}
