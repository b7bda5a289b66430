package kernel

import (
	"math/bits"
	"slices"
)

// A pace says whether a player may use slow abilities.
type pace uint8

const (
	hurried pace = iota
	leisurely
)

func (g *Game) paceOf(seat Seat, phase *Phase) pace {
	if phase.Main && seat == g.active && len(g.stack) == 0 {
		return leisurely
	}
	return hurried
}

func (a *Ability) offeredAt(at pace) bool { return at == leisurely || !a.Slow || len(a.Quick) > 0 }

// offer fills the prompt with what a player can do now. All of it can be
// finished: its costs can be paid and its targets chosen.
func (g *Game) offer(seat Seat, phase *Phase, at pace) *Prompt {
	p := g.NewPrompt(ChooseAction, seat, 0, "")
	for _, a := range phase.Actions {
		if q := a.asks[at&1]; q == 0 && a.bare {
			if a.If == 0 || g.runner.Condition(a.If, 0, seat) {
				p.Options = append(p.Options, Option{index: a.index})
			}
		} else if q == 0 {
			g.offerAction(p, a, at)
		} else if !g.recallOptions(p, q.of(seat)) {
			in, start := g.inquire(), len(p.Options)
			g.offerAction(p, a, at)
			g.keepOptions(in, q.of(seat), p.Options[start:])
		}
	}
	if !phase.Abilities || g.rules.activeIn == 0 {
		return p
	}
	if bit := g.rules.asks.abilities[at].of(seat); !g.recallOptions(p, bit) {
		in, start := g.inquire(), len(p.Options)
		g.offerAbilities(p, at)
		g.keepOptions(in, bit, p.Options[start:])
	}
	return p
}

func (g *Game) offerAction(p *Prompt, a *Ability, at pace) {
	seat, quickOnly := p.Seat, a.Slow && at == hurried
	switch {
	case !a.offeredAt(at):
		return
	case len(a.Zones) == 0:
		if !quickOnly && g.usable(a, 0, seat) {
			p.Options = append(p.Options, Option{index: a.index})
		}
		return
	case a.Cards != 0:
		g.offerListed(p, a, quickOnly)
		return
	}
	for _, z := range a.Zones {
		pile := g.Pile(z, seat)
		if a.plain && a.If != 0 && !quickOnly && len(pile) > 0 {
			g.selected = g.runner.Select(a.If, pile, seat, g.selected[:0])
			for _, id := range g.selected {
				p.Options = append(p.Options, Option{Object: id, index: a.index})
			}
			continue
		}
		g.scan(len(pile))
		// Most cards fail the first test, which a sieve makes quick.
		first := &a.with
		if quickOnly {
			first = &a.quick
		}
		sifts := g.Sifts(&first.Sieve)
		for i := len(pile) - 1; i >= 0; i-- {
			if sifts {
				if some, _ := g.Sift(pile[i], &first.Sieve); !some {
					continue
				}
			}
			if (!quickOnly || g.hasAny(pile[i], &a.quick)) && g.usable(a, pile[i], seat) {
				p.Options = append(p.Options, Option{Object: pile[i], index: a.index})
			}
		}
	}
}

// offerListed offers an action for the cards that its list gives, each once, if
// they lie where the action takes its cards from.
func (g *Game) offerListed(p *Prompt, a *Ability, quickOnly bool) {
	g.selected = g.runner.List(a.Cards, p.Seat, g.selected[:0])
	sure := a.plain && a.If == 0 && !quickOnly
	g.scan(len(g.selected) * (len(g.selected) / 64))
	var met uint64 // rules most repeats out without a search
	for _, id := range g.selected {
		o, option, bit := &g.objects[id], Option{Object: id, index: a.index}, uint64(1)<<(id&63)
		there := o.zone != noZone && a.zones&(1<<(o.zone&63)) != 0 && (o.controller == p.Seat || g.rules.Zones[o.zone].Shared)
		if there && (met&bit == 0 || !slices.Contains(p.Options, option)) &&
			(sure || (!quickOnly || g.hasAny(id, &a.quick)) && g.usable(a, id, p.Seat)) {
			p.Options = append(p.Options, option)
		}
		met |= bit
	}
}

func (g *Game) offerAbilities(p *Prompt, at pace) {
	var buffer [8]*Ability
	for zones := g.rules.activeIn; zones != 0; zones &= zones - 1 {
		here, z := zones&-zones, g.rules.Zones[bits.TrailingZeros64(uint64(zones))]
		pile := g.Pile(z, p.Seat)
		g.scan(len(pile))
		for i := len(pile) - 1; i >= 0; i-- {
			if g.live.activeIn&here == 0 {
				i = g.lastActive(pile[:i+1], here)
				if i < 0 {
					break
				}
			}
			id := pile[i]
			if g.Controller(id) != p.Seat && g.Controller(id) != NoSeat {
				continue
			}
			for _, a := range g.abilitiesOf(id, buffer[:0]) {
				if !a.automatic && a.zones&here != 0 && (at == leisurely || !a.Slow) && g.usable(a, id, p.Seat) &&
					(!g.FaceDown(id) || !g.abilityDormant(id, a, p.Seat)) {
					p.Options = append(p.Options, Option{Object: id, index: a.index})
				}
			}
		}
	}
}

// lastActive returns the index of the last card that prints an ability to be used
// in a zone, or -1.
func (g *Game) lastActive(pile []ID, here zoneSet) int {
	objects, active := g.objects, g.rules.activeZones
	i := len(pile) - 1
	for i >= 0 && active[objects[pile[i]].def]&here == 0 {
		i--
	}
	return i
}

func (g *Game) usable(a *Ability, self ID, you Seat) bool {
	if a.plain {
		return a.If == 0 || g.runner.Condition(a.If, self, you)
	}
	if !g.hasAll(self, &a.with) || g.hasAny(self, &a.without) || a.If != 0 && !g.runner.Condition(a.If, self, you) {
		return false
	}
	aim := g.aimOf(a, self)
	if aim != a && aim.If != 0 && !g.runner.Condition(aim.If, self, you) {
		return false
	}
	if a.Cost != nil || a.Plays {
		if bill := g.billFor(a, self); !g.canPay(&bill, self, you) {
			return false
		}
	}
	return g.canAim(aim, self, you)
}

// aimOf returns the ability whose condition and targets an action takes.
func (g *Game) aimOf(a *Ability, self ID) *Ability {
	if spell := g.Def(self).Spell; a.Plays && spell != nil {
		return spell
	}
	return a
}
