package kernel

import "github.com/cantrip-cards/cantrip/engine/view"

// A Destination is where cards go.
type Destination struct {
	// Zone is nil to take cards out of the game.
	Zone *Zone
	// Position is AnyPosition, Bottom, a numbered place, or how many cards are
	// to lie above.
	Position int
	// Keeper is who gets the cards, or NoSeat for their owners. Then a card that is
	// in Zone already stays in the hands that it is in.
	Keeper Seat
	// Owns makes Keeper their owner too.
	Owns     bool
	FaceDown bool
}

// A move is one card's part in a move of several.
type move struct {
	id       ID
	from, to *Zone
	old      stamp
	done     bool
	// turn is the place of the card's controller in the order of play. Events
	// fire in that order, so that how seats are numbered makes no difference.
	turn int8
	// shift is by how much its numbered place changed, on one side of one zone.
	shift int16
}

// A spot is where a move puts a card within its zone.
type spot struct {
	keeper   Seat
	position int
	// stays leaves the card with the keeper and the controller that it has.
	stays bool
}

// listed marks a card only while Move reads its list, which may name it twice.
const listed objectFlags = 1 << 7

// Move moves cards together: each one's leaving is seen by all of them, with
// the values that they had before any left. The first card ends up lowest.
// Cards that do not exist or do not fit stay as they are. Move returns how many
// got to where they were sent.
func (g *Game) Move(ids []ID, to Destination) (arrived int) {
	b := &g.rules.Builtin
	if len(ids) == 1 && g.movePlainly(ids[0], &to) {
		return 1
	}
	g.scan(8 * len(ids))
	mark := len(g.moves)
	for _, id := range ids {
		if from := g.Zone(id); from != nil && g.objects[id].flags&listed == 0 {
			g.objects[id].flags |= listed
			g.moves = append(g.moves, move{id: id, from: from, to: to.Zone, old: g.objects[id].stamp})
		}
	}
	end := len(g.moves)
	for _, id := range ids {
		g.objects[id].flags &^= listed
	}
	if g.live.replaces&b.Move.bit() != 0 {
		for i := mark; i < end; i++ {
			g.replaceMove(i)
		}
	}
	fired, listeners := len(g.pending), len(g.listeners)
	turns := int8(1)
	if g.rules.remembers {
		turns = g.assignTurns(g.moves[mark:end])
		for turn := range turns {
			g.lookBack(g.moves[mark:end], turn, &to)
		}
	}
	for i := mark; i < end; i++ {
		m := &g.moves[i]
		g.relocate(m, &to)
		if m.done && m.to == to.Zone {
			arrived++
		}
	}
	if g.rules.remembers {
		g.follow(g.moves[mark:end], fired, listeners)
	}
	g.restructure()
	if g.live.hears&(b.Enter.bit()|b.Shift.bit()) != 0 {
		for turn := range turns {
			g.arrive(g.moves[mark:end], turn)
		}
	}
	g.moves = g.moves[:mark]
	if len(g.listeners) > listeners {
		g.runAtOnce(listeners)
	}
	return arrived
}

// movePlainly is Move cut down for the commonest case, and reports false for any
// other: one card goes to another zone, and nothing is watching it,
// tied to it or in its way. Games that are observed never come here, so comparing
// their digests shows that the two agree.
func (g *Game) movePlainly(id ID, to *Destination) bool {
	o, z := &g.objects[id], to.Zone
	if g.rules.remembers || g.observer != nil || g.forBots || g.live.hears|g.live.replaces != 0 || g.structural() || len(g.lasting) > 0 ||
		o.zone == noZone || o.flags != 0 || o.host != 0 || o.attached != 0 ||
		z == nil || z.Capacity != 0 || to.FaceDown {
		return false
	}
	from, def, holder, keeper := g.rules.Zones[o.zone], g.rules.defs[o.def], o.controller, to.Keeper
	if keeper == NoSeat {
		keeper = o.owner
	}
	if from == z || from.Fresh || def.all.passiveIn != 0 || keeper == NoSeat && !z.Shared {
		return false
	}
	g.extract(id)
	o.keeper, o.controller = keeper, keeper
	if to.Position == AnyPosition {
		pile := g.alter(z, keeper)
		*pile = append(*pile, id)
	} else {
		g.insert(id, z, to.Position)
	}
	if to.Owns {
		o.passTo(keeper, z)
	}
	inView := from.seenBy[holder+1]
	o.zone, o.stamp, o.seen = int8(z.index), g.tick(), o.seen&inView|z.seenBy[keeper+1]
	if blind := ^(inView | o.seen); blind != 0 && !g.drawing {
		g.forget(from, holder, blind)
	}
	g.recordMove(id, z.hash, to.Position, def)
	if g.watcher != nil {
		g.watchMove(id, from, z, holder)
	}
	return true
}

func (g *Game) recordMove(id ID, zone uint64, position int, def *Def) {
	g.record(recordMove+zone, uint64(id)<<16|uint64(uint8(g.objects[id].keeper))<<8|uint64(uint8(position)), def.hash)
}

// assignTurns returns how many turns it takes to get through the moves.
func (g *Game) assignTurns(moves []move) int8 {
	last := int8(0)
	for i := 0; len(moves) > 1 && i < len(moves); i++ {
		if seat := g.Controller(moves[i].id); seat != NoSeat {
			moves[i].turn = int8(g.distance(seat))
			last = max(last, moves[i].turn)
		}
	}
	return last + 1
}

// arrive fires Enter and Shift, after everything has moved.
func (g *Game) arrive(moves []move, turn int8) {
	for _, m := range moves {
		kind := g.rules.Builtin.Enter
		if m.shift != 0 {
			kind = g.rules.Builtin.Shift
		} else if m.from == m.to {
			continue
		}
		if m.turn == turn && m.done && g.live.hears&kind.bit() != 0 && g.Exists(m.id) {
			e := g.moveEvent(kind, m)
			e.Amount = int(m.shift)
			g.fire(&e)
		}
	}
}

func (g *Game) moveEvent(kind *EventKind, m move) Event {
	e := g.newEvent(kind, m.id, 0, 0)
	e.before = m.old
	if m.from != nil {
		e.from = int8(m.from.index)
	}
	if m.to != nil {
		e.to = int8(m.to.index)
	}
	return e
}

func (g *Game) replaceMove(i int) {
	m := g.moves[i]
	if m.from == m.to || !g.stillThere(&m) {
		return
	}
	e := g.moveEvent(g.rules.Builtin.Move, m)
	if g.replace(&e) {
		g.moves[i].to = g.To(&e)
	} else {
		g.moves[i].old = 0
	}
}

// stillThere reports whether a move is neither cancelled nor overtaken.
func (g *Game) stillThere(m *move) bool {
	o := &g.objects[m.id]
	return o.stamp == m.old && o.zone != noZone
}

// lookBack keeps last-known values and fires Leave, before anything moves.
func (g *Game) lookBack(moves []move, turn int8, to *Destination) {
	leave := g.rules.Builtin.Leave
	for _, m := range moves {
		if m.turn != turn || !g.stillThere(&m) {
			continue
		}
		if _, fits := g.landing(&m, to); !fits || m.from == m.to {
			continue
		}
		if m.from.InPlay {
			g.remember(m.id)
		}
		if g.live.hears&leave.bit() != 0 {
			e := g.moveEvent(leave, m)
			g.fire(&e)
		}
	}
}

// follow points the triggers that a leaving fired at the cards where they are
// now, and drops those of a card that found no room after all.
func (g *Game) follow(moves []move, fired, listeners int) {
	g.scan(len(moves) * (len(g.pending) - fired + len(g.listeners) - listeners))
	stands := func(it *item) bool {
		for _, m := range moves {
			was := Ref{id: m.id, stamp: m.old}
			if !m.done && it.event.Subject == was {
				return false
			}
			if m.done && g.Exists(m.id) {
				if it.self == was {
					it.self = g.RefTo(m.id)
				}
				if it.event.Subject == was {
					it.event.Subject = g.RefTo(m.id)
				}
			}
		}
		return true
	}
	kept := g.pending[:fired]
	for i := fired; i < len(g.pending); i++ {
		if stands(&g.pending[i]) {
			kept = append(kept, g.pending[i])
		}
	}
	g.pending = kept
	left := g.listeners[:listeners]
	for i := listeners; i < len(g.listeners); i++ {
		if stands(&g.listeners[i].item) {
			left = append(left, g.listeners[i])
		}
	}
	g.listeners = left
}

// landing works out who keeps a card and where it lies. It changes m.to when
// the card overflows.
func (g *Game) landing(m *move, to *Destination) (at spot, fits bool) {
	at = spot{keeper: to.Keeper, position: to.Position}
	if m.to != to.Zone {
		at.position = AnyPosition
		if !to.Owns {
			at.keeper = NoSeat
		}
	}
	if at.keeper == NoSeat && m.to == m.from {
		at.keeper, at.stays = g.Controller(m.id), true
		at.position, fits = g.room(m.id, m.to, at.keeper, at.position)
		return at, fits
	}
	if at.keeper == NoSeat {
		at.keeper = g.Owner(m.id)
	}
	if m.to == nil {
		return spot{keeper: at.keeper}, true
	}
	for range 2 {
		if at.keeper == NoSeat && !m.to.Shared {
			raise(view.PanicFault, g.Name(m.id)+" has no owner, so it has no "+m.to.ID+" to move to: let a player Take it")
		}
		at.position, fits = g.room(m.id, m.to, at.keeper, at.position)
		if fits || m.to.Overflow == nil {
			return at, fits
		}
		m.to, at.position = m.to.Overflow, AnyPosition
	}
	return at, false
}

// relocate makes one move, if the card is still there and fits.
func (g *Game) relocate(m *move, to *Destination) {
	if !g.stillThere(m) {
		return
	}
	if at, fits := g.landing(m, to); fits {
		if g.objects[m.id].host != 0 {
			g.setHost(m.id, 0)
		}
		g.land(m, to, at)
	}
}

// land puts a card on its spot. Within a zone that is only a change of place or hands.
func (g *Game) land(m *move, to *Destination, at spot) {
	o := &g.objects[m.id]
	seen, holder, left := o.seen, o.controller, o.position
	inView := g.plainSight(m.id)
	var origin part
	if g.observer != nil {
		origin = g.whereIs(m.id)
	}
	g.extract(m.id)
	if m.from != m.to {
		g.renew(m)
		o.flags &^= faceDown
	} else if m.to.Positions && (m.to.Shared || at.keeper == holder) {
		m.shift = int16(at.position) - left
	}
	// A card with attachments can be reached without a look at its pile.
	if m.from == m.to || o.attached > 0 {
		g.sweep()
	}
	if to.Owns {
		o.passTo(at.keeper, m.to)
	}
	if !at.stays {
		o.keeper, o.controller = at.keeper, at.keeper
	}
	if to.FaceDown {
		o.flags |= faceDown
	}
	zoneHash := uint64(0)
	if m.to != nil {
		g.insert(m.id, m.to, at.position)
		o.seen = seen&inView | g.plainSight(m.id)
		zoneHash = m.to.hash
	}
	if blind := ^(inView | o.seen); blind != 0 && !g.drawing {
		g.forget(m.from, holder, blind)
	}
	m.done = true
	g.recordMove(m.id, zoneHash, at.position, g.Def(m.id))
	if g.observer != nil {
		g.tellMove(m, origin, seen|o.seen)
	}
	if g.watcher != nil && !at.stays {
		g.watchMove(m.id, m.from, m.to, holder)
	}
	if m.to == nil || o.flags&token != 0 && m.from.InPlay && !m.to.InPlay {
		g.vanish(m.id)
	} else if o.flags&carrying != 0 || o.attached > 0 || g.Def(m.id).all.passiveIn != 0 {
		g.review(m.id)
	}
}

// renew makes a card that changes zones a new object.
func (g *Game) renew(m *move) {
	o := &g.objects[m.id]
	o.stamp = g.tick()
	if o.def != o.printed {
		o.def = o.printed
		g.sweep()
	}
	if m.from.Fresh {
		g.dropRow(o)
		g.shed(m.id)
	}
	if len(g.lasting)+len(g.scheduled) > 0 {
		g.dropLasting(m.id)
		g.expire(func(until Duration, source Ref, _ Seat) bool { return until == WhileHere && source.id == m.id })
	}
}

// vanish takes a card out of the game for good.
func (g *Game) vanish(id ID) {
	if g.Exists(id) {
		g.extract(id)
	}
	g.shed(id)
	g.review(id)
}

func (g *Game) tellMove(m *move, origin part, seen seatSet) {
	card, was := part{text: g.plainName(m.id), seen: seen}, Ref{id: m.id, stamp: m.old}
	if m.to == nil {
		g.tell(allSeats, view.MoveTopic, was, card, " leaves the game")
		return
	}
	g.tell(allSeats, view.MoveTopic, was, card, " moves from ", origin, " to ", g.whereIs(m.id))
}

// Create makes a card, which enters a zone. A token is gone once it leaves
// play. Create returns zero if there is no room.
func (g *Game) Create(def *Def, owner Seat, z *Zone, isToken bool) ID {
	id := g.Place(def, owner, z, AnyPosition)
	if id == 0 && z.Overflow != nil {
		z = z.Overflow
		id = g.Place(def, owner, z, AnyPosition)
	}
	if id == 0 {
		return 0
	}
	if g.firstMade == 0 {
		g.firstMade = id
	}
	if isToken {
		g.objects[id].flags |= token
	}
	g.record(recordCreate+z.hash, uint64(owner), def.hash)
	if g.watcher != nil {
		g.watchMove(id, nil, z, NoSeat)
	}
	if g.observer != nil {
		g.tell(allSeats, view.MoveTopic, id, " is created in ", g.whereIs(id))
	}
	g.restructure()
	e := g.moveEvent(g.rules.Builtin.Enter, move{id: id, to: z})
	g.announce(&e)
	return id
}

// Draw moves the top card of the deck to a seat's hand. It returns zero if the
// draw was replaced or there was no card to take, and more reports whether
// drawing again is of any use.
func (g *Game) Draw(seat Seat) (drawn ID, more bool) {
	r := g.rules
	if r.DrawFrom == nil || r.DrawTo == nil {
		raise(view.PanicFault, "this game has no zones to draw from and to")
	}
	if g.live.replaces&r.Builtin.Draw.bit() != 0 {
		if e := g.newEvent(r.Builtin.Draw, Player(seat), 0, 1); !g.replace(&e) {
			return 0, true
		}
	}
	pile := g.Pile(r.DrawFrom, seat)
	if len(pile) == 0 {
		g.steer() // Whether this does anything depends on who listens, which no footprint tells.
		g.announceDraw(r.Builtin.Exhausted, seat, 0)
		return 0, g.live.hears&r.Builtin.Exhausted.bit() != 0
	}
	top := [1]ID{pile[len(pile)-1]}
	g.drawing = true
	g.Move(top[:], Destination{Zone: r.DrawTo, Position: AnyPosition, Keeper: seat, Owns: true})
	g.drawing = false
	if g.Zone(top[0]) == r.DrawFrom {
		return 0, false
	}
	g.announceDraw(r.Builtin.Draw, seat, top[0])
	return top[0], true
}

func (g *Game) announceDraw(kind *EventKind, seat Seat, card ID) {
	if g.live.hears&kind.bit() != 0 {
		e := g.newEvent(kind, Player(seat), card, 1)
		g.announce(&e)
	}
}
