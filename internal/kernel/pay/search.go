package pay

import (
	"math/bits"
	"slices"

	"github.com/cantrip-cards/cantrip/engine/view"
)

// search is the working memory of a [Solver].
type search struct {
	demand Demand
	// units has those of the pool first. poolUnits is how many they are.
	units     []unit
	poolUnits int
	// pips are those that are not paid as generic cost.
	pips []ResourceSet
	// generic is what is left to pay once the pips have their units.
	generic int
	// tries counts the matchings that were attempted.
	tries int
	plan  Plan
	// surplus has the resources of which the plan's sources may give more than it spends.
	surplus ResourceSet
}

// A unit is one resource that can be had, out of a set.
type unit struct {
	// source is nil for the pool. way is the index of the yield that gives the unit, or anyWay.
	source *Source
	way    int32
	of     ResourceSet
	// price orders units from the first to spend to the last.
	price   uint8
	visited bool
	// pip is what the unit pays for: unspent, paysGeneric, or a pip's index.
	pip int
}

// addUnit fills a unit in place, since copying one that has just been filled stalls the processor.
func (s *search) addUnit(source *Source, way int32, of ResourceSet, price uint8) {
	s.units = append(s.units, unit{})
	u := &s.units[len(s.units)-1]
	u.source, u.way, u.of, u.price = source, way, of, price
}

// anyWay is the way of a unit that each of its source's yields can give.
const anyWay = -1

// priceOf puts the pool, at zero, before sources with no effect besides, and among those the ones
// that can give fewer kinds first. The card that is being paid for comes last.
func priceOf(of ResourceSet, hasEffect, isSelf bool) uint8 {
	price := bits.OnesCount16(uint16(of))
	if hasEffect {
		price += MaxResources
	}
	if isSelf {
		price += 2 * MaxResources
	}
	return uint8(price)
}

const (
	unspent     = -1
	paysGeneric = -2
)

// Solve reports whether a demand can be paid. It panics with a [*view.Fault] if there are too
// many ways to try.
func (s *Solver) Solve(demand Demand) bool {
	s.demand, s.tries = demand, 0
	d := &s.demand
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
	s.pips = s.pips[:0]
	return s.choosePips(0, d.Generic)
}

// Work returns how much searching the last Solve took, for the game's budget.
func (s *Solver) Work() int { return s.tries * s.yieldCount }

// choosePips decides, from the nth pip on, which are paid as generic cost.
func (s *Solver) choosePips(n, generic int) bool {
	d := &s.demand
	first := len(d.Pips[0])
	if n == first+len(d.Pips[1]) {
		s.units = s.units[:0]
		for set := s.poolKinds; set != 0; set &= set - 1 {
			for range min(s.pool[set.first()], len(s.pips)) {
				s.addUnit(nil, 0, set&-set, 0)
			}
		}
		s.poolUnits = len(s.units)
		return s.chooseWays(0, generic)
	}
	var pip Pip
	if n < first {
		pip = d.Pips[0][n]
	} else {
		pip = d.Pips[1][n-first]
	}
	s.pips = append(s.pips, pip.Of)
	if s.choosePips(n+1, generic) {
		return true
	}
	s.pips = s.pips[:len(s.pips)-1]
	return pip.Or > 0 && s.choosePips(n+1, generic+pip.Or)
}

// maxTries bounds the search among sources that give several units in several ways.
const maxTries = 100_000

// chooseWays turns the sources from the nth on into units. A card whose yields each give one unit
// is a single unit; any other needs a yield picked.
func (s *Solver) chooseWays(n, generic int) bool {
	mark := len(s.units)
	for ; n < len(s.sources); n++ {
		source := s.sources[n]
		source.used = false
		isSelf := source.card == s.demand.Self
		if source.single && !isSelf {
			price := priceOf(source.kinds, source.yields[0].hasEffect, false)
			s.addUnit(source, anyWay, source.kinds, price)
			continue
		}
		before, usable := len(s.units), false
		for i, y := range source.yields {
			if isSelf && slices.Contains(s.demand.RuledOut, y.ability) {
				continue
			}
			usable = true
			for set := y.kinds; set != 0; set &= set - 1 {
				for range y.gives[set.first()] {
					s.addUnit(source, int32(i), set&-set, priceOf(set&-set, y.hasEffect, isSelf))
				}
			}
			if s.chooseWays(n+1, generic) {
				return true
			}
			s.units = s.units[:before]
		}
		if usable {
			s.units = s.units[:mark]
			return false
		}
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
	if s.poolSize+len(s.units)-s.poolUnits < generic+len(s.pips) {
		return false
	}
	for i := range s.units {
		s.units[i].pip = unspent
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
		if u := &s.units[i]; u.pip == unspent && u.of&s.pips[pip] != 0 && (best < 0 || u.price < s.units[best].price) {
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

// Plan returns the way to pay that a successful Solve has just found. Call it once. The plan
// is valid until the next Solve.
func (s *Solver) Plan() *Plan {
	generic := s.generic
	s.plan.Uses, s.plan.Net, s.surplus = s.plan.Uses[:0], [MaxResources]int{}, 0
	for i := range s.units {
		if u := &s.units[i]; u.pip >= 0 {
			s.spend(u, u.of&s.pips[u.pip])
		}
	}
	for {
		// What the pool has, or a used source gave beyond the need, comes first.
		// A pack lists its least useful resource last.
		for i := bits.Len16(uint16(s.poolKinds|s.surplus)) - 1; i >= 0; i-- {
			n := min(s.pool[i]+s.plan.Net[i], generic)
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
	bestPeers := 0 // zero until they are counted
	for i := s.poolUnits; i < len(s.units); i++ {
		switch u := &s.units[i]; {
		case u.source.used:
		case best == nil || u.price < best.price:
			best, bestPeers = u, 0
		case u.price == best.price && u.of != best.of:
			if bestPeers == 0 {
				bestPeers = s.unspentUnits(best.of)
			}
			if peers := s.unspentUnits(u.of); peers > bestPeers {
				best, bestPeers = u, peers
			}
		}
	}
	return best
}

// unspentUnits counts the unspent units that have exactly some kinds.
func (s *Solver) unspentUnits(of ResourceSet) (n int) {
	for i := range s.units {
		if u := &s.units[i]; u.of == of && u.pip == unspent {
			n++
		}
	}
	return n
}

// spend adds a unit to the plan as one resource of a set, and uses its source if need be.
func (s *Solver) spend(u *unit, as ResourceSet) {
	if u.source != nil && !u.source.used {
		y := u.yieldFor(as)
		u.source.used = true
		s.plan.Uses = append(s.plan.Uses, Use{u.source.card, y.ability})
		for set := y.kinds; set != 0; set &= set - 1 {
			s.plan.Net[set.first()] += int(y.gives[set.first()])
		}
		if y.size > 1 {
			s.surplus |= y.kinds
		}
		as &= y.kinds
	}
	s.plan.Net[as.first()]--
}

// yieldFor returns the yield by which a source's unit is one of some resources. It prefers one with
// no effect besides.
func (u *unit) yieldFor(as ResourceSet) (best *Yield) {
	if u.way != anyWay {
		return u.source.yields[u.way]
	}
	for _, y := range u.source.yields {
		if y.kinds&as != 0 && (best == nil || best.hasEffect && !y.hasEffect) {
			best = y
		}
	}
	return best
}
