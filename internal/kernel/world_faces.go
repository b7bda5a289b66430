package kernel

import (
	"cmp"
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
	pool, hash uint64
	def        int32
	age        ID
	token      objectFlags
}

func (g *Game) collectFaces(places []ID, into *hiddenCards) {
	for id := ID(len(g.ages)); int(id) < len(g.objects); id++ {
		g.ages = append(g.ages, id)
	}
	faces := slices.Grow(into.faces[:0], len(places))[:len(places)]
	for i, id := range places {
		o, f := &g.objects[id], &faces[i]
		f.def, f.age, f.token = o.printed, g.ages[id], o.flags&token
		f.pool, f.hash = g.poolKey(o.shufflePool), g.rules.defs[o.printed].hash+uint64(f.token)
	}
	slices.SortFunc(faces, func(a, b hiddenFace) int {
		switch {
		case a.pool != b.pool:
			return cmp.Compare(a.pool, b.pool)
		case a.hash != b.hash:
			return cmp.Compare(a.hash, b.hash)
		}
		return int(a.age - b.age)
	})
	into.faces = faces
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
