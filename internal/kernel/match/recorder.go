package match

import (
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A Recorder is a [kernel.Decider] that keeps another's answers, to make a replay of a
// game between bots. It may be used for one game after another, and then
// allocates nothing.
type Recorder struct {
	game    *kernel.Game
	setup   kernel.Setup
	decider kernel.Decider
	answers []int
	// heard is nil unless the recorder listens.
	heard *played
}

// Start is [kernel.Game.Start] for a game in which d decides.
func (r *Recorder) Start(g *kernel.Game, s kernel.Setup, d kernel.Decider) error {
	r.game, r.setup, r.decider, r.answers, r.heard = g, s, d, r.answers[:0], nil
	g.SetDecider(r)
	return g.Start(s)
}

// Listen makes the recorder the observer of the game that it has just started, which
// spares Replay from playing it again.
func (r *Recorder) Listen() {
	r.heard = &played{dealt: dealtCards(r.game)}
	r.game.Observe(r.heard.hear)
}

// Decide asks the recorder's decider.
func (r *Recorder) Decide(p *kernel.Prompt) int {
	answer := r.decider.Decide(p)
	r.answers = append(r.answers, answer)
	return answer
}

// Clone returns a recorder that keeps the game as it has ended, for its Replay.
func (r *Recorder) Clone() *Recorder {
	return &Recorder{game: r.game.Clone(), setup: r.setup, answers: slices.Clone(r.answers), heard: r.heard}
}

// Replay returns the game so far, which may have ended in a fault.
func (r *Recorder) Replay(o Origin) *Replay {
	replay := replayOf(r.game, o, r.game.SaveSetup(r.setup), r.answers)
	if r.heard != nil {
		replay.file.Course = courseOf(r.game, r.heard.dealt, r.heard.lines)
		return replay
	}
	// A game that cannot be repeated keeps its answers, and playing them shows why.
	replay.file.Course, _ = replay.file.trace(r.game.Blank())
	return replay
}
