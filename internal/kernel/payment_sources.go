package kernel

import (
	"math/bits"

	"github.com/cantrip-cards/cantrip/internal/kernel/pay"
)

// paymentSolver returns a solver that holds all that a player could pay with. It is cached
// for each seat, and valid until a body runs.
func (g *Game) paymentSolver(you Seat) *pay.Solver {
	if g.listingSources != 0 || len(g.deriving) > 0 {
		// The caller is a source's condition or a modifier. It sees values that are only partly
		// derived, so the result must not be cached.
		p := new(pay.Solver)
		g.listPaymentSources(p, you)
		return p
	}
	if g.paymentSolvers == nil {
		g.paymentSolvers = make([]pay.Solver, g.rules.MaxPlayers)
	}
	p, bit := &g.paymentSolvers[you], g.rules.slots.payment.of(you)
	if g.memo.valid&bit != 0 {
		g.read.add(g.memo.entry(bit).read)
		return p
	}
	in := g.beginReads()
	g.listPaymentSources(p, you)
	g.endReads(in, bit)
	return p
}

func (g *Game) listPaymentSources(p *pay.Solver, you Seat) {
	p.Reset()
	for i, res := range g.rules.Resources {
		p.SetPool(i, int(min(max(g.Get(Player(you), res.Stat), 0), 1<<30)))
	}
	if g.listingSources&seatBit(you) != 0 {
		return // A source whose condition asks what its own player can pay sees only the pool.
	}
	g.listingSources |= seatBit(you)
	var buffer [8]*Ability
	for zones := uint64(g.rules.inPlay); zones != 0; zones &= zones - 1 {
		pile := g.Pile(g.rules.Zones[bits.TrailingZeros64(zones)], you)
		g.chargeScan(len(pile))
		for _, id := range pile {
			if (g.Def(id).all.paysCosts || g.inForce.paysCosts) && g.Controller(id) == you {
				g.addPaymentSource(p, id, you, g.abilitiesOf(id, buffer[:0]))
			}
		}
	}
	g.listingSources &^= seatBit(you)
}

// addPaymentSource adds those abilities of a card that payment could use now.
func (g *Game) addPaymentSource(p *pay.Solver, id ID, you Seat, abilities []*Ability) {
	for _, a := range abilities {
		if !a.automatic || g.FaceDown(id) && g.abilityDisabledFaceDown(id, a, you) ||
			!g.canPayParts(a.Cost.Parts, id, you) || a.If != 0 && !g.runner.Condition(a.If, id, you) {
			continue
		}
		p.AddYields(int32(id), a.yields)
	}
	p.EndSource()
}
