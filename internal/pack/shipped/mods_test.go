package shipped_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
	"github.com/cantrip-cards/cantrip/interp"
)

// jokerMod returns the nth of a family of mods of eights. All use the same names
// for a card, a stat and a helper, and add that card to the deck. Every fifth
// also wraps the effect of a draw, after the one before it.
func jokerMod(t *testing.T, n int) *source.Pack {
	name := func(n int) string { return fmt.Sprintf("mod%02d", n*37%50) }
	requires, patch := `"eights": "*"`, ""
	if n%5 == 0 {
		patch = fmt.Sprintf(`{"patch": "eights:draw", "effect": "g.Original(); you.Add(Luck, luck()); g.Log(%d)"}`, n)
		if n > 0 {
			requires += fmt.Sprintf(`, %q: "^1"`, name(n-5))
		}
	}
	p, err := source.Read(fstest.MapFS{
		"pack.json": {Data: fmt.Appendf(nil, `{"format": 1, "name": %q, "version": "1.0.0", "requires": {%s}, "stats": {"luck": 0}}`, name(n), requires)},
		"lib/a.go":  {Data: fmt.Appendf(nil, "package lib\nfunc luck() int { return %d }", n)},
		"a.json": {Data: fmt.Appendf(nil, `[
			{"name": "Joker", "extends": "8 of clubs", "points": %d, "luck": 1},
			{"patch": "eights:Standard", "cards": {"add": ["Joker"]}}, %s]`, n, patch)},
	}, name(n))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestFiftyModsInAnyOrder(t *testing.T) {
	game, err := source.Open("eights")
	if err != nil {
		t.Fatal(err)
	}
	var mods []*source.Pack
	for n := range 50 {
		mods = append(mods, jokerMod(t, n))
	}
	backend, rng, digests := interp.New(effectsapi.API()), rand.New(rand.NewPCG(1, 2)), map[sim.Digest]bool{}
	for range 6 {
		rng.Shuffle(len(mods), func(i, j int) { mods[i], mods[j] = mods[j], mods[i] })
		g, err := loaded.Open(backend, game, mods...)
		if err != nil {
			t.Fatal(err)
		}
		r := simulate(t, g, sim.Options{Games: 3})
		if n := len(g.Linked().Rules.DefaultDecks[0].Cards); n != 102 || r.Faults != 0 || len(g.Unrun()) != 0 {
			t.Fatalf("the deck has %d cards, %d games faulted, and the bodies %v never ran", n, r.Faults, g.Unrun())
		}
		digests[r.Digest] = true
	}
	if len(digests) != 1 {
		t.Errorf("the orders give the digests %v", digests)
	}
}
