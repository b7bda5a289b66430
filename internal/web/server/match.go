package server

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
)

// A hostedMatch is a stored match in memory. Its lock is held from giving an answer
// until that is stored, so nobody sees what a crash could take back.
type hostedMatch struct {
	server *Server
	id     matchID
	// users and left are under the server's lock.
	users int
	left  time.Time

	mu sync.Mutex
	// course is nil until it has been read from the store, and again if the two may differ.
	*course
	refused     error
	watchers    map[chan struct{}]kernel.Seat
	botsPlaying bool
}

// A course is all that follows from a stored match.
type course struct {
	record
	// recordChanged is set until the record has been stored again.
	recordChanged bool
	edition       *edition
	table         table
	// game is the table, unless that is a finishedTable.
	game *match.Match
	tally
	// seats has the spectator's first.
	seats []seat
	// stops are by seat.
	stops []seatStops
	// botMark is the log's mark when a bot last paused.
	botMark int
}

func (c *course) at(s kernel.Seat) *seat { return &c.seats[s+1] }

// restarts counts the times that prompts and logs may have changed under the seats.
func (c *course) restarts() int { return c.Faults + c.Carries }

// ask numbers a seat's prompts. Of the others' answers only a fault changes it,
// so it is not made stale by a secret choice, and does not count hidden ones.
func (c *course) ask(s kernel.Seat) int { return 1 + c.Replies[s+1].Count + c.restarts() }

func (c *course) halted() bool { return c.Faults >= match.MaxFaults && !c.table.Over() }

func (c *course) snapshot() *snapshot {
	s := &snapshot{tally: c.tally, Digest: c.game.Digest(), Save: c.game.Save(), Stops: c.stops}
	if c.game.Over() {
		s.Replay = c.game.Replay().Encode()
	}
	return s
}

func panicError(recovered any) error { return fmt.Errorf("%v\n%s", recovered, debug.Stack()) }

// locked runs f with the match read and locked.
func (m *hostedMatch) locked(f func() error) (err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	defer func() {
		if p := recover(); p != nil {
			m.course, err = nil, fmt.Errorf("match %d: %w", m.id, panicError(p))
		}
	}()
	if m.course == nil {
		if err := m.read(); err != nil {
			return err
		}
	}
	err = f()
	if m.course != nil {
		m.wakeBots()
	}
	return err
}

// read sets the course. Why a match cannot go on is worked out, and told, once.
func (m *hostedMatch) read() (err error) {
	if m.refused != nil {
		return m.refused
	}
	s := m.server
	m.course, err = s.readMatch(m.id, s.editions.openFor(m.id, s.openEdition))
	if stranded, ok := errors.AsType[*strandedError](err); ok {
		s.Log.Print(err)
		m.refused = stranded.refusal()
		return m.refused
	}
	if err != nil {
		m.course = nil
	}
	return err
}

// give returns what the kernel does: nil, a fault, or an illegal answer, which changes nothing.
func (c *course) give(m move) error {
	if m.Holds && c.game != nil {
		c.game.HoldLater(c.held()...)
	}
	err := c.table.Answer(m.Seat, m.Answer)
	switch {
	case errors.Is(err, match.ErrIllegalAnswer):
		return err
	case err != nil:
		c.Faults++
	case m.Auto:
		c.Replies[m.Seat+1].Count++
	default:
		c.Replies[m.Seat+1] = replies{c.Replies[m.Seat+1].Count + 1, reply{c.ask(m.Seat), m.Answer}}
	}
	if m.Auto {
		c.AutoPasses++
	} else if !c.isBot(m.Seat) {
		c.AutoPasses = 0
	}
	c.Moves++
	return err
}

// play gives an answer and the passes that follow it. Unless until is empty, the seat goes on passing.
func (m *hostedMatch) play(seat kernel.Seat, answer int, until match.Until) error {
	var passing match.PassUntil
	if until != "" && !m.table.Over() {
		passing = m.game.PassUntil(until)
	}
	first := move{Seat: seat, Answer: answer, Time: time.Now().Unix(), Holds: true}
	fault := m.give(first)
	if errors.Is(fault, match.ErrIllegalAnswer) {
		return refusef(illegal, "%v", fault)
	}
	if fault != nil {
		m.server.Log.Printf("match %d: %v", m.id, fault)
		passing = match.PassUntil{}
	}
	m.stops[seat].Passing = passing
	if err := m.commit(append([]move{first}, m.autoPass()...)); err != nil {
		return err
	}
	if fault != nil {
		return refusef(faulted, "that answer led to a fault in a card or a rule")
	}
	return nil
}

// commit stores the match with its new moves, and only then lets anyone know.
func (m *hostedMatch) commit(moves []move) error {
	var changedRecord *record
	if m.recordChanged {
		changedRecord = &m.record
	}
	if err := m.server.store.add(m.id, moves, m.snapshot(), changedRecord); err != nil {
		m.course = nil
		return fmt.Errorf("match %d: storing an answer or stops: %w", m.id, err)
	}
	m.recordChanged = false
	m.dropViews()
	for watcher := range m.watchers {
		select {
		case watcher <- struct{}{}:
		default:
		}
	}
	return nil
}

func (s sitting) answer(r reply, until match.Until) error {
	if s.seat == kernel.NoSeat {
		return refusef(illegal, "a spectator cannot answer")
	}
	return s.locked(func() error {
		switch {
		case r.Ask > 0 && r == s.Replies[s.seat+1].Last:
			return refusef(repeated, "this answer has been taken already")
		case r.Ask != s.ask(s.seat):
			return refusef(stale, `"ask" is %d now, not %d`, s.ask(s.seat), r.Ask)
		case s.halted():
			return refusef(faulted, "the match was halted after %d faults in cards or rules", match.MaxFaults)
		}
		return s.play(s.seat, r.Answer, until)
	})
}

// watch returns a channel that gets a value after any move, and what ends that.
func (s sitting) watch() (moved chan struct{}, stop func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	room := maxWatchers
	if s.seat == kernel.NoSeat {
		room = maxSpectators
	}
	for _, seat := range s.watchers {
		if seat == s.seat {
			room--
		}
	}
	if room <= 0 {
		return nil, nil, refusef(full, "this seat has as many connections as it may")
	}
	moved = make(chan struct{}, 1)
	s.watchers[moved] = s.seat
	return moved, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.watchers, moved)
	}, nil
}
