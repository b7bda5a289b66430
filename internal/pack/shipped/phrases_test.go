package shipped_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/convert/importer"
	"github.com/cantrip-cards/cantrip/internal/dev/paritytest"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
	"github.com/cantrip-cards/cantrip/interp"
)

// Each of these texts is near one that is read, but would be played wrongly.
func TestDuelLeavesAmbiguousTextUnread(t *testing.T) {
	type card struct {
		Name string `json:"name"`
		Type string `json:"type"`
		Text string `json:"text"`
	}
	var list []card
	for types, texts := range map[string][]string{
		"Creature": {
			"Draw six cards.",
			"When ~ enters, you gain X life.",
			"Target Ox gets +4/+1.",
			"When ~ dies, create a 1/1 red Ox creature token. It gains reach until end of turn.",
			"Whenever ~ deals damage to a player, destroy target Ox that player controls.",
			"Whenever an Ox attacks, other Oxen get +1/+0 until end of turn.",
			"When ~ enters, you may gain 9 life. Draw a card.",
			"When ~ dies, return ~ from your graveyard to your hand.",
			"~ gets +1/+1 for each Ox with power 3 or greater.",
			"{T}: Add {G} for each Ox you control.",
			"{S}: You gain 9 life.",
			"Enchanted creature gets +9/+1.",
			`Oxen have "Sacrifice ~: You gain 9 life."`,
		},
		"Instant": {
			"Destroy target Ox card.",
			"If you control an Ox and a land, you gain 9 life.",
			"Destroy target tapped Ox or land.",
			"Oxen you control get +9/+1.",
			"When ~ enters, you gain 9 life.",
			"~ deals damage to target Ox equal to its power.",
			"Draw five cards. Discard that many cards.",
		},
		"Enchantment — Aura": {"When enchanted creature dies, exile ~."},
		"Planeswalker":       {""},
	} {
		for _, text := range texts {
			list = append(list, card{fmt.Sprint("Card ", len(list)), types, text})
		}
	}
	data, err := json.Marshal(list)
	if err != nil {
		t.Fatal(err)
	}
	mod, err := source.Read(fstest.MapFS{
		"pack.json":  {Data: []byte(`{"format": 1, "name": "ambiguous", "requires": {"duel": "*"}, "types": ["Ox", "Oxen"]}`)},
		"cards.json": {Data: data},
	}, "ambiguous")
	if err != nil {
		t.Fatal(err)
	}
	linked, problems := link.Link(mod)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	for _, c := range list {
		if d, err := linked.Card(c.Name); err != nil || linked.Unread(d) == nil {
			t.Errorf("%s: %q is read (%v)", c.Type, c.Text, err)
		}
	}
}

// TestImportedSetPlays wants most of a real set to be playable, and each such card
// in a deck that random bots play without a fault, alike on both back ends.
func TestImportedSetPlays(t *testing.T) {
	data := os.Getenv("CANTRIP_DATA")
	if data == "" {
		t.Skip("CANTRIP_DATA is not set")
	}
	short.Skip(t)
	duel, err := source.Open("duel")
	if err != nil {
		t.Fatal(err)
	}
	file, dir := filepath.Join(data, "mtg", "8ED.v5.json"), t.TempDir()
	list, err := cardfile.Open(file, cardfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	result, err := importer.Import(list, importer.Options{Source: file, Dir: dir, Game: []*source.Pack{duel}})
	if err != nil || result.Problems.Err() != nil {
		t.Fatal(err, result)
	}
	t.Logf("%d of %d are playable", result.Playable, result.Cards)
	if result.Playable*100 < result.Cards*80 {
		t.Error("want at least 80%")
	}
	mod, err := source.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	g, err := loaded.Open(interp.New(effectsapi.API()), duel, mod)
	if err != nil {
		t.Fatal(err)
	}
	dealt := map[*kernel.Def]bool{}
	var pairings [][]string
	var digests []sim.Digest
	for i, id := range result.Decks {
		deck, err := g.Linked().Deck(id)
		if err != nil {
			t.Fatal(err)
		}
		for _, d := range deck.Cards {
			dealt[d] = true
		}
		pairing := []string{id, result.Decks[(i+1)%len(result.Decks)]}
		r := simulate(t, g, sim.Options{Games: 2, Seed: 1, Decks: pairing})
		if r.Faults > 0 {
			t.Errorf("%s: %d games fault", id, r.Faults)
		}
		pairings, digests = append(pairings, pairing), append(digests, r.Digest)
	}
	if len(dealt) != result.Playable {
		t.Errorf("the decks hold %d different cards, want %d", len(dealt), result.Playable)
	}
	if compiled := simulateCompiled(t, g, dir, pairings); !slices.Equal(compiled, digests) {
		t.Errorf("the digests are %v compiled, but %v interpreted", compiled, digests)
	}
}

// simulateCompiled builds the bodies of g, which is duel with the mod in modDir, and
// returns the digest of each pairing of decks. The set is no part of the project, so
// its code cannot be generated beforehand.
func simulateCompiled(t *testing.T, g *loaded.Game, modDir string, pairings [][]string) (digests []sim.Digest) {
	t.Helper()
	main, err := os.ReadFile("testdata/simulate/main.go")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := paritytest.Build(dir, effectsapi.API(), g.Linked().Units(), string(main), paritytest.Quick); err != nil {
		t.Fatal(err)
	}
	for _, decks := range pairings {
		run := exec.CommandContext(t.Context(), filepath.Join(dir, paritytest.Program), append([]string{modDir}, decks...)...)
		run.Stderr = t.Output()
		out, err := run.Output()
		if err != nil {
			t.Fatal(err)
		}
		var report sim.Report
		if err := json.Unmarshal(out, &report); err != nil {
			t.Fatal(err)
		}
		digests = append(digests, report.Digest)
	}
	return digests
}
