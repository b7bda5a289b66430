package kernel

import (
	"cmp"
	"slices"
)

// A bill is all that one use of an ability costs: its own cost, and that of the
// card that it plays.
type bill struct {
	costs [2]*Cost
	// fixed is the generic part of both, as modifiers have changed it.
	fixed, x int
}

// noCost stands for a cost that a bill lacks.
var noCost = &Cost{}

func billOf(c *Cost) bill { return bill{costs: [2]*Cost{c, noCost}, fixed: c.Generic} }

func (g *Game) billFor(a *Ability, self ID) bill {
	b := billOf(cmp.Or(a.Cost, noCost))
	if a.Plays {
		c, extra := g.rules.costOf(g.Get(self, g.rules.Builtin.Cost))
		b.costs[1], b.fixed = c, b.fixed+max(c.Generic+extra, 0)
	}
	return b
}

func (b *bill) generic() int { return b.fixed + (b.costs[0].Xs+b.costs[1].Xs)*b.x }

// size returns the fewest resources that can pay the bill.
func (b *bill) size() int { return b.generic() + len(b.costs[0].Pips) + len(b.costs[1].Pips) }

// parts returns the parts of both costs, with those of one kind added up, since
// each may be affordable when both are not.
func (b *bill) parts() []CostPart {
	first, second := b.costs[0].Parts, b.costs[1].Parts
	if len(first) == 0 {
		return second
	}
	if len(second) == 0 {
		return first
	}
	parts := slices.Clone(first)
	for _, p := range second {
		if i := slices.IndexFunc(parts, func(q CostPart) bool { return q.Kind == p.Kind }); i >= 0 {
			parts[i].Amount += p.Amount
		} else {
			parts = append(parts, p)
		}
	}
	return parts
}

// shares reports whether the bill and a cost have a kind of part in common.
func (b *bill) shares(c *Cost) bool {
	for i := range b.costs {
		for _, p := range b.costs[i].Parts {
			if slices.ContainsFunc(c.Parts, func(q CostPart) bool { return q.Kind == p.Kind }) {
				return true
			}
		}
	}
	return false
}

func (g *Game) canPay(b *bill, self ID, you Seat) bool {
	return g.canPayParts(b.parts(), self, you) && (b.size() == 0 || g.affords(g.stock(you), b, self))
}

// affords charges for the search that the purse may need.
func (g *Game) affords(p *purse, b *bill, self ID) bool {
	p.work = 0
	ok := p.affords(b, self)
	g.chargeScan(p.work * len(p.ways))
	return ok
}

func (g *Game) canPayParts(parts []CostPart, self ID, you Seat) bool {
	for _, p := range parts {
		if p.Kind.Can == 0 {
			continue
		}
		f := g.pushFrame(self, you)
		f.X = p.Amount
		ok := g.runner.Test(p.Kind.Can, f)
		g.popFrame()
		if !ok {
			return false
		}
	}
	return true
}

func (g *Game) payParts(b *bill, self ID, you Seat) {
	for i := range b.costs {
		for _, p := range b.costs[i].Parts {
			f := g.pushFrame(self, you)
			f.X = p.Amount
			g.run(p.Kind.Pay, f)
			g.popFrame()
		}
	}
}

// chooseX asks for an X that can be paid, if the bill has one.
func (g *Game) chooseX(b *bill, self ID, you Seat) int {
	if b.costs[0].Xs+b.costs[1].Xs == 0 {
		return 0
	}
	purse := g.stock(you)
	low, high := 0, purse.total
	for low < high {
		b.x = (low + high + 1) / 2
		if g.affords(purse, b, self) {
			low = b.x
		} else {
			high = b.x - 1
		}
	}
	p := g.NewPrompt(ChooseNumber, you, self, "X")
	p.Max = low
	b.x = g.Ask(p)
	return b.x
}

// CanPay reports whether a player could pay a cost for a card now.
func (g *Game) CanPay(c *Cost, self ID, you Seat) bool {
	b := billOf(c)
	return g.canPay(&b, self, you)
}

// Pay has a player pay a cost if they can, and reports whether they did.
func (g *Game) Pay(c *Cost, self ID, you Seat) bool {
	b := billOf(c)
	if !g.canPay(&b, self, you) {
		return false
	}
	g.payResources(&b, self, you)
	g.payParts(&b, self, you)
	return true
}

// MayPay is Pay that first asks a player who can pay whether they want to.
func (g *Game) MayPay(c *Cost, self ID, you Seat) bool {
	if !g.CanPay(c, self, you) {
		if g.holding != nil {
			g.holding.holdPayment(c, self, you)
		}
		return false
	}
	p := g.NewPrompt(ChooseMode, you, self, "Pay "+c.show(g.rules, 0)+"?")
	p.AddMode("yes")
	p.AddMode("no")
	return g.Ask(p) == 0 && g.Pay(c, self, you)
}

// payResources uses the sources that the plan names, and takes the bill out of
// the player's resources. What a source gives beyond that stays with them.
func (g *Game) payResources(b *bill, self ID, you Seat) {
	if b.size() == 0 {
		return
	}
	purse := g.stock(you)
	if !purse.plan(b, self) {
		return
	}
	purse.settle()
	// Bodies that run below may make plans of their own.
	var buffer [16]tapping
	taps := append(buffer[:0], purse.taps...)
	for i, net := range purse.net {
		if net != 0 {
			st := g.rules.Resources[i].Stat
			g.Set(Player(you), st, g.Base(Player(you), st)+Value(net))
		}
	}
	for _, t := range taps {
		g.addToDigest(digestActivate+t.ability.hash, uint64(t.card), 0)
		own := billOf(t.ability.Cost)
		g.payParts(&own, t.card, you)
		g.runPlain(t.ability.Effect, t.card, you)
	}
}

// EmptyResources takes away all that the players hold of every resource.
func (g *Game) EmptyResources() {
	for id := firstPlayer; id < firstPlayer+ID(g.seats); id++ {
		for _, res := range g.rules.Resources {
			if g.stored(id, res.Stat) != 0 {
				g.Set(id, res.Stat, 0)
			}
		}
	}
}

// addChosen gives a player one of the alternatives that an ability adds.
func (g *Game) addChosen(a *Ability, self ID, you Seat) {
	choice := 0
	if len(a.Adds) > 1 {
		p := g.NewPrompt(ChooseMode, you, self, "")
		for i := range a.Adds {
			p.AddMode(a.Adds[i].show(g.rules))
		}
		choice = g.Ask(p)
	}
	for i, res := range g.rules.Resources {
		if n := a.Adds[choice][i]; n > 0 {
			g.Set(Player(you), res.Stat, g.Base(Player(you), res.Stat)+Value(n))
		}
	}
}
