// Package pay works out whether a player can pay a cost, and with which sources. It knows
// nothing of a game: the kernel's payment_sources.go fills a [Solver], and its payment.go
// carries the plan out.
//
// A player has a pool of resources, and sources: cards that can each be used once, in one of
// several ways, to yield more. A cost has pips, each payable with one unit from a set of
// resources, and a generic part, payable with any. So paying is a bipartite matching of pips
// to units that leaves enough units over.
//
// Whether a cost can be paid mostly needs no search: if every source yields one unit and there
// are few pips, [Solver.QuickCheck] tests Hall's condition on bit sets. [Solver.Solve], in
// search.go, decides the other cases and leads to a [Plan].
// It backtracks over the two things that a matching cannot express: whether a pip such as {2/R}
// is paid as generic cost, and which yield to take of a source that gives several units.
// Each combination is matched by augmenting paths, with the least valuable units first.
package pay

import "math/bits"

// MaxResources is the most kinds of resource that a game may have.
const MaxResources = 16

// Amounts has a number for each resource.
type Amounts [MaxResources]uint8

// A ResourceSet has the bit of each resource's index.
type ResourceSet uint16

// first returns the lowest index in a set that is not empty.
func (s ResourceSet) first() int { return bits.TrailingZeros16(uint16(s)) % MaxResources }

// A Pip is one unit out of a set of resources. If Or is not zero, that much of
// any resources will do instead.
type Pip struct {
	Of ResourceSet
	Or int
}

// A Demand is the resources that are to be paid.
type Demand struct {
	// Pips are those of an ability and of the card that it plays, apart so that nobody has
	// to allocate for them.
	Pips    [2][]Pip
	Generic int
	// Self is the card that is being paid for. If it is a source, it is used last.
	Self int32
	// RuledOut has the abilities that the rest of the cost keeps Self from using as a source, as
	// when both tap it.
	RuledOut []int32
}

func (d *Demand) pipCount() int { return len(d.Pips[0]) + len(d.Pips[1]) }

// A Yield is one alternative of what an ability adds.
type Yield struct {
	gives     *Amounts
	size      int
	ability   int32
	kinds     ResourceSet
	hasEffect bool
}

// NewYield prepares an alternative of an ability, which the caller knows by its number. One
// that has an effect besides is used only where the others will not do.
func NewYield(ability int32, gives *Amounts, hasEffect bool) Yield {
	y := Yield{gives: gives, ability: ability, hasEffect: hasEffect}
	for i, n := range gives {
		y.size += int(n)
		if n > 0 {
			y.kinds |= 1 << i
		}
	}
	return y
}

// Ability returns the number that NewYield was given.
func (y *Yield) Ability() int32 { return y.ability }

// A Source is a card with the yields of which it can give one.
type Source struct {
	yields []*Yield
	card   int32
	// kinds has every resource that it can give, and size is the most units.
	kinds ResourceSet
	size  int
	// single is set if every yield is one unit.
	single bool
	// used marks a source that the plan in hand has activated.
	used bool
}

// Reset makes s a card with no yields. It reuses its memory.
func (s *Source) Reset(card int32) {
	s.yields, s.card, s.kinds, s.size, s.single = s.yields[:0], card, 0, 0, true
}

// AddYields adds alternatives, which must not change afterwards.
func (s *Source) AddYields(yields []Yield) {
	for i := range yields {
		y := &yields[i]
		s.yields = append(s.yields, y)
		s.kinds, s.size, s.single = s.kinds|y.kinds, max(s.size, y.size), s.single && y.size == 1
	}
}

// A Use is one activation of a source.
type Use struct{ Card, Ability int32 }

// A Plan is one way to pay.
type Plan struct {
	Uses []Use
	// Net is the change of the pool: what the sources yield, less what is paid.
	Net [MaxResources]int
}

// A Solver holds what one player could pay with. Fill it with SetPool, then Reset, and then Add for
// each source. It reuses its memory.
type Solver struct {
	pool [MaxResources]int
	// poolKinds has the resources of which the pool has any, and poolSize is how many in all.
	poolKinds ResourceSet
	poolSize  int
	sources   []*Source
	// yieldCount is how many yields the sources have together.
	yieldCount int
	// total is an upper bound of the units that the pool and the sources can give, and kinds
	// has every resource that they can give.
	total int
	kinds ResourceSet
	// unitsOf has, for each resource, a bit for each unit that can be it. It is valid only
	// while simple is set: no source gives more than one unit at once, and the bits suffice.
	unitsOf [MaxResources]uint64
	simple  bool

	search
}

// SetPool says how much of a resource the player holds.
func (s *Solver) SetPool(resource, n int) {
	s.poolSize += n - s.pool[resource]
	s.pool[resource] = n
	s.poolKinds &^= 1 << resource
	if n > 0 {
		s.poolKinds |= 1 << resource
	}
}

// Reset removes all sources, which leaves the pool.
func (s *Solver) Reset() {
	s.sources, s.yieldCount, s.total, s.kinds, s.unitsOf, s.simple = s.sources[:0], 0, 0, 0, [MaxResources]uint64{}, true
	for set := s.poolKinds; set != 0; set &= set - 1 {
		s.addUnits(set&-set, s.pool[set.first()])
	}
}

// Add adds a source, unless it gives nothing. The solver keeps it until the next Reset.
func (s *Solver) Add(source *Source) {
	if source.size > 0 {
		s.add(source)
	}
}

func (s *Solver) add(source *Source) {
	s.sources = append(s.sources, source)
	s.yieldCount += len(source.yields)
	s.simple = s.simple && source.size == 1
	s.addUnits(source.kinds, source.size)
}

// addUnits counts n units, each of which can be any of some resources.
func (s *Solver) addUnits(kinds ResourceSet, n int) {
	s.simple = s.simple && s.total+n < 64
	if s.simple {
		for set := kinds; set != 0; set &= set - 1 {
			s.unitsOf[set.first()] |= (1<<n - 1) << s.total
		}
	}
	s.total += n
	s.kinds |= kinds
}

// Total is an upper bound of how many units can be paid.
func (s *Solver) Total() int { return s.total }

// YieldsOf returns those of a card, which has none unless it is among the sources.
func (s *Solver) YieldsOf(card int32) []*Yield {
	for _, source := range s.sources {
		if source.card == card {
			return source.yields
		}
	}
	return nil
}

// IsSource reports whether a card is among the sources.
func (s *Solver) IsSource(card int32) bool { return s.YieldsOf(card) != nil }

// QuickCheck reports without a search whether two lists of pips can be paid together, in the
// common case in which that can be decided. It takes every source as usable, and leaves it
// to the caller to compare the cost's size with Total.
func (s *Solver) QuickCheck(first, second []Pip) (ok, decided bool) {
	const fewPips = 4
	if !s.simple || len(first)+len(second) > fewPips {
		return false, false
	}
	// Hall's condition: every set of pips needs as many units that can pay for one of them.
	var payers [1 << fewPips]uint64 // by set of pips
	sets := 1
	for _, pips := range [...][]Pip{first, second} {
		for _, pip := range pips {
			if pip.Or != 0 {
				return false, false
			}
			var units uint64
			for set := pip.Of; set != 0; set &= set - 1 {
				units |= s.unitsOf[set.first()]
			}
			for set := range sets {
				payers[sets+set] = payers[set] | units
				if bits.OnesCount64(payers[sets+set]) <= bits.OnesCount(uint(set)) {
					return false, true
				}
			}
			sets *= 2
		}
	}
	return true, true
}
