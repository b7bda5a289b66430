package testpacks_test

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/cards"
	"github.com/cantrip-cards/cantrip/cards/cardtest"
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
	"github.com/cantrip-cards/cantrip/interp"
)

func openPack(t *testing.T, name string) *source.Pack {
	t.Helper()
	p, err := testpacks.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestScenarios(t *testing.T) {
	short.Skip(t)
	backends := []cardtest.Backend{
		{Name: "interp", Backend: interp.New(effectsapi.API())}, {Name: "compiled", Backend: testpacks.Compiled()},
	}
	folders, err := os.ReadDir("packs")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		name := folder.Name()
		if tests, _ := fs.Glob(os.DirFS("packs"), name+"/*.test.json"); len(tests) == 0 {
			continue // It is there for a Go test.
		}
		t.Run(name, func(t *testing.T) {
			if base, isMod := strings.CutSuffix(name, "-mod"); isMod {
				cardtest.Run(t, backends, (*cards.Pack)(openPack(t, base)), (*cards.Pack)(openPack(t, name)))
			} else {
				cardtest.Run(t, backends, (*cards.Pack)(openPack(t, name)))
			}
		})
	}
}

// byPack gives each pack's bodies a back end of their own, and counts them.
type byPack struct {
	backends map[string]body.Backend
	loaded   map[string]int
}

func (b byPack) Load(u *body.Unit) (body.Func, error) {
	b.loaded[u.Scope.Name]++
	return b.backends[u.Scope.Name].Load(u)
}

func TestCompiledAndInterpretedInOneGame(t *testing.T) {
	mixed := byPack{map[string]body.Backend{"hive": testpacks.Registry(), "hornets": interp.New(effectsapi.API())}, map[string]int{}}
	g, err := loaded.Open(mixed, openPack(t, "hive"), openPack(t, "hive-mod"))
	if err != nil {
		t.Fatal(err)
	}
	both, err := source.Read(fstest.MapFS{
		"pack.json": {Data: []byte(`{"format": 1, "name": "hornets"}`)},
		"both.test.json": {Data: []byte(`{
			"name": "the mod's Queen lays a Drone, which the game's Swarm counts",
			"steps": [{"run": "Queen"}, {"run": "Swarm"}, {"run": "Hornet"}],
			"expect": {"p2": {"life": 13}, "log": ["stung for 3"]}
		}`)},
	}, "both")
	if err != nil {
		t.Fatal(err)
	}
	scenarios, problems := scenario.ReadPacks(g.Linked(), both)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	if r := scenarios[0].Play(g.NewGame()); r.Failure != "" {
		t.Error(r.Failure)
	}
	if mixed.loaded["hive"] != 1 || mixed.loaded["hornets"] != 2 {
		t.Errorf("the bodies loaded are %v, want 1 of hive and 2 of hornets", mixed.loaded)
	}
}
