package kernel

// A bot tries each of its options in the same world, and so goes back to one state again and again.
// A value that was derived before anything in its footprint had been written is that state's too,
// and need not be derived on the next visit.

// maxRevisitValues bounds what a visit has to copy.
const maxRevisitValues = 64

// revisitValues are the cached values that hold in one captured state.
type revisitValues struct {
	// snapshot and capture identify the state: see Snapshot.captures.
	snapshot *Snapshot
	capture  uint64
	rules    *Rules
	// version is Game.version at the start of the latest visit, and clock the state's clock.
	version uint64
	clock   stamp
	values  []cachedValue
}

// beginVisits starts to collect the values of a snapshot of the present state, in place of any other's.
func (g *Game) beginVisits(s *Snapshot) {
	g.invalidateAll()
	g.revisit = revisitValues{s, s.captures, g.rules, g.version, g.clock, g.revisit.values[:0]}
}

// resumeVisit fills the value cache of a game that has just been restored from a snapshot, if that
// is the one whose values are being collected.
func (g *Game) resumeVisit(s *Snapshot) {
	r := &g.revisit
	if r.snapshot != s || r.capture != s.captures || r.rules != g.rules {
		return
	}
	r.version = g.version
	for i := range r.values {
		c := g.valueSlot(r.values[i].id, r.values[i].property)
		*c = r.values[i]
		c.version = g.version
	}
}

// keepForRevisits collects a value that has just been derived, if it held when the visit began.
func (g *Game) keepForRevisits(c *cachedValue) {
	r := &g.revisit
	if c.stamp <= r.clock && len(r.values) < maxRevisitValues && !g.writtenSince(&c.read, r.version) {
		r.values = append(r.values, *c)
	}
}
