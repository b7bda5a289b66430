package kernel

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel/rng"
)

// Redeal deals the cards that are hidden from a seat afresh among their places,
// here and in the games that wait for this one. The result is a game that the
// seat cannot tell from the real one.
//
// Where players draw from one shared zone, all hidden cards are mixed; otherwise
// those that all know to be one player's, or that began in one shared zone.
// A card stays what it is if keep lists it, if it is a copy of another, or if one of
// its abilities is under way. keep is for the cards of this game that the seat has
// seen since the state was settled.
//
// The deal is no event. The game's own random numbers stay as they are: see Reseed.
func (g *Game) Redeal(seat Seat, seed uint64, keep ...ID) {
	seat, random := g.viewer(seat), rng.New(seed)
	g.withOuter(keep, func(g *Game, keep []ID) {
		places := slices.DeleteFunc(g.hiddenPlaces(seat, keep), func(id ID) bool {
			return g.objects[id].def != g.objects[id].printed || g.underWay(id)
		})
		g.shuffleFaces(places, &random)
	})
}

// Reseed gives the game other random numbers from now on.
func (g *Game) Reseed(seed uint64) { g.rng = rng.New(seed) }

// withOuter changes this game and those that wait for it, where nothing is kept.
func (g *Game) withOuter(keep []ID, change func(g *Game, keep []ID)) {
	change(g, keep)
	if g.outer != nil {
		// Clones share the outer state, so it is changed in a copy.
		outer := &Game{rules: g.rules}
		outer.copyFrom(g.outer)
		outer.withOuter(nil, change)
		g.outer = &outer.state
	}
}

// A home is whose a card is as far as all know: a seat, or for a card that began as
// nobody's the complement of its zone's index. Cards of one home may stand in for
// one another. To go by owners would tell which cards a player has taken unseen.
type home int8

func homeOf(owner Seat, z *Zone) home {
	if owner == NoSeat {
		return ^home(z.index)
	}
	return home(owner)
}

// passTo changes the owner of a card that is on its way to a zone, or to none.
func (o *object) passTo(owner Seat, z *Zone) {
	o.owner = owner
	if owner != NoSeat && (o.seen == allSeats || z != nil && z.Sight == Everyone) {
		o.shufflePool = home(owner)
	}
}

// pool names the cards that are mixed with id, free of link numbers.
func (g *Game) pool(id ID) uint64 { return g.poolOf(g.objects[id].shufflePool) }

func (g *Game) poolOf(h home) uint64 {
	switch {
	case g.rules.DrawFrom != nil && g.rules.DrawFrom.Shared:
		return 0
	case h < 0:
		return g.rules.Zones[^h].hash
	default:
		return uint64(h)
	}
}

// A dealer is the working memory of a deal.
type dealer struct {
	zones  []*Zone
	places []ID
	// faces are those that were last taken, sorted. taking is room for the next.
	faces, taken, taking []face
}

// A face is what a card is.
type face struct {
	pool, hash uint64
	def        int32
	age        ID
	token      objectFlags
}

func (g *Game) zonesByHash() []*Zone {
	d := &g.dealer
	if d.zones == nil {
		d.zones = slices.SortedFunc(slices.Values(g.rules.Zones), func(a, b *Zone) int { return cmp.Compare(a.hash, b.hash) })
	}
	return d.zones
}

// hiddenPlaces lists the cards that a seat does not know, pool by pool. It is valid until the next call.
func (g *Game) hiddenPlaces(seat Seat, keep []ID) []ID {
	places := g.placesInOrder(seat, keep)
	slices.SortStableFunc(places, func(a, b ID) int { return cmp.Compare(g.pool(a), g.pool(b)) })
	return places
}

// placesInOrder is hiddenPlaces by where the cards lie. Those that left the game unseen come last.
func (g *Game) placesInOrder(seat Seat, keep []ID) []ID {
	d := &g.dealer
	d.places = d.places[:0]
	add := func(id ID) {
		if !g.Sees(seat, id) && !slices.Contains(keep, id) {
			d.places = append(d.places, id)
		}
	}
	for _, z := range g.zonesByHash() {
		for holder := Seat(0); int(holder) < g.seats && (holder == 0 || !z.Shared); holder++ {
			for _, id := range g.Pile(z, holder) {
				add(id)
			}
		}
	}
	for id := firstPlayer + ID(g.seats); int(id) < len(g.objects); id++ {
		if o := &g.objects[id]; o.zone == noZone && o.flags&lastKnown == 0 {
			add(id)
		}
	}
	return d.places
}

func (g *Game) shuffleFaces(places []ID, random *rand.PCG) {
	first := 0
	for i, id := range places {
		if g.pool(id) != g.pool(places[first]) {
			first = i
		}
		g.swapFaces(id, places[first+rng.Below(random, i-first+1)])
	}
	for _, id := range places {
		g.updatePassiveSources(id)
	}
	g.inForceChanged()
}

func (g *Game) underWay(id ID) bool {
	r := g.RefTo(id)
	of := func(it item) bool { return it.self == r }
	return slices.ContainsFunc(g.stack, of) || slices.ContainsFunc(g.pending, of) || g.pendingSubGame.self == r
}

// swapFaces exchanges what two cards are. In play, a card's own values tell of
// what has happened in that place, so they stay.
func (g *Game) swapFaces(first, second ID) {
	a, b := &g.objects[first], &g.objects[second]
	a.def, b.def, a.printed, b.printed = b.def, a.def, b.printed, a.printed
	if differs := (a.flags ^ b.flags) & token; differs != 0 {
		a.flags, b.flags = a.flags^differs, b.flags^differs
	}
	if int(max(first, second)) < len(g.ages) {
		g.ages[first], g.ages[second] = g.ages[second], g.ages[first]
	}
	inPlay := func(o *object) bool { return o.zone != noZone && g.rules.Zones[o.zone].InPlay }
	if a.row != b.row && !inPlay(a) && !inPlay(b) {
		a.row, b.row = b.row, a.row
	}
}
