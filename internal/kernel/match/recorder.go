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
	// log is nil unless KeepLog was called.
	log *playLog
}

// Start is [kernel.Game.Start] for a game in which d decides.
func (r *Recorder) Start(g *kernel.Game, s kernel.Setup, d kernel.Decider) error {
	r.game, r.setup, r.decider, r.answers, r.log = g, s, d, r.answers[:0], nil
	g.SetDecider(r)
	return g.Start(s)
}

// KeepLog makes the recorder the observer of the game that it has just started, so that
// Replay need not play it again.
func (r *Recorder) KeepLog() {
	r.log = &playLog{dealt: dealtCards(r.game)}
	r.game.Observe(r.log.observe)
}

// Decide asks the recorder's decider.
func (r *Recorder) Decide(p *kernel.Prompt) int {
	answer := r.decider.Decide(p)
	r.answers = append(r.answers, answer)
	return answer
}

// Clone returns a recorder that keeps the game as it has ended, for its Replay.
func (r *Recorder) Clone() *Recorder {
	return &Recorder{game: r.game.Clone(), setup: r.setup, answers: slices.Clone(r.answers), log: r.log}
}

// Replay returns the game so far, which may have ended in a fault.
func (r *Recorder) Replay(o Origin) *Replay {
	replay := replayOf(r.game, o, r.game.SaveSetup(r.setup), r.answers)
	if r.log != nil {
		replay.file.Playthrough = playthroughOf(r.game, r.log.dealt, r.log.lines)
		return replay
	}
	// If the game cannot be repeated, the replay has no playthrough, and playing it shows why.
	replay.file.Playthrough, _ = replay.file.recordPlaythrough(r.game.Blank())
	return replay
}
