package kernel

import (
	"slices"
	"strconv"
)

// Refusal says why [Game.Offer] lacks one of the game's actions, or one of a card's activated
// abilities. It makes the same tests, and returns "" if they all pass. Call it inside [Game.Try].
func (g *Game) Refusal(a *Ability, self ID) string {
	you, phase := g.nextActor(), g.rules.Phases[g.phase]
	slow := a.Slow && g.speedOf(you, phase) == instantSpeed && !g.hasAny(self, &a.quick)
	if why := g.staticRefusal(a, self, you, phase); why != "" {
		return why
	}
	targeting, bill := g.targetingAbility(a, self), g.billFor(a, self)
	switch {
	case slow:
		return "it is slow, and needs the player's own turn, a main phase and an empty stack"
	case a.Cards != 0 && !slices.Contains(g.runner.List(a.Cards, you, nil), self):
		return `the action's "cards" does not list the card`
	case a.If != 0 && !g.runner.Condition(a.If, self, you):
		return `its "if" is false`
	case targeting != a && targeting.If != 0 && !g.runner.Condition(targeting.If, self, you):
		return `the card's "if" is false`
	case !g.canPay(&bill, self, you):
		return "the cost cannot be paid: " + g.showBill(a, self)
	case !g.canChooseTargets(targeting, self, you):
		return "there are not enough targets for it"
	}
	return ""
}

// staticRefusal is the part of Refusal that runs no body.
func (g *Game) staticRefusal(a *Ability, self ID, you Seat, phase *Phase) string {
	switch z := g.Zone(self); {
	case a.isAction && !slices.Contains(phase.Actions, a):
		return "the phase " + strconv.Quote(phase.ID) + " does not have it"
	case !a.isAction && !phase.Abilities:
		return "the phase " + strconv.Quote(phase.ID) + ` does not have "abilities": true`
	case a.automatic:
		return "it is used only by paying a cost"
	case z == nil:
		return ""
	case a.zones&zonesOf([]*Zone{z}) == 0:
		return "it does not work from where the card is, in " + z.ID
	case g.Controller(self) != you && g.Controller(self) != NoSeat && (!a.isAction || !z.Shared):
		return "the card is " + g.Controller(self).String() + "'s"
	}
	for _, t := range a.With {
		if !g.Has(self, t) {
			return "the card lacks " + t.ID
		}
	}
	for _, t := range a.Without {
		if g.Has(self, t) {
			return "the card has " + t.ID
		}
	}
	return ""
}

func (g *Game) showBill(a *Ability, self ID) (text string) {
	if a.Plays {
		cost := g.Cost(self)
		text = cost.show(g.rules, 0)
	}
	if a.Cost != nil && text != "" {
		text += ", "
	}
	if a.Cost != nil {
		text += a.Cost.show(g.rules, 0)
	}
	return text
}

// Activated returns the abilities that a card has now, and that a player may choose.
func (g *Game) Activated(id ID) []*Ability { return slices.Clone(g.abilitiesOf(id, nil)) }
