package kernel

import "slices"

// A source is a set of traits and the object that it works for.
type source struct {
	carrier ID
	traits  *Traits
}

// reach returns the zones that a card counts as being in: its own and those of
// all that it is attached to. A player counts as in play.
func (g *Game) reach(id ID) (zones zoneSet) {
	for ; id != 0; id = g.objects[id].host {
		if z := g.objects[id].zone; z != noZone {
			zones |= 1 << uint(z)
		} else if g.IsPlayer(id) {
			zones |= g.rules.inPlay
		}
	}
	return zones
}

// works reports whether a trait for the given zones works for its carrier.
func (g *Game) works(carrier ID, zones zoneSet) bool {
	return carrier == TheGame || g.reach(carrier)&zones != 0
}

// review brings carriers up to date for a card and its attachments, after its
// zone, host or definition changed.
func (g *Game) review(id ID) {
	o := &g.objects[id]
	was := o.flags&carrying != 0
	passive := g.rules.defs[o.def].all.passiveIn
	is := passive != 0 && o.zone != noZone && g.reach(id)&passive != 0
	if was {
		i := slices.Index(g.carriers, id)
		g.carriers = slices.Delete(g.carriers, i, i+1)
		o.flags &^= carrying
	}
	if is {
		i := len(g.carriers)
		for i > 0 && g.objects[g.carriers[i-1]].stamp > o.stamp {
			i--
		}
		g.carriers = slices.Insert(g.carriers, i, id)
		o.flags |= carrying
	}
	// No query looks at triggers and replacements. A card that has become another
	// may have had modifiers, but that change is sweeping anyway.
	if was || is {
		g.sumUp()
		if all := &g.rules.defs[o.def].all; all.stats|all.tags != 0 {
			g.sweep()
		}
	}
	if o.attached > 0 {
		for c := range g.Attachments(id) {
			g.review(c)
		}
	}
}

// refresh follows a change in what is in force.
func (g *Game) refresh() {
	g.sumUp()
	g.sweep()
}

func (g *Game) sumUp() {
	g.scan(2*len(g.carriers) + len(g.lasting) + len(g.scheduled))
	r := g.rules
	live := r.Traits.summary
	live.stats |= r.derived
	for _, c := range g.carriers {
		live.include(&g.Def(c).all)
	}
	live.activeIn, live.source = 0, false // Only a keyword gives other cards abilities.
	for i := range g.lasting {
		if p := g.lasting[i].property; p.isTag() {
			live.tags |= p.bit()
		} else {
			live.stats |= p.bit()
		}
	}
	for i := range g.scheduled {
		if a := r.abilities[g.scheduled[i].ability]; a.Kind == Triggered {
			live.hears |= a.When.Kind.bit()
		} else {
			live.replaces |= a.When.Kind.bit()
		}
	}
	// A keyword that may be gained brings its traits, which may grant another.
	for tags := uint64(0); tags != live.tags; {
		tags = live.tags
		for _, k := range r.keywords {
			if tags&k.bit() != 0 {
				live.include(&k.Traits.summary)
				live.far |= k.Traits.stats | k.Traits.tags // Who gains it is no carrier.
			}
		}
	}
	g.live = live
}

// A concern is a property or an event that traits may have a say in.
type concern struct {
	property    property
	event       *EventKind
	replacement bool
}

// summary returns a summary with nothing but the concern's bit.
func (c concern) summary() (s summary) {
	switch {
	case c.event != nil && c.replacement:
		s.replaces = c.event.bit()
	case c.event != nil:
		s.hears = c.event.bit()
	case c.property.isTag():
		s.tags = c.property.bit()
	default:
		s.stats = c.property.bit()
	}
	return s
}

func (s *summary) meets(o *summary) bool {
	return s.hears&o.hears|s.replaces&o.replaces|s.stats&o.stats|s.tags&o.tags != 0
}

// concerns is exact, so that no query runs just because two link numbers share
// a bit.
func (t *Traits) concerns(c concern) bool {
	if c.event != nil {
		return slices.ContainsFunc(t.Abilities, func(a *Ability) bool {
			return a.When.Kind == c.event && (a.Kind == Replacement) == c.replacement
		})
	}
	return slices.ContainsFunc(t.Modifiers, func(m *Modifier) bool { return m.property() == c.property })
}

// gather appends to g.sources the traits that have a say in c. The caller cuts
// them off again.
func (g *Game) gather(c concern) {
	g.scan(len(g.carriers))
	r, bit := g.rules, c.summary()
	if r.Traits.meets(&bit) && r.Traits.concerns(c) {
		g.sources = append(g.sources, source{TheGame, &r.Traits})
	}
	// What blanks cards works even if it is blanked, or it could never be told.
	blanking := c.event == nil && c.property == tagProperty(r.Builtin.Blank)
	for _, id := range g.carriers {
		def := g.Def(id)
		if !def.all.meets(&bit) {
			continue
		}
		if def.Traits.meets(&bit) && def.Traits.concerns(c) && (blanking || !g.blanked(id)) {
			g.sources = append(g.sources, source{id, &def.Traits})
		}
		for _, k := range def.keywords {
			if k.Traits.meets(&bit) && k.Traits.concerns(c) && (blanking || g.Has(id, k)) {
				g.sources = append(g.sources, source{id, &k.Traits})
			}
		}
	}
	if g.live.tags == 0 || blanking {
		return
	}
	for _, k := range r.keywords {
		if g.live.tags&k.bit() == 0 || !k.Traits.meets(&bit) || !k.Traits.concerns(c) {
			continue
		}
		g.read.places = everywhere
		g.scan(len(g.objects))
		for i := range g.objects {
			id := ID(i)
			if g.objects[i].zone != noZone && g.works(id, k.Traits.passiveIn) && !g.Def(id).HasTag(k) && g.Has(id, k) {
				g.sources = append(g.sources, source{id, &k.Traits})
			}
		}
	}
}

func (g *Game) blanked(id ID) bool {
	blank := g.rules.Builtin.Blank
	return g.live.tags&blank.bit() != 0 && g.Has(id, blank)
}

func (t *Traits) appendActivated(list []*Ability) []*Ability {
	for _, a := range t.Abilities {
		if a.Kind == Activated {
			list = append(list, a)
		}
	}
	return list
}

// abilitiesOf returns the activated abilities that a card has now. They may be put
// in buffer.
func (g *Game) abilitiesOf(id ID, buffer []*Ability) []*Ability {
	def := g.Def(id)
	if g.live.tags&g.rules.enabling == 0 {
		return def.activated
	}
	if !g.blanked(id) {
		buffer = def.Traits.appendActivated(buffer)
	}
	for _, k := range def.keywords {
		if k.enables() && g.Has(id, k) {
			buffer = k.Traits.appendActivated(buffer)
		}
	}
	for _, k := range g.rules.keywords {
		if g.live.tags&k.mask != 0 && k.enables() && !def.HasTag(k) && g.Has(id, k) {
			buffer = k.Traits.appendActivated(buffer)
		}
	}
	return buffer
}

// enables reports whether a keyword has activated abilities.
func (t *Tag) enables() bool { return t.Traits.activeIn != 0 || t.Traits.source }

// related reports whether id stands in a relation to a carrier and its player.
func (g *Game) related(rel Relation, id, carrier ID, you Seat) bool {
	switch rel {
	case Itself:
		return id == carrier
	case Another:
		return id != carrier && id != Player(you)
	case ItsHost:
		return id != 0 && id == g.Host(carrier)
	case Yours:
		return id != 0 && g.Controller(id) == you
	case YourOther:
		return id != 0 && id != carrier && id != Player(you) && g.Controller(id) == you
	case Theirs:
		return g.Opposed(g.Controller(id), you)
	default:
		return true
	}
}

// speakerFor returns the card and player that a carrier's bodies run for. The
// game's own run for no card and the active player, as do those of a card that
// nobody controls.
func (g *Game) speakerFor(carrier ID) (ID, Seat) {
	if carrier == TheGame {
		return 0, g.Active()
	}
	if you := g.Controller(carrier); you != NoSeat {
		return carrier, you
	}
	return carrier, g.Active()
}
