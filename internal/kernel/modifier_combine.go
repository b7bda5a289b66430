package kernel

import (
	"math"
	"slices"
	"strconv"
)

// A Verdict says whether a modifier counted toward a value, or why not.
type Verdict uint8

// The verdicts.
const (
	Counted Verdict = iota
	OutOfReach
	FilteredOut
	ConditionFailed
	// Outbid means that another bonus of the same type was higher.
	Outbid
	// Overridden means that a later Set decided the value.
	Overridden
)

func (v Verdict) String() string {
	return [...]string{
		"counts", "does not reach this object", "its filter leaves this card out", "its condition does not hold",
		"a higher bonus of its type counts instead", "a later override decides the value",
	}[v]
}

// MarshalText gives the same as String.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// compare gives the order in which terms apply.
func (t *term) compare(o *term) int {
	switch {
	case t.Layer != o.Layer:
		return int(t.Layer) - int(o.Layer)
	case t.Op != o.Op:
		return int(t.Op) - int(o.Op)
	}
	return int(t.stamp - o.stamp)
}

// combine applies terms to a base value and notes each one's verdict. The stat
// is nil for a tag.
func combine(st *Stat, v Value, terms []term) Value {
	for i := 1; i < len(terms); i++ {
		if terms[i].compare(&terms[i-1]) < 0 {
			sortTerms(terms)
			break
		}
	}
	for start := 0; start < len(terms); {
		first, end := &terms[start], start+1
		for end < len(terms) && terms[end].Layer == first.Layer && terms[end].Op == first.Op {
			end++
		}
		switch run := terms[start:end]; first.Op {
		case Add:
			v = addAll(st, v, run)
		case Mul:
			v = multiplyAll(st, v, run)
		case Set:
			for i := end - 1; i >= start; i-- {
				if terms[i].verdict == Counted {
					v = terms[i].Value
					discardTerms(terms[:i], Overridden, func(*term) bool { return true })
					break
				}
			}
		}
		start = end
	}
	return v
}

// sortTerms is a stable sort. For the usual few terms it spares copying two for each comparison.
func sortTerms(terms []term) {
	if len(terms) > 12 {
		slices.SortStableFunc(terms, func(a, b term) int { return a.compare(&b) })
		return
	}
	for i := 1; i < len(terms); i++ {
		for j := i; j > 0 && terms[j].compare(&terms[j-1]) < 0; j-- {
			terms[j], terms[j-1] = terms[j-1], terms[j]
		}
	}
}

func discardTerms(terms []term, why Verdict, which func(*term) bool) {
	for i := range terms {
		if t := &terms[i]; t.verdict == Counted && which(t) {
			t.verdict = why
		}
	}
}

func addAll(st *Stat, v Value, terms []term) Value {
	typed := 0
	for i := range terms {
		if st.Kind != DecimalStat && terms[i].verdict == Counted {
			terms[i].Amount = float64(truncate(terms[i].Amount))
		}
		typed += int(Bool(terms[i].Bonus != nil))
	}
	for i := 0; typed > 1 && i < len(terms); i++ {
		bonus := terms[i].Bonus
		if bonus != nil && !hasBonus(terms[:i], bonus) && hasBonus(terms[i+1:], bonus) {
			applyStacking(bonus, terms[i:])
		}
	}
	for i := range terms {
		if terms[i].verdict == Counted {
			v = addAmount(st, v, terms[i].Amount)
		}
	}
	return v
}

func hasBonus(terms []term, bonus *BonusType) bool {
	for i := range terms {
		if terms[i].Bonus == bonus {
			return true
		}
	}
	return false
}

// applyStacking marks as Outbid the additions of one bonus type that do not count.
func applyStacking(bonus *BonusType, terms []term) {
	var best *term
	var sum [Stack + 1]float64
	var present [Stack + 1]bool
	for i := range terms {
		t := &terms[i]
		if t.Bonus != bonus || t.verdict != Counted {
			continue
		}
		present[t.Stacking] = true
		switch {
		case t.Stacking != Plain || bonus.Stacks || t.Amount < 0:
			sum[t.Stacking] += t.Amount
		case best == nil:
			best = t
		case t.Amount > best.Amount:
			best.verdict, best = Outbid, t
		default:
			t.verdict = Outbid
		}
	}
	if best != nil {
		sum[Plain] += best.Amount
	}
	if present[Plain] && present[Replace] {
		loser := Replace
		if sum[Replace] > sum[Plain] {
			loser = Plain
		}
		discardTerms(terms, Outbid, func(t *term) bool { return t.Bonus == bonus && t.Stacking == loser })
	}
}

func multiplyAll(st *Stat, v Value, terms []term) Value {
	if !slices.ContainsFunc(terms, func(t term) bool { return t.verdict == Counted }) {
		return v
	}
	product := float64(v)
	if st.Kind == DecimalStat {
		product = v.Float()
	}
	for i := range terms {
		if terms[i].verdict == Counted {
			product = float64(product * terms[i].Amount)
		}
	}
	if st.Kind == DecimalStat {
		return Decimal(product)
	}
	// 100 * 1.15 is a hair under 115 in binary, which must not cost a point.
	if near := math.Round(product); math.Abs(product-near) < 1e-9 {
		product = near
	}
	return truncate(product)
}

// describeChange returns a change as players read it, such as "+2 (luck)".
func (g *Game) describeChange(st *Stat, c Change) string {
	amount := strconv.FormatFloat(c.Amount, 'g', -1, 64)
	switch {
	case c.Op == Set:
		return "= " + g.Show(st, c.Value)
	case c.Op == Mul:
		return "x" + amount
	case c.Amount >= 0:
		amount = "+" + amount
	}
	if c.Bonus != nil {
		amount += " (" + c.Bonus.Name + [...]string{"", ", replaces", ", stacks"}[c.Stacking] + ")"
	}
	return amount
}
