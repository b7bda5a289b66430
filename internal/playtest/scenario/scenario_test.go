package scenario_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

// onBothBackends runs a test with the game of a test pack, interpreted and compiled.
func onBothBackends(t *testing.T, pack string, test func(*testing.T, *loaded.Game)) {
	t.Helper()
	testpacks.OnBothBackends(t, func(t *testing.T, backend body.Backend) {
		p, err := testpacks.Open(pack)
		if err != nil {
			t.Fatal(err)
		}
		game, err := loaded.Open(backend, p)
		if err != nil {
			t.Fatal(err)
		}
		test(t, game)
	})
}

// failure returns why a scenario cannot be read or does not pass.
func failure(t *testing.T, game *loaded.Game, keys string) string {
	t.Helper()
	pack, err := source.Read(fstest.MapFS{
		"pack.json":   {Data: []byte(`{"format": 1, "name": "toy"}`)},
		"a.test.json": {Data: []byte(`{"name": "it", ` + keys + `}`)},
	}, "")
	if err != nil {
		t.Fatal(err)
	}
	list, problems := scenario.ReadPacks(game.Linked(), pack)
	if err := problems.Err(); err != nil {
		return err.Error()
	}
	return list[0].Play(game.NewGame()).Failure
}

func TestFailures(t *testing.T) { onBothBackends(t, "scenario-failures", testFailures) }

func testFailures(t *testing.T, game *loaded.Game) {
	const graveAnt = `"given": {"p1": {"grave": ["Ant"]}}, `
	ant := func(details string) string {
		return graveAnt + `"expect": {"p1": {"grave": [{"card": "Ant", ` + details + `}]}}`
	}
	for want, scenario := range map[string]string{
		// Prompts.
		"no answer is scripted: p1 is asked for a card among: Ant":  graveAnt + `"steps": [{"run": "Pick"}]`,
		`the answer "Pebble" was not used`:                          graveAnt + `"steps": [{"run": "Pick", "choose": ["Ant", "Pebble"]}]`,
		`the answer "Ant" was not used`:                             `"steps": [{"run": "Pick", "choose": ["Ant"]}]`,
		`"Pebble" is not on offer`:                                  graveAnt + `"steps": [{"run": "Pick", "choose": ["Pebble"]}]`,
		`"" is not on offer`:                                        graveAnt + `"steps": [{"run": "Pick", "choose": [null]}]`,
		`"4" is not on offer: p1 is asked for a number from 1 to 3`: `"steps": [{"run": "Count", "choose": [4]}]`,

		// Stopping at a prompt.
		`add it to "choose", or stop here by expecting "asked": "p1"`: `"steps": [{"run": "Count"}]`,
		"from 1 to 3; expected p2 to be asked":                        `"steps": [{"run": "Count"}], "expect": {"asked": "p2"}`,
		"but the last step left no prompt unanswered":                 `"steps": [{"run": "Count", "choose": [1]}], "expect": {"asked": "p1"}`,
		"no answer is scripted: p1 is asked for a number":             `"steps": [{"run": "Count"}, {"run": "Count"}], "expect": {"asked": "p1"}`,
		"p1: life is 0, expected 7":                                   `"steps": [{"run": "Count"}], "expect": {"asked": "p1", "p1": {"life": 7}}`,
		"nobody is asked after a fault":                               `"expect": {"asked": "p1", "fault": "nil"}`,
		`"asked" belongs in the last "expect"`:                        `"steps": [{"expect": {"asked": "p1"}}]`,

		// Steps.
		"there is no Ant to target":                 `"steps": [{"run": "Pick", "targets": ["Ant"]}]`,
		"p1 cannot do this now":                     graveAnt + `"steps": [{"play": "Ant"}]`,
		"expected to be illegal, but it is allowed": `"given": {"p1": {"hand": ["Ant"]}}, "steps": [{"play": "Ant", "illegal": true}]`,
		"p2 cannot pass: p1 is to act":              `"steps": [{"pass": "p2"}]`,
		"needs p1 to pass, which is not allowed":    `"given": {"p1": {"hand": ["Ant"]}}, "steps": [{"until": "day"}]`,
		"there is no room for Ant in field":         `"given": {"p1": {"field": [{"card": "Ant", "count": 3}]}}`,
		"there is no Pebble to attach to":           `"given": {"p1": {"field": [{"card": "Ant", "attached_to": "Pebble"}]}}`,

		// Expectations.
		"p1's grave is [Ant], expected [Pebble]": graveAnt + `"expect": {"p1": {"grave": ["Pebble"]}}`,
		"p1's grave has 1 cards, expected 2":     graveAnt + `"expect": {"p1": {"grave": 2}}`,
		"p2: life is 0, expected 1":              `"steps": [{"expect": {"p2": {"life": 1}}}]`,
		"power is 0, expected 1":                 ant(`"power": 1`),
		"motto is , expected hi":                 ant(`"motto": "hi"`),
		"weight is 0.5, expected 0.51":           ant(`"weight": 0.51`),
		"has Insect":                             ant(`"lacks": "Insect"`),
		"is owned by p1, expected p2":            ant(`"owner": "p2"`),
		"is controlled by p1, expected p2":       ant(`"controller": "p2"`),
		`is named "Ant", expected "Bee"`:         ant(`"name": "Bee"`),
		"token is false":                         ant(`"token": true`),
		"face_down is false":                     ant(`"face_down": true`),
		"is seen by [p1 p2], expected []":        ant(`"seen_by": []`),
		"is at position 0, expected 1":           ant(`"position": 1`),
		`is attached to "", expected "p1"`:       ant(`"attached_to": "p1"`),
		"what is attached to Ant is []":          ant(`"attachments": ["Pebble"]`),
		"lacks Insect":                           `"given": {"p1": {"hand": ["Pebble"]}}, "expect": {"p1": {"hand": [{"card": "Pebble", "has": "Insect"}]}}`,
		`is not the card given as "low"`: `"given": {"p1": {"hand": ["Ant", {"card": "Ant", "as": "low"}]}},
			"expect": {"p1": {"hand": [{"card": "Ant", "as": "low"}, "Ant"]}}`,
		`the log is [], expected ["hi"]`:                                `"expect": {"log": ["hi"]}`,
		`the stack is [], expected ["Ant"]`:                             `"expect": {"stack": ["Ant"]}`,
		"the turn is 1, expected 2":                                     `"expect": {"game": {"turn": 2}}`,
		"it is p1's turn, expected p2's":                                `"expect": {"game": {"active": "p2"}}`,
		`the phase is "day", expected "night"`:                          `"expect": {"game": {"phase": "night"}}`,
		"the game goes on":                                              `"expect": {"winner": "draw"}`,
		"the game is over, expected it to go on":                        `"steps": [{"run": "Win"}], "expect": {"over": false}`,
		"the winners are [p1], expected [p2]":                           `"steps": [{"run": "Win"}], "expect": {"winner": "p2"}`,
		"the ranks are [0 0], expected [2 0]":                           `"expect": {"ranks": [2, 0]}`,
		`expected it to hold "loop"`:                                    `"steps": [{"run": "Win"}], "expect": {"reason": "loop"}`,
		"ended in a draw: an endless loop of Echo":                      `"given": {"p1": {"field": ["Echo"]}}, "steps": [{"run": "Echo"}]`,
		"expected a nil fault, but there was none":                      `"expect": {"fault": "nil"}`,
		"expected a nil fault, but got scenario-failures/cards.json:12": `"steps": [{"run": "Split"}], "expect": {"fault": "nil"}`,

		// What cannot be read.
		`did you mean "Ant"?`:                `"steps": [{"run": "Annt"}]`,
		`unknown stat or zone "hnad"`:        `"given": {"p1": {"hnad": []}}`,
		"each player has their own hand":     `"given": {"game": {"hand": []}}`,
		"a card has no life":                 ant(`"life": 1`),
		`"seen_by" can be expected, but not`: `"given": {"p1": {"hand": [{"card": "Ant", "seen_by": []}]}}`,
		"there is no p4":                     `"given": {"p4": {}}`,
		"this step does nothing":             `"steps": [{"by": "p1"}]`,
		"a step does one thing":              `"steps": [{"run": "Ant", "play": "Ant"}]`,
		"a label is given to one card":       `"given": {"p1": {"hand": [{"card": "Ant", "as": "a", "count": 2}]}}`,
	} {
		t.Run(want, func(t *testing.T) {
			if got := failure(t, game, scenario); !strings.Contains(got, want) || !strings.HasPrefix(got, "a.test.json:") {
				t.Errorf("the failure is %q, want one in a.test.json that holds %q", got, want)
			}
		})
	}
}

func TestUnexpectedFaultNamesCardAndLine(t *testing.T) {
	onBothBackends(t, "scenario-failures", func(t *testing.T, game *loaded.Game) {
		// In faults.json each card takes four lines, and faults in its third.
		for i, kind := range []string{"steps", "depth", "memory", "index", "nil", "divide", "cycle", "panic"} {
			got := failure(t, game, `"players": 3, "steps": [{"run": "Dud `+kind+`"}]`)
			want := fmt.Sprintf("scenario-failures/faults.json:%d: toy:Dud %s: %[2]s fault: ", 4+4*i, kind)
			if !strings.HasPrefix(got, want) {
				t.Errorf("the failure is %q, want it to begin with %q", got, want)
			}
		}
	})
}

func TestFailuresSayWhy(t *testing.T) { onBothBackends(t, "scenario-refusals", testFailuresSayWhy) }

func testFailuresSayWhy(t *testing.T, game *loaded.Game) {
	step := func(p1, step string) string { return `"given": {"p1": {` + p1 + `}}, "steps": [` + step + `]` }
	for want, scenario := range map[string]string{
		"now; on offer: nothing\n  cast: the cost cannot be paid: it needs {2}{L}, and p1 has life 0": step(`"hand": ["Dear"]`, `{"play": "Dear"}`),
		"cast: the cost cannot be paid":                                                   step(`"hand": ["Dear"], "field": ["Dear"]`, `{"cast": "Dear"}`),
		`cast: the card's "if" is false (scenario-refusals/cards.json:11): false`:         step(`"hand": ["Shy"]`, `{"play": "Shy"}`),
		`plant: its "if" is false (scenario-refusals/cards.json:6): you.Count(Field) > 0`: step(`"hand": ["Oak"]`, `{"play": "Oak"}`),
		`cast: there is no legal target "card": there is nothing`:                         step(`"hand": ["Zap"]`, `{"cast": "Zap"}`),
		"cast: the card has Plant":                                                        step(`"hand": ["Oak"]`, `{"cast": "Oak"}`),
		"plant: the card lacks Plant":                                                     step(`"hand": ["Zap"]`, `{"plant": "Zap"}`),
		"plant p1's Zap: the card lacks Plant":                                            step(`"hand": ["Zap"]`, `{"do": "plant"}`),
		"cast: the card is in grave, and must be in hand":                                 step(`"grave": ["Zap"]`, `{"cast": "Zap"}`),
		`haunt: the phase "day" does not have it (it is offered in "night")`:              step(`"grave": ["Zap"]`, `{"play": "Zap"}`),
		`rest: it is slow, and "night" is not a main phase`:                               step(``, `{"rest": true}`),
		"there is no Zap in the game":                                                     step(``, `{"play": "Zap"}`),
		"cast: the card is p2's, and p1 is to act":                                        `"given": {"p2": {"hand": ["Zap"]}}, "steps": [{"cast": "Zap", "by": "p1"}]`,
		"only the active player acts in this phase":                                       `"given": {"p2": {"hand": ["Zap"]}}, "steps": [{"cast": "Zap"}]`,
		`does not have "abilities": true`:                                                 step(`"field": ["Oak"]`, `{"activate": "Oak"}`),
		"the cost cannot be paid: it needs {1}":                                           step(`"field": ["Oak"]`, `{"until": "night"}, {"activate": "Oak"}`),
		"Zap has no such activated ability":                                               step(`"field": ["Zap"]`, `{"activate": "Zap"}`),
		"among: Dear\n  p1's Shy: it is in grave, and must be in field":                   step(`"hand": ["Zap"], "field": ["Dear"], "grave": ["Shy"]`, `{"cast": "Zap", "targets": ["Shy"]}`),
		`p2: it is a player, and the target does not have "players": true`:                step(`"hand": ["Zap"], "field": ["Dear"]`, `{"cast": "Zap", "targets": ["p2"]}`),
		`the target "card" is not "optional"`:                                             step(`"hand": ["Zap"], "field": ["Dear"]`, `{"cast": "Zap", "targets": [null]}`),
		`in the phase "day"` + "\n" + `  "by" is p2, but it is p1 who may do this`:        step(`"hand": ["Zap"], "field": ["Dear"]`, `{"cast": "Zap", "by": "p2"}`),
		"there is no Oak in the game":                                                     step(`"hand": ["Zap"], "field": ["Dear"]`, `{"cast": "Zap", "targets": ["Oak"]}`),
		`add it to "targets"`:                                                             step(`"hand": ["Zap"], "field": ["Dear"]`, `{"cast": "Zap"}`),
		`to be over: p1 is to act or pass in the phase "night"`:                           step(``, `{"until": "night"}`) + `, "expect": {"over": true}`,
		`turn 1 ends with no phase that offers "cast"`:                                    step(`"hand": ["Zap"]`, `{"until": "night"}, {"cast": "Zap"}`),

		`the game is over: p1 lost, p2 won, in the phase "day" of turn 1`: step(`"life": -1, "hand": ["Zap"]`, `{"play": "Zap"}`),

		"its places are 0 to 3": step(`"lanes": [{"card": "Oak", "position": 4}]`, ``),
		"Oak has place 1":       step(`"lanes": [{"card": "Oak", "position": 1}, {"card": "Zap", "position": 1}]`, ``),
		"in field: it holds 2":  step(`"field": [{"card": "Oak", "count": 3}]`, ``),

		`Jig is unplayable, and gets nothing from its text: no phrase reads "Dance."`: step(``, `{"run": "Jig"}`) + `, "expect": {"p1": {"life": 1}}`,
	} {
		t.Run(want, func(t *testing.T) {
			if got := failure(t, game, scenario); !strings.Contains(got, want) {
				t.Errorf("the failure is %q, want one that holds %q", got, want)
			}
		})
	}
}
