package testpacks_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

func TestAFaultHasItsStackTrace(t *testing.T) {
	testpacks.OnBothBackends(t, testAFaultHasItsStackTrace)
}

func testAFaultHasItsStackTrace(t *testing.T, backend body.Backend) {
	game, err := loaded.Open(backend, openPack(t, "stacks"))
	if err != nil {
		t.Fatal(err)
	}
	const share, average = "in share at lib/calls.go:5", "from average at lib/calls.go:8"
	for card, want := range map[string][]string{
		"Plain":   {},
		"Mean":    {share, average, "from stacks:Mean effect at cards.json:5"},
		"Caller":  {share, average, "from stacks:Mean effect at cards.json:5", "from stacks:Caller effect at cards.json:7"},
		"Sorter":  {share, "from stacks:Sorter effect at cards.json:10", "from stacks:Sorter effect at cards.json:9"},
		"Method":  {share, "from divider.apply at lib/calls.go:22", "from stacks:Method effect at cards.json:15"},
		"Endless": {"in fall at lib/calls.go:11", "from stacks:Endless effect at cards.json:17"},
		"Back":    {share, "from stacks:Back effect at cards.json:20"},
		"Lord":    {share, "from stacks:Lord modifier amount at cards.json:22", "from stacks:Lord effect at cards.json:24"},
	} {
		steps, err := source.Read(fstest.MapFS{
			"pack.json":   {Data: []byte(`{"format": 1, "name": "stacks"}`)},
			"a.test.json": {Data: []byte(`{"name": "it faults", "steps": [{"run": "` + card + `"}]}`)},
		}, "steps")
		if err != nil {
			t.Fatal(err)
		}
		scenarios, problems := scenario.ReadPacks(game.Linked(), steps)
		if len(problems) > 0 {
			t.Fatal(problems)
		}
		failure := scenarios[0].Play(game.NewGame()).Failure
		lines := strings.Split(strings.ReplaceAll(failure, "stacks/", ""), "\n    ")
		if !strings.Contains(lines[0], " fault: ") || strings.Join(lines[1:], "; ") != strings.Join(want, "; ") {
			t.Errorf("%s gives\n%s\nbut its stack trace should be %q", card, failure, want)
		}
	}
}
