package kernel

import "github.com/cantrip-cards/cantrip/engine/view"

const valueCacheSize = 256

type cachedValue struct {
	id       ID
	property property
	// A perVersion value is valid while version equals Game.version, and the others while it equals
	// Game.epoch and the object still has this stamp.
	lifetime cacheLifetime
	stamp    stamp
	version  uint64
	value    Value
	read     footprint
}

// A cacheLifetime says how long a derived value may be cached.
type cacheLifetime uint8

const (
	// perVersion is for a value whose modifiers read the game. Any write ends it.
	perVersion cacheLifetime = iota
	// perEpoch is for a value that only invalidateAll can change.
	perEpoch
	// perEpochOffset is for an integer whose modifiers add constants. Their sum is cached
	// like a perEpoch value, and added to the stored value and the counters on each read.
	perEpochOffset
)

// derive returns the value of a property with all modifiers applied, from the cache if possible.
func (g *Game) derive(id ID, p property) Value {
	if g.valueCache == nil {
		g.valueCache = new([valueCacheSize]cachedValue)
	}
	c := &g.valueCache[(uint32(id)*13+uint32(p)*7)%valueCacheSize]
	switch {
	case c.id != id || c.property != p:
	case c.lifetime == perVersion:
		if c.version == g.version {
			g.read.add(c.read)
			return c.value
		}
	case c.version != g.epoch || c.stamp != g.objects[id].stamp:
	case c.lifetime == perEpoch:
		return c.value
	default:
		return g.storedWithCounters(id, g.rules.Stats[p]) + c.value
	}
	return g.deriveAndCache(c, id, p)
}

func (g *Game) deriveAndCache(c *cachedValue, id ID, p property) Value {
	if v, lifetime := g.unmodifiedValue(id, p); lifetime != perVersion {
		*c = cachedValue{id: id, property: p, lifetime: lifetime, stamp: g.objects[id].stamp, version: g.epoch}
		if lifetime == perEpoch {
			c.value = v
		}
		return v
	}
	for i, d := range g.deriving {
		if d.id == id && d.property == p {
			if !d.filtering {
				raise(view.CycleFault, "a value depends on itself: "+g.describeCycle(i))
			}
			g.provisional = true
			return d.base
		}
	}
	mark, scope := len(g.terms), g.beginReads()
	v, lifetime := g.compute(id, p)
	g.terms = g.terms[:mark]
	switch {
	case g.provisional:
		g.provisional = len(g.deriving) > 0
	case lifetime == perVersion:
		*c = cachedValue{id: id, property: p, version: g.version, value: v, read: g.read}
	default:
		*c = cachedValue{id: id, property: p, lifetime: lifetime, stamp: g.objects[id].stamp, version: g.epoch, value: v}
		if lifetime == perEpochOffset {
			c.value -= g.storedWithCounters(id, g.rules.Stats[p])
		}
	}
	g.read.add(scope.outer)
	return v
}

// unmodifiedValue is the fast path for a card that no modifier can reach. It returns perVersion,
// and no value, if it does not apply.
func (g *Game) unmodifiedValue(id ID, p property) (Value, cacheLifetime) {
	o, r := &g.objects[id], g.rules
	if g.inForce.nonLocal&p.bit() != 0 || o.zone == noZone || o.attached != 0 || r.defs[o.def].all.stats|r.defs[o.def].all.tags != 0 || g.hasLasting(id) {
		return 0, perVersion
	}
	if p.isTag() {
		if t := r.Tags[^p]; !t.Keyword || g.inForce.nonLocal&t.affectedBy == 0 {
			return Bool(g.Def(id).HasTag(t)), perEpoch
		}
		return 0, perVersion
	}
	switch st := r.Stats[p]; g.lifetimeOf(id, st, nil) {
	case perEpoch:
		return g.Base(id, st), perEpoch
	case perEpochOffset:
		return g.storedWithCounters(id, st), perEpochOffset
	}
	return 0, perVersion
}

// storedWithCounters returns the stored value of an integer stat plus what counters add to it.
func (g *Game) storedWithCounters(id ID, st *Stat) Value {
	o := &g.objects[id]
	v := g.storedIn(o, st)
	for _, c := range st.counters {
		if n := g.storedIn(o, c.Stat); n != 0 {
			v += truncate(float64(int(n) * c.Amount))
		}
	}
	return v
}

// lifetimeOf returns the lifetime of a value whose terms were computed with an empty footprint. The
// stat is nil for a tag.
func (g *Game) lifetimeOf(id ID, st *Stat, terms []term) cacheLifetime {
	switch b := &g.rules.Builtin; {
	case st == nil || st == b.Controller || st == b.Identity:
		return perEpoch
	case st.Kind == DecimalStat || g.Def(id).formulas&st.mask != 0:
		return perVersion
	}
	for i := range terms {
		if terms[i].Op != Add {
			return perVersion
		}
	}
	return perEpochOffset
}
