package server

import (
	"errors"
	"sync"
	"time"

	"github.com/cantrip-cards/cantrip/internal/bot"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// waitingBot returns a bot's seat that is to decide, or NoSeat.
func (c *course) waitingBot() kernel.Seat {
	for _, seat := range c.table.Waiting() {
		if c.Players[seat].Bot != "" && !c.halted() {
			return seat
		}
	}
	return kernel.NoSeat
}

// wakeBots has the bots play, if one is asked. The match is locked.
func (m *match) wakeBots() {
	if !m.botsPlaying && m.waitingBot() != kernel.NoSeat && m.server.hold(m.id) != nil {
		m.botsPlaying = true
		go m.playBots()
	}
}

func (m *match) playBots() {
	defer m.leave()
	for more := true; more; {
		select {
		case <-time.After(m.server.Pause):
		case <-m.server.running.Done():
			return
		}
		// The next request for the match wakes the bots again after an error.
		if err := m.playBot(&more); err != nil {
			m.server.Log.Print(err)
			m.mu.Lock()
			m.botsPlaying = false
			m.mu.Unlock()
			return
		}
	}
}

// playBot gives one bot's answer, and tells whether another is due.
func (m *match) playBot(more *bool) error {
	// Bots take turns at the processors, and leave one for the people.
	m.server.thinking <- struct{}{}
	rest := sync.OnceFunc(func() { <-m.server.thinking })
	defer rest()
	return m.locked(func() error {
		if seat := m.waitingBot(); seat != kernel.NoSeat && m.server.running.Err() == nil {
			answer, err := m.consult(seat)
			if rest(); err == nil {
				err = m.play(seat, answer)
			}
			if r := (*refusal)(nil); err != nil && (!errors.As(err, &r) || r.Code != faulted) {
				return err
			}
		}
		*more = m.waitingBot() != kernel.NoSeat
		m.botsPlaying = *more
		return nil
	})
}

// consult falls back on chance if a bot's own body faults, or the packs no longer have it.
func (m *match) consult(seat kernel.Seat) (int, error) {
	answer, seed := 0, m.BotSeed+uint64(m.Moves)
	b, err := m.edition.game.Linked().Bot(m.Players[seat].Bot)
	if err == nil {
		answer, err = m.game.Consult(seat, b, seed)
	}
	if err != nil {
		m.server.Log.Printf("match %d: %v", m.id, err)
		return m.game.Consult(seat, new(bot.Random), seed)
	}
	return answer, nil
}
