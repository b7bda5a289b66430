package explain

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// An Outcome is all that one roll gives, in no order, with its chance.
type Outcome struct {
	// Results has how many of each card there are, by id.
	Results map[string]int `json:"results"`
	P       float64        `json:"p"`
}

// String lists the results, such as "2 Coin, Gem".
func (o Outcome) String() string {
	var parts []string
	for _, id := range slices.Sorted(maps.Keys(o.Results)) {
		if n := o.Results[id]; n > 1 {
			id = fmt.Sprint(n, " ", id)
		}
		parts = append(parts, id)
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing")
}

var errTooManyOutcomes = errors.New("the table has too many outcomes to list: the limit is 2,000,000 combinations")

const maxCombinations = 2_000_000

// Odds returns a weighted table's outcomes, the likeliest first. Counts that explode are
// followed to a chance of 1e-12.
func Odds(t *kernel.RollTable) ([]Outcome, error) {
	s := oddsSolver{solved: map[*kernel.RollTable]distribution{}, ids: map[string]*kernel.Def{}}
	all := s.table(t)
	if s.err != nil {
		return nil, s.err
	}
	outcomes := slices.Collect(maps.Values(all))
	slices.SortFunc(outcomes, func(a, b Outcome) int {
		// Chances that differ only by rounding count as equal.
		return cmp.Or(cmp.Compare(float32(b.P), float32(a.P)), cmp.Compare(a.String(), b.String()))
	})
	return outcomes, nil
}

// A distribution is a set of outcomes, keyed by their results.
type distribution map[string]Outcome

func certainOutcome(results map[string]int) distribution {
	s := distribution{}
	s.add(results, 1)
	return s
}

func (s distribution) add(results map[string]int, p float64) {
	key := fmt.Sprintf("%#v", results)
	s[key] = Outcome{results, s[key].P + p}
}

// sorted returns the outcomes in a fixed order, so that sums of them round the same way every time.
func (s distribution) sorted() (outcomes []Outcome) {
	for _, key := range slices.Sorted(maps.Keys(s)) {
		outcomes = append(outcomes, s[key])
	}
	return outcomes
}

func (s distribution) mix(other distribution, p float64) {
	for key, o := range other {
		s[key] = Outcome{o.Results, s[key].P + float64(p*o.P)}
	}
}

type oddsSolver struct {
	solved map[*kernel.RollTable]distribution
	ids    map[string]*kernel.Def
	work   int
	err    error
}

func (s *oddsSolver) table(t *kernel.RollTable) distribution {
	if known, ok := s.solved[t]; ok {
		return known
	}
	total, rolled := 0, distribution{}
	for _, e := range t.Entries {
		total += e.Weight
	}
	for _, e := range t.Entries {
		if e.Weight > 0 {
			rolled.mix(s.all(e.Outcomes), float64(e.Weight)/float64(total))
		}
	}
	s.solved[t] = s.all(t.Always)
	if total > 0 {
		s.solved[t] = s.convolve(s.solved[t], rolled)
	}
	return s.solved[t]
}

func (s *oddsSolver) all(outcomes []kernel.Outcome) distribution {
	all := certainOutcome(map[string]int{})
	for _, o := range outcomes {
		all = s.convolve(all, s.counted(o))
	}
	return all
}

func (s *oddsSolver) counted(o kernel.Outcome) distribution {
	var once distribution
	if o.Table != nil {
		once = s.table(o.Table)
	} else {
		once = certainOutcome(map[string]int{s.id(o.Def): 1})
	}
	if o.Count == nil {
		return once
	}
	counts, err := o.Count.Distribution()
	s.err = cmp.Or(s.err, err)
	mixed, repeated, times := distribution{}, certainOutcome(map[string]int{}), 0
	for _, c := range counts.Outcomes {
		for ; times < c.Total && s.err == nil; times++ {
			repeated = s.convolve(repeated, once)
		}
		mixed.mix(repeated, c.P)
	}
	return mixed
}

// id is a card's id, with its pack's name if another pack's card has it too.
func (s *oddsSolver) id(d *kernel.Def) string {
	if other, taken := s.ids[d.ID]; taken && other != d {
		return d.Qualified()
	}
	s.ids[d.ID] = d
	return d.ID
}

func (s *oddsSolver) convolve(first, second distribution) distribution {
	joined := distribution{}
	s.work += len(first) * len(second)
	if s.work > maxCombinations {
		s.err = errTooManyOutcomes
		return joined
	}
	others := second.sorted()
	for _, a := range first.sorted() {
		for _, b := range others {
			results := maps.Clone(a.Results)
			for id, n := range b.Results {
				results[id] += n
			}
			joined.add(results, float64(a.P*b.P))
		}
	}
	return joined
}

// Fraction returns a probability as a fraction such as "3/40", allowing for rounding errors, or ""
// if the denominator would exceed a million.
func Fraction(p float64) string {
	num, den, lastNum, lastDen := 1.0, 0.0, 0.0, 1.0
	for x := p; ; x = 1 / (x - math.Floor(x)) {
		whole := math.Floor(x)
		num, den, lastNum, lastDen = whole*num+lastNum, whole*den+lastDen, num, den
		if !(den <= 1e6) {
			return ""
		}
		if math.Abs(num/den-p) <= 1e-14*p {
			return fmt.Sprintf("%.0f/%.0f", num, den)
		}
	}
}
