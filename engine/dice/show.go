package dice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Result is a roll with every die on show.
type Result struct {
	Total    int     `json:"total"`
	Groups   []Group `json:"groups"`
	Constant int     `json:"constant"` // the sum of the plain numbers
}

// A Group is the outcome of one term such as "4d6k3".
type Group struct {
	Text     string `json:"text"`     // as written, without its sign
	Negative bool   `json:"negative"` // whether Sum is subtracted
	Sum      int    `json:"sum"`      // of the kept dice
	Dice     []Die  `json:"dice"`     // in the order thrown
}

// A Die is one die with its extra rolls.
type Die struct {
	Rolls []int `json:"rolls"` // in the order thrown; a subtracted roll is negative
	Value int   `json:"value"` // the sum of Rolls
	Kept  bool  `json:"kept"`
}

// Show rolls as [Expr.Roll] does, with the same calls to src and the same
// total, and reports each die.
func (e *Expr) Show(src Source) Result {
	r := Result{Total: e.constant, Constant: e.constant, Groups: make([]Group, len(e.groups))}
	for i := range e.groups {
		g := e.groups[i].show(src)
		if g.Negative {
			r.Total -= g.Sum
		} else {
			r.Total += g.Sum
		}
		r.Groups[i] = g
	}
	return r
}

func (g *group) show(src Source) Group {
	shown := Group{Text: g.text, Negative: g.negative, Dice: make([]Die, g.count)}
	ranked := make([]*Die, g.count)
	for i := range shown.Dice {
		t := roller{src: src, record: true}
		value := t.die(g.die)
		shown.Dice[i] = Die{Rolls: t.throws, Value: value}
		ranked[i] = &shown.Dice[i]
	}
	slices.SortStableFunc(ranked, func(a, b *Die) int { return cmp.Compare(a.Value, b.Value) })
	from, to := g.keptRanks()
	for _, d := range ranked[from:to] {
		d.Kept = true
		shown.Sum += d.Value
	}
	return shown
}

// String gives the roll on one line, with dropped dice in brackets:
//
//	4d6!k3 [6+2, 5, (1), 3] + 2 = 18
func (r Result) String() string {
	var b strings.Builder
	sign := func(negative bool) {
		switch {
		case b.Len() > 0 && negative:
			b.WriteString(" - ")
		case b.Len() > 0:
			b.WriteString(" + ")
		case negative:
			b.WriteString("-")
		}
	}
	for _, g := range r.Groups {
		sign(g.Negative)
		dice := make([]string, len(g.Dice))
		for i, d := range g.Dice {
			dice[i] = d.text()
		}
		fmt.Fprintf(&b, "%s [%s]", g.Text, strings.Join(dice, ", "))
	}
	if r.Constant != 0 || len(r.Groups) == 0 {
		sign(r.Constant < 0)
		fmt.Fprint(&b, max(r.Constant, -r.Constant))
	}
	fmt.Fprintf(&b, " = %d", r.Total)
	return b.String()
}

func (d Die) text() string {
	var b []byte
	for _, roll := range d.Rolls {
		b = fmt.Appendf(b, "%+d", roll)
	}
	text := strings.TrimPrefix(string(b), "+")
	if !d.Kept {
		return "(" + text + ")"
	}
	return text
}
