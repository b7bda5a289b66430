package client

import (
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
)

// maxFaults is how many the bots may run into for one request. Where every way
// faults, they would otherwise try the whole tree of the game.
const maxFaults = 200

// playBots answers for bots until only people are asked, or the game is over.
func (t *table) playBots() *failure {
	var fault error
	for faults := 0; faults < maxFaults; {
		waiting := t.match.Waiting()
		i := slices.IndexFunc(waiting, func(s kernel.Seat) bool { return t.isBot[s] })
		if i < 0 && fault != nil {
			return t.setback() // It left the bots no way, and took back a person's answer.
		} else if i < 0 {
			return nil
		}
		fault = t.match.Answer(waiting[i], t.decide(waiting[i]))
		if fault != nil {
			faults++
			t.report(fault)
		}
	}
	return failf(faulted, "the bots gave up after %d faults in cards or rules", maxFaults)
}

// decide is the random bot's answer. It is seeded anew from the game's course,
// so there is nothing of a bot to save or to undo.
func (t *table) decide(seat kernel.Seat) int {
	p := t.match.View(seat, "").Prompt
	open := len(p.Options)
	if p.Numbers != nil {
		open = p.Numbers.Max - p.Numbers.Min + 1 - len(p.Barred)
	}
	var random bot.Random
	random.Seed((uint64(t.seed)*kernel.MaxSeats+uint64(seat))*0x9e3779b97f4a7c15 ^ t.match.Digest())
	answer := random.Decide(&kernel.Prompt{Kind: kernel.ChooseNumber, Max: open - 1})
	for _, barred := range p.Barred {
		if barred <= answer {
			answer++
		}
	}
	return answer
}
