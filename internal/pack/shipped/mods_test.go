package shipped_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

// jokerMod returns the nth of a family of mods of eights, made from the test pack
// eights-joker. All use the same names for a card, a stat and a helper, and add that card
// to the deck. Every fifth also wraps the effect of a draw, after the one before it.
func jokerMod(t *testing.T, n int) *source.Pack {
	name := func(n int) string { return fmt.Sprintf("mod%02d", n*37%50) }
	files := fstest.MapFS{}
	copyFile := func(path string) {
		data, err := os.ReadFile("../../dev/testpacks/packs/eights-joker/" + path)
		if err != nil {
			t.Fatal(err)
		}
		files[path] = &fstest.MapFile{Data: bytes.ReplaceAll(data, []byte(`"points": 1`), fmt.Appendf(nil, `"points": %d`, n))}
	}
	copyFile("lib/luck.go")
	copyFile("joker.json")
	requires := `"eights": "*"`
	if n%5 == 0 {
		copyFile("draw.json")
		if n > 0 {
			requires += fmt.Sprintf(`, %q: "^1"`, name(n-5))
		}
	}
	files["pack.json"] = &fstest.MapFile{
		Data: fmt.Appendf(nil, `{"format": 1, "name": %q, "version": "1.0.0", "requires": {%s}, "stats": {"luck": 0}}`, name(n), requires),
	}
	p, err := source.Read(files, name(n))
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
	rng, digests := rand.New(rand.NewPCG(1, 2)), map[sim.Digest]bool{}
	testpacks.OnBothBackends(t, func(t *testing.T, backend body.Backend) {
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
	})
	if len(digests) != 1 {
		t.Errorf("the orders and back ends give the digests %v", digests)
	}
}
