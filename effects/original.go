package effects

import (
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
)

// Original runs the effect that this one replaces, through a patch or by
// overriding a prototype's, with the same self, you, targets and event. It does
// nothing if there is none.
//
//cantrip:changes
func (g Game) Original() {
	g.change()
	if run := g.o.run; run.original() != 0 {
		run.Effect(run.original(), run.current.frame)
	}
}

// OriginalHolds is Original for an "if" of a card, an ability, an action or a
// phase. It is true if there was none.
func (g Game) OriginalHolds() (holds bool) {
	run := g.runner()
	switch b, current := run.original(), run.current; {
	case b == 0:
		return true
	case run.program.units[b-1].Signature == abi.Test.Signature():
		holds = run.Test(b, current.frame)
	case run.program.units[b-1].Signature == abi.Condition.Signature():
		holds = run.Condition(b, current.self, current.you)
	default:
		body.Raise(body.Panic, `OriginalHolds is for an "if"`)
	}
	run.current.budget.Absorb(&run.current.deeper.budget, &run.fullBudget)
	return holds
}

func (run *runner) original() kernel.Body { return run.program.sources.Original(run.current.body) }
