package cantrip_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/cantrip-cards/cantrip"
	"github.com/cantrip-cards/cantrip/cards"
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/engine"
	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/live"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func open(backend body.Backend, name string) *cantrip.Game {
	return must(cantrip.Open(backend, must(cards.Open(name))))
}

// first takes the first option, after a look at the table.
type first struct{ t *testing.T }

func (f first) Decide(p engine.Prompt) int {
	if v := p.View(""); v.Seat != p.Seat() || len(v.Prompt.Options) != p.Len() {
		f.t.Errorf("the view is for %v with %d options, and the prompt for %v with %d", v.Seat, len(v.Prompt.Options), p.Seat(), p.Len())
	}
	return 0
}

func TestTablesMatchesAndReplaysAgree(t *testing.T) {
	for name, backend := range map[string]body.Backend{"interp": live.NewInterpreter(), "compiled": shipped.Registry()} {
		t.Run(name, func(t *testing.T) {
			game, setup := open(backend, "eights"), engine.Setup{Seed: 3, Players: 3}
			table := game.NewTable()
			if err := table.Play(); err == nil || !strings.Contains(err.Error(), "call Start") {
				t.Errorf("before its start, a table gives %v", err)
			}
			if err := errors.Join(table.Start(setup), table.Step()); err != nil {
				t.Fatal(err)
			}
			if _, err := table.Score(3); err == nil || table.Over() {
				t.Errorf("the score of an empty seat gives %v", err)
			}
			clone := table.Clone()
			if err := clone.Play(); err == nil || !strings.Contains(err.Error(), "no decider") {
				t.Errorf("with nobody to answer, a table gives %v", err)
			}
			clone.CopyFrom(table)
			clone.SetDecider(first{t})
			if err := clone.Play(); err != nil || table.Over() || clone.Seats() != 3 {
				t.Fatal(err, table.Over(), clone.Seats())
			}

			m := must(game.NewMatch(setup))
			if err := m.Answer(0, 99); !errors.Is(err, engine.ErrIllegalAnswer) {
				t.Errorf("an illegal answer gives %v", err)
			}
			for !m.Over() {
				if err := m.Answer(m.Waiting()[0], 0); err != nil {
					t.Fatal(err)
				}
			}
			var told []view.Line
			end := must(game.PlayReplay(m.Replay(), 1, func(_ *engine.Table, l view.Line) { told = append(told, l) }))
			if clone.Digest() != m.Digest() || end.Digest() != m.Digest() || !cmp.Equal(end.Result(), *m.View(1, "").Result) {
				t.Errorf("the digests are %x, %x and %x", clone.Digest(), m.Digest(), end.Digest())
			}
			if diff := cmp.Diff(m.Log(1), told); diff != "" {
				t.Errorf("-log +replay:\n%s", diff)
			}
			_, err := open(backend, "delve").PlayReplay(m.Replay(), 0, nil)
			if _, ok := errors.AsType[*engine.Mismatch](err); !ok {
				t.Errorf("another game's replay gives %v", err)
			}
		})
	}
}

func TestOwnDecks(t *testing.T) {
	game := open(shipped.Registry(), "duel")
	theirs := game.Decks()[0]
	own := view.Deck{ID: theirs.ID, Cards: slices.Repeat([]string{"duel:Ember Dart"}, 20)}
	if len(must(game.CheckDeck(view.Deck{ID: theirs.ID}))) > 0 || len(must(game.CheckDeck(own))) == 0 {
		t.Error("only the own deck should break the deck rule")
	}
	m := must(game.NewMatch(engine.Setup{Decks: []view.Deck{own, theirs}}))
	zones := m.View(0, "").Zones
	hand := zones[slices.IndexFunc(zones, func(z view.Zone) bool { return z.Zone == "duel:hand" && z.Seat == 0 })]
	if len(hand.Cards) != 7 || slices.ContainsFunc(hand.Cards, func(c view.Card) bool { return c.Card != own.Cards[0] }) {
		t.Errorf("the hand is %+v", hand)
	}
	if end := must(game.PlayReplay(m.Replay(), 0, nil)); end.Digest() != m.Digest() {
		t.Error("the replay has other decks")
	}
	for want, d := range map[string]view.Deck{
		`no card "Ember Dart" (each is named by pack:id)`: {Cards: []string{"Ember Dart"}},
		`no deck "duel:Nothing"`:                          {ID: "duel:Nothing"},
		`no zone "duel:attic"`:                            {Zone: "duel:attic", Cards: own.Cards},
		"names neither":                                   {},
	} {
		if err := game.NewTable().Start(engine.Setup{Decks: []view.Deck{d}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %s", d, err, want)
		}
	}
}

func TestCardsAndArt(t *testing.T) {
	game := open(shipped.Registry(), "stormfront")
	if packs := game.Packs(); len(packs) != 2 || packs[0].Name() != "duel" {
		t.Errorf("the packs are %v", packs)
	}
	faces := game.Cards("")
	pictured := faces[slices.IndexFunc(faces, func(f view.Face) bool { return f.Image != "" })]
	if !bytes.Contains(game.Art(pictured.Card), []byte("<svg")) || game.Art("duel:Ember Dart") != nil || game.Art("nothing") != nil {
		t.Errorf("only %s should have art", pictured.Card)
	}
	if dart := faces[slices.IndexFunc(faces, func(f view.Face) bool { return f.Card == "duel:Ember Dart" })]; dart.Cost != "{R}" || dart.TypeLine != "Instant" {
		t.Errorf("the card reads %+v", dart)
	}
}

// A changed helper makes its callers stale, though their own text is the same.
func TestAStaleBodyNamesItsHelpers(t *testing.T) {
	pack := must(cards.Read(fstest.MapFS{
		"pack.json":  {Data: []byte(`{"format": 1, "name": "toy"}`)},
		"cards.json": {Data: []byte(`{"name": "Bell", "effect": "ring(g)"}`)},
		"lib/a.go":   {Data: []byte("package lib\n\nfunc ring(g Game) { g.Log(1) }\n\nfunc unused() {}\n")},
	}, "toy"))
	_, err := cantrip.Open(body.NewRegistry(), pack)
	if want := "Bell: this body is new or changed, or one of its helpers is (ring)"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}
