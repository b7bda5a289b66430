package conform

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/interp"
)

var interpreter = interp.New(effectsapi.API())

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// firstFailure returns what a check first finds in a few games.
func firstFailure(game *loaded.Game, check func(*Playthrough) error) string {
	for seed := range uint64(3) {
		if err := check(must(Play(game, kernel.Setup{Seed: seed}, Limits{Decisions: 60}))); err != nil {
			return err.Error()
		}
	}
	return ""
}

func onBothBackends(t *testing.T, test func(*testing.T, body.Backend)) {
	t.Run("compiled", func(t *testing.T) { test(t, testpacks.Registry()) })
	t.Run("interp", func(t *testing.T) { test(t, interpreter) })
}

// leaksWith opens the pack leaks with a mod's definitions, which have no bodies.
func leaksWith(backend body.Backend, definitions string) *loaded.Game {
	mod := must(source.Read(fstest.MapFS{
		"pack.json":  {Data: []byte(`{"format": 1, "name": "mod", "requires": {"leaks": "*"}}`)},
		"cards.json": {Data: []byte("[" + definitions + "]")},
	}, "mod"))
	return must(loaded.Open(backend, must(testpacks.Open("leaks")), mod))
}

// deckWith gives the players one card to use, and units to hide.
func deckWith(card string) string {
	return `{"patch": "Honest", "cards": ["Ant", "Bear", "Lord", "Ember", "` + card + `"]}`
}

func findings(t *testing.T, game *loaded.Game, games int) []Finding {
	t.Helper()
	_, found, err := CheckGames(t.Context(), game, Checks, games, func(n int) kernel.Setup { return kernel.Setup{Seed: uint64(n)} })
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestHonestCardsAreNoFinding(t *testing.T) {
	short.Skip(t)
	onBothBackends(t, func(t *testing.T, backend body.Backend) {
		for _, definitions := range []string{"", `{"patch": "Leaks", "works_face_down": true}`} {
			if found := findings(t, leaksWith(backend, definitions), 15); found != nil {
				t.Errorf("with %q the kit finds %+v", definitions, found)
			}
		}
	})
}

func TestWhatAPackGivesAwayIsFound(t *testing.T) {
	short.Skip(t)
	onBothBackends(t, func(t *testing.T, backend body.Backend) {
		for _, c := range []struct{ card, check, message string }{
			{"Number", "hidden", `reads "it weighs `},
			{"Initials", "hidden", `reads "`},
			{"Growl", "hidden", `"something growls", which is`},
			{"Range", "hidden", "sees prompt.numbers.max as"},
			{"Scales", "hidden", ".stats[leaks:power]"},
			{"Boast", "stats", `reads "bids `},
			{"Riddle", "stats", `sees prompt.text as "Is it piano?"`},
			{"Tell", "waiting", "(a choice of card for Tell)"},
		} {
			game := leaksWith(backend, deckWith(c.card))
			found := findings(t, game, 3)
			if len(found) == 0 || found[0].Check != c.check || !strings.Contains(found[0].Message, c.message) {
				t.Errorf("with %s the kit finds %+v, want %s: %s", c.card, found, c.check, c.message)
			} else if b := found[0].Body; c.card != "Scales" && c.check != "waiting" && game.Linked().Units()[b-1].Label != "leaks:"+c.card+" effect" {
				t.Errorf("with %s it blames %s", c.card, game.Linked().Units()[b-1].Label)
			}
		}
	})
}

func TestTheKitFindsWhatAMissingGuardLetsOut(t *testing.T) {
	onBothBackends(t, func(t *testing.T, backend body.Backend) {
		undeclared := func(c *Playthrough) { c.declared = func(d *kernel.Def) bool { return d.Name == "Ember" } }
		for name, c := range map[string]struct {
			game    *loaded.Game
			check   func(*Playthrough) error
			unguard func(*Playthrough)
			want    string
		}{
			"modifiers": {leaksWith(backend, deckWith("Coin")+`, {"patch": "Lord", "works_face_down": true}`), checkHiddenCards, undeclared, "leaks:power"},
			"copies":    {leaksWith(backend, deckWith("Copy")+`, {"patch": "Bear", "works_face_down": true}`), checkHiddenCards, undeclared, "Bear is created"},
			"names": {leaksWith(backend, deckWith("Name")), checkHiddenCards, func(c *Playthrough) {
				c.read = func(l kernel.Line, seat kernel.Seat) (string, bool) {
					if l.Logged {
						return l.String(), true
					}
					return l.Read(seat)
				}
			}, `reads "keeps `},
			"holds": {leaksWith(backend, deckWith("Offer")), checkWaiting, func(c *Playthrough) {
				c.hold = func(*match.Match, ...kernel.Seat) {}
			}, "sees the match wait"},
			"worlds": {leaksWith(backend, deckWith("Showing")), checkBots, func(c *Playthrough) {
				c.world = func(m *match.Match, _ kernel.Seat) *kernel.Game { return m.LastSettled() }
			}, "bot knows a secret"},
			"table": {leaksWith(backend, ""), checkCardTable, func(c *Playthrough) {
				c.cardTable = func(string) (faces []view.Face) {
					for _, d := range c.game.Linked().Rules.Defs {
						faces = append(faces, c.game.Linked().Rules.DesignerFace(d))
					}
					return faces
				}
			}, "leaks:answer of leaks:Riddle"},
		} {
			got := firstFailure(c.game, func(playthrough *Playthrough) error {
				c.unguard(playthrough)
				return c.check(playthrough)
			})
			if !strings.Contains(got, c.want) {
				t.Errorf("without the guard on %s the check says %q, want %q", name, got, c.want)
			}
			if got := firstFailure(c.game, c.check); got != "" {
				t.Errorf("with the guard on %s the check says %q", name, got)
			}
		}
	})
}

func TestCheckGamesIsBounded(t *testing.T) {
	game := leaksWith(testpacks.Registry(), `{"patch": "Leaks", "check": null}`)
	var steps []int
	count := Check{Run: func(c *Playthrough) error {
		steps = append(steps, c.work())
		return nil
	}}
	played, _, err := CheckGames(t.Context(), game, []Check{count}, 1_000_000, func(int) kernel.Setup { return kernel.Setup{} })
	if err != nil || played != 3 || slices.Max(steps) > maxGameWork+20 {
		t.Errorf("of endless games it plays %d, with the work %v and the error %v", played, steps, err)
	}
}

func TestCheckGamesEndsAtALoop(t *testing.T) {
	game := leaksWith(testpacks.Registry(), deckWith("Echo"))
	played, found, err := CheckGames(t.Context(), game, Checks, 10, func(int) kernel.Setup { return kernel.Setup{} })
	if played != 1 || found != nil || err != nil {
		t.Errorf("it plays %d games, finds %v, and gives the error %v", played, found, err)
	}
}
