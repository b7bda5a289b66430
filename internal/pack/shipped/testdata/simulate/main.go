// Simulate plays two games of duel with a mod compiled in, and prints the report.
// TestImportedSetPlays builds it beside the generated registry.
//
//	simulate MOD DECK DECK
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/cantrip-cards/cantrip"
	"github.com/cantrip-cards/cantrip/cards"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
	"github.com/cantrip-cards/cantrip/scratch/registry"
)

func main() {
	game := must(cantrip.Open(registry.Registry(), must(cards.Open("duel")), must(cards.Open(os.Args[1]))))
	report := must(sim.Run(context.Background(), (*loaded.Game)(game), sim.Options{Games: 2, Seed: 1, Decks: os.Args[2:]}))
	os.Stdout.Write(must(json.Marshal(report)))
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
