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
	valid, silent uint64
	answers       [maxAnswers]finding
	// The readers of a bit of a footprint are the answers that depend on it.
	statReaders, placeReaders [64]uint64
}

const maxAnswers = 64

type finding struct {
	read    footprint
	holds   bool
	options []Option
}

// A topic has an answer for each seat. It is the bit of the first seat's, or
// zero for one whose answers are not kept.
type topic uint64

func (q topic) of(s Seat) uint64 { return uint64(q) << (uint8(s) & 63) }

func (m *memo) answer(bit uint64) *finding { return &m.answers[bits.TrailingZeros64(bit)%maxAnswers] }

// An inquiry is an answer that is being worked out.
type inquiry struct {
	outer   footprint
	version uint64
}

func (g *Game) inquire() inquiry {
	in := inquiry{g.read, g.version}
	g.read = footprint{}
	return in
}

// answered ends an inquiry. It keeps the answer with that bit, if there is one and
// nothing has changed meanwhile.
func (g *Game) answered(in inquiry, bit uint64) {
	read, m := g.read, &g.memo
	g.read.add(in.outer)
	if bit == 0 || g.version != in.version {
		return
	}
	a := m.answer(bit)
	for differs := a.read.stats ^ read.stats; differs != 0; differs &= differs - 1 {
		m.statReaders[bits.TrailingZeros64(differs)] ^= bit
	}
	for differs := a.read.places ^ read.places; differs != 0; differs &= differs - 1 {
		m.placeReaders[bits.TrailingZeros64(differs)] ^= bit
	}
	a.read = read
	m.valid |= bit
}

// runUnlessIdle runs one of the rules' effects for the active player, unless it is
// sure to do nothing again.
func (g *Game) runUnlessIdle(b Body, q topic) {
	bit := q.of(g.active)
	switch {
	case g.memo.valid&bit != 0:
		g.countResolution(0)
	case bit == 0:
		g.runPlain(b, 0, g.active)
	default:
		in, digest, rng, pending := g.inquire(), g.digest, g.rng, len(g.pending)
		g.runPlain(b, 0, g.active)
		if g.digest != digest || g.rng != rng || len(g.pending) != pending {
			bit = 0
		}
		g.answered(in, bit)
	}
}

// holds asks one of the rules' conditions for the active player.
func (g *Game) holds(b Body, q topic) bool {
	bit := q.of(g.active)
	if g.memo.valid&bit != 0 {
		return g.memo.answer(bit).holds
	}
	in := g.inquire()
	holds := g.runner.Condition(b, 0, g.active)
	g.answered(in, bit)
	if bit != 0 {
		g.memo.answer(bit).holds = holds
	}
	return holds
}

// recallOptions adds the options that were kept, or reports false.
func (g *Game) recallOptions(p *Prompt, bit uint64) bool {
	if g.memo.valid&bit == 0 {
		return false
	}
	if g.memo.silent&bit == 0 {
		p.Options = append(p.Options, g.memo.answer(bit).options...)
	}
	return true
}

// keepOptions ends an inquiry whose answer is some options.
func (g *Game) keepOptions(in inquiry, bit uint64, options []Option) {
	m := &g.memo
	g.answered(in, bit)
	if len(options) == 0 {
		m.silent |= bit
	} else if m.silent &^= bit; bit != 0 {
		a := m.answer(bit)
		a.options = append(a.options[:0], options...)
	}
}

// topics are those that a game has whatever its phases.
type topics struct {
	check, purse, structure topic
	// abilities is by [pace].
	abilities [2]topic
}

// prepareTopics hands out the memo's answers while they last, to what is asked
// most often first.
func (r *Rules) prepareTopics() {
	used := 0
	next := func(wanted bool) topic {
		if !wanted || used+r.MaxPlayers > maxAnswers {
			return 0
		}
		used += r.MaxPlayers
		return 1 << (used - r.MaxPlayers)
	}
	r.asks.check, r.asks.purse = next(r.Check != 0), next(len(r.Resources) > 0)
	abilities := slices.ContainsFunc(r.Phases, func(p *Phase) bool { return p.Abilities })
	r.asks.abilities = [2]topic{next(abilities), next(abilities)}
	for i, p := range r.Phases {
		for _, a := range p.Actions {
			// An action that is taken ends its own answer, so only a pass leaves one of use.
			again := r.Stack && !a.AtOnce || slices.ContainsFunc(r.Phases[i+1:], func(o *Phase) bool { return slices.Contains(o.Actions, a) })
			if a.asks == [2]topic{} {
				a.asks[leisurely] = next(again)
				a.asks[hurried] = a.asks[leisurely]
				if a.Slow {
					a.asks[hurried] = next(again && len(a.Quick) > 0)
				}
			}
		}
		p.prepareMenu(r)
	}
	r.asks.structure = next(true)
	byBody := map[Body]topic{0: 0}
	ask := func(b Body) topic {
		if _, ok := byBody[b]; !ok {
			byBody[b] = next(true)
		}
		return byBody[b]
	}
	for _, p := range r.Phases {
		p.asksEnd, p.asksIf = ask(p.End), ask(p.If)
	}
}

// prepareMenu sums up the topics behind a phase's offers, if all are kept.
func (p *Phase) prepareMenu(r *Rules) {
	for _, pace := range [...]pace{hurried, leisurely} {
		var parts []topic
		if p.Abilities && r.activeIn != 0 {
			parts = append(parts, r.asks.abilities[pace])
		}
		for _, a := range p.Actions {
			if a.offeredAt(pace) {
				parts = append(parts, a.asks[pace])
			}
		}
		for i := 0; i < len(parts) && !slices.Contains(parts, 0); i++ {
			p.menu[pace] |= parts[i]
		}
	}
}

// speechless reports whether a player is known to have nothing to do.
func (g *Game) speechless(seat Seat, phase *Phase, at pace) bool {
	menu := phase.menu[at].of(seat)
	return menu != 0 && g.memo.valid&g.memo.silent&menu == menu
}
