package kernel

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel/rng"
)

// Dealing faces afresh leaves all else about a hidden card where it is. This file moves
// the rest: its numbered place, its ties to other cards, and whose it is.

// scatter puts the cards that a seat cannot point at in other places of their piles. It
// reports whether any hidden card is in a mixture.
func (g *Game) scatter(seat Seat, random *rand.PCG) (mingled bool) {
	for _, z := range g.zonesByHash() {
		for holder := Seat(0); z.Sight != Everyone && int(holder) < g.seats && (holder == 0 || !z.Shared); holder++ {
			pile, tied := g.Pile(z, holder), false
			for _, id := range pile {
				if g.differsInOrigin(id, pile[0]) {
					g.mingle(pile)
				}
				if o := &g.objects[id]; !g.canLocate(seat, id) {
					o.flags &^= faceDown
					tied = tied || o.host != 0 || o.attached != 0
				}
			}
			if tied || z.Positions {
				g.scatterPile(seat, z, pile, random)
			}
		}
	}
	return slices.ContainsFunc(g.objects, func(o object) bool { return o.mixture != 0 && !hasSeat(o.seen, seat) })
}

func (g *Game) scatterPile(seat Seat, z *Zone, pile []ID, random *rand.PCG) {
	var cards []ID
	var places []int
	taken := make([]bool, len(pile))
	if z.Positions {
		taken = make([]bool, z.Capacity)
	}
	for i, id := range pile {
		switch {
		case !g.canLocate(seat, id):
			cards = append(cards, id)
		case z.Positions:
			taken[g.objects[id].position] = true
		default:
			taken[i] = true
		}
	}
	for place, is := range taken {
		if !is {
			places = append(places, place)
		}
	}
	slices.Sort(cards)
	rng.Shuffle(random, places)
	for i, id := range cards {
		if z.Positions {
			g.objects[id].position = int16(places[i])
		} else {
			pile[places[i]] = id
		}
	}
	if z.Positions {
		slices.SortFunc(pile, func(a, b ID) int { return cmp.Compare(g.objects[b].position, g.objects[a].position) })
	}
}

// A mixture numbers the cards that have lain in a hidden pile with others of another
// home or owner. From then on it is a secret which of them is whose. Zero is none.
type mixture uint16

func (g *Game) differsInOrigin(first, second ID) bool {
	a, b := &g.objects[first], &g.objects[second]
	return a.mixture != b.mixture || a.mixture == 0 && (a.shufflePool != b.shufflePool || a.owner != b.owner || a.controller != b.controller)
}

// noteMixture follows a card's arrival in a pile.
func (g *Game) noteMixture(id ID, z *Zone, pile []ID) {
	switch o := &g.objects[id]; {
	case z.Sight == Everyone && o.flags&faceDown == 0:
		o.mixture = 0
	case z.Sight != Everyone && (g.differsInOrigin(id, pile[0]) || g.differsInOrigin(id, pile[len(pile)-1])):
		g.mingle(pile)
	}
}

// mingle makes one mixture of a pile and of all that its cards are in.
func (g *Game) mingle(pile []ID) {
	var joined []mixture
	for _, id := range pile {
		if m := g.objects[id].mixture; m != 0 && !slices.Contains(joined, m) {
			joined = append(joined, m)
		}
	}
	// Should the number be in use, two mixtures become one, which only hides more.
	all := mixture(g.clock) | 1<<15
	if len(joined) > 0 {
		all = slices.Min(joined)
	}
	for i := 0; len(joined) > 1 && i < len(g.objects); i++ {
		if o := &g.objects[i]; slices.Contains(joined, o.mixture) {
			o.mixture = all
		}
	}
	for _, id := range pile {
		g.objects[id].mixture = all
	}
}

// guessHomes deals the homes afresh within each mixture. A card that the seat cannot
// point at is then owned by who holds it, or in a shared zone by whose it is.
func (g *Game) guessHomes(seat Seat, random *rand.PCG) {
	cards := slices.DeleteFunc(g.placesInOrder(seat, nil), func(id ID) bool { return g.objects[id].mixture == 0 })
	for len(cards) > 0 {
		var mixed []ID
		var homes []home
		m := g.objects[cards[0]].mixture
		cards = slices.DeleteFunc(cards, func(id ID) bool {
			o := &g.objects[id]
			if o.mixture == m {
				mixed, homes = append(mixed, id), append(homes, o.shufflePool)
			}
			return o.mixture == m
		})
		slices.SortFunc(homes, func(a, b home) int { return cmp.Compare(g.poolOf(a), g.poolOf(b)) })
		rng.Shuffle(random, homes)
		for i, id := range mixed {
			g.rehome(seat, id, homes[i])
		}
	}
}

func (g *Game) rehome(seat Seat, id ID, h home) {
	o, z := &g.objects[id], g.Zone(id)
	o.shufflePool = h
	if z != nil && g.canLocate(seat, id) {
		return
	}
	if z == nil || z.Shared {
		o.controller = max(Seat(h), NoSeat)
	}
	o.owner, o.baseController = o.controller, o.controller
}

// TrackMixtures has the game record which hidden cards have lain in a pile with cards of
// another origin. Only bots' worlds need that, so a game does without until it is asked.
func (g *Game) TrackMixtures() { g.forBots = true }
