package effects

import (
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/shape"
)

// Original runs the effect that this one replaces, through a patch or by
// overriding a prototype's, with the same self, you, targets and event. It does
// nothing if there is none.
//
//cantrip:changes
func (g Game) Original() {
	g.change()
	if h := g.o.h; h.original() != 0 {
		h.Effect(h.original(), h.now.frame)
	}
}

// OriginalHolds is Original for an "if" of a card, an ability, an action or a
// phase. It is true if there was none.
func (g Game) OriginalHolds() (holds bool) {
	h := g.host()
	switch b, now := h.original(), h.now; {
	case b == 0:
		return true
	case h.program.units[b-1].Signature == shape.Test.Signature():
		holds = h.Test(b, now.frame)
	case h.program.units[b-1].Signature == shape.Condition.Signature():
		holds = h.Condition(b, now.self, now.you)
	default:
		body.Raise(body.Panic, `OriginalHolds is for an "if"`)
	}
	h.now.budget.Absorb(&h.now.inner.budget, &h.full)
	return holds
}

func (h *host) original() kernel.Body { return h.program.sources.Original(h.now.body) }
