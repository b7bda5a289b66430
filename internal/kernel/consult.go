package kernel

import (
	"errors"
	"fmt"
)

// Consult returns the answer that a bot would give for a seat, without giving it.
// The same seed gives the same answer at the same prompt.
func (m *Match) Consult(seat Seat, b Bot, seed uint64) (int, error) {
	q := m.questionFor(seat)
	if q == nil {
		return 0, fmt.Errorf("%v has nothing to answer", seat)
	}
	if q.hold {
		return 0, nil
	}
	m.consulted = true
	s := new(Situation)
	s.reset(m.game, &q.Prompt, seed)
	s.barred, s.match = m.bans[q.key], m
	return b.Answer(s)
}

// A follower plays a match again on a table with a [Lineup], which forms the beliefs that
// worlds need. A match gets one when a bot first asks for a world, so that people pay nothing.
type follower struct {
	lineup *Lineup
	// answers are the match's, of which asked have been given.
	answers []int
	asked   int
}

var errNoAnswer = errors.New("the match has no such answer")

func (f *follower) Answer(*Situation) (int, error) {
	if f.asked == len(f.answers) {
		return 0, errNoAnswer
	}
	f.asked++
	return f.answers[f.asked-1], nil
}

// reach plays on to a checkpoint, and reports false if that is not on the way.
func (f *follower) reach(c *checkpoint, answers []int) bool {
	g := f.lineup.game
	f.answers = answers[:c.asked]
	there := func() bool {
		return f.asked == c.asked && g.digest == c.state.digest && g.clock == c.state.clock && len(g.objects) == len(c.state.objects) &&
			len(g.pending) == len(c.state.pending) && g.SubGames() == c.state.subGames()
	}
	for !there() {
		if f.asked > c.asked || g.Over() || g.Step() != nil {
			return false
		}
	}
	return true
}

// updateBeliefs gives the settled state the beliefs that a table with bots would have there.
func (m *Match) updateBeliefs() {
	// Answers may have been taken back, and then the follower begins again.
	if m.follower == nil || !m.follower.reach(&m.settled, m.asked) {
		m.followFrom(m.checkpoints[0])
		if !m.follower.reach(&m.settled, m.asked) {
			m.followFrom(&m.settled)
		}
	}
	g, s := m.follower.lineup.game, &m.settled.state
	s.beliefs, s.firstMade, s.outer = g.beliefs, g.firstMade, g.outer
}

func (m *Match) followFrom(c *checkpoint) {
	g := NewGame(m.game.rules, m.game.newRunner)
	g.restore(&c.state)
	m.follower = &follower{lineup: NewLineup(g), asked: c.asked}
	m.follower.lineup.Seat(0, m.follower)
}

// stretch returns the one that the match is in.
func (m *Match) stretch() stretch {
	m.updateBeliefs()
	s := stretch{start: &m.settled.state}
	if l := m.follower.lineup; l.steps > 0 {
		s.start, s.given = &l.start, append(s.given, l.answers...)
	}
	for _, a := range m.answers[m.settled.answers:m.used] {
		if !a.Hold {
			s.given = append(s.given, given{a.Seat, a.Option})
		}
	}
	return s
}
