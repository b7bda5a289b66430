package client

import (
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
)

// playBots answers for bots until only people are asked, or the game is over.
func (t *table) playBots() *failure {
	var lastFault error
	next := func() (kernel.Seat, error) { return t.match.WaitingBot(t.isBot), nil }
	err := match.PlayBots(next, func(seat kernel.Seat) (bool, error) {
		lastFault = t.match.Answer(seat, t.decide(seat))
		t.report(lastFault)
		return lastFault != nil, nil
	})
	switch {
	case err != nil:
		return failf(faulted, "%v", err)
	case lastFault != nil:
		return t.setback() // The bots had no answer left, so a person's was taken back.
	}
	return nil
}

func (t *table) isBot(seat kernel.Seat) bool { return t.bots[seat] }

// decide returns the random bot's answer, which is any that is not barred.
func (t *table) decide(seat kernel.Seat) int {
	p := t.match.View(seat, "").Prompt
	open := len(p.Options)
	if p.Numbers != nil {
		open = p.Numbers.Max - p.Numbers.Min + 1 - len(p.Barred)
	}
	var random bot.Random
	random.Seed(t.match.BotSeed(uint64(t.seed), seat))
	answer := random.Decide(&kernel.Prompt{Kind: kernel.ChooseNumber, Max: open - 1})
	for _, barred := range p.Barred {
		if barred <= answer {
			answer++
		}
	}
	return answer
}
