package world

import (
	"errors"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A BeliefTracker forms the beliefs of a game that has no [Lineup], such as a match's, by
// playing that game again on one that has. The zero value is ready.
type BeliefTracker struct {
	lineup *Lineup
	script scriptedBot
	// checkpoints are where it goes on from after an undo. They lie further apart the older they are.
	checkpoints []trackedState
}

// A trackedState is the end of a segment, with its beliefs, after a number of answers.
type trackedState struct {
	state   *kernel.Snapshot
	answers int
}

// checkpointGap is the least number of answers between two checkpoints.
const checkpointGap = 16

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
	if t.lineup == nil || !t.catchUp(settled) {
		t.restart(g.CloneAt(first), 0)
		if !t.playTo(settled) {
			t.restart(g.CloneAt(settled), len(answers))
		}
	}
	t.thinCheckpoints()
	settled.CopyBeliefs(t.lineup.game)
}

// catchUp plays on to a state. Answers may have been taken back, so if that is not on the way, it
// tries from ever earlier checkpoints.
func (t *BeliefTracker) catchUp(s *kernel.Snapshot) bool {
	for n := len(t.checkpoints); !t.playTo(s); n-- {
		if n == 0 {
			return false
		}
		t.checkpoints = slices.Delete(t.checkpoints, n, len(t.checkpoints))
		from := t.checkpoints[n-1]
		t.lineup.game.Restore(from.state)
		t.lineup.steps, t.script.asked = 0, from.answers
	}
	return true
}

// addCheckpoint adds one if it is due. On a long way, each is halfway to the end.
func (t *BeliefTracker) addCheckpoint() {
	last, asked := 0, t.script.asked
	if n := len(t.checkpoints); n > 0 {
		last = t.checkpoints[n-1].answers
	}
	if t.lineup.steps == 0 && asked-last >= max(checkpointGap, len(t.script.answers)-asked) {
		state := new(kernel.Snapshot)
		state.Capture(t.lineup.game)
		t.checkpoints = append(t.checkpoints, trackedState{state, asked})
	}
}

// thinCheckpoints drops each one that leaves a gap no longer than the way from there to the present.
func (t *BeliefTracker) thinCheckpoints() {
	for i := len(t.checkpoints) - 2; i > 0; i-- {
		earlier, later := t.checkpoints[i-1].answers, t.checkpoints[i+1].answers
		if later-earlier <= t.script.asked-later {
			t.checkpoints = slices.Delete(t.checkpoints, i, i+1)
		}
	}
}

func (t *BeliefTracker) restart(g *kernel.Game, asked int) {
	t.lineup, t.script.asked, t.checkpoints = NewLineup(g), asked, nil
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
		t.addCheckpoint()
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
