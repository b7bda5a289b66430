package kernel

// A horizon is where [Game.PlayAhead] stops.
type horizon struct {
	// turns is how many more times the turn may change, and turn is what it was last.
	turns, turn int
	// decisions is the count at which it stops.
	decisions int
}

// PlayAhead takes steps until the game is over, the turn has changed so often, or so many decisions
// have been made. It costs less than calling [Game.Step] for each.
func (g *Game) PlayAhead(turns, decisions int) (err error) {
	g.horizon = horizon{turns, g.turn, g.decisions + decisions}
	for err == nil && g.beforeHorizon() {
		err = g.Step()
	}
	g.horizon = horizon{}
	return err
}

// beforeHorizon is false outside PlayAhead.
func (g *Game) beforeHorizon() bool {
	h := &g.horizon
	if g.turn != h.turn {
		h.turn, h.turns = g.turn, h.turns-1
	}
	return h.turns > 0 && g.decisions < h.decisions && g.stage != over
}

// step takes one step, and within PlayAhead the others too, with the shortcuts of play.
func (g *Game) step() {
	for {
		g.singleStep()
		if !g.beforeHorizon() || g.stepHook != nil {
			return
		}
		if g.needsCheck {
			g.skipIdleCheck()
		}
		if g.stage == acting && g.memo.noOptions != 0 && !g.unsettled() && g.allIdle() {
			g.passed = g.everyone()
		}
	}
}
