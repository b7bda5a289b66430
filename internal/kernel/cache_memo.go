package kernel

import (
	"math/bits"
	"slices"
)

// A memo keeps the answers to what the flow of play asks again and again, each
// until something in its [footprint] changes. It is only a cache: a game plays the
// same with an empty one.
type memo struct {
	// valid has the bit of each answer that still holds, and silent that of each
	// offer that had no options.
	valid, noOptions uint64
	entries          [memoSize]memoEntry
	// The readers of a bit of a footprint are the answers that depend on it.
	statReaders, regionReaders [64]uint64
}

const memoSize = 64

type memoEntry struct {
	read    footprint
	holds   bool
	options []Option
}

// A memoSlot has an answer for each seat. It is the bit of the first seat's, or
// zero for one whose answers are not kept.
type memoSlot uint64

func (q memoSlot) of(s Seat) uint64 { return uint64(q) << (uint8(s) & 63) }

func (m *memo) entry(bit uint64) *memoEntry { return &m.entries[bits.TrailingZeros64(bit)%memoSize] }

// An readScope is an answer that is being worked out.
type readScope struct {
	outer   footprint
	version uint64
}

func (g *Game) beginReads() readScope {
	in := readScope{g.read, g.version}
	g.read = footprint{}
	return in
}

// endReads ends an inquiry. It keeps the answer with that bit, if there is one and
// nothing has changed meanwhile.
func (g *Game) endReads(in readScope, bit uint64) {
	read, m := g.read, &g.memo
	g.read.add(in.outer)
	if bit == 0 || g.version != in.version {
		return
	}
	a := m.entry(bit)
	for differs := a.read.stats ^ read.stats; differs != 0; differs &= differs - 1 {
		m.statReaders[bits.TrailingZeros64(differs)] ^= bit
	}
	for differs := a.read.regions ^ read.regions; differs != 0; differs &= differs - 1 {
		m.regionReaders[bits.TrailingZeros64(differs)] ^= bit
	}
	a.read = read
	m.valid |= bit
}

// runUnlessIdle runs one of the rules' effects for the active player, unless it is
// sure to do nothing again.
func (g *Game) runUnlessIdle(b Body, q memoSlot) {
	bit := q.of(g.active)
	switch {
	case g.memo.valid&bit != 0:
		g.countResolution(0)
	case bit == 0:
		g.runPlain(b, 0, g.active)
	default:
		in, digest, rng, pending := g.beginReads(), g.digest, g.rng, len(g.pending)
		g.runPlain(b, 0, g.active)
		if g.digest != digest || g.rng != rng || len(g.pending) != pending {
			bit = 0
		}
		g.endReads(in, bit)
	}
}

// cachedCondition asks one of the rules' conditions for the active player.
func (g *Game) cachedCondition(b Body, q memoSlot) bool {
	bit := q.of(g.active)
	if g.memo.valid&bit != 0 {
		return g.memo.entry(bit).holds
	}
	in := g.beginReads()
	holds := g.runner.Condition(b, 0, g.active)
	g.endReads(in, bit)
	if bit != 0 {
		g.memo.entry(bit).holds = holds
	}
	return holds
}

// appendCachedOptions adds the options that were kept, or reports false.
func (g *Game) appendCachedOptions(p *Prompt, bit uint64) bool {
	if g.memo.valid&bit == 0 {
		return false
	}
	if g.memo.noOptions&bit == 0 {
		p.Options = append(p.Options, g.memo.entry(bit).options...)
	}
	return true
}

// cacheOptions ends an inquiry whose answer is some options.
func (g *Game) cacheOptions(in readScope, bit uint64, options []Option) {
	m := &g.memo
	g.endReads(in, bit)
	if len(options) == 0 {
		m.noOptions |= bit
	} else if m.noOptions &^= bit; bit != 0 {
		a := m.entry(bit)
		a.options = append(a.options[:0], options...)
	}
}

// memoSlots are those that a game has whatever its phases.
type memoSlots struct {
	check, payment, controlAndCopies memoSlot
	// abilities is by [pace].
	abilities [2]memoSlot
}

// prepareMemoSlots hands out the memo's answers while they last, to what is asked
// most often first.
func (r *Rules) prepareMemoSlots() {
	used := 0
	next := func(wanted bool) memoSlot {
		if !wanted || used+r.MaxPlayers > memoSize {
			return 0
		}
		used += r.MaxPlayers
		return 1 << (used - r.MaxPlayers)
	}
	r.slots.check, r.slots.payment = next(r.Check != 0), next(len(r.Resources) > 0)
	abilities := slices.ContainsFunc(r.Phases, func(p *Phase) bool { return p.Abilities })
	r.slots.abilities = [2]memoSlot{next(abilities), next(abilities)}
	for i, p := range r.Phases {
		for _, a := range p.Actions {
			// An action that is taken ends its own answer, so only a pass leaves one of use.
			again := r.Stack && !a.AtOnce || slices.ContainsFunc(r.Phases[i+1:], func(o *Phase) bool { return slices.Contains(o.Actions, a) })
			if a.offerSlots == [2]memoSlot{} {
				a.offerSlots[mainSpeed] = next(again)
				a.offerSlots[instantSpeed] = a.offerSlots[mainSpeed]
				if a.Slow {
					a.offerSlots[instantSpeed] = next(again && len(a.Quick) > 0)
				}
			}
		}
		p.prepareOfferSlots(r)
	}
	r.slots.controlAndCopies = next(true)
	byBody := map[Body]memoSlot{0: 0}
	ask := func(b Body) memoSlot {
		if _, ok := byBody[b]; !ok {
			byBody[b] = next(true)
		}
		return byBody[b]
	}
	for _, p := range r.Phases {
		p.endSlot, p.ifSlot = ask(p.End), ask(p.If)
	}
}

// prepareOfferSlots sums up the topics behind a phase's offers, if all are kept.
func (p *Phase) prepareOfferSlots(r *Rules) {
	for _, pace := range [...]speed{instantSpeed, mainSpeed} {
		var parts []memoSlot
		if p.Abilities && r.activatedIn != 0 {
			parts = append(parts, r.slots.abilities[pace])
		}
		for _, a := range p.Actions {
			if a.offeredAt(pace) {
				parts = append(parts, a.offerSlots[pace])
			}
		}
		for i := 0; i < len(parts) && !slices.Contains(parts, 0); i++ {
			p.offerSlots[pace] |= parts[i]
		}
	}
}

// hasNoActions reports whether a player is known to have nothing to do.
func (g *Game) hasNoActions(seat Seat, phase *Phase, at speed) bool {
	menu := phase.offerSlots[at].of(seat)
	return menu != 0 && g.memo.valid&g.memo.noOptions&menu == menu
}
