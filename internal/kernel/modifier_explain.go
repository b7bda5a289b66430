package kernel

import (
	"cmp"
	"slices"
)

// An Explanation shows how a current value came about.
type Explanation struct {
	Base string `json:"base"`
	// Own is whether Base is the object's own value and not the printed one.
	Own bool `json:"own"`
	// Reasons are in the order in which they apply, those out of reach last.
	Reasons []Reason `json:"reasons"`
	Value   string   `json:"value"`
}

// A Reason is one modifier of the stat that is in force somewhere.
type Reason struct {
	Source string `json:"source"`
	// Change reads like "+2 (luck)", "x1.5" or "= 3".
	Change  string  `json:"change"`
	Layer   int     `json:"layer"`
	Verdict Verdict `json:"verdict"`
}

// Explain works a value out afresh and says how. Like any read it can fault, so
// call it inside [Game.Try].
func (g *Game) Explain(id ID, st *Stat) Explanation {
	g.Get(id, st) // A cycle shows here, with its whole chain.
	x := Explanation{Base: g.Show(st, g.Base(id, st)), Own: g.HasOwn(id, st)}
	g.invalidateAll()
	g.explaining = true
	mark := len(g.terms)
	v := g.compute(id, statProperty(st))
	x.Value = g.Show(st, v)
	g.explaining, g.provisional = false, false
	for _, t := range g.terms[mark:] {
		reason := Reason{Source: "the game", Change: g.describeChange(st, t.Change), Layer: int(t.Layer), Verdict: t.verdict}
		if t.formulaSkipped {
			reason.Change = [...]string{Add: "+", Mul: "x", Set: "= "}[t.Op] + "(a formula)"
		}
		switch {
		case t.counter != nil:
			reason.Source = t.counter.ID + " counters"
		case t.source != 0:
			reason.Source = g.Name(t.source)
		}
		x.Reasons = append(x.Reasons, reason)
	}
	g.terms = g.terms[:mark]
	far := func(r Reason) Value { return Bool(r.Verdict == OutOfReach) }
	slices.SortStableFunc(x.Reasons, func(a, b Reason) int { return cmp.Compare(far(a), far(b)) })
	return x
}
