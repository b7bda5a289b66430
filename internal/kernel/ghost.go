package kernel

import "slices"

// A lastHost is what a ghost's card was attached to when it left.
type lastHost struct {
	ghost ID
	host  Ref
}

// RefTo remembers an object as it is now.
func (g *Game) RefTo(id ID) Ref { return Ref{id: id, stamp: g.objects[id].stamp} }

// current reports whether r's object is still what it was.
func (g *Game) current(r Ref) bool { return g.objects[r.id].stamp == r.stamp && g.Exists(r.id) }

// Recall returns r's object, or its last-known values if it has moved since.
// Those read like a card but do not exist. It returns zero if none were kept.
func (g *Game) Recall(r Ref) ID {
	if r.id == 0 || g.current(r) {
		return r.id
	}
	g.scan(len(g.ghosts))
	// A card that was about to leave and found no room has an older ghost too.
	for _, id := range slices.Backward(g.ghosts) {
		if g.objects[id].stamp == r.stamp {
			return id
		}
	}
	return 0
}

// recallSelf is Recall for the card of an ability, which must be readable even
// if it left a zone where no values are kept.
func (g *Game) recallSelf(r Ref) ID {
	id := g.Recall(r)
	if id == 0 && r.id != 0 {
		o := g.objects[r.id]
		id = g.newGhost(object{def: o.printed, printed: o.printed, stamp: r.stamp, seen: o.seen, position: unplaced,
			owner: o.owner, keeper: o.owner, controller: o.owner, flags: o.flags})
	}
	return id
}

func (g *Game) newGhost(o object) ID {
	o.zone, o.row, o.host, o.attached, o.flags = noZone, 0, 0, 0, o.flags&(token|faceDown)|ghost
	var id ID
	if n := len(g.spare); n > 0 {
		id, g.spare = g.spare[n-1], g.spare[:n-1]
	} else {
		id = g.newCard(g.rules.defs[0], NoSeat)
	}
	g.objects[id] = o
	g.ghosts = append(g.ghosts, id)
	g.sweep()
	return id
}

// remember keeps a card's current values in a ghost.
func (g *Game) remember(id ID) {
	r := g.rules
	last := g.newGhost(g.objects[id])
	g.objects[last].position = int16(g.NumberedPlace(id))
	if host := g.objects[id].host; host != 0 {
		g.lastHosts = append(g.lastHosts, lastHost{last, g.RefTo(host)})
	}
	if len(g.maskedValues) > 0 {
		g.passMasks(id, last)
	}
	row := g.ownRow(last)
	copy(g.values[row:][:len(r.Stats)], g.values[g.objects[id].row:])
	for _, st := range r.Stats {
		if g.live.stats&st.bit() != 0 && st != r.Builtin.Controller && st != r.Builtin.Identity {
			if v := g.Get(id, st); v != g.stored(id, st) || g.hasFormula(id, st) {
				g.values[row+st.index] = max(v, unsetBit+1) ^ unsetBit
			}
		}
	}
	if g.live.tags == 0 {
		return
	}
	blanked := g.blanked(id)
	for _, t := range r.Tags {
		if g.live.tags&t.bit() == 0 && !blanked {
			continue
		}
		if has := g.Has(id, t); has != g.Def(id).HasTag(t) {
			change := Change{Op: Set, Value: Bool(has)}
			g.lasting = append(g.lasting, lasting{on: g.RefTo(last), property: tagProperty(t), change: change})
		}
	}
	g.refresh()
}

// lastHostOf returns what a ghost's card was attached to, as [Game.Recall] gives it.
func (g *Game) lastHostOf(id ID) ID {
	g.scan(len(g.lastHosts))
	for _, h := range g.lastHosts {
		if h.ghost == id {
			return g.Recall(h.host)
		}
	}
	return 0
}

func (g *Game) hasFormula(id ID, st *Stat) bool {
	for _, p := range g.Def(id).prints {
		if p.Stat == st && p.Formula != 0 {
			return true
		}
	}
	return false
}

// tidy frees what only items on their way to resolving could refer to.
func (g *Game) tidy() {
	g.scan(len(g.ghosts) * (len(g.scheduled) + len(g.lastHosts)))
	kept := g.ghosts[:0]
	for _, id := range g.ghosts {
		if g.awaited(id) {
			kept = append(kept, id)
			continue
		}
		g.dropRow(&g.objects[id])
		g.dropLasting(id)
		g.objects[id] = object{zone: noZone, flags: ghost}
		g.spare = append(g.spare, id)
	}
	g.ghosts = kept
	if len(g.lastHosts) > 0 {
		g.lastHosts = slices.DeleteFunc(g.lastHosts, func(h lastHost) bool { return !slices.Contains(kept, h.ghost) })
	}
	// Scheduled items hold their spans in rising order, so none is overwritten.
	old := g.refs
	g.refs = g.refs[:0]
	for i := range g.scheduled {
		it := &g.scheduled[i]
		it.targets = g.keep(old[it.targets.start:it.targets.end])
	}
}

// awaited reports whether a ghost stands for the card of a scheduled ability.
func (g *Game) awaited(id ID) bool {
	for i := range g.scheduled {
		if g.scheduled[i].self.stamp == g.objects[id].stamp {
			return true
		}
	}
	return false
}
