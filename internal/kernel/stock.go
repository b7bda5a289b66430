package kernel

import "math/bits"

// stock returns what a player could pay with. It is valid until a body runs.
func (g *Game) stock(you Seat) *purse {
	if g.stocking != 0 || len(g.deriving) > 0 {
		// A source's condition or a modifier asks, which sees the game half worked out.
		p := new(purse)
		g.fill(p, you)
		return p
	}
	if g.purses == nil {
		g.purses = make([]purse, g.rules.MaxPlayers)
	}
	p, bit := &g.purses[you], g.rules.slots.payment.of(you)
	if g.memo.valid&bit != 0 {
		g.read.add(g.memo.entry(bit).read)
		return p
	}
	in := g.beginReads()
	g.fill(p, you)
	g.endReads(in, bit)
	return p
}

func (g *Game) fill(p *purse, you Seat) {
	p.ways, p.total, p.kinds, p.givers, p.simple = p.ways[:0], 0, 0, [MaxResources]uint64{}, true
	for i, res := range g.rules.Resources {
		n := int(min(max(g.Get(Player(you), res.Stat), 0), 1<<30))
		p.pool[i] = n
		if n > 0 {
			p.add(1<<i, n)
		}
	}
	if g.stocking&seatBit(you) != 0 {
		return // A source whose condition asks what its own player can pay sees the pool.
	}
	g.stocking |= seatBit(you)
	var buffer [8]*Ability
	for zones := uint64(g.rules.inPlay); zones != 0; zones &= zones - 1 {
		pile := g.Pile(g.rules.Zones[bits.TrailingZeros64(zones)], you)
		g.chargeScan(len(pile))
		for _, id := range pile {
			if (g.Def(id).all.paysCosts || g.inForce.paysCosts) && g.Controller(id) == you {
				g.stockCard(p, id, you, g.abilitiesOf(id, buffer[:0]))
			}
		}
	}
	g.stocking &^= seatBit(you)
}

func (g *Game) stockCard(p *purse, id ID, you Seat, abilities []*Ability) {
	most, kinds := 0, ResourceSet(0)
	for _, a := range abilities {
		if !a.automatic || g.FaceDown(id) && g.abilityDisabledFaceDown(id, a, you) ||
			!g.canPayParts(a.Cost.Parts, id, you) || a.If != 0 && !g.runner.Condition(a.If, id, you) {
			continue
		}
		for _, y := range a.yields {
			p.ways = append(p.ways, way{tapping: tapping{id, a}, yield: y})
			most, kinds = max(most, y.size), kinds|y.kinds
		}
	}
	if most > 0 {
		p.ways[len(p.ways)-1].last = true
		p.simple = p.simple && most == 1
		p.add(kinds, most)
	}
}

// add counts n units, each of which can be any of some resources.
func (p *purse) add(kinds ResourceSet, n int) {
	p.simple = p.simple && p.total+n < 64
	if p.simple {
		for set := kinds; set != 0; set &= set - 1 {
			p.givers[bits.TrailingZeros16(uint16(set))] |= (1<<n - 1) << p.total
		}
	}
	p.total += n
	p.kinds |= kinds
}

// affords is plan without the way to pay, which in a simple purse needs no search:
// it exists if every set of pips has as many units that can pay for one of them.
func (p *purse) affords(b *bill, self ID) bool {
	if b.size() > p.total {
		return false
	}
	const few = 4
	if !p.simple || len(b.costs[0].Pips)+len(b.costs[1].Pips) > few || p.competes(b, self) {
		return p.plan(b, self)
	}
	var payers [1 << few]uint64 // by set of pips
	sets := 1
	for _, c := range b.costs {
		for _, pip := range c.Pips {
			if pip.Or != 0 {
				return p.plan(b, self)
			}
			var units uint64
			for set := pip.Of; set != 0; set &= set - 1 {
				units |= p.givers[bits.TrailingZeros16(uint16(set))]
			}
			for set := range sets {
				payers[sets+set] = payers[set] | units
				if bits.OnesCount64(payers[sets+set]) <= bits.OnesCount(uint(set)) {
					return false
				}
			}
			sets *= 2
		}
	}
	return true
}

// competes reports whether the card that is being paid for is a source that the
// bill's own parts may use up.
func (p *purse) competes(b *bill, self ID) bool {
	for i := 0; len(b.costs[0].Parts)+len(b.costs[1].Parts) > 0 && i < len(p.ways); i++ {
		if p.ways[i].card == self {
			return true
		}
	}
	return false
}
