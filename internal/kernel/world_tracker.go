package kernel

import "errors"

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
func (t *BeliefTracker) Update(g *Game, first, settled *Snapshot, answers []int) {
	t.script.answers = answers
	// Answers may have been taken back, and then the tracker begins again.
	if t.lineup == nil || !t.playTo(&settled.state) {
		t.restart(g.CloneAt(first), 0)
		if !t.playTo(&settled.state) {
			t.restart(g.CloneAt(settled), len(answers))
		}
	}
	tracked, s := t.lineup.game, &settled.state
	s.beliefs, s.firstMade, s.outer = tracked.beliefs, tracked.firstMade, tracked.outer
}

func (t *BeliefTracker) restart(g *Game, asked int) {
	t.lineup, t.script.asked = NewLineup(g), asked
	t.lineup.Seat(0, &t.script)
}

// playTo plays on to a state, and reports false if that is not on the way.
func (t *BeliefTracker) playTo(s *state) bool {
	g, script := t.lineup.game, &t.script
	there := func() bool {
		return script.asked == len(script.answers) && g.digest == s.digest && g.clock == s.clock && len(g.objects) == len(s.objects) &&
			len(g.pending) == len(s.pending) && g.SubGames() == s.subGames()
	}
	for !there() {
		if script.asked > len(script.answers) || g.Over() || g.Step() != nil {
			return false
		}
	}
	return true
}

// Stretch returns the stretch that the game is in. It takes the state of the last Update,
// and the answers given since.
func (t *BeliefTracker) Stretch(settled *Snapshot, since []SeatAnswer) Stretch {
	s := Stretch{start: &settled.state}
	if l := t.lineup; l.steps > 0 {
		s.start, s.given = &l.start, append(s.given, l.answers...)
	}
	s.given = append(s.given, since...)
	return s
}
