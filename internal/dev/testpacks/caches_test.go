package testpacks_test

import (
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/interp"
)

// playUncached plays a game step by step, and empties its caches before each.
func playUncached(g *kernel.Game) (err error) {
	for spare := g.Clone(); err == nil && !g.Over(); err = g.Step() {
		spare.CopyFrom(g)
		g.CopyFrom(spare)
	}
	return err
}

func TestCachesChangeNoGame(t *testing.T) {
	duel, err := source.Open("duel")
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		pack  *source.Pack
		code  body.Backend
		games uint64
	}{
		"echoes":      {openPack(t, "echoes"), testpacks.Registry(), 150},
		"interpreted": {openPack(t, "echoes"), interp.New(effectsapi.API()), 1},
		"frontline":   {openPack(t, "frontline"), testpacks.Registry(), 40},
		"duel":        {duel, shipped.Registry(), 96},
	} {
		t.Run(name, func(t *testing.T) {
			game, err := loaded.Open(c.code, c.pack)
			if err != nil {
				t.Fatal(err)
			}
			table, decks := game.NewGame(), game.Linked().Rules.Decks
			digest := func(seed uint64, play func(*kernel.Game) error) uint64 {
				var random bot.Random
				random.Seed(seed)
				table.SetDecider(&random)
				n := uint64(len(decks))
				err := table.Start(kernel.Setup{Seed: seed, Decks: []*kernel.Deck{decks[seed%n], decks[seed/n%n]}})
				if err == nil {
					err = play(table)
				}
				if err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
				return table.Digest()
			}
			for seed := range c.games {
				if digest(seed, (*kernel.Game).Play) != digest(seed, playUncached) {
					t.Fatalf("seed %d: the game goes another way without its caches", seed)
				}
			}
		})
	}
}
