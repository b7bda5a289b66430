package shipped_test

import (
	"math"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
	"github.com/cantrip-cards/cantrip/interp"
)

// OpenSpiel's crazy_eights takes 86.0 decisions a game by the same rules.
func TestEightsLastsAsLongAsElsewhere(t *testing.T) {
	short.Skip(t)
	r := simulate(t, openShipped(t, "eights", shipped.Registry()), sim.Options{Games: 200_000, Seed: 1})
	if mean := float64(r.Decisions) / float64(r.Games); math.Abs(mean-86) > 0.2 {
		t.Errorf("a game takes %.3f decisions, want 86.0 ± 0.2", mean)
	}
	if r.Faults != 0 || r.Wins[0]+r.Wins[1]+r.Draws != 200_000 {
		t.Errorf("the games do not add up: %+v", r)
	}
}

func TestEightsHasOneDigest(t *testing.T) {
	short.Skip(t)
	compiled := openShipped(t, "eights", shipped.Registry())
	interpreted := openShipped(t, "eights", interp.New(effectsapi.API()))
	for players, games := range map[int]int{2: 1000, 3: 20, 4: 20, 5: 20} {
		o := sim.Options{Games: games, Seed: 7, Players: players, Workers: 1}
		want := simulate(t, compiled, o)
		o.Workers = 3
		if got := simulate(t, interpreted, o); got.Digest != want.Digest || got.Decisions != want.Decisions || got.Faults != 0 {
			t.Errorf("%d players: interpreted on three workers %+v, compiled on one %+v", players, got, want)
		}
		o.Seed++
		if simulate(t, compiled, o).Digest == want.Digest {
			t.Errorf("%d players: another seed gives the same digest", players)
		}
	}
}

func TestEightsNeverTurnsUpAnEight(t *testing.T) {
	g := openShipped(t, "eights", shipped.Registry())
	table := g.NewGame()
	zones := g.Linked().Rules.Zones
	discard := zones[len(zones)-1]
	for seed := range uint64(500) {
		if err := table.Start(kernel.Setup{Seed: seed}); err != nil {
			t.Fatal(err)
		}
		if err := table.Step(); err != nil {
			t.Fatal(err)
		}
		if pile := table.Pile(discard, kernel.NoSeat); len(pile) != 1 || table.Name(pile[0])[0] == '8' {
			t.Fatalf("seed %d: %s is %v", seed, discard.ID, pile)
		}
	}
}

func TestEightsAllocatesNothing(t *testing.T) {
	table := warmTable(t, "eights")
	number := 0
	// The count is a mean, cut down: a stray allocation of the runtime's is not blamed on a game.
	allocations := testing.AllocsPerRun(5, func() {
		for range warmGames {
			number++
			if table.PlayGame(number%warmGames) != nil {
				t.Fatal("a game faulted")
			}
		}
	})
	if allocations != 0 {
		t.Errorf("%d games allocate %v times", warmGames, allocations)
	}
}
