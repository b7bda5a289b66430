package kernel

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/cantrip-cards/cantrip/engine/view"
)

// A purse is what a player could pay with, and the search for a way to do so.
type purse struct {
	pool [MaxResources]int
	// ways lists every use of every source, those of one card together.
	ways []way
	// total bounds what the pool and the sources can give.
	total int
	// kinds has every resource that they can give.
	kinds ResourceSet
	// givers has, for each resource, a bit for each unit that can be it. That tells
	// all only while the purse is simple: no source gives more than one unit at once,
	// and there are few enough.
	givers [MaxResources]uint64
	simple bool

	// The search works on these, and settle leaves a plan in taps and net.
	units []unit
	pips  []ResourceSet
	// generic is what is left to pay once the pips have their units.
	generic int
	taps    []tapping
	net     [MaxResources]int
	work    int
	// self is the card that is being paid for.
	self ID
}

// A yield is one alternative of what an ability adds.
type yield struct {
	gives *Amounts
	kinds ResourceSet
	size  int
}

func yieldOf(a *Amounts) yield {
	y := yield{gives: a}
	for i, n := range a {
		y.size += int(n)
		if n > 0 {
			y.kinds |= 1 << i
		}
	}
	return y
}

// A way is one alternative of one source.
type way struct {
	tapping
	yield
	// last marks the end of a card's ways.
	last bool
}

type tapping struct {
	card    ID
	ability *Ability
}

// A unit is one resource that can be had, out of a set.
type unit struct {
	of ResourceSet
	// ways is the stretch of purse.ways that gives it, empty for the pool.
	ways refSpan
	// pip is what the unit pays for: unspent, generic, or a pip's index.
	pip     int
	visited bool
}

const (
	unspent     = -1
	paysGeneric = -2
)

// plan reports whether a bill's resources can be paid, and leaves the way to do
// so for settle.
func (p *purse) plan(b *bill, self ID) bool {
	if b.size() > p.total {
		return false
	}
	for i := range b.costs {
		for _, pip := range b.costs[i].Pips {
			if pip.Or == 0 && pip.Of&p.kinds == 0 {
				return false
			}
		}
	}
	p.pips, p.work, p.self = p.pips[:0], 0, self
	return p.choosePips(b, 0, b.generic())
}

// choosePips settles, from the nth pip on, which are paid as generic cost.
func (p *purse) choosePips(b *bill, n, generic int) bool {
	first := len(b.costs[0].Pips)
	if n == first+len(b.costs[1].Pips) {
		p.units = p.units[:0]
		for i, have := range p.pool[:bits.Len16(uint16(p.kinds))] {
			for range min(have, len(p.pips)) {
				p.units = append(p.units, unit{of: 1 << i})
			}
		}
		return p.chooseWays(b, 0, generic)
	}
	var pip Pip
	if n < first {
		pip = b.costs[0].Pips[n]
	} else {
		pip = b.costs[1].Pips[n-first]
	}
	p.pips = append(p.pips, pip.Of)
	if p.choosePips(b, n+1, generic) {
		return true
	}
	p.pips = p.pips[:len(p.pips)-1]
	return pip.Or > 0 && p.choosePips(b, n+1, generic+pip.Or)
}

// maxPlans bounds the search among sources that give several units in several ways.
const maxPlans = 100_000

// chooseWays turns the sources from ways[start] on into units. A card whose
// ways each give one unit is a single unit; any other needs a way picked.
func (p *purse) chooseWays(b *bill, start, generic int) bool {
	mark := len(p.units)
	for start < len(p.ways) {
		end, set, single := start, ResourceSet(0), true
		for done := false; !done; end++ {
			w := &p.ways[end]
			done, single = w.last, single && w.size == 1 && w.card != p.self
			set |= w.kinds
		}
		if single {
			p.units = append(p.units, unit{of: set, ways: refSpan{int32(start), int32(end)}})
			start = end
			continue
		}
		before, usable := len(p.units), false
		for i := start; i < end; i++ {
			w := &p.ways[i]
			if w.card == p.self && b.shares(w.ability.Cost) {
				continue
			}
			usable = true
			for res, n := range w.gives {
				for range n {
					p.units = append(p.units, unit{of: 1 << res, ways: refSpan{int32(i), int32(i + 1)}})
				}
			}
			if p.chooseWays(b, end, generic) {
				return true
			}
			p.units = p.units[:before]
		}
		if usable {
			p.units = p.units[:mark]
			return false
		}
		start = end
	}
	p.work++
	if p.work > maxPlans {
		raise(view.StepsFault, "there are too many ways to pay to try them all")
	}
	if p.match(generic) {
		return true
	}
	p.units = p.units[:mark]
	return false
}

// match gives each pip a unit, and sees that enough is left for the generic cost.
func (p *purse) match(generic int) bool {
	have := 0
	for _, n := range p.pool {
		have += n
	}
	for i := range p.units {
		p.units[i].pip = unspent
		if p.units[i].ways.end > 0 {
			have++
		}
	}
	if have < generic+len(p.pips) {
		return false
	}
	for pip := range p.pips {
		for i := range p.units {
			p.units[i].visited = false
		}
		if !p.augment(pip) {
			return false
		}
	}
	p.generic = generic
	return true
}

// augment finds a unit for a pip, moving other pips along if it must.
func (p *purse) augment(pip int) bool {
	best := -1
	for i := range p.units {
		if u := &p.units[i]; u.pip == unspent && u.of&p.pips[pip] != 0 && (best < 0 || p.dearer(&p.units[best], u) > 0) {
			best = i
		}
	}
	if best >= 0 {
		p.units[best].pip = pip
		return true
	}
	for i := range p.units {
		if u := &p.units[i]; !u.visited && u.of&p.pips[pip] != 0 {
			u.visited = true
			if p.augment(u.pip) {
				u.pip = pip
				return true
			}
		}
	}
	return false
}

// dearer orders units by how much it hurts to spend them: the pool least, then
// sources with no effect on the side, then those with fewer uses. The card that
// is being paid for is kept to the last.
func (p *purse) dearer(a, b *unit) int { return cmp.Compare(p.price(a), p.price(b)) }

func (p *purse) price(u *unit) int {
	if u.ways.end == 0 {
		return 0
	}
	price := bits.OnesCount16(uint16(u.of))
	if p.ways[u.ways.start].ability.Effect != 0 {
		price += MaxResources
	}
	if p.ways[u.ways.start].card == p.self {
		price += 2 * MaxResources
	}
	return price
}

// settle turns a matching of the pips into a plan.
func (p *purse) settle() {
	generic := p.generic
	p.taps, p.net = p.taps[:0], [MaxResources]int{}
	for i := range p.units {
		if u := &p.units[i]; u.pip >= 0 {
			p.spend(u, u.of&p.pips[u.pip])
		}
	}
	for {
		// What the pool has, or a used source gave beyond the need, comes first.
		// A pack lists its least useful resource last.
		for i, have := range slices.Backward(p.pool[:]) {
			n := min(have+p.net[i], generic)
			p.net[i] -= n
			generic -= n
		}
		if generic == 0 {
			return
		}
		u := p.cheapestUnused()
		u.pip = paysGeneric
		p.spend(u, u.of)
		generic--
	}
}

// cheapestUnused prefers, among equals, the resource that there is most of, so
// that the scarce ones are left for the next card.
func (p *purse) cheapestUnused() (best *unit) {
	bestPrice, bestPeers := 0, 0
	for i := range p.units {
		u := &p.units[i]
		price := p.price(u)
		if u.ways.end == 0 || best != nil && (price > bestPrice || price == bestPrice && u.of == best.of) || p.tapped(u) {
			continue
		}
		peers := 0
		for j := range p.units {
			if p.units[j].of == u.of && p.units[j].pip == unspent {
				peers++
			}
		}
		if best == nil || price < bestPrice || peers > bestPeers {
			best, bestPrice, bestPeers = u, price, peers
		}
	}
	return best
}

func (p *purse) tapped(u *unit) bool {
	card := p.ways[u.ways.start].card
	return slices.ContainsFunc(p.taps, func(t tapping) bool { return t.card == card })
}

// spend books a unit as one resource of a set, using its source if need be.
func (p *purse) spend(u *unit, as ResourceSet) {
	if u.ways.end > 0 && !p.tapped(u) {
		var best *way
		for i := u.ways.start; i < u.ways.end; i++ {
			if w := &p.ways[i]; w.kinds&as != 0 && (best == nil || best.ability.Effect != 0 && w.ability.Effect == 0) {
				best = w
			}
		}
		p.taps = append(p.taps, best.tapping)
		for i, n := range best.gives {
			p.net[i] += int(n)
		}
		as &= best.kinds
	}
	p.net[bits.TrailingZeros16(uint16(as))]--
}
