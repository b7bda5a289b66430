package world

import (
	"errors"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A BeliefTracker forms the beliefs of a game that has no [Lineup], such as a match's, by
// playing that game again on one that has. The zero value is ready.
type BeliefTracker struct {
	lineup *Lineup
	script scriptedBot
}

// A scriptedBot gives recorded answers, of which asked have been given.
type scriptedBot struct {
	answers []int
	asked   int
}

var errNoAnswer = errors.New("the match has no such answer")

func (b *scriptedBot) Answer(*Situation) (int, error) {
	if b.asked == len(b.answers) {
		return 0, errNoAnswer
	}
	b.asked++
	return b.answers[b.asked-1], nil
}

// Update gives settled the beliefs that a game with bots would have there. The answers lead
// to it from first, and both are states of g.
func (t *BeliefTracker) Update(g *kernel.Game, first, settled *kernel.Snapshot, answers []int) {
	t.script.answers = answers
	// Answers may have been taken back, and then the tracker begins again.
	if t.lineup == nil || !t.playTo(settled) {
		t.restart(g.CloneAt(first), 0)
		if !t.playTo(settled) {
			t.restart(g.CloneAt(settled), len(answers))
		}
	}
	settled.CopyBeliefs(t.lineup.game)
}

func (t *BeliefTracker) restart(g *kernel.Game, asked int) {
	t.lineup, t.script.asked = NewLineup(g), asked
	t.lineup.Seat(0, &t.script)
}

// playTo plays on to a state, and reports false if that is not on the way.
func (t *BeliefTracker) playTo(s *kernel.Snapshot) bool {
	g, script := t.lineup.game, &t.script
	for script.asked != len(script.answers) || !g.IsAt(s) {
		if script.asked > len(script.answers) || g.Over() || g.Step() != nil {
			return false
		}
		g.RetireCards()
	}
	return true
}

// Segment returns the segment that the game is in. It takes the state of the last Update,
// and the answers given since.
func (t *BeliefTracker) Segment(settled *kernel.Snapshot, since []SeatAnswer) Segment {
	s := Segment{start: settled}
	if l := t.lineup; l.steps > 0 {
		s.start, s.answers = &l.start, append(s.answers, l.answers...)
	}
	s.answers = append(s.answers, since...)
	return s
}
