package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/dev/bench/turns"
)

// A row is a line of the table.
type row struct {
	name string
	job  job
}

// A job is the work that both tools are given.
type job interface {
	run(tool) (turns.Run, error)
}

// The packs' folders, in the release's source.
const (
	eights    = "cards/packs/eights"
	duel      = "cards/packs/duel"
	delve     = "cards/packs/delve"
	starter   = "internal/starter/game"
	testPacks = "internal/testpacks/packs/"
)

// rows gives the release half a second of work or more. No compiled job has fewer than 2,000 games,
// or 20 with bots that think, since sim takes less trouble over a smaller one.
var rows = []row{
	{"eights", sim{pack: eights, games: 20_000}},
	{"duel", sim{pack: duel, games: 2000}},
	{"duel-ogres", sim{pack: duel, games: 2000, flags: []string{"--mod", ogresFolder, "--decks", "Ogres,Ogres"}}},
	{"delve", sim{pack: delve, games: 2000}},
	{"starter", sim{pack: starter, games: 20_000}},
	{"market", sim{pack: testPacks + "market", games: 2000}},
	{"whist", sim{pack: testPacks + "whist", games: 3000}},
	{"frontline", sim{pack: testPacks + "frontline", games: 8000}},
	// In the release, face-down cards kept working.
	{"secrets", sim{pack: testPacks + "secrets", games: 5000, rulesChanged: true}},
	{"greedy-eights", sim{pack: eights, games: 400, bot: "greedy"}},
	{"greedy-duel", sim{pack: duel, games: 30, bot: "greedy"}},
	{"greedy-delve", sim{pack: delve, games: 40, bot: "greedy"}},
	{"mcts-eights", sim{pack: eights, games: 30, bot: "mcts"}},
	{"mcts-duel", sim{pack: duel, games: 20, bot: "mcts"}},
	{"mcts-delve", sim{pack: delve, games: 20, bot: "mcts"}},
	{"interpreted-duel", sim{pack: duel, games: 15, interpreted: true}},
	{"client-eights", &session{pack: eights, answers: 2000}},
	{"client-duel", &session{pack: duel, answers: 1000}},
	{"client-delve", &session{pack: delve, answers: 2000}},
}

func matchRows(pattern string) ([]row, error) {
	wanted, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("-rows: %w", err)
	}
	var matched []row
	var names []string
	for _, r := range rows {
		names = append(names, r.name)
		if wanted.MatchString(r.name) {
			matched = append(matched, r)
		}
	}
	if matched == nil {
		return nil, fmt.Errorf("-rows: %q matches none of %s", pattern, strings.Join(names, ", "))
	}
	return matched, nil
}
