package effectbench

import (
	"slices"

	fx "github.com/cantrip-cards/cantrip/effects"
	"github.com/cantrip-cards/cantrip/effects/body"
)

type unit struct{ power, health int }

// unbudgeted returns the effects as plain Go, with no budget calls but the API's own.
func unbudgeted(n *names) map[string]effect {
	return map[string]effect{
		"Swarm": func(_ *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			sting := 0
			for _, c := range you.Cards(n.field) {
				sting += c.Get(n.power)
			}
			you.Opponent().Add(n.life, -sting)
		},
		"Drain": func(_ *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			foe, amount := you.Opponent(), 2
			if you.Get(n.life) < foe.Get(n.life) {
				amount = 3
			}
			foe.Add(n.life, -amount)
			you.Add(n.life, amount)
		},
		"Snipe": func(_ *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			var best fx.Card
			top := -1
			for _, c := range you.Opponent().Cards(n.field) {
				if threat := 2*c.Get(n.power) + c.Get(n.rank); threat > top {
					best, top = c, threat
				}
			}
			best.Add(n.health, -1)
		},
		"Rally": func(_ *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			least := you.Count(n.hand) / 3
			strong := you.Cards(n.field).Where(func(c fx.Card) bool { return c.Get(n.power) >= least })
			you.Set(n.score, len(strong))
		},
		"Podium": func(_ *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			hand, score := you.Cards(n.hand), 0
			slices.SortFunc(hand, func(x, y fx.Card) int { return y.Get(n.rank) - x.Get(n.rank) })
			for i, c := range hand[:3] {
				score += (3 - i) * c.Get(n.rank)
			}
			you.Set(n.score, score)
		},
		"Showdown": func(_ *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			var ranks [14]int
			var suits [4]int
			for _, c := range you.Cards(n.hand) {
				ranks[c.Get(n.rank)]++
				suits[c.Get(n.suit)]++
			}
			score, run := 0, 0
			for _, count := range ranks {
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
				if count >= 3 {
					score += 5
				}
			}
			you.Set(n.score, score)
		},
		"Census": func(_ *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			seen, most := map[string]int{}, 0
			for _, c := range you.Cards(n.field) {
				name := c.Name()
				seen[name]++
				most = max(most, seen[name])
			}
			you.Set(n.score, most*len(seen))
		},
		"Skirmish": func(_ *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			var ours unit
			for _, c := range you.Cards(n.field) {
				ours.power += c.Get(n.power)
				ours.health += 8 * c.Get(n.health)
			}
			theirs, rounds := unit{ours.power - 3, ours.health + 20}, 0
			for ours.health > 0 && theirs.health > 0 {
				rounds++
				theirs.health -= ours.power + rounds%3
				ours.health -= int(float64(theirs.power) * 0.75)
			}
			you.Set(n.score, rounds)
		},
		"Bargain": func(_ *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			you.Set(n.score, n.reach(you.Cards(n.hand), 0, 8))
		},
		"Sift": func(_ *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			for _, c := range you.Draw(2) {
				if c.Get(n.rank)%2 == 0 {
					you.Add(n.life, 1)
				}
				c.MoveToBottom(n.deck)
			}
		},
	}
}

func (n *names) reach(cards fx.Pile, i, room int) int {
	if i == len(cards) {
		return 0
	}
	best := n.reach(cards, i+1, room)
	if rank := cards[i].Get(n.rank); rank <= room {
		best = max(best, cards[i].Get(n.power)+n.reach(cards, i+1, room-rank))
	}
	return best
}
