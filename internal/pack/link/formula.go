package link

import (
	"errors"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/formula"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

// An amount is a constant, or a body and the stats that it reads.
type amount struct {
	constant float64
	body     kernel.Body
	reads    []*kernel.Stat
}

// formula turns a string into an amount.
func (l *linker) formula(v merge.Value, n *node, role string) amount {
	f, err := formula.Parse(n.Text)
	if syntax := (*formula.SyntaxError)(nil); errors.As(err, &syntax) {
		l.reader(v.Owner.ID).ErrorAt(n.Within(syntax.Offset, syntax.Length), "bad formula: %s", syntax.Message)
		return amount{}
	}
	return l.compileFormula(v, n, f, role)
}

// compileFormula makes a formula a Go body, which is then checked and run like any other.
func (l *linker) compileFormula(v merge.Value, n *node, f *formula.Formula, role string) (a amount) {
	if c, ok := f.Constant(); ok {
		return amount{constant: c}
	}
	r, known := l.reader(v.Owner.ID), true
	text := f.Go(func(name formula.Name) string {
		st := l.numberNamed(r, n, name)
		if st == nil {
			known = false
			return ""
		}
		a.reads = append(a.reads, st)
		holder, ident := "it", l.qualifiedStat(l.Owner(n), st)
		if name.Self {
			holder = "self"
		}
		switch st.Kind {
		case kernel.DecimalStat:
			return ident + ".Of(" + holder + ")"
		case kernel.BoolStat:
			return "func() float64 { if " + ident + ".Of(" + holder + ") { return 1 }; return 0 }()"
		default:
			return "float64(" + holder + ".Get(" + ident + "))"
		}
	})
	if !known {
		return amount{}
	}
	a.body = l.sourceMap.bodyAt[n]
	if a.body == 0 {
		a.body = l.addSource(&bodySource{owner: v.Owner, node: n, fromFormula: true}, role, text, abi.Formula)
	}
	return a
}

// numberNamed resolves a stat's name in a formula or a BONUS line.
func (l *linker) numberNamed(r decode.Reader, n *node, name formula.Name) *kernel.Stat {
	at := n.Within(name.Offset, name.Length)
	st, err := l.Stats.Find(l.Owner(n), name.Text)
	switch {
	case err != nil:
		r.Fail(at, err)
		return nil
	case st.Kind != kernel.IntStat && st.Kind != kernel.DecimalStat && st.Kind != kernel.BoolStat:
		r.ErrorAt(at, "%s is no number", st.ID)
		return nil
	}
	return st
}

// A dependency says that whenever a card's stat is read, another one is.
type dependency struct {
	stat, on *kernel.Stat
	at       *node
}

func (a amount) dependencies(st *kernel.Stat, at *node) (list []dependency) {
	for _, on := range a.reads {
		list = append(list, dependency{st, on, at})
	}
	return list
}

// checkCycles reports the first value of one card that depends on itself.
func (l *linker) checkCycles(r decode.Reader, reads []dependency) {
	var path []*kernel.Stat
	checked := map[*kernel.Stat]bool{}
	var visit func(st *kernel.Stat) bool
	visit = func(st *kernel.Stat) bool {
		path = append(path, st)
		for _, d := range reads {
			if d.stat != st || checked[d.on] {
				continue
			}
			if i := slices.Index(path, d.on); i >= 0 {
				var chain []string
				for _, step := range append(path[i:], d.on) {
					chain = append(chain, step.ID)
				}
				r.Errorf(d.at, "a value depends on itself in a cycle: %s", strings.Join(chain, " -> "))
				return false
			}
			if !visit(d.on) {
				return false
			}
		}
		path, checked[st] = path[:len(path)-1], true
		return true
	}
	for _, d := range reads {
		if !checked[d.stat] && !visit(d.stat) {
			return
		}
	}
}
