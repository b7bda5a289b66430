package kernel

// This file is for a debugger, which looks at a game in the middle of a body.

// Inspect runs f while g stands for a copy of itself, with empty caches, a full budget, and no
// decider, observer or watcher. Afterwards g is exactly as it was. Unlike with a clone, the handles
// that running bodies hold are valid in f. The runner must be set aside too, and f must not panic.
func (g *Game) Inspect(f func()) {
	paused := *g
	defer func() { *g = paused }()
	*g = Game{rules: paused.rules, runner: paused.runner, newRunner: paused.newRunner, decider: noDecider{}, version: 1, epoch: 1}
	g.restore(&paused.state)
	g.setBudget(g.rules.Work)
	g.blankOriginals, g.calling, g.resolutionsAtCall = paused.blankOriginals, queryCall, g.resolutions
	f()
}

// IsInterruption reports whether what [Runner.Recover] is given leaves a step without a fault.
func IsInterruption(recovered any) bool {
	_, ok := recovered.(interruption)
	return ok
}

// PendingCount returns how many triggers have fired and are not yet on the stack.
func (g *Game) PendingCount() int { return len(g.pending) }

// PendingEvent returns the event of one of those triggers. A new one comes last.
func (g *Game) PendingEvent(i int) Event { return g.pending[i].event }

// ChangedStat returns the stat of a change event, and nil for any other.
func (g *Game) ChangedStat(e *Event) *Stat {
	if g.Kind(e) != g.rules.Builtin.Change {
		return nil
	}
	return g.rules.Stats[e.stat]
}

// Abilities returns all the game's actions and abilities. The caller must not change the list.
func (r *Rules) Abilities() []*Ability { return r.abilities }

// IsAction reports whether a is one of the game's actions, as opposed to a card's ability.
func (a *Ability) IsAction() bool { return a.isAction }
