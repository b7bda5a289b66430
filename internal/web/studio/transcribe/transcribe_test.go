package transcribe_test

import (
	"errors"
	"flag"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/web/studio/transcribe"
)

var games = flag.Int("games", 1, "how many games of each pack to write down")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(name string) *loaded.Game {
	return must(loaded.Open(shipped.Registry(), must(source.Open(name))))
}

func firstSeat(s kernel.Seat) bool { return s == 0 }

// Last plays what it writes, so each success is a scenario that passes.
func TestPlaysOfTheShippedGamesCanBeSaved(t *testing.T) {
	for _, name := range []string{"eights", "duel", "delve"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			game, saved := open(name), 0
			bot := must(game.NewBot("random"))
			for seed := range uint64(*games) {
				m := must(game.NewMatch(kernel.Setup{Seed: seed + 1}))
				for n := uint64(0); !m.Over(); n++ {
					seat := m.Waiting()[0]
					if err := m.Answer(seat, must(m.Consult(seat, bot, n))); err != nil {
						t.Fatal(err)
					}
					if n%5 != 0 && !m.Over() {
						continue
					}
					_, err := transcribe.Last(game, m, transcribe.Options{Pack: name, IsPerson: firstSeat})
					if err == nil {
						saved++
					} else if !errors.Is(err, transcribe.ErrNothingPlayed) {
						t.Errorf("seed %d, answer %d: %v", seed+1, n, err)
					}
				}
			}
			t.Logf("%d saved", saved)
			if saved == 0 {
				t.Fail()
			}
		})
	}
}
