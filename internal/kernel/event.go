package kernel

import (
	"cmp"
	"slices"

	"github.com/cantrip-cards/cantrip/engine/view"
)

// An Event is something that is about to happen, or has happened. A replacement
// may change it.
type Event struct {
	// Subject is the card or player that it happens to, and Source the card or
	// player behind it.
	Subject, Source Ref
	// Player is the subject, or who controlled it at the time.
	Player Seat
	Amount int
	// Cancelled stops the event from happening.
	Cancelled bool

	kind     int32
	stat     int32
	from, to int8
	// before is the subject's stamp before it moved.
	before stamp
}

func (g *Game) newEvent(kind *EventKind, subject, source ID, amount int) Event {
	s := g.RefTo(subject)
	return Event{
		Subject: s, Source: g.RefTo(source), Player: g.Controller(subject), Amount: amount,
		kind: kind.index, from: noZone, to: noZone, before: s.stamp,
	}
}

// Kind returns what kind of event e is.
func (g *Game) Kind(e *Event) *EventKind { return g.rules.Events[e.kind] }

// From returns the zone that e's subject leaves, or nil.
func (g *Game) From(e *Event) *Zone { return g.zoneAt(e.from) }

// To returns the zone that e's subject goes to, or nil.
func (g *Game) To(e *Event) *Zone { return g.zoneAt(e.to) }

func (g *Game) zoneAt(index int8) *Zone {
	if index == noZone {
		return nil
	}
	return g.rules.Zones[index]
}

// Divert sends a moving card to another zone.
func (e *Event) Divert(z *Zone) { e.to = int8(z.index) }

// Redirect gives an event another subject.
func (g *Game) Redirect(e *Event, subject ID) {
	e.Subject, e.Player = g.RefTo(subject), g.Controller(subject)
	e.before = e.Subject.stamp
}

// Before returns the subject as it was before it moved.
func (e *Event) Before() Ref { return Ref{id: e.Subject.id, stamp: e.before} }

// Emit makes one of the pack's events happen: replacements first, then its
// effect, then the triggers. It returns the amount that was left, or zero if
// the event was cancelled.
func (g *Game) Emit(kind *EventKind, subject, source ID, amount int) int {
	e := g.newEvent(kind, subject, source, amount)
	if g.inForce.replacements&kind.bit() != 0 && !g.applyReplacements(&e) {
		return 0
	}
	g.addToDigest(digestEvent+kind.hash, uint64(e.Subject.id)<<32|uint64(e.Source.id), uint64(e.Amount))
	if g.observer != nil {
		g.logEvent(&e)
	}
	if kind.Effect != 0 {
		self, you := g.selfAndYou(TheGame)
		if source != 0 && !g.IsPlayer(source) {
			self, you = g.selfAndYou(source)
		}
		f := g.pushFrame(self, you)
		f.own, f.Event = e, &f.own
		g.run(kind.Effect, f)
		e = f.own
		g.popFrame()
	}
	if e.Cancelled {
		return 0
	}
	if g.watcher != nil {
		g.watchEvent(kind, e.Subject.id, e.Player, e.Amount)
	}
	g.fireEvent(&e)
	return e.Amount
}

// A listener is an ability that an event has matched.
type listener struct {
	item
	// age orders the listeners of one event: when the carrier arrived, or when
	// the ability was scheduled.
	age       stamp
	scheduled bool
}

func (l *listener) same(o *listener) bool {
	return l.ability == o.ability && l.age == o.age && l.self.id == o.self.id
}

// collectListeners appends to g.listeners the triggers or replacements that match e,
// oldest first.
func (g *Game) collectListeners(e *Event, kind AbilityKind) {
	first := len(g.listeners)
	mark := len(g.traitSources)
	g.collectTraits(traitQuery{event: g.Kind(e), replacement: kind == Replacement})
	g.chargeScan(8*(len(g.traitSources)-mark) + 2*len(g.scheduled))
	for i := mark; i < len(g.traitSources); i++ {
		src := g.traitSources[i]
		for _, a := range src.traits.Abilities {
			if a.Kind == kind && a.When.Kind.index == e.kind && g.worksIn(src.id, a.zones) &&
				!g.disabledFaceDown(src.id, a.WorksFaceDown || src.traits.WorksFaceDown) {
				self, you := g.selfAndYou(src.id)
				if src.id == TheGame && e.Player != NoSeat {
					you = e.Player
				}
				var l listener
				l.ability, l.targeting, l.self, l.you = a.index, a.index, g.RefTo(self), you
				l.age = l.self.stamp
				g.addListenerIfMatch(&l, e)
			}
		}
	}
	g.traitSources = g.traitSources[:mark]
	for i := range g.scheduled {
		it := &g.scheduled[i]
		if a := g.rules.abilities[it.ability]; a.Kind == kind && a.When.Kind.index == e.kind {
			g.addListenerIfMatch(&listener{item: *it, age: it.stamp, scheduled: true}, e)
		}
	}
	if found := g.listeners[first:]; len(found) > 1 {
		slices.SortStableFunc(found, func(a, b listener) int { return cmp.Compare(a.age, b.age) })
	}
}

func (g *Game) addListenerIfMatch(l *listener, e *Event) {
	a := g.rules.abilities[l.ability]
	p := &a.When
	if p.From != nil && e.from != int8(p.From.index) || p.To != nil && e.to != int8(p.To.index) ||
		p.Stat != nil && e.stat != p.Stat.index ||
		!g.involves(&l.item, p.Of, e.Subject) || !g.involves(&l.item, p.By, e.Source) ||
		!g.hasAll(e.Subject.id, &p.with) {
		return
	}
	l.event = *e
	if a.If != 0 {
		ok := g.runner.Test(a.If, g.frameFor(&l.item))
		g.popFrame()
		if !ok {
			return
		}
	}
	g.listeners = append(g.listeners, *l)
}

// involves reports whether an object in an event has a relation to an item.
func (g *Game) involves(it *item, rel Relation, r Ref) bool {
	switch rel {
	case Itself:
		return r.stamp == it.self.stamp && r.stamp != 0
	case ItsTarget:
		targets := g.refsOf(it.targets)
		return len(targets) > 0 && r.id != 0 && r.stamp == targets[0].stamp && (r.stamp != 0 || r.id == targets[0].id)
	default:
		return g.related(rel, r.id, it.self.id, it.you)
	}
}

// fireEvent tells the triggers that an event has happened.
func (g *Game) fireEvent(e *Event) {
	if g.inForce.triggers&(1<<(e.kind&63)) != 0 {
		mark := len(g.listeners)
		g.queueTriggers(e)
		g.runAtOnce(mark)
	}
}

// queueTriggers makes the triggers that match e pending. Those that run at once are left
// in g.listeners for runAtOnce.
func (g *Game) queueTriggers(e *Event) {
	mark := len(g.listeners)
	g.collectListeners(e, Triggered)
	kept := g.listeners[:mark]
	for _, l := range g.listeners[mark:] {
		g.consumeScheduled(&l)
		if g.rules.abilities[l.ability].AtOnce {
			kept = append(kept, l)
			continue
		}
		if len(g.pending) >= maxLasting {
			raise(view.MemoryFault, "at most 10000 triggers may wait at once")
		}
		g.pending = append(g.pending, l.item)
	}
	g.listeners = kept
}

func (g *Game) runAtOnce(mark int) {
	for i, end := mark, len(g.listeners); i < end; i++ {
		if it := g.listeners[i].item; g.chooseTriggerTargets(&it) {
			g.drawing = false // The drawn card has moved, and what moves now is no draw.
			g.resolve(&it)
		}
	}
	g.listeners = g.listeners[:mark]
}

// consumeScheduled spends a scheduled ability that does not repeat.
func (g *Game) consumeScheduled(l *listener) {
	if l.scheduled && !g.rules.abilities[l.ability].Repeats {
		g.unschedule(l.age)
	}
}

func (g *Game) unschedule(at stamp) {
	g.scheduled = slices.DeleteFunc(g.scheduled, func(it item) bool { return it.stamp == at })
	g.inForceChanged()
}

// Schedule starts a named triggered or replacement ability waiting, with
// arguments that become its targets and X.
func (g *Game) Schedule(a *Ability, self ID, you Seat, x int, args []Ref) {
	if a.Lasts == WhileHere && !g.Exists(self) {
		return
	}
	if len(g.scheduled) >= maxLasting {
		raise(view.MemoryFault, "a game may hold at most 10000 scheduled abilities")
	}
	g.scheduled = append(g.scheduled, item{
		ability: a.index, targeting: a.index, stamp: g.nextStamp(), self: g.RefTo(self), you: you, x: x, targets: g.storeRefs(args),
	})
	g.inForceChanged()
	g.addToDigest(digestSchedule+a.hash, uint64(self), uint64(x))
	if g.observer != nil {
		g.logLine(allSeats, you.String()+" sets up ", linePart{text: a.ID, fallback: "an ability", seen: g.objects[self].seen})
	}
}
