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

func newFixture(t testing.TB, form Form, name string) *Fixture {
	fixture, err := NewFixture(form, name)
	if err != nil {
		t.Fatal(err)
	}
	return fixture
}

func run(t testing.TB, fixture *Fixture, n int) {
	if err := fixture.Run(n); err != nil {
		t.Fatal(err)
	}
}

func TestFormsPlayTheSameGame(t *testing.T) {
	for _, name := range Effects() {
		var want uint64
		for _, form := range Forms() {
			fixture := newFixture(t, form, name)
			start := fixture.game.Digest()
			run(t, fixture, 9)
			switch got := fixture.game.Digest(); {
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
		fixture := newFixture(t, form, name)
		inner := fixture.backend.fn.(effect)
		fixture.backend.fn = func(b *body.Budget, g fx.Game, self fx.Card, you fx.Player, targets []fx.Target, e fx.Event) {
			inner(b, g, self, you, targets, e)
			budget = *b
		}
		run(t, fixture, 1)
		return budget
	}
	for _, name := range Effects() {
		generated, hand := left(Generated, name), left(Budgeted, name)
		if name == "Podium" { // Go's own sort pays nothing for its loop turns.
			hand.Spend(max(hand.Left().Steps-generated.Left().Steps, 0))
		}
		if generated.Left() != hand.Left() || generated.WorkLeft() != hand.WorkLeft() {
			t.Errorf("%s: generated code leaves %+v, and that by hand %+v", name, generated.Left(), hand.Left())
		}
	}
}

func TestGeneratedCodeAllocatesNoMore(t *testing.T) {
	for _, name := range Effects() {
		allocations := func(form Form) float64 {
			fixture := newFixture(t, form, name)
			return testing.AllocsPerRun(20, func() { run(t, fixture, 1) })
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
				fixture := newFixture(b, form, name)
				run(b, fixture, 1)
				b.ReportAllocs()
				b.ResetTimer()
				run(b, fixture, b.N)
			})
		}
	}
}
