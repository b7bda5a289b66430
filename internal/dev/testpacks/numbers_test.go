package testpacks_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
	"github.com/cantrip-cards/cantrip/internal/query/explain"
)

func openNumbers(t *testing.T, backend body.Backend) *loaded.Game {
	t.Helper()
	g, err := loaded.Open(backend, openPack(t, "numbers"))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestTablesRollAsTheirOddsSay(t *testing.T) {
	g := openNumbers(t, testpacks.Registry())
	wall, err := g.Linked().Table("brick wall")
	if err != nil {
		t.Fatal(err)
	}
	outcomes, err := explain.Odds(wall)
	if err != nil {
		t.Fatal(err)
	}
	const rolls = 100_000
	table, seen := g.NewGame(), map[string]float64{}
	if err := table.Clear(kernel.Setup{Seed: 5}); err != nil {
		t.Fatal(err)
	}
	for range rolls {
		o := explain.Outcome{Results: map[string]int{}}
		wall.Roll(table, func(d *kernel.Def) {
			if d != nil {
				o.Results[d.ID]++
			}
		})
		seen[o.String()]++
	}
	chiSquare := 0.0
	for _, o := range outcomes {
		// A prize comes 1 time in 4, in one of three ways, beside one of four floors.
		want := "1/48"
		if len(o.Results) == 1 {
			want = "3/16"
		}
		if got := explain.Fraction(o.P); got != want {
			t.Errorf("%v has the chance %s, want %s", o, got, want)
		}
		chiSquare += math.Pow(seen[o.String()]-o.P*rolls, 2) / (o.P * rolls)
	}
	// With 15 degrees of freedom, a fair roll passes 37.7 once in a thousand.
	if len(outcomes) != 16 || len(seen) != 16 || chiSquare > 37.7 {
		t.Errorf("%d outcomes are listed and %d were rolled, with chi-square %.1f", len(outcomes), len(seen), chiSquare)
	}
}

// The rows are the examples in PCGen's own documentation. Their bonuses are
// constants, so no back end takes part.
func TestStackingExamplesOfPCGen(t *testing.T) {
	dir := os.Getenv("CANTRIP_DATA")
	if dir == "" {
		t.Skip("CANTRIP_DATA is not set")
	}
	data, err := os.ReadFile(filepath.Join(dir, "pcgen", "stacking-examples.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimSpace(string(data)), "\n")[1:]
	if len(rows) != 9 {
		t.Fatalf("there are %d rows, want 9", len(rows))
	}
	for _, row := range rows {
		cells := strings.Split(strings.TrimSpace(row), "\t")
		lines, _ := json.Marshal(strings.Split(cells[2], " ; "))
		expected := ""
		for stat := range strings.SplitSeq(strings.Split(cells[2], "|")[1], ",") {
			expected += fmt.Sprintf(", %q: %s", strings.ToLower(stat), cells[0])
		}
		pack, err := source.Read(fstest.MapFS{
			"pack.json":   {Data: []byte(`{"format": 1, "name": "pcgen", "stats": {"currentmax": 0, "bluff": 0, "listen": 0}}`)},
			"a.json":      {Data: fmt.Appendf(nil, `{"name": "A", "modifiers": %s}`, lines)},
			"a.test.json": {Data: fmt.Appendf(nil, `{"name": "a", "given": {"p1": {"field": ["A"]}}, "expect": {"p1": {"field": [{"card": "A"%s}]}}}`, expected)},
		}, "")
		if err != nil {
			t.Fatal(err)
		}
		g, err := loaded.Open(testpacks.Registry(), pack)
		if err != nil {
			t.Fatal(err)
		}
		scenarios, problems := scenario.Read(g.Linked())
		if len(problems) > 0 {
			t.Fatal(problems)
		}
		if r := scenarios[0].Play(g.NewGame()); r.Failure != "" {
			t.Errorf("%s: %s", cells[2], r.Failure)
		}
	}
}
