package kernel

import (
	"math/rand/v2"
	"slices"
)

// hiddenCards are the cards that a seat does not know, taken apart into places and faces.
type hiddenCards struct {
	// places are pool by pool. faces are too, in an order that does not depend on which lay where.
	places []ID
	faces  []hiddenFace
	// inert is set if no deal of them puts any trait in force.
	inert bool
}

// A hiddenFace is which card a hidden object is, apart from where it lies.
type hiddenFace struct {
	def   int32
	age   ID
	token objectFlags
}

// collectFaces takes places that are listed pool by pool. Within a pool, it orders the faces by
// their definitions' hashes, and then by age.
func (g *Game) collectFaces(places []ID, into *hiddenCards) {
	// Plain numbers sort several times as fast. Each ends in the age, which leads back to the card.
	const ageBits = 26
	d := &g.dealScratch
	keys := slices.Grow(d.keys[:0], len(places))[:len(places)]
	byAge := slices.Grow(d.byAge[:0], len(g.objects))[:len(g.objects)]
	objects, onePool, first := g.objects, g.rules.hasOnePool(), 0
	for i, id := range places {
		o := &objects[id]
		if !onePool && o.shufflePool != objects[places[first]].shufflePool {
			slices.Sort(keys[first:i])
			first = i
		}
		keys[i] = (g.rules.defs[o.printed].hash>>(ageBits+1)<<1|uint64(o.flags&token))<<ageBits | uint64(g.ages[id])
		byAge[g.ages[id]] = id
	}
	slices.Sort(keys[first:])
	faces := slices.Grow(into.faces[:0], len(places))[:len(places)]
	for i, key := range keys {
		f := &faces[i]
		f.age = ID(key & (1<<ageBits - 1))
		o := &objects[byAge[f.age]]
		f.def, f.token = o.printed, o.flags&token
	}
	d.keys, d.byAge, into.faces = keys, byAge, faces
}

// areInert reports whether none of some cards would have traits in force in the place of any.
func (g *Game) areInert(places []ID) bool {
	var zones, passiveIn zoneSet
	for _, id := range places {
		o := &g.objects[id]
		if o.flags&passiveSource != 0 || o.host != 0 || o.attached != 0 {
			return false
		}
		if o.zone != noZone {
			zones |= 1 << uint(o.zone)
		}
		passiveIn |= g.rules.defs[o.printed].all.passiveIn
	}
	return zones&passiveIn == 0
}

// dealFaces deals the faces at random, each within its pool. The cards have no values of their own.
func (g *Game) dealFaces(hidden *hiddenCards, random *rand.PCG) {
	// Each step reads only its own entry and earlier ones, so the list can turn into the permutation.
	order := g.shuffleSteps(hidden.places, random)
	for i, other := range order {
		order[i] = order[other]
		order[other] = int32(i)
	}
	objects, ages := g.objects, g.ages
	for i, id := range hidden.places {
		o, f := &objects[id], &hidden.faces[order[i]]
		o.def, o.printed, o.flags, ages[id] = f.def, f.def, o.flags&^token|f.token, f.age
	}
	if !hidden.inert {
		g.facesChanged(hidden.places)
	}
}
