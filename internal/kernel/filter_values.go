package kernel

import (
	"cmp"
	"slices"
)

// A ValueMask is a set of printed values, of any stats. Each value of a stat with few distinct
// values gets a bit, and each definition gets the bits of its values. Testing a card for any of
// several values is then one AND. The zero value is the empty set.
type ValueMask struct {
	values uint64
	// stats is the footprint of the stats, or noValueBits if one of them has no bits.
	stats uint64
}

const noValueBits = ^uint64(0)

// maxValueBitRange is how far apart the values of a stat may lie for it to get bits.
const maxValueBitRange = 1024

// prepareValueBits hands out the 64 bits, first to the stats with the fewest distinct values.
func (r *Rules) prepareValueBits() {
	var stats []*Stat
	values := map[*Stat][]Value{}
	for _, st := range r.Stats {
		st.valueBits.stats = noValueBits
		if st.Pack != "" && (st.Kind == IntStat || st.Kind == BoolStat || st.Kind == EnumStat) {
			values[st] = distinctValues(r.columnOf(st))
			stats = append(stats, st)
		}
	}
	slices.SortStableFunc(stats, func(a, b *Stat) int { return cmp.Compare(len(values[a]), len(values[b])) })
	r.valueBits = make([]uint64, len(r.defs))
	used := 0
	for _, st := range stats {
		printed := values[st]
		spread := uint64(printed[len(printed)-1] - printed[0])
		if used+len(printed) > 64 || spread >= maxValueBitRange {
			continue
		}
		st.valueBits = statValueBits{lowest: printed[0], values: make([]uint64, spread+1), stats: st.bothSides()}
		for _, v := range printed {
			st.valueBits.values[v-printed[0]] = 1 << used
			used++
		}
		for def, v := range r.columnOf(st) {
			r.valueBits[def] |= st.valueBits.values[v-printed[0]]
		}
	}
}

// distinctValues returns the distinct values, sorted. It stops once there are more than 64.
func distinctValues(values []Value) (few []Value) {
	for i := 0; i < len(values) && len(few) <= 64; i++ {
		if i == 0 || values[i] != values[i-1] && !slices.Contains(few, values[i]) {
			few = append(few, values[i])
		}
	}
	slices.Sort(few)
	return few
}

// statValueBits has the bit of each value of a stat, from the lowest on.
type statValueBits struct {
	lowest Value
	values []uint64
	stats  uint64
}

// of returns a value's bit, or zero if it has none.
func (b *statValueBits) of(v Value) uint64 {
	if i := uint64(v - b.lowest); i < uint64(len(b.values)) {
		return b.values[i]
	}
	return 0
}

// Add adds a stat's value.
func (m *ValueMask) Add(st *Stat, v Value) {
	m.stats |= st.valueBits.stats
	m.values |= st.valueBits.of(v)
}

// AppendNonZero appends, top first, the cards of a pile for which a stat is not zero, or with
// positive those for which it is above zero. cards must have room for the whole pile.
func (g *Game) AppendNonZero(cards []ID, z *Zone, seat Seat, st *Stat, positive bool) []ID {
	pile := g.ScanPile(z, seat)
	if len(pile) == 0 {
		return cards
	}
	if g.inForce.stats&st.mask != 0 {
		for _, id := range slices.Backward(pile) {
			if v := g.Get(id, st); v > 0 || v < 0 && !positive {
				cards = append(cards, id)
			}
		}
		return cards
	}
	if z.Shared {
		g.ReadEverywhere(st)
	} else {
		g.readStats(1 << g.objects[pile[0]].statBit(st))
	}
	objects, own, printed := g.objects, g.values[st.index:], g.rules.printed[st.column:]
	n, room := len(cards), cards[:cap(cards)]
	for i := len(pile) - 1; i >= 0; i-- {
		o := &objects[pile[i]]
		// Masks and counting spare branches that go either way.
		stored := own[o.row]
		unset := -Bool(stored == 0)
		v := printed[o.def]&unset | (stored^unsetBit)&^unset
		room[n] = pile[i]
		n += int(Bool(v > 0) | Bool(v < 0)&^Bool(positive))
	}
	return room[:n]
}

// MatchValues returns a bit for each card that has one of the values. The lowest bit is the last
// card's. It reports false if the mask cannot be used: a stat has no bits, was reprinted or may be
// modified, there are more than 64 cards, or a card has values of its own.
func (g *Game) MatchValues(ids []ID, m ValueMask) (hits uint64, ok bool) {
	if m.stats == noValueBits || (g.inForce.stats|g.rules.reprinted)&m.stats != 0 || len(ids) > 64 {
		return 0, false
	}
	g.readStats(m.stats)
	objects, bitsByDef, rows := g.objects, g.rules.valueBits, int32(0)
	for _, id := range ids {
		o := &objects[id]
		rows |= o.row
		hits = hits<<1 | uint64(Bool(bitsByDef[o.def]&m.values != 0))
	}
	return hits, rows == 0
}
