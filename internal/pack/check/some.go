package check

import (
	"slices"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/lint"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

// Some is [Packs], the game first, for a caller who knows which bodies are worth checking.
func Some(packs []*source.Pack, worth func(*link.Linked, kernel.Body) bool) (*link.Linked, link.Diagnostics) {
	linked, problems := link.Link(packs[0], packs[1:]...)
	_, inScenarios := scenario.Read(linked)
	var units []*body.Unit
	for i, u := range linked.Units() {
		if worth(linked, kernel.Body(i+1)) {
			units = append(units, u)
		}
	}
	inBodies := located(linked, advise(new(front.Checker), linked).Check(linked.Scopes(), units))
	return linked, slices.Concat(problems, lint.Warnings(linked), inScenarios, inBodies).Sorted()
}
