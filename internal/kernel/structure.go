package kernel

// restructure gives cards the controller and identity that modifiers ask for.
// These two decide where a card lies and which traits it carries, so they are
// stored and not worked out on each read.
func (g *Game) restructure() {
	if g.structural() {
		g.restructureAll()
	}
}

func (g *Game) structural() bool { return g.restructured || g.live.stats&g.rules.structure != 0 }

func (g *Game) restructureAll() {
	bit := g.rules.asks.structure.of(0)
	if g.memo.valid&bit != 0 {
		return
	}
	in := g.inquire()
	// Out of play only a lasting change counts, whose start and end are sweeping.
	for z, seat := range g.everyPile() {
		if z.InPlay {
			g.readPlace(z.pileFor(seat))
		}
	}
	g.restructureEach()
	g.answered(in, bit)
}

func (g *Game) restructureEach() {
	g.scan(len(g.objects))
	b := &g.rules.Builtin
	// Only a modifier in force, or the end of one, can change either.
	copying := g.live.stats&b.Identity.bit() != 0
	stealing := g.live.stats&b.Controller.bit() != 0
	g.restructured = false
	for i := range g.objects {
		id, o := ID(i), &g.objects[i]
		if o.zone == noZone || !copying && g.rules.inPlay&(1<<(o.zone&63)) == 0 && o.def == o.printed && o.controller == o.keeper {
			continue
		}
		z := g.Zone(id)
		if g.objects[id].def != g.objects[id].printed || copying && (z.InPlay || g.hasLasting(id)) {
			g.reidentify(id, int32(g.derive(id, statProperty(b.Identity))))
			stealing = g.live.stats&b.Controller.bit() != 0
		}
		if z.InPlay && (stealing || g.objects[id].controller != g.objects[id].keeper) {
			g.handOver(id, z, Seat(g.derive(id, statProperty(b.Controller))))
		}
		if o := &g.objects[id]; o.def != o.printed || o.controller != o.keeper {
			g.restructured = true
		}
	}
}

func (g *Game) hasLasting(id ID) bool {
	g.scan(len(g.lasting))
	for i := range g.lasting {
		if g.lasting[i].on.id == id {
			return true
		}
	}
	return false
}

func (g *Game) reidentify(id ID, def int32) {
	if g.objects[id].def != def {
		g.objects[id].def = def
		g.review(id)
		g.touch()
	}
}

// handOver changes a card's controller, unless the new one has no room.
func (g *Game) handOver(id ID, z *Zone, seat Seat) {
	o := &g.objects[id]
	if o.controller == seat {
		return
	}
	if z.Shared {
		o.controller = seat
	} else if position, ok := g.room(id, z, seat, AnyPosition); ok {
		g.extract(id)
		o.controller = seat
		g.insert(id, z, position)
	} else {
		return
	}
	o.seen |= g.plainSight(id)
	g.touch()
	g.record(recordControl, uint64(id), uint64(seat))
	if g.observer != nil {
		g.tell(allSeats, seat.String()+" now controls ", id)
	}
	e := g.newEvent(g.rules.Builtin.Control, id, 0, 0)
	g.announce(&e)
}
