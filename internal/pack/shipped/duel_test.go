package shipped_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/cantrip-cards/cantrip"
	"github.com/cantrip-cards/cantrip/cards/cardtest"
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/engine"
	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

var duelGames = flag.Int("games", 1600, "how many random games of duel to play, spread over all pairings of decks")

// playable returns duel's cards without its tokens.
func playable(t *testing.T, duel *link.Linked) []*kernel.Def {
	t.Helper()
	token, err := duel.Card("token")
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(slices.Clone(duel.Rules.Defs), func(d *kernel.Def) bool { return d.Abstract || d.Extends(token) })
}

// A spectator notes the cards that a table's bot plays from its hand.
type spectator struct {
	table  *sim.Driver
	played map[*kernel.Def]int
}

func (s spectator) Decide(p *kernel.Prompt) int {
	answer := s.table.Bot.Decide(p)
	if a := s.table.OptionAbility(p, answer); a != nil && (a.ID == "cast" || a.ID == "play land") {
		s.played[s.table.OptionDef(p, answer)]++
	}
	return answer
}

func TestDuelRandomGames(t *testing.T) {
	duel := openShipped(t, "duel", shipped.Registry())
	decks := duel.Linked().Rules.Decks
	each := max(*duelGames/(len(decks)*len(decks)), 1)
	games, draws := 0, 0
	played, wins := map[*kernel.Def]int{}, map[*kernel.Deck]int{}
	for _, first := range decks {
		for _, second := range decks {
			table, err := sim.NewDriver(duel, sim.Options{Seed: 1, Decks: []string{first.ID, second.ID}})
			if err != nil {
				t.Fatal(err)
			}
			table.SetDecider(spectator{table, played})
			for range each {
				switch err := table.PlayGame(games); {
				case err != nil:
					t.Fatalf("game %d, %s against %s: %v", games, first.ID, second.ID, err)
				case table.Won(0):
					wins[first]++
				case table.Won(1):
					wins[second]++
				case table.Result().Reason != "":
					t.Fatalf("game %d, %s against %s: %s", games, first.ID, second.ID, table.Result().Reason)
				default:
					draws++
				}
				games++
			}
		}
	}
	t.Logf("%d games, %d draws", games, draws)
	if draws*100 >= games {
		t.Errorf("%d of %d games are draws, want under 1%%", draws, games)
	}
	for _, d := range decks {
		rate := float64(wins[d]) / float64(2*len(decks)*each)
		t.Logf("%s wins %.1f%%", d.ID, 100*rate)
		if rate < 0.4 || rate > 0.6 {
			t.Errorf("%s wins %.1f%% of its games, want 40%% to 60%%", d.ID, 100*rate)
		}
	}
	for _, d := range playable(t, duel.Linked()) {
		if played[d] == 0 {
			t.Errorf("%s was never played", d.ID)
		}
	}
}

func TestDuelHasFourFullDecks(t *testing.T) {
	duel := openShipped(t, "duel", shipped.Registry()).Linked()
	if n := len(playable(t, duel)); n < 120 {
		t.Errorf("there are %d cards, want at least 120", n)
	}
	if n := len(duel.Rules.Decks); n != 4 {
		t.Errorf("there are %d decks, want 4", n)
	}
	for _, d := range duel.Rules.Decks {
		if len(d.Cards) != 60 {
			t.Errorf("%s has %d cards, want 60", d.ID, len(d.Cards))
		}
	}
}

func TestDuelScenariosRunEveryBody(t *testing.T) {
	duel := openShipped(t, "duel", shipped.Registry())
	scenarios, problems := scenario.Read(duel.Linked())
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	table, given := duel.NewGame(), map[*kernel.Def]bool{}
	for _, s := range scenarios {
		if r := s.Play(table); r.Failure != "" {
			t.Errorf("%s: %s", r.Name, r.Failure)
		}
		for _, side := range s.Given.Sides {
			for _, z := range side.Zones {
				for _, c := range z.Cards {
					given[c.Def] = true
				}
			}
		}
	}
	for _, b := range duel.Unrun() {
		t.Errorf("no scenario runs a body of %s", duel.Linked().Locate(b, body.Place{}, 0).Card)
	}
	// Modifiers and mana abilities need no body, but can be wrong all the same.
	for _, d := range playable(t, duel.Linked()) {
		if !given[d] && (d.Spell != nil || len(d.Traits.Abilities)+len(d.Traits.Modifiers) > 0) {
			t.Errorf("no scenario has %s", d.ID)
		}
	}
}

func TestDuelComposesTextFromAbilities(t *testing.T) {
	duel := openShipped(t, "duel", shipped.Registry()).Linked()
	for id, want := range map[string]string{
		"Holt Badger":    "",
		"Dawn Albatross": "Flying, lifelink.",
		"Chalk Downs":    "{T}: Add {W}.",
		"Signal Kite":    "Flying.\nYour other creatures with flying get +0/+1.",
		"Surge of Sap":   "Target creature gets +3/+3 this turn.",
	} {
		if d, err := duel.Card(id); err != nil {
			t.Error(err)
		} else if d.Text != want {
			t.Errorf("%s reads %q, want %q", id, d.Text, want)
		}
	}
}

// The decks outside the default pair hold the secret bids, copies and sub-game.
func TestDuelsOtherDecksConform(t *testing.T) {
	short.Skip(t)
	duel := openShipped(t, "duel", shipped.Registry())
	var setup engine.Setup
	for _, d := range duel.Linked().Rules.Decks {
		if !slices.Contains(duel.Linked().Rules.DefaultDecks, d) {
			setup.Decks = append(setup.Decks, view.Deck{ID: d.Qualified()})
		}
	}
	cardtest.Conform(t, (*cantrip.Game)(duel), cardtest.Options{Games: min(max(*duelGames/1000, 1), 40), Setup: setup})
}
