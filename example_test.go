package cantrip_test

import (
	"fmt"
	"log"

	"github.com/cantrip-cards/cantrip"
	"github.com/cantrip-cards/cantrip/cards"
	"github.com/cantrip-cards/cantrip/engine"
	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/live"
)

// A release would pass the Registry() that `cantrip gen` wrote, in place of the interpreter.
func Example() {
	pack, err := cards.Open("eights")
	if err != nil {
		log.Fatal(err)
	}
	game, err := cantrip.Open(live.NewInterpreter(), pack)
	if err != nil {
		log.Fatal(err)
	}
	match, err := game.NewMatch(engine.Setup{Seed: 7})
	if err != nil {
		log.Fatal(err)
	}
	seat := match.Waiting()[0]
	option := match.View(seat, "").Prompt.Options[0]
	fmt.Println(seat, option.Label, match.Answer(seat, option.Answer))

	resumed, err := game.LoadMatch(match.Save())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("turn", resumed.View(view.NoSeat, "").Turn)
	// Output:
	// p1 play Jack of diamonds <nil>
	// turn 2
}

// A replay can be read where the packs are gone.
func ExampleReplayLog() {
	packs, err := live.Open("eights")
	if err != nil {
		log.Fatal(err)
	}
	match, err := packs.Game().NewMatch(engine.Setup{Seed: 7})
	if err != nil {
		log.Fatal(err)
	}
	lines, err := cantrip.ReplayLog(match.Replay(), view.NoSeat)
	fmt.Println(lines[1].Text, err)
	// Output: a card moves from deck to p1's hand <nil>
}
