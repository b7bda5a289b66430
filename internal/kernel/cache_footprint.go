package kernel

// A footprint is a set of things in a game that can change without anything else
// doing so. Every read of one is noted, so what a query found out can be kept until
// one of those that it read is written. Any other change is sweeping: it ends all
// that was kept.
//
// Things may share a bit, which costs only time.
type footprint struct {
	// stats has a bit for each stat of the objects of each controller.
	stats uint64
	// regions has a bit for each pile, and the three below. Whoever holds a card has
	// read the pile that it lies in, unless its move is sweeping.
	regions uint64
}

const (
	turnRegion = 61 + iota
	phaseRegion
	stackRegion
)

// allRegions is read by what may come upon a card in any pile.
const allRegions = ^uint64(0)

func (f *footprint) add(o footprint) {
	f.stats |= o.stats
	f.regions |= o.regions
}

func (o *object) statBit(st *Stat) uint32 {
	return (uint32(st.index) + uint32(uint8(o.controller))<<5) & 63
}

func (g *Game) readStat(o *object, st *Stat) { g.read.stats |= 1 << o.statBit(st) }

func (g *Game) readRegion(place int32) { g.read.regions |= 1 << (uint32(place) & 63) }

// readStack notes a look at the stack, whose items' cards may lie anywhere.
func (g *Game) readStack() {
	g.readRegion(stackRegion)
	if len(g.stack) > 0 {
		g.read.regions = allRegions
	}
}

func (g *Game) wroteStat(o *object, st *Stat) {
	g.version++
	g.memo.valid &^= g.memo.statReaders[o.statBit(st)]
}

func (g *Game) wroteRegion(place int32) {
	g.version++
	g.memo.valid &^= g.memo.regionReaders[place&63]
}

// invalidateAll notes a change that any query may depend on.
func (g *Game) invalidateAll() {
	g.version++
	g.epoch, g.memo.valid = g.version, 0
}

// invalidateAndRecheck is sweep for a change that the rules' check must see.
func (g *Game) invalidateAndRecheck() {
	g.invalidateAll()
	g.needsCheck = true
}

// stackChanged notes a change to the stack.
func (g *Game) stackChanged() {
	g.wroteRegion(stackRegion)
	g.needsCheck = true
}
