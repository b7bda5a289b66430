package kernel

// A Recorder is a [Decider] that keeps another's answers, to make a replay of a
// game between bots. It may be used for one game after another, and then
// allocates nothing.
type Recorder struct {
	game    *Game
	setup   Setup
	decider Decider
	answers []int
}

// Start is [Game.Start] for a game in which d decides.
func (r *Recorder) Start(g *Game, s Setup, d Decider) error {
	r.game, r.setup, r.decider, r.answers = g, s, d, r.answers[:0]
	g.decider = r
	return g.Start(s)
}

// Decide asks the recorder's decider.
func (r *Recorder) Decide(p *Prompt) int {
	answer := r.decider.Decide(p)
	r.answers = append(r.answers, answer)
	return answer
}

// Replay returns the game so far, which may have ended in a fault. It plays the game
// again for its course.
func (r *Recorder) Replay(o Origin) *Replay {
	replay := r.game.replayOf(o, r.game.beginningOf(r.setup), r.answers)
	// A game that cannot be repeated keeps its answers, and playing them shows why.
	replay.file.Course, _ = replay.file.trace(NewGame(r.game.rules, r.game.newRunner))
	return replay
}
