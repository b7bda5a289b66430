package kernel

// A footprint is the read set of a query: the stats and regions that it has read. A cached result
// stays valid until something in its footprint is written. State that has no bit here, such as
// attachments or who controls a card, calls [Game.invalidateAll] when it changes.
//
// Several things may share a bit. That causes needless invalidation, but no wrong result.
// docs/developing/caches.md explains the whole scheme.
type footprint struct {
	// stats has a bit for each pair of a stat and a controller: see statBit.
	stats uint64
	// regions has a bit for each pile, and for the turn, the phase and the stack. Reading a card's
	// zone notes nothing. A query gets its cards by reading their piles, so it already depends on
	// those, and a move that this does not cover calls invalidateAll.
	regions uint64
}

const (
	turnRegion = 61 + iota
	phaseRegion
	stackRegion
)

// allRegions is the footprint of a read that may reach a card in any pile.
const allRegions = ^uint64(0)

func (f *footprint) add(o footprint) {
	f.stats |= o.stats
	f.regions |= o.regions
}

// statBit returns the bit of an object's stat. It is 32 places on for an odd controller,
// so that with two players a write to one side leaves the queries about the other valid.
func (o *object) statBit(st *Stat) uint32 {
	return (uint32(st.index) + uint32(uint8(o.controller))<<5) & 63
}

func (g *Game) readStat(o *object, st *Stat) { g.read.stats |= 1 << o.statBit(st) }

func (g *Game) readRegion(region int32) { g.read.regions |= 1 << (uint32(region) & 63) }

// readStack notes a read of the stack. The cards of its items may lie in any pile.
func (g *Game) readStack() {
	g.readRegion(stackRegion)
	if len(g.stack) > 0 {
		g.read.regions = allRegions
	}
}

func (g *Game) wroteStat(o *object, st *Stat) { g.wroteStatBit(o.statBit(st)) }

func (g *Game) wroteStatBit(bit uint32) {
	g.version++
	g.written.stats[bit&63] = g.version
	g.memo.valid &^= g.memo.statReaders[bit&63]
}

func (g *Game) wroteRegion(region int32) {
	g.version++
	g.written.regions[region&63] = g.version
	g.memo.valid &^= g.memo.regionReaders[region&63]
}

// invalidateAll empties every cache, after a change that no footprint tracks.
func (g *Game) invalidateAll() {
	g.version++
	g.epoch, g.memo.valid = g.version, 0
}

// invalidateAndRecheck is invalidateAll that also has the rules' check run again.
func (g *Game) invalidateAndRecheck() {
	g.invalidateAll()
	g.needsCheck = true
}

// stackChanged notes a write to the stack, and has the rules' check run again.
func (g *Game) stackChanged() {
	g.wroteRegion(stackRegion)
	g.needsCheck = true
}
