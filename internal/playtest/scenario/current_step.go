package scenario

import (
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// CurrentStep returns where the step is written that [Scenario.Play] is playing on g. Before the
// first step it is the scenario's own place.
func CurrentStep(g *kernel.Game) diag.Span { return g.Decider().(*script).at }
