package kernel

import "slices"

// A traitSource is a set of traits and the object that it works for.
type traitSource struct {
	id     ID
	traits *Traits
}

// effectiveZones returns the zones that a card counts as being in: its own and those of
// all that it is attached to. A player counts as in play.
func (g *Game) effectiveZones(id ID) (zones zoneSet) {
	for ; id != 0; id = g.objects[id].host {
		if z := g.objects[id].zone; z != noZone {
			zones |= 1 << uint(z)
		} else if g.IsPlayer(id) {
			zones |= g.rules.inPlay
		}
	}
	return zones
}

// worksIn reports whether the object source is where a trait for the given zones works.
func (g *Game) worksIn(source ID, zones zoneSet) bool {
	return source == TheGame || g.effectiveZones(source)&zones != 0
}

// updatePassiveSources updates g.passiveSources for a card and its attachments, after its zone,
// host or definition has changed.
func (g *Game) updatePassiveSources(id ID) {
	o := &g.objects[id]
	was := o.flags&passiveSource != 0
	passive := g.rules.defs[o.def].all.passiveIn
	is := passive != 0 && o.zone != noZone && g.effectiveZones(id)&passive != 0
	if was {
		i := slices.Index(g.passiveSources, id)
		g.passiveSources = slices.Delete(g.passiveSources, i, i+1)
		o.flags &^= passiveSource
	}
	if is {
		i := len(g.passiveSources)
		for i > 0 && g.objects[g.passiveSources[i-1]].stamp > o.stamp {
			i--
		}
		g.passiveSources = slices.Insert(g.passiveSources, i, id)
		o.flags |= passiveSource
	}
	// Only modifiers invalidate the caches, since no query reads triggers or replacements. A card
	// that has changed its definition may have had modifiers before, but that change invalidates
	// them anyway.
	if was || is {
		g.summarizeInForce()
		if all := &g.rules.defs[o.def].all; all.stats|all.tags != 0 {
			g.invalidateAll()
		}
	}
	if o.attached > 0 {
		for c := range g.Attachments(id) {
			g.updatePassiveSources(c)
		}
	}
}

// inForceChanged updates the summary and the caches, after a lasting change or a scheduled ability
// has started or ended.
func (g *Game) inForceChanged() {
	g.summarizeInForce()
	g.invalidateAll()
}

func (g *Game) summarizeInForce() {
	g.chargeScan(2*len(g.passiveSources) + len(g.lasting) + len(g.scheduled))
	r := g.rules
	inForce := r.Traits.traitSummary
	inForce.stats |= r.derived
	for _, c := range g.passiveSources {
		inForce.include(&g.Def(c).all)
	}
	inForce.activatedIn, inForce.paysCosts = 0, false // Only a keyword gives other cards abilities.
	for i := range g.lasting {
		if p := g.lasting[i].property; p.isTag() {
			inForce.tags |= p.bit()
		} else {
			inForce.stats |= p.bit()
		}
	}
	for i := range g.scheduled {
		if a := r.abilities[g.scheduled[i].ability]; a.Kind == Triggered {
			inForce.triggers |= a.When.Kind.bit()
		} else {
			inForce.replacements |= a.When.Kind.bit()
		}
	}
	// A keyword that a card may gain brings its traits, which may grant another keyword. Repeat
	// until nothing is added.
	for tags := uint64(0); tags != inForce.tags; {
		tags = inForce.tags
		for _, k := range r.keywords {
			if tags&k.bit() != 0 {
				inForce.include(&k.Traits.traitSummary)
				inForce.nonLocal |= k.Traits.stats | k.Traits.tags // The card that gains it is not a passive source.
			}
		}
	}
	g.inForce = inForce
	g.updateWanted()
}

// A traitQuery asks for the modifiers of a property, or for the triggers or replacements of an
// event.
type traitQuery struct {
	property    property
	event       *EventKind
	replacement bool
}

// A passiveKind names one of the four masks of passive traits in a [traitSummary].
type passiveKind uint8

const (
	statModifiers passiveKind = iota
	tagModifiers
	triggeredAbilities
	replacementAbilities
	passiveKinds
)

func (s *traitSummary) mask(kind passiveKind) uint64 {
	switch kind {
	case statModifiers:
		return s.stats
	case tagModifiers:
		return s.tags
	case triggeredAbilities:
		return s.triggers
	}
	return s.replacements
}

// bit returns which mask of a summary the query concerns, and its bit in that mask.
func (q traitQuery) bit() (passiveKind, uint64) {
	switch {
	case q.event == nil && q.property.isTag():
		return tagModifiers, q.property.bit()
	case q.event == nil:
		return statModifiers, q.property.bit()
	case q.replacement:
		return replacementAbilities, q.event.bit()
	}
	return triggeredAbilities, q.event.bit()
}

// matches reports whether some trait answers the query. Unlike a summary it is exact, so that no
// body runs just because two link numbers share a bit.
func (t *Traits) matches(q traitQuery) bool {
	if q.event != nil {
		return slices.ContainsFunc(t.Abilities, func(a *Ability) bool {
			return a.When.Kind == q.event && (a.Kind == Replacement) == q.replacement
		})
	}
	return slices.ContainsFunc(t.Modifiers, func(m *Modifier) bool { return m.property() == q.property })
}

// collectTraits appends to g.traitSources the traits in force that match a query. The caller
// truncates the list again.
func (g *Game) collectTraits(q traitQuery) {
	g.chargeScan(len(g.passiveSources))
	r := g.rules
	kind, bit := q.bit()
	if r.Traits.mask(kind)&bit != 0 && r.Traits.matches(q) {
		g.traitSources = append(g.traitSources, traitSource{TheGame, &r.Traits})
	}
	// A modifier of the blank tag works even on a blanked card, or deriving the tag would never
	// end.
	blanking := q.event == nil && q.property == tagProperty(r.Builtin.Blank)
	masks := r.passiveByDef[kind]
	for _, id := range g.passiveSources {
		if masks[g.objects[id].def]&bit == 0 {
			continue
		}
		def := g.Def(id)
		if def.Traits.matches(q) && (blanking || !g.isBlanked(id)) {
			g.traitSources = append(g.traitSources, traitSource{id, &def.Traits})
		}
		for _, k := range def.keywords {
			if k.Traits.mask(kind)&bit != 0 && k.Traits.matches(q) && (blanking || g.Has(id, k)) {
				g.traitSources = append(g.traitSources, traitSource{id, &k.Traits})
			}
		}
	}
	if g.inForce.tags == 0 || blanking {
		return
	}
	for _, k := range r.keywords {
		if g.inForce.tags&k.bit() == 0 || k.Traits.mask(kind)&bit == 0 || !k.Traits.matches(q) {
			continue
		}
		g.read.regions = allRegions
		g.chargeScan(len(g.objects))
		for i := range g.objects {
			id := ID(i)
			if g.objects[i].zone != noZone && g.worksIn(id, k.Traits.passiveIn) && !g.Def(id).HasTag(k) && g.Has(id, k) {
				g.traitSources = append(g.traitSources, traitSource{id, &k.Traits})
			}
		}
	}
}

func (g *Game) isBlanked(id ID) bool {
	blank := g.rules.Builtin.Blank
	return g.inForce.tags&blank.bit() != 0 && g.Has(id, blank)
}

func (t *Traits) appendActivated(list []*Ability) []*Ability {
	for _, a := range t.Abilities {
		if a.Kind == Activated {
			list = append(list, a)
		}
	}
	return list
}

// abilitiesOf returns the activated abilities that a card has now. It may use buffer for them.
func (g *Game) abilitiesOf(id ID, buffer []*Ability) []*Ability {
	def := g.Def(id)
	if g.inForce.tags&g.rules.abilityTags == 0 {
		return def.activated
	}
	if !g.isBlanked(id) {
		buffer = def.Traits.appendActivated(buffer)
	}
	for _, k := range def.keywords {
		if k.hasActivated() && g.Has(id, k) {
			buffer = k.Traits.appendActivated(buffer)
		}
	}
	for _, k := range g.rules.keywords {
		if g.inForce.tags&k.mask != 0 && k.hasActivated() && !def.HasTag(k) && g.Has(id, k) {
			buffer = k.Traits.appendActivated(buffer)
		}
	}
	return buffer
}

// hasActivated reports whether a keyword has activated abilities.
func (t *Tag) hasActivated() bool { return t.Traits.activatedIn != 0 || t.Traits.paysCosts }

// related reports whether id stands in a relation to the card source and its player, you.
func (g *Game) related(rel Relation, id, source ID, you Seat) bool {
	switch rel {
	case Itself:
		return id == source
	case Another:
		return id != source && id != Player(you)
	case ItsHost:
		return id != 0 && id == g.Host(source)
	case Yours:
		return id != 0 && g.Controller(id) == you
	case YourOther:
		return id != 0 && id != source && id != Player(you) && g.Controller(id) == you
	case Theirs:
		return g.Opposed(g.Controller(id), you)
	default:
		return true
	}
}

// selfAndYou returns the self and you with which the bodies of a source run. The game's own bodies
// have no self. They run for the active player, as do those of a card that nobody controls.
func (g *Game) selfAndYou(source ID) (ID, Seat) {
	if source == TheGame {
		return 0, g.Active()
	}
	if you := g.Controller(source); you != NoSeat {
		return source, you
	}
	return source, g.Active()
}
