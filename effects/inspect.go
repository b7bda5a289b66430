package effects

import (
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
)

var _ abi.Inspector = (*runner)(nil)

// Game implements [abi.Inspector].
func (run *runner) Game() *kernel.Game { return run.game }

// Of implements [abi.Inspector].
func (*runner) Of(g any) abi.Inspector { return g.(Game).runner() }

// CurrentCall implements [abi.Inspector].
func (run *runner) CurrentCall() abi.Call {
	c := run.current
	return abi.Call{Body: c.body, Self: c.self, You: c.you, Frame: c.frame}
}

// Inspect implements [abi.Inspector].
func (run *runner) Inspect(as abi.Call, query func(b *body.Budget, g, self, you any)) (fault *body.Fault) {
	paused := *run
	defer func() { *run = paused }()
	// The query gets frames and arenas of its own. It shares the objects, so that its handles
	// are equal to those of the paused bodies.
	*run = runner{
		game: paused.game, program: paused.program, loaded: paused.loaded, self: paused.self, objects: paused.objects,
		seats: paused.seats, fullBudget: paused.fullBudget, fullBudgetWork: paused.fullBudgetWork,
	}
	run.linkFrames()
	top := run.enter(as.Body, as.Self, as.You, as.Frame, true).top
	run.game.Inspect(func() {
		defer func() {
			switch recovered := recover().(type) {
			case nil:
			case *kernel.Fault:
				fault = &body.Fault{Kind: body.FaultKind(recovered.Kind), Message: recovered.Message}
			default:
				fault = top.budget.Caught(recovered, nil, run.program.limits)
			}
		}()
		query(&top.budget, run.self, run.card(as.Self), run.player(as.You))
	})
	return fault
}

// Unwrap implements [abi.Inspector].
func (run *runner) Unwrap(value any) any {
	switch v := value.(type) {
	case Game, Player, Card, Target:
		return handleOf(v.(Holder)).id()
	case Def:
		return v.d
	case Event:
		var event *kernel.Event
		v.read(func(_ *runner, e *kernel.Event) { event = e })
		return event
	}
	return nil
}
