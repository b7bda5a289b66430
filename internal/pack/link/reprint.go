package link

import (
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

// reprint returns the link's rules with some scalars of its files replaced. It is nil
// unless each is a constant that cards print, and the new one is sound. It changes
// nothing, since the link may be in use.
func (l *linker) reprint(values map[*node]*node) *kernel.Rules {
	if len(values) == 0 {
		return l.rules
	}
	var changes []kernel.Reprint
	printed, sound := map[*node]bool{}, true
	replace := func(e *entry, st *kernel.Stat, was *node) {
		if is := values[was]; is != nil {
			v, ok := l.constant(st, was, is)
			changes, printed[was], sound = append(changes, kernel.Reprint{Def: e.def, Stat: st, Value: v}), true, sound && ok
		}
	}
	for _, e := range l.live(cardKind) {
		for i := range e.stats {
			replace(e, e.stats[i].key, e.stats[i].value.node)
		}
		replace(e, l.rules.Builtin.Cost, e.get("cost"))
	}
	if !sound || len(printed) < len(values) {
		return nil
	}
	return l.rules.Reprinted(changes)
}

// constant reads a value that takes the place of another, if the rules need not learn
// anything for it.
func (l *linker) constant(st *kernel.Stat, was, is *node) (v kernel.Value, ok bool) {
	var problems diag.List
	switch r := (decode.Reader{Problems: &problems}); {
	case st.Kind == kernel.CostStat:
		v, ok = l.costs[printedCost{l.owners[was.File], is.Text}]
		return v, ok && !l.joined[was]
	case st.Kind == kernel.BoolStat, st.Kind == kernel.EnumStat,
		is.Kind == jsontree.Number && (st.Kind == kernel.IntStat || st.Kind == kernel.DecimalStat):
		v = l.value(r, st, is)
		return v, len(problems) == 0
	}
	return 0, false
}
