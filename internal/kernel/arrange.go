package kernel

// An Arrangement is a card in a position that is laid out by hand.
type Arrangement struct {
	Def  *Def
	Zone *Zone
	// Position is a numbered place. With AnyPosition the card goes after those
	// that are there: under them, or to the first free place.
	Position          int
	Owner, Controller Seat
	FaceDown, Token   bool
}

// Arrange lays a card out, which is no event. It returns zero if there is no room.
func (g *Game) Arrange(a Arrangement) ID {
	if a.Position == AnyPosition && !a.Zone.Positions {
		a.Position = Bottom
	}
	if a.Controller == NoSeat {
		a.Controller = a.Owner
	}
	id := g.Place(a.Def, a.Controller, a.Zone, a.Position)
	if id != 0 {
		o := &g.objects[id]
		if a.Token {
			o.flags |= token
		}
		o.owner = a.Owner
		if a.FaceDown {
			o.flags |= faceDown
			o.seen = g.locationSight(id)
		}
	}
	return id
}

// Preset is Set for a position that is laid out by hand: it is no event.
func (g *Game) Preset(id ID, st *Stat, v Value) {
	g.values[g.ownRow(id)+st.index] = max(v, unsetBit+1) ^ unsetBit
	g.invalidateAndRecheck()
}

// SetTurn puts a starting position in a player's turn, in the middle of a phase.
func (g *Game) SetTurn(turn int, active Seat, p *Phase) {
	g.turn, g.active, g.priority = turn, active, active
	if p != nil {
		g.phase = int16(p.index)
	}
	g.invalidateAndRecheck()
}

// UpdateControlAndCopies lets the modifiers of a position that was laid out by hand decide
// who controls each card and what it is a copy of.
func (g *Game) UpdateControlAndCopies() { g.updateControlAndCopies() }
