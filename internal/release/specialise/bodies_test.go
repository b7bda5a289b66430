package specialise

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/dev/randbody"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
)

var (
	long       = flag.Bool("long", false, "also run the tests that take minutes")
	bodyCount  = flag.Int("bodies", 64, "how many random bodies to try, with -long")
	bodyLength = flag.Int("size", 4, "about how many statements a random body has")
	firstSeed  = flag.Uint64("seed", 1, "the seed of the first random body")
)

func skipUnlessLong(t *testing.T) {
	if !*long {
		t.Skip("make fuzz runs it, with -long")
	}
}

// The limits of the packs that hold cases.
const (
	stepLimit   = 5000
	memoryLimit = 200_000
)

// A testCase is the body of a func(g Game, you Player) string.
type testCase struct{ name, text string }

// readArchive returns the cases of an archive, whose first file has their helpers.
func readArchive(path string) (lib string, cases []testCase) {
	archive := must(txtar.ParseFile(path))
	for _, f := range archive.Files[1:] {
		cases = append(cases, testCase{f.Name, string(f.Data)})
	}
	return string(archive.Files[0].Data), cases
}

// writeCases writes a game of one action, which runs the case that the player chooses and shows its result in a
// question. Unless the player skips that, it first uses up some steps and memory. There are perAction cases in an action.
func writeCases(t *testing.T, lib string, cases []testCase, perAction int) (dir string) {
	dir = t.TempDir()
	var entries []any
	if err := json.Unmarshal(must(os.ReadFile("testdata/cases/rules.json")), &entries); err != nil {
		t.Fatal(err)
	}
	var actions []string
	lib = "//go:build ignore\n\npackage lib\n\n" + lib + `
func useUp(you Player) {
	for range you.ChooseNumber(0, 999999) {
	}
	_ = make([]byte, you.ChooseNumber(0, 999999))
}
`
	for group := range slices.Chunk(cases, perAction) {
		action := fmt.Sprint("try", len(actions))
		effect := "text := \"\"\nswitch you.ChooseNumber(0, 999) {\n"
		for i, c := range group {
			lib += fmt.Sprintf("\n// %s\nfunc %s_%d(g Game, you Player) string {\n{\n%s\n}\n}\n", c.name, action, i, c.text)
			effect += fmt.Sprintf("case %d:\nuseUp(you)\ntext = %s_%[1]d(g, you)\n", i, action)
		}
		if perAction == 1 {
			// Here the specialiser knows what is left of the budget.
			effect += fmt.Sprintf("case 999:\ntext = %s_0(g, you)\n", action)
		}
		actions = append(actions, action)
		entries = append(entries, map[string]any{"action": action, "effect": effect + "}\nyou.Confirm(\"=\" + text)\ng.Tie()"})
	}
	entries = append(entries, map[string]any{"phase": "turn", "actions": actions, "pass": true})
	manifest := strings.Replace(string(must(os.ReadFile("testdata/cases/pack.json"))), "{", fmt.Sprintf(`{"limits": {"steps": %d, "memory": %d},`, stepLimit, memoryLimit), 1)
	writeFile(t, filepath.Join(dir, "pack.json"), []byte(manifest))
	writeFile(t, filepath.Join(dir, "rules.json"), must(json.MarshalIndent(entries, "", " ")))
	writeFile(t, filepath.Join(dir, "lib", "cases.go"), []byte(lib))
	return dir
}

// compareCases runs each case to its end, and with few steps and little memory left.
func compareCases(t *testing.T, lib string, cases []testCase, perAction int) {
	t.Logf("%d cases", len(cases))
	var plans []*Plan
	var jobs []job
	var names [][]string
	for group := range slices.Chunk(cases, perAction*maxCases) {
		j, name := job{Packs: []string{writeCases(t, lib, group, perAction)}}, []string(nil)
		for i, c := range group {
			add := func(answers ...int) { j.Answers, name = append(j.Answers, answers), append(name, c.name) }
			action, choice := i/perAction, i%perAction
			for range 8 {
				add(action, choice, 0, 0)
				add(action, 999)
			}
			for left := 1; left < stepLimit; left += 1 + left/8 {
				add(action, choice, stepLimit-left, 0)
				add(action, choice, 0, max(memoryLimit-8*left, 0))
			}
		}
		plans, jobs, names = append(plans, NewPlan(linkPacks(t, j.Packs...), false)), append(jobs, j), append(names, name)
	}
	for i, r := range play(t, plans, jobs) {
		r.check(t, func(game int) string { return names[i][game] })
		for game, name := range names[i] {
			_, want, has := strings.Cut(name, " => ")
			if has && slices.Index(names[i], name) == game && !strings.Contains(r.General[game], want) {
				t.Errorf("%s: got %s", name, r.General[game])
			}
		}
		for _, fault := range []string{`"=`, "steps fault", "memory fault"} {
			if !slices.ContainsFunc(r.General, func(outcome string) bool { return strings.Contains(outcome, fault) }) {
				t.Errorf("no game has %s", fault)
			}
		}
		loaded := slices.DeleteFunc(slices.Clone(plans[i].bodies), func(b kernel.Body) bool {
			return slices.Contains(r.Unloaded, b) || !strings.Contains(plans[i].unit(b).Text, "useUp")
		})
		// One may have a loop that a goto enters, or be too large.
		if len(loaded) > maxCases/4 {
			t.Errorf("%d of the actions were not specialised", len(loaded))
		}
		for _, b := range loaded {
			t.Logf("%s was not specialised", plans[i].unit(b).Label)
		}
	}
}

func TestAwkwardBodies(t *testing.T) {
	short.Skip(t)
	t.Parallel()
	lib, cases := readArchive("testdata/awkward.txtar")
	compareCases(t, lib, cases, 1+(len(cases)-1)/maxCases)
}

const parityCases = "../../dev/paritytest/testdata/"

func TestParityCases(t *testing.T) {
	skipUnlessLong(t)
	for _, name := range []string{"language", "everyday"} {
		t.Run(name, func(t *testing.T) {
			lib, cases := readArchive(parityCases + name + ".txtar")
			compareCases(t, lib, cases, 1)
		})
	}
	t.Run("known", func(t *testing.T) {
		var known []struct {
			Name string
			Body []string
		}
		if err := json.Unmarshal(must(os.ReadFile(parityCases+"cases.json")), &known); err != nil {
			t.Fatal(err)
		}
		var cases []testCase
		for _, k := range known {
			cases = append(cases, testCase{k.Name, strings.Join(k.Body, "\n")})
		}
		compareCases(t, "", accepted(t, "", cases), 12)
	})
}

// accepted leaves out the cases that the front end refuses.
func accepted(t *testing.T, lib string, cases []testCase) []testCase {
	unit := linkPacks(t, writeCases(t, lib, cases[:1], 1)).Units()[0]
	return slices.DeleteFunc(cases, func(c testCase) bool {
		u := &body.Unit{Text: c.text, Signature: &body.Signature{Params: "g Game", Result: "string"}, Scope: unit.Scope}
		return len(front.Check(effectsapi.API(), nil, []*body.Unit{u})) > 0
	})
}

// For a long run: go test -run RandomBodies -timeout 0 -long -bodies 2000 -seed 1
func TestRandomBodies(t *testing.T) {
	skipUnlessLong(t)
	const batch = maxCases
	lib := string(must(os.ReadFile("testdata/toy.go.txt")))
	for first, end := *firstSeed, *firstSeed+uint64(*bodyCount); first < end; first += batch {
		t.Run(fmt.Sprint("from seed ", first), func(t *testing.T) {
			var cases []testCase
			for seed := first; seed < min(first+batch, end); seed++ {
				cases = append(cases, testCase{fmt.Sprint("seed ", seed), "table := newBoard()\n" + randbody.Generate(seed, *bodyLength).Text()})
			}
			compareCases(t, lib, accepted(t, lib, cases), 1)
		})
	}
}
