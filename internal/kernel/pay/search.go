package pay

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/cantrip-cards/cantrip/engine/view"
)

// search is the working memory of a [Solver].
type search struct {
	units []unit
	// pips are those that are not paid as generic cost.
	pips []ResourceSet
	// generic is what is left to pay once the pips have their units.
	generic int
	// tries counts the matchings that were attempted.
	tries int
	self  int32
	plan  Plan
}

// A unit is one resource that can be had, out of a set.
type unit struct {
	of ResourceSet
	// ways is the range of Solver.ways that gives it, empty for the pool.
	ways span
	// pip is what the unit pays for: unspent, paysGeneric, or a pip's index.
	pip     int
	visited bool
}

type span struct{ start, end int32 }

const (
	unspent     = -1
	paysGeneric = -2
)

// Solve reports whether a demand can be paid. It panics with a [*view.Fault] if there are too
// many ways to try.
func (s *Solver) Solve(d *Demand) bool {
	s.tries = 0
	if d.Generic+d.pipCount() > s.total {
		return false
	}
	for i := range d.Pips {
		for _, pip := range d.Pips[i] {
			if pip.Or == 0 && pip.Of&s.kinds == 0 {
				return false
			}
		}
	}
	s.pips, s.self = s.pips[:0], d.Self
	return s.choosePips(d, 0, d.Generic)
}

// Work returns how much searching the last Solve took, for the game's budget.
func (s *Solver) Work() int { return s.tries * len(s.ways) }

// choosePips decides, from the nth pip on, which are paid as generic cost.
func (s *Solver) choosePips(d *Demand, n, generic int) bool {
	first := len(d.Pips[0])
	if n == first+len(d.Pips[1]) {
		s.units = s.units[:0]
		for i, have := range s.pool[:bits.Len16(uint16(s.kinds))] {
			for range min(have, len(s.pips)) {
				s.units = append(s.units, unit{of: 1 << i})
			}
		}
		return s.chooseWays(d, 0, generic)
	}
	var pip Pip
	if n < first {
		pip = d.Pips[0][n]
	} else {
		pip = d.Pips[1][n-first]
	}
	s.pips = append(s.pips, pip.Of)
	if s.choosePips(d, n+1, generic) {
		return true
	}
	s.pips = s.pips[:len(s.pips)-1]
	return pip.Or > 0 && s.choosePips(d, n+1, generic+pip.Or)
}

// maxTries bounds the search among sources that give several units in several ways.
const maxTries = 100_000

// chooseWays turns the sources from ways[start] on into units. A card whose
// ways each give one unit is a single unit; any other needs a way picked.
func (s *Solver) chooseWays(d *Demand, start, generic int) bool {
	mark := len(s.units)
	for start < len(s.ways) {
		end, set, single := start, ResourceSet(0), true
		for done := false; !done; end++ {
			w := &s.ways[end]
			done, single = w.last, single && w.size == 1 && w.card != s.self
			set |= w.kinds
		}
		if single {
			s.units = append(s.units, unit{of: set, ways: span{int32(start), int32(end)}})
			start = end
			continue
		}
		before, usable := len(s.units), false
		for i := start; i < end; i++ {
			w := &s.ways[i]
			if w.card == s.self && d.RulesOut(w.ability) {
				continue
			}
			usable = true
			for res, n := range w.gives {
				for range n {
					s.units = append(s.units, unit{of: 1 << res, ways: span{int32(i), int32(i + 1)}})
				}
			}
			if s.chooseWays(d, end, generic) {
				return true
			}
			s.units = s.units[:before]
		}
		if usable {
			s.units = s.units[:mark]
			return false
		}
		start = end
	}
	s.tries++
	if s.tries > maxTries {
		panic(&view.Fault{Kind: view.StepsFault, Message: "there are too many ways to pay to try them all"})
	}
	if s.match(generic) {
		return true
	}
	s.units = s.units[:mark]
	return false
}

// match gives each pip a unit, and sees that enough is left for the generic cost.
func (s *Solver) match(generic int) bool {
	have := 0
	for _, n := range s.pool {
		have += n
	}
	for i := range s.units {
		s.units[i].pip = unspent
		if s.units[i].ways.end > 0 {
			have++
		}
	}
	if have < generic+len(s.pips) {
		return false
	}
	for pip := range s.pips {
		for i := range s.units {
			s.units[i].visited = false
		}
		if !s.augment(pip) {
			return false
		}
	}
	s.generic = generic
	return true
}

// augment finds a unit for a pip: the cheapest that is free, or else one that an augmenting
// path frees by moving other pips.
func (s *Solver) augment(pip int) bool {
	best := -1
	for i := range s.units {
		if u := &s.units[i]; u.pip == unspent && u.of&s.pips[pip] != 0 && (best < 0 || s.comparePrices(&s.units[best], u) > 0) {
			best = i
		}
	}
	if best >= 0 {
		s.units[best].pip = pip
		return true
	}
	for i := range s.units {
		if u := &s.units[i]; !u.visited && u.of&s.pips[pip] != 0 {
			u.visited = true
			if s.augment(u.pip) {
				u.pip = pip
				return true
			}
		}
	}
	return false
}

// comparePrices orders units from the first to spend to the last: the pool, then sources with
// no effect besides, and among those the ones that can give fewer kinds. The card that is
// being paid for comes last.
func (s *Solver) comparePrices(a, b *unit) int { return cmp.Compare(s.price(a), s.price(b)) }

func (s *Solver) price(u *unit) int {
	if u.ways.end == 0 {
		return 0
	}
	price := bits.OnesCount16(uint16(u.of))
	if s.ways[u.ways.start].hasEffect {
		price += MaxResources
	}
	if s.ways[u.ways.start].card == s.self {
		price += 2 * MaxResources
	}
	return price
}

// Plan returns the way to pay that a successful Solve has just found. Call it once. The plan
// is valid until the next Solve.
func (s *Solver) Plan() *Plan {
	generic := s.generic
	s.plan.Uses, s.plan.Net = s.plan.Uses[:0], [MaxResources]int{}
	for i := range s.units {
		if u := &s.units[i]; u.pip >= 0 {
			s.spend(u, u.of&s.pips[u.pip])
		}
	}
	for {
		// What the pool has, or a used source gave beyond the need, comes first.
		// A pack lists its least useful resource last.
		for i, have := range slices.Backward(s.pool[:]) {
			n := min(have+s.plan.Net[i], generic)
			s.plan.Net[i] -= n
			generic -= n
		}
		if generic == 0 {
			return &s.plan
		}
		u := s.cheapestUnused()
		u.pip = paysGeneric
		s.spend(u, u.of)
		generic--
	}
}

// cheapestUnused prefers, among equals, the resource that there is most of, so
// that the scarce ones are left for the next card.
func (s *Solver) cheapestUnused() (best *unit) {
	bestPrice, bestPeers := 0, 0
	for i := range s.units {
		u := &s.units[i]
		price := s.price(u)
		if u.ways.end == 0 || best != nil && (price > bestPrice || price == bestPrice && u.of == best.of) || s.isUsed(u) {
			continue
		}
		peers := 0
		for j := range s.units {
			if s.units[j].of == u.of && s.units[j].pip == unspent {
				peers++
			}
		}
		if best == nil || price < bestPrice || peers > bestPeers {
			best, bestPrice, bestPeers = u, price, peers
		}
	}
	return best
}

func (s *Solver) isUsed(u *unit) bool {
	card := s.ways[u.ways.start].card
	return slices.ContainsFunc(s.plan.Uses, func(u Use) bool { return u.Card == card })
}

// spend adds a unit to the plan as one resource of a set, and uses its source if need be.
func (s *Solver) spend(u *unit, as ResourceSet) {
	if u.ways.end > 0 && !s.isUsed(u) {
		var best *way
		for i := u.ways.start; i < u.ways.end; i++ {
			if w := &s.ways[i]; w.kinds&as != 0 && (best == nil || best.hasEffect && !w.hasEffect) {
				best = w
			}
		}
		s.plan.Uses = append(s.plan.Uses, Use{best.card, best.ability})
		for i, n := range best.gives {
			s.plan.Net[i] += int(n)
		}
		as &= best.kinds
	}
	s.plan.Net[bits.TrailingZeros16(uint16(as))]--
}
