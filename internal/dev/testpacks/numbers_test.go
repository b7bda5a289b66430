package testpacks_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
	"github.com/cantrip-cards/cantrip/internal/query/explain"
	"github.com/cantrip-cards/cantrip/interp"
)

func openNumbers(t *testing.T, backend body.Backend) *loaded.Game {
	t.Helper()
	g, err := loaded.Open(backend, openPack(t, "numbers"))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// A randomMutator makes random changes to a game.
type randomMutator struct {
	*kernel.Game
	rng   *rand.Rand
	defs  []*kernel.Def
	stats []*kernel.Stat
	ids   []kernel.ID
}

func pick[T any](rng *rand.Rand, list []T) T { return list[rng.IntN(len(list))] }

func (m *randomMutator) change() {
	id, other, st := pick(m.rng, m.ids), pick(m.rng, m.ids), pick(m.rng, m.stats)
	seat, zone := kernel.Seat(m.rng.IntN(2)), m.Rules().Zones[pick(m.rng, []int{1, 2, 2, 2})]
	isCard, builtin := m.Zone(id) != nil, &m.Rules().Builtin
	switch n := m.rng.IntN(12); {
	case n < 2 && len(m.ids) < 12:
		m.ids = append(m.ids, m.Create(pick(m.rng, m.defs), seat, zone, false))
	case n < 5 && isCard && m.Exists(other) && !m.Holds(id, other):
		m.Attach(id, other)
	case n == 5 && isCard:
		m.Move([]kernel.ID{id}, kernel.Destination{Zone: zone, Position: kernel.AnyPosition, Controller: seat, Owns: true})
	case n == 6:
		m.Set(id, st, kernel.Value(m.rng.IntN(9)))
	case n == 7:
		m.Unset(id, st)
	case n == 8:
		change := kernel.Change{Op: kernel.Op(m.rng.IntN(3)), Amount: 2, Value: 2, Layer: int16(m.rng.IntN(3) - 1)}
		m.Modify(id, st, change, pick(m.rng, []kernel.Duration{kernel.Forever, kernel.WhileHere}), other, seat)
	case n == 9 && isCard:
		m.Modify(id, builtin.Controller, kernel.Change{Op: kernel.Set, Value: kernel.Value(seat)}, kernel.WhileHere, other, seat)
	case n == 10 && isCard:
		def := m.Rules().DefValue(pick(m.rng, m.defs))
		m.Modify(id, builtin.Identity, kernel.Change{Op: kernel.Set, Value: def}, kernel.WhileHere, other, seat)
	case isCard:
		m.Retag(id, builtin.Blank, m.rng.IntN(2) == 0, kernel.WhileHere, other, seat)
	}
}

// A copy of a game has no cached values, so each of its reads is a fresh one.
func TestACachedValueIsAFreshOne(t *testing.T) {
	for games, backend := range map[int]body.Backend{150: testpacks.Registry(), 5: interp.New(effectsapi.API())} {
		g := openNumbers(t, backend)
		rules, fresh, modified := g.Linked().Rules, g.NewGame(), 0
		m := &randomMutator{
			Game:  g.NewGame(),
			defs:  slices.DeleteFunc(slices.Clone(rules.Defs), func(d *kernel.Def) bool { return d.ID == "Egg" || len(d.Traits.Abilities) > 0 }),
			stats: slices.DeleteFunc(slices.Clone(rules.Stats), func(st *kernel.Stat) bool { return st.Kind != kernel.IntStat }),
		}
		for seed := range uint64(games) {
			m.rng, m.ids = rand.New(rand.NewPCG(seed, 1)), []kernel.ID{kernel.Player(kernel.Seat(0)), kernel.Player(kernel.Seat(1))}
			if err := m.Clear(kernel.Setup{}); err != nil {
				t.Fatal(err)
			}
			err := m.Try(func() {
				for step := range 80 {
					m.change()
					for range 40 {
						id, st := pick(m.rng, m.ids), pick(m.rng, m.stats)
						fresh.CopyFrom(m.Game)
						got, want := m.Get(id, st), fresh.Get(id, st)
						if got != want {
							t.Errorf("seed %d, change %d: %s of %s is %d, but afresh %d", seed, step, st.ID, m.Name(id), got, want)
							return
						}
						if got != m.Base(id, st) {
							modified++
						}
					}
				}
			})
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
		if modified < 20*games {
			t.Errorf("only %d of the values read were modified ones", modified)
		}
	}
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
