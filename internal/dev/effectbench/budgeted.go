package effectbench

import (
	"slices"

	fx "github.com/cantrip-cards/cantrip/effects"
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/effects/body/ops"
)

// budgeted returns the effects as a Go programmer would write them, with the
// charges and sites of the generated code. Go's own checks stand in for guards.
func budgeted(n *names) map[string]effect {
	return map[string]effect{
		"Swarm": func(b *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			sting := 0
			b.Step(1)
			for _, c := range you.Cards(n.field) {
				b.Step(2)
				b.Step(3)
				sting += c.Get(n.power)
			}
			b.Step(4)
			foe := you.Opponent()
			b.Step(5)
			foe.Add(n.life, -sting)
		},
		"Drain": func(b *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			b.Step(1)
			foe, amount := you.Opponent(), 2
			b.Step(2)
			life := you.Get(n.life)
			b.Step(3)
			if life < foe.Get(n.life) {
				amount = 3
			}
			b.Step(4)
			foe.Add(n.life, -amount)
			b.Step(5)
			you.Add(n.life, amount)
		},
		"Snipe": func(b *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			var best fx.Card
			top := -1
			b.Step(1)
			foe := you.Opponent()
			b.Step(2)
			for _, c := range foe.Cards(n.field) {
				b.Step(3)
				b.Step(4)
				power := c.Get(n.power)
				b.Step(5)
				if threat := 2*power + c.Get(n.rank); threat > top {
					best, top = c, threat
				}
			}
			b.Step(6)
			best.Add(n.health, -1)
		},
		"Rally": func(b *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			b.Step(1)
			least := you.Count(n.hand) / 3
			b.Step(2)
			field := you.Cards(n.field)
			b.At(3)
			b.Alloc(1, 384)
			b.Step(4)
			strong := field.Where(func(c fx.Card) bool {
				caller := ops.Arrive(b)
				b.Step(5)
				keep := c.Get(n.power) >= least
				ops.Depart(b, caller)
				return keep
			})
			b.Step(6)
			you.Set(n.score, len(strong))
		},
		"Podium": func(b *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			b.Step(1)
			hand := you.Cards(n.hand)
			b.At(2)
			b.Alloc(1, 640)
			ops.Descend(b, 3)
			// Go's own sort does not charge for its loop turns, as the bodies' does.
			slices.SortFunc(hand, func(x, y fx.Card) int {
				caller := ops.Arrive(b)
				b.Step(4)
				order := y.Get(n.rank)
				b.Step(5)
				order -= x.Get(n.rank)
				ops.Depart(b, caller)
				return order
			})
			b.Leave()
			score := 0
			for i, c := range hand[:3] {
				b.Step(6)
				b.Step(7)
				score += (3 - i) * c.Get(n.rank)
			}
			b.Step(8)
			you.Set(n.score, score)
		},
		"Showdown": func(b *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			var ranks [14]int
			var suits [4]int
			b.Step(1)
			for _, c := range you.Cards(n.hand) {
				b.Step(2)
				b.Step(3)
				ranks[c.Get(n.rank)]++
				b.Step(4)
				suits[c.Get(n.suit)]++
			}
			score, run := 0, 0
			for _, count := range ranks {
				b.Step(5)
				run++
				if count == 0 {
					run = 0
				}
				score += count * (count - 1)
				if run >= 3 {
					score += run
				}
			}
			for _, count := range suits {
				b.Step(6)
				if count >= 3 {
					score += 5
				}
			}
			b.Step(7)
			you.Set(n.score, score)
		},
		"Census": func(b *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			b.At(1)
			b.Alloc(1, 48)
			seen, most := map[string]int{}, 0
			b.Work(84)
			b.Step(2)
			for _, c := range you.Cards(n.field) {
				b.Step(3)
				b.Step(4)
				name, before := c.Name(), len(seen)
				b.At(5)
				b.Scan(len(name))
				seen[name]++
				if len(seen) != before {
					b.At(5)
					b.Alloc(1, 40)
				}
				b.At(6)
				b.Scan(len(name))
				b.Work(95)
				most = max(most, seen[name])
			}
			b.Step(7)
			you.Set(n.score, most*len(seen))
		},
		"Skirmish": func(b *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			var ours unit
			b.Work(95)
			b.Step(1)
			for _, c := range you.Cards(n.field) {
				b.Step(2)
				b.Step(3)
				ours.power += c.Get(n.power)
				b.Step(4)
				ours.health += 8 * c.Get(n.health)
			}
			theirs, rounds := unit{ours.power - 3, ours.health + 20}, 0
			for ours.health > 0 && theirs.health > 0 {
				b.Step(5)
				rounds++
				theirs.health -= ours.power + rounds%3
				ours.health -= int(float64(theirs.power) * 0.75)
				b.Work(98)
			}
			b.Step(6)
			you.Set(n.score, rounds)
		},
		"Bargain": func(b *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			b.Step(1)
			hand := you.Cards(n.hand)
			ops.Descend(b, 2)
			best := n.budgetedReach(b, hand, 0, 8)
			b.Leave()
			b.Step(3)
			you.Set(n.score, best)
		},
		"Sift": func(b *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			b.Step(1)
			for _, c := range you.Draw(2) {
				b.Step(2)
				b.Step(3)
				if c.Get(n.rank)%2 == 0 {
					b.Step(4)
					you.Add(n.life, 1)
				}
				b.Step(5)
				c.MoveToBottom(n.deck)
			}
		},
	}
}

func (n *names) budgetedReach(b *body.Budget, cards fx.Pile, i, room int) int {
	if i == len(cards) {
		return 0
	}
	ops.Descend(b, 1)
	best := n.budgetedReach(b, cards, i+1, room)
	b.Leave()
	b.Step(2)
	if rank := cards[i].Get(n.rank); rank <= room {
		b.Step(3)
		power := cards[i].Get(n.power)
		ops.Descend(b, 4)
		best = max(best, power+n.budgetedReach(b, cards, i+1, room-rank))
		b.Leave()
	}
	return best
}
