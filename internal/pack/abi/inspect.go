package abi

import (
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// CommonParams are the parameters with which every body's begin.
const CommonParams = commonParams

// A Call is what a body was started with. Frame is nil unless it has targets and an event.
type Call struct {
	Body  kernel.Body
	Self  kernel.ID
	You   kernel.Seat
	Frame *kernel.Frame
}

// An Inspector lets a debugger look at a game in the middle of a body. Each runner that
// [Program.NewRunner] returns is one.
type Inspector interface {
	// Game returns the runner's game, and Of the runner that has given a body its g.
	Game() *kernel.Game
	Of(g any) Inspector
	// CurrentCall returns that of the innermost running body.
	CurrentCall() Call
	// Inspect runs a query as if in a call, with a full budget and the values of [CommonParams].
	// Whatever the query does, the game, its caches and the running bodies' budgets are
	// afterwards as they were. The fault, if there is one, has no place.
	Inspect(as Call, query func(b *body.Budget, g, self, you any)) *body.Fault
	// Unwrap returns the [kernel.ID], *[kernel.Def] or *[kernel.Event] that a value of package
	// effects stands for, and nil for any other value.
	Unwrap(value any) any
}
