package server

import (
	"errors"
	"sync"
	"time"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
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
func (m *hostedMatch) wakeBots() {
	if !m.botsPlaying && m.waitingBot() != kernel.NoSeat && m.server.hold(m.id) != nil {
		m.botsPlaying = true
		go m.playBots()
	}
}

func (m *hostedMatch) playBots() {
	defer m.leave()
	for more := true; more; {
		var err error
		more, err = m.playBot()
		// The next request for the match wakes the bots again after an error.
		if err != nil {
			m.server.Log.Print(err)
			m.mu.Lock()
			m.botsPlaying = false
			m.mu.Unlock()
			return
		}
	}
}

// playBot gives one bot's answer, and reports whether another is due. The bot thinks
// within its pause, so that a decision takes no longer than a hold.
func (m *hostedMatch) playBot() (more bool, err error) {
	begun := time.Now()
	// Thinking locks the match, so people first get the state that led here.
	if !m.server.sleep(m.server.Pause / 8) {
		return false, nil
	}
	next, err := m.think()
	if err != nil || !m.server.sleep(next.pause-time.Since(begun)) {
		return false, err
	}
	err = m.locked(func() error {
		if next.seat != kernel.NoSeat && next.after == m.Moves {
			err := m.play(next.seat, next.answer, "")
			if r := (*refusal)(nil); err != nil && (!errors.As(err, &r) || r.Code != faulted) {
				return err
			}
		}
		more = m.waitingBot() != kernel.NoSeat
		m.botsPlaying = more
		return nil
	})
	return more, err
}

// A botAnswer holds while the match has had so many moves as after says.
type botAnswer struct {
	seat          kernel.Seat
	answer, after int
	pause         time.Duration
}

func (m *hostedMatch) think() (next botAnswer, err error) {
	// Bots take turns at the processors, and leave one for the people.
	m.server.thinking <- struct{}{}
	giveWay := sync.OnceFunc(func() { <-m.server.thinking })
	defer giveWay()
	// A match that takes long must not keep the bots of all others waiting.
	defer time.AfterFunc(m.server.turn, giveWay).Stop()
	err = m.locked(func() (err error) {
		next = botAnswer{seat: m.waitingBot(), after: m.Moves, pause: m.server.Pause}
		if next.seat == kernel.NoSeat || m.server.running.Err() != nil {
			return nil
		}
		// A run of passes has nothing to follow.
		news, mark := m.game.LogSince(kernel.NoSeat, m.botMark)
		if len(news) == 0 {
			next.pause /= 4
		}
		m.botMark = mark
		next.answer, err = m.consult(next.seat)
		return err
	})
	return next, err
}

// sleep reports false if the server has stopped.
func (s *Server) sleep(d time.Duration) bool {
	select {
	case <-time.After(d):
	case <-s.running.Done():
	}
	return s.running.Err() == nil
}

// consult falls back on chance if a bot's own body faults, it takes too long, or the packs no longer have it.
func (m *hostedMatch) consult(seat kernel.Seat) (int, error) {
	answer, seed := 0, m.BotSeed+uint64(m.Moves)
	b, err := m.edition.game.Linked().Bot(m.Players[seat].Bot)
	if err == nil {
		answer, err = m.game.Consult(seat, hurried{b, m.server, time.Now().Add(m.server.think)}, seed)
	}
	if err != nil {
		m.server.Log.Printf("match %d: %v", m.id, err)
		return m.game.Consult(seat, new(bot.Random), seed)
	}
	return answer, nil
}

// A hurried bot gives up at a deadline, or when the server stops.
type hurried struct {
	kernel.Bot
	server   *Server
	deadline time.Time
}

func (b hurried) Answer(s *kernel.Situation) (int, error) {
	s.Hurry(func() bool { return time.Now().After(b.deadline) || b.server.running.Err() != nil })
	return b.Bot.Answer(s)
}
