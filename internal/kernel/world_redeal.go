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
// The deal fires no event. The game's own random numbers stay as they are: see Reseed.
func (g *Game) Redeal(seat Seat, seed uint64, keep ...ID) {
	seat, random := g.viewer(seat), rng.New(seed)
	g.forEachNestedGame(keep, func(g *Game, keep []ID) {
		places := slices.DeleteFunc(g.hiddenPlaces(seat, keep), func(id ID) bool {
			return g.objects[id].def != g.objects[id].printed || g.hasAbilityUnderWay(id)
		})
		g.shuffleFaces(places, &random)
	})
}

// Reseed gives the game other random numbers from now on.
func (g *Game) Reseed(seed uint64) { g.rng = rng.New(seed) }

// forEachNestedGame changes this game and each outer game that waits for it. Only this one gets keep.
func (g *Game) forEachNestedGame(keep []ID, change func(g *Game, keep []ID)) {
	change(g, keep)
	if g.outer != nil {
		// Clones share the outer state, so it is changed in a copy.
		outer := &Game{rules: g.rules}
		outer.copyFrom(g.outer)
		outer.forEachNestedGame(nil, change)
		g.outer = &outer.state
	}
}

// A shufflePool is whose a card is by public knowledge: a seat, or for a card that began as
// nobody's, the complement of its zone's index. A redeal exchanges only cards of one pool. The
// real owner will not do, since that would leak which cards a player has taken unseen.
type shufflePool int8

func shufflePoolOf(owner Seat, z *Zone) shufflePool {
	if owner == NoSeat {
		return ^shufflePool(z.index)
	}
	return shufflePool(owner)
}

// changeOwner is for a card that is on its way to a zone, or to none. Its pool changes only if
// everyone can see that.
func (o *object) changeOwner(owner Seat, z *Zone) {
	o.owner = owner
	if owner != NoSeat && (o.seen == allSeats || z != nil && z.Sight == Everyone) {
		o.shufflePool = shufflePool(owner)
	}
}

// poolKeyOf returns a key for a card's pool that does not depend on the order of linking.
func (g *Game) poolKeyOf(id ID) uint64 { return g.poolKey(g.objects[id].shufflePool) }

func (g *Game) poolKey(h shufflePool) uint64 {
	switch {
	case g.rules.DrawFrom != nil && g.rules.DrawFrom.Shared:
		return 0
	case h < 0:
		return g.rules.Zones[^h].hash
	default:
		return uint64(h)
	}
}

// dealScratch is the working memory of a redeal.
type dealScratch struct {
	zones  []*Zone
	places []ID
	// taken is what collectFaces last found, faces is the same sorted, and spare is a buffer.
	faces, taken, spare []hiddenFace
}

// A hiddenFace is which card a hidden object is, apart from where it lies.
type hiddenFace struct {
	pool, hash uint64
	def        int32
	age        ID
	token      objectFlags
}

func (g *Game) zonesByHash() []*Zone {
	d := &g.dealScratch
	if d.zones == nil {
		d.zones = slices.SortedFunc(slices.Values(g.rules.Zones), func(a, b *Zone) int { return cmp.Compare(a.hash, b.hash) })
	}
	return d.zones
}

// hiddenPlaces lists the cards that a seat does not know, pool by pool. It is valid until the next call.
func (g *Game) hiddenPlaces(seat Seat, keep []ID) []ID {
	places := g.placesInOrder(seat, keep)
	slices.SortStableFunc(places, func(a, b ID) int { return cmp.Compare(g.poolKeyOf(a), g.poolKeyOf(b)) })
	return places
}

// placesInOrder lists the same cards by zone and position. Those that left the game unseen come last.
func (g *Game) placesInOrder(seat Seat, keep []ID) []ID {
	d := &g.dealScratch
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
		if g.poolKeyOf(id) != g.poolKeyOf(places[first]) {
			first = i
		}
		g.swapFaces(id, places[first+rng.Below(random, i-first+1)])
	}
	for _, id := range places {
		g.updatePassiveSources(id)
	}
	g.inForceChanged()
}

func (g *Game) hasAbilityUnderWay(id ID) bool {
	r := g.RefTo(id)
	of := func(it item) bool { return it.self == r }
	return slices.ContainsFunc(g.stack, of) || slices.ContainsFunc(g.pending, of) || g.pendingSubGame.self == r
}

// swapFaces exchanges what two cards are. Their own values move with them, except in play, where
// those record what has happened to the object in that place.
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

// collectFaces lists the faces of some cards in a canonical order, which does not depend on
// which lay where.
func (g *Game) collectFaces(places []ID) {
	for id := ID(len(g.ages)); int(id) < len(g.objects); id++ {
		g.ages = append(g.ages, id)
	}
	d := &g.dealScratch
	faces := d.spare[:0]
	for _, id := range places {
		o := &g.objects[id]
		faces = append(faces, hiddenFace{g.poolKeyOf(id), g.PrintedDef(id).hash + uint64(o.flags&token), o.printed, g.ages[id], o.flags & token})
	}
	// The worlds of one prompt mostly begin with the same faces.
	d.spare = faces
	if slices.Equal(faces, d.taken) {
		return
	}
	d.taken, d.spare, d.faces = faces, d.taken, append(d.faces[:0], faces...)
	slices.SortFunc(d.faces, func(a, b hiddenFace) int {
		switch {
		case a.pool != b.pool:
			return cmp.Compare(a.pool, b.pool)
		case a.hash != b.hash:
			return cmp.Compare(a.hash, b.hash)
		}
		return int(a.age - b.age)
	})
}

// dealFaces deals the collected faces at random, each within its pool.
func (g *Game) dealFaces(places []ID, random *rand.PCG) {
	for i, f := range g.dealScratch.faces {
		o := &g.objects[places[i]]
		o.def, o.printed, o.flags, g.ages[places[i]] = f.def, f.def, o.flags&^token|f.token, f.age
	}
	g.shuffleFaces(places, random)
}

// Age orders objects by when they were made. In a bot's world, a hidden card has the
// age of the one that it stands for.
func (g *Game) Age(id ID) int {
	if int(id) < len(g.ages) {
		return int(g.ages[id])
	}
	return int(id)
}
