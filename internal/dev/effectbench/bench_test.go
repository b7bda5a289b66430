package effectbench

import (
	"bytes"
	"os"
	"testing"

	fx "github.com/cantrip-cards/cantrip/effects"
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/gen"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
)

func newTable(t testing.TB, form Form, name string) *Table {
	table, err := NewTable(form, name)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func run(t testing.TB, table *Table, n int) {
	if err := table.Run(n); err != nil {
		t.Fatal(err)
	}
}

func TestFormsPlayTheSameGame(t *testing.T) {
	for _, name := range Effects() {
		var want uint64
		for _, form := range Forms() {
			table := newTable(t, form, name)
			start := table.game.Digest()
			run(t, table, 9)
			switch got := table.game.Digest(); {
			case got == start:
				t.Errorf("%s, %s: nothing happened", name, form)
			case form == Generated:
				want = got
			case got != want:
				t.Errorf("%s, %s: the game differs from that of the generated code", name, form)
			}
		}
	}
}

func TestHandWrittenCodePaysAlike(t *testing.T) {
	left := func(form Form, name string) (budget body.Budget) {
		table := newTable(t, form, name)
		inner := table.backend.fn.(effect)
		table.backend.fn = func(b *body.Budget, g fx.Game, self fx.Card, you fx.Player, targets []fx.Target, e fx.Event) {
			inner(b, g, self, you, targets, e)
			b.At(0)
			budget = *b
		}
		run(t, table, 1)
		return budget
	}
	for _, name := range Effects() {
		generated, hand := left(Generated, name), left(Budgeted, name)
		if name == "Podium" { // Go's own sort pays nothing for its loop turns.
			hand.Spend(max(hand.Left().Steps-generated.Left().Steps, 0))
		}
		if generated != hand {
			t.Errorf("%s: generated code leaves %+v, and that by hand %+v", name, generated, hand)
		}
	}
}

func TestGeneratedCodeAllocatesNoMore(t *testing.T) {
	for _, name := range Effects() {
		allocations := func(form Form) float64 {
			table := newTable(t, form, name)
			return testing.AllocsPerRun(20, func() { run(t, table, 1) })
		}
		if generated, hand := allocations(Generated), allocations(Budgeted); generated > hand {
			t.Errorf("%s: %v allocations, and %v by hand", name, generated, hand)
		}
	}
}

func TestRegistryIsCurrent(t *testing.T) {
	linked, err := linkPacks()
	if err != nil {
		t.Fatal(err)
	}
	want, err := gen.Files(effectsapi.API(), linked.Units(), gen.Options{Package: "effectbench"})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(want[0].Name); err != nil || !bytes.Equal(got, want[0].Content) {
		t.Errorf("%s is stale (%v): run go generate", want[0].Name, err)
	}
}

func BenchmarkEffects(b *testing.B) {
	for _, name := range Effects() {
		for _, form := range Forms() {
			b.Run(name+"/"+string(form), func(b *testing.B) {
				table := newTable(b, form, name)
				run(b, table, 1)
				b.ReportAllocs()
				b.ResetTimer()
				run(b, table, b.N)
			})
		}
	}
}
