package kernel

// This file alone decides what a seat may see. Each object has the set of seats that know which
// card it is, in object.seen. Views, prompts and the log show nothing beyond that.

// seatsWithSight returns the seats that can see something that has Sight s and belongs to holder.
func (g *Game) seatsWithSight(s Sight, holder Seat) (seats seatSet) {
	switch s {
	case Everyone:
		return allSeats
	case OwnerOnly:
		return seatBit(holder)
	case TeamOnly:
		for seat := Seat(0); holder != NoSeat && int(seat) < g.seats; seat++ {
			if !g.Opposed(seat, holder) {
				seats |= seatBit(seat)
			}
		}
	}
	return seats
}

// prepareSight works out once, for each seat, who sees its cards in z.
func (z *Zone) prepareSight(r *Rules) {
	full := Game{rules: r}
	full.seats = r.MaxPlayers
	for holder := NoSeat; int(holder) < r.MaxPlayers; holder++ {
		// NoSeat is -1, so the entries are shifted by one.
		z.seenBy[holder+1] = full.seatsWithSight(z.Sight, holder)
	}
}

// locationSight returns the seats that see a card because of where it lies, leaving out those who
// only remember it.
func (g *Game) locationSight(id ID) seatSet {
	o := &g.objects[id]
	return g.rules.Zones[o.zone].sightOf(o)
}

// sightOf is locationSight for a card that is known to lie in z.
func (z *Zone) sightOf(o *object) seatSet {
	seats := z.seenBy[o.controller+1]
	if o.flags&faceDown != 0 {
		seats &= seatBit(o.controller)
	}
	return seats
}

// statSight returns who may know the value of an object's stat.
func (g *Game) statSight(id ID, st *Stat) seatSet {
	return g.objects[id].seen & g.seatsWithSight(st.Sight, g.Controller(id))
}

// Sees reports whether a seat knows which card id is. NoSeat, a spectator,
// knows what all players do.
func (g *Game) Sees(seat Seat, id ID) bool { return hasSeat(g.objects[id].seen, seat) }

// canLocate reports whether a seat can point at a card in a zone: it knows the
// card, or sees its back.
func (g *Game) canLocate(seat Seat, id ID) bool {
	o := &g.objects[id]
	return hasSeat(o.seen|g.seatsWithSight(g.rules.Zones[o.zone].Sight, o.controller), seat)
}

// viewer returns the seat, or NoSeat, a spectator, if the game has no such seat.
func (g *Game) viewer(seat Seat) Seat {
	if seat < 0 || int(seat) >= g.seats {
		return NoSeat
	}
	return seat
}

func hasSeat(seats seatSet, seat Seat) bool {
	if seat == NoSeat {
		return seats == allSeats
	}
	return seats&seatBit(seat) != 0
}

// forgetPile makes seats forget which cards are in a pile, after one has left it unseen. Otherwise
// the remaining cards would reveal which one that was.
//
//go:noinline
func (g *Game) forgetPile(z *Zone, holder Seat, seats seatSet) {
	pile := g.Pile(z, holder)
	g.chargeScan(len(pile) / 8)
	for _, id := range pile {
		if o := &g.objects[id]; o.seen&seats != 0 {
			o.seen = o.seen&^seats | g.locationSight(id)
		}
	}
}

// Reveal shows a card to one seat, or with NoSeat to all. They know it until it
// is shuffled or leaves their sight.
func (g *Game) Reveal(id ID, to Seat) {
	seats, verb := allSeats, " is revealed"
	if to != NoSeat {
		seats, verb = seatBit(to), " is shown to "
	}
	g.objects[id].seen |= seats
	g.addToDigest(digestReveal, uint64(id), uint64(seats))
	switch {
	case g.observer == nil:
	case to == NoSeat:
		g.logLine(allSeats, g.RefTo(id), id, verb)
	default:
		g.logLine(allSeats, id, verb, Player(to))
	}
}

// FaceDown reports whether a card lies face down.
func (g *Game) FaceDown(id ID) bool { return g.objects[id].flags&faceDown != 0 }

// Flip turns a card face down, which hides it from all but its controller, or
// face up.
func (g *Game) Flip(id ID, down bool) {
	if g.FaceDown(id) == down {
		return
	}
	o := &g.objects[id]
	before := o.seen
	o.flags ^= faceDown
	o.seen = g.locationSight(id)
	g.invalidateAndRecheck()
	g.addToDigest(digestFlip, uint64(id), uint64(Bool(down)))
	if g.observer != nil {
		side := " is turned face up"
		if down {
			side = " is turned face down"
		}
		g.logLine(allSeats, linePart{text: g.unmodifiedName(id), seen: before | o.seen}, side)
	}
	g.updateControlAndCopies()
}
