// With the race detector, append(s, make(...)...) allocates, and each new game has those.
//go:build !race

package sim_test

import (
	"testing"

	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

func TestMemoryIsFlat(t *testing.T) {
	g := open(t, "eights", shipped.Registry())
	allocations := func(games int) float64 {
		return testing.AllocsPerRun(1, func() { run(t, g, sim.Options{Games: games, Workers: 1, Detail: true}) })
	}
	if few, many := allocations(500), allocations(5000); many > few+100 {
		t.Errorf("500 games take %v allocations, and 5,000 take %v", few, many)
	}
}
