package scenario

import (
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// CurrentStep returns where the step is written that a scenario is playing on g, or before the
// first step the scenario's own place. It reports false if no scenario plays on g. One does on
// the game that [Scenario.Play] was given, and on the copy on which it tries an illegal step.
func CurrentStep(g *kernel.Game) (diag.Span, bool) {
	s, ok := g.Decider().(*script)
	if !ok {
		return diag.Span{}, false
	}
	return s.at, true
}
