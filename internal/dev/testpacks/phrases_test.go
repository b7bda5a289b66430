package testpacks_test

import (
	"slices"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

// TestEveryPhraseHasAScenario wants each of duel's phrases on a card that a
// scenario gives, and all the Go that was made to be run. TestScenarios judges them.
func TestEveryPhraseHasAScenario(t *testing.T) {
	g, err := loaded.Open(testpacks.Compiled(), openPack(t, "duel-phrases"))
	if err != nil {
		t.Fatal(err)
	}
	linked, table, used := g.Linked(), g.NewGame(), map[string]bool{}
	scenarios, problems := scenario.ReadPacks(linked, linked.Given[0])
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	use := func(d *kernel.Def) {
		reading, _ := linked.Reading(d)
		for _, id := range reading.Phrases {
			used[id] = true
		}
	}
	for _, s := range scenarios {
		s.Play(table)
		for _, side := range s.Given.Sides {
			for _, z := range side.Zones {
				for _, c := range z.Cards {
					use(c.Def)
				}
			}
		}
	}
	for _, id := range linked.Phrases() {
		if !used[id] {
			t.Errorf("no scenario has a card that uses the phrase %s", id)
		}
	}
	for _, b := range g.Unrun() {
		if linked.Writer(b) == "duel-phrases" {
			t.Errorf("no scenario runs %s", linked.Units()[b-1].Label)
		}
	}
	if unread := linked.UnreadSentences(); len(unread) != 1 || !slices.Equal(unread[0].Cards, []string{"Old Voyager"}) {
		t.Errorf("want only Old Voyager to be unplayable, got %v", unread)
	}
}
