package cardtest

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/cantrip-cards/cantrip"
	"github.com/cantrip-cards/cantrip/engine"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/playtest/conform"
)

// Options say which games [Conform] plays. The zero value is the default.
type Options struct {
	// Games is how many to play, 3 by default.
	Games int
	// Setup is that of the first game. Each of the others takes the next seed.
	Setup engine.Setup
	// Decisions, unless it is zero, stops a game once it has taken that many.
	Decisions int
	// Faults lets a game end in a fault, which otherwise fails the test.
	Faults bool
}

// Conform plays random games and makes these checks, each in a subtest:
//
//   - clone: a game that is cloned before every step goes the same way.
//   - save: so does a match that is saved and loaded at every prompt, and it
//     shows each seat the same.
//   - replay: the replay of each game plays, and gives the same playthrough.
//   - hidden: a seat's views, prompts and log stay the same when the cards that
//     are hidden from it are dealt afresh. A body that acts on a hidden card in
//     plain sight fails this unless it reveals the card.
//   - stats: so they do when secret stats have other values, unless the rules
//     act on those in plain sight.
//   - waiting: whom a match that holds its seats waits for does not depend on a secret.
//   - bots: nor does what a bot foresees.
//   - table: the card list has no secret stat.
func Conform(t *testing.T, game *cantrip.Game, o Options) {
	t.Helper()
	playthroughs, err := playAll((*loaded.Game)(game), o)
	if err != nil {
		t.Fatal(err)
	}
	for _, check := range conform.Checks {
		t.Run(check.Name, func(t *testing.T) {
			if err := checkAll(playthroughs, check); err != nil {
				t.Fatal(err)
			}
		})
	}
}

// Check is [Conform] outside a test, such as for a mod before it is offered to players.
// It returns the first failure.
func Check(game *cantrip.Game, o Options) error {
	playthroughs, err := playAll((*loaded.Game)(game), o)
	if err != nil {
		return err
	}
	for _, check := range conform.Checks {
		if err := checkAll(playthroughs, check); err != nil {
			return fmt.Errorf("%s: %w", check.Name, err)
		}
	}
	return nil
}

func checkAll(playthroughs []*conform.Playthrough, check conform.Check) error {
	for _, c := range playthroughs {
		if err := check.Run(c); err != nil {
			return fmt.Errorf("seed %d: %w", c.Seed(), err)
		}
	}
	return nil
}

func playAll(game *loaded.Game, o Options) (playthroughs []*conform.Playthrough, err error) {
	setup, err := game.Linked().Rules.Resolve(kernel.NamedSetup(o.Setup))
	if err != nil {
		return nil, err
	}
	for range cmp.Or(max(o.Games, 0), 3) {
		c, err := conform.Play(game, setup, conform.Limits{Decisions: o.Decisions, Faults: o.Faults})
		if err != nil {
			return nil, fmt.Errorf("seed %d: %w", setup.Seed, err)
		}
		playthroughs = append(playthroughs, c)
		setup.Seed++
	}
	return playthroughs, nil
}
