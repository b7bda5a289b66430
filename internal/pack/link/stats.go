package link

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

var (
	statKinds = map[string]kernel.StatKind{
		"int": kernel.IntStat, "bool": kernel.BoolStat, "text": kernel.TextStat,
		"decimal": kernel.DecimalStat, "enum": kernel.EnumStat, "card": kernel.DefStat,
	}
	statKeys = []string{"type", "default", "values", "of", "sight", "counts", "was"}
	holders  = map[string]kernel.Holders{"card": kernel.OnCards, "player": kernel.OnPlayers, "game": kernel.OnGame}
)

func (l *linker) declareStat(r reader, m *member, d jsontree.Member) {
	st := &kernel.Stat{Symbol: kernel.Symbol{Pack: m.name, ID: d.Key.Text}, Holders: kernel.OnCards | kernel.OnPlayers | kernel.OnGame}
	if n := d.Value; n.Kind != jsontree.Object {
		st.Kind = kindOf(r, n)
	} else {
		r.only(n, statKeys...)
		readStat(r, st, n)
	}
	if r.nameable(d.Key, st.ID) && l.stats.add(r, &binding[*kernel.Stat]{pack: m, id: st.ID, at: d.Key, value: st}) {
		l.rules.Stats, l.cardStats = append(l.rules.Stats, st), l.cardStats || st.Kind == kernel.DefStat
		l.statKeys[st.ID], l.statKeys[st.Qualified()] = true, true
		for _, was := range oneOrMany(d.Value.Get("was")) {
			l.statKeys[was.Text] = true
			l.stats.add(r, &binding[*kernel.Stat]{pack: m, id: was.Text, at: was, value: st, former: true})
		}
	}
}

// kindOf returns the kind of stat that a default declares.
func kindOf(r reader, n *node) kernel.StatKind {
	switch {
	case n == nil:
	case n.Kind == jsontree.Bool:
		return kernel.BoolStat
	case n.Kind == jsontree.String:
		return kernel.TextStat
	case n.Kind != jsontree.Number:
		r.errorf(n, "a stat's default is a number, true, false or a string, not %s", n.Kind).
			Suggestion = `for a fixed set of values write {"values": [...]}`
	default:
		// Many tools write a whole number as 20.0.
		if f, _ := n.Float(); f != math.Trunc(f) {
			return kernel.DecimalStat
		}
	}
	return kernel.IntStat
}

func readStat(r reader, st *kernel.Stat, n *node) {
	values := n.Get("values")
	st.Kind = kernel.EnumStat
	if values == nil {
		st.Kind = kindOf(r, n.Get("default"))
	}
	st.Kind = word(r, n.Get("type"), statKinds, st.Kind)
	st.Sight = word(r, n.Get("sight"), sights, kernel.Everyone)
	if of := oneOrMany(n.Get("of")); len(of) > 0 {
		st.Holders = 0
		for _, holder := range of {
			st.Holders |= word(r, holder, holders, 0)
		}
	}
	for _, was := range oneOrMany(n.Get("was")) {
		st.Was = append(st.Was, r.text(was))
	}
	for _, v := range oneOrMany(values) {
		if text := r.text(v); slices.ContainsFunc(st.Choices, func(c string) bool { return fold.Name(c) == fold.Name(text) }) {
			r.errorf(v, "the value %q is listed twice", text)
		} else {
			st.Choices = append(st.Choices, text)
		}
	}
	if (st.Kind == kernel.EnumStat) != (len(st.Choices) > 0) {
		r.errorf(n, `an enum needs a list of "values", and no other type of stat has one`)
		st.Kind = kernel.IntStat
	}
}

// finishStats reads the parts of a stat's declaration that refer to others.
func (l *linker) finishStats() {
	r := l.reader("")
	for _, b := range l.stats.bindings {
		st, n := b.value, b.pack.node.Get("stats").Get(b.id)
		if n.Kind != jsontree.Object {
			if n.Kind != jsontree.Null && n.Kind != jsontree.Array {
				st.Default = l.value(r, st, n)
			}
			continue
		}
		if d := n.Get("default"); d != nil {
			st.Default = l.value(r, st, d)
		}
		for _, m := range r.members(n.Get("counts")) {
			other := lookup(l, r, &l.stats, m.Key)
			if other != nil && (other.Kind != kernel.IntStat || st.Kind != kernel.IntStat || other == st) {
				r.errorf(m.Key, "a counter is an integer stat that adds to other integer stats")
			} else if other != nil {
				st.Counts = append(st.Counts, kernel.Count{Stat: other, Amount: r.number(m.Value, math.MinInt32, math.MaxInt32, 0)})
			}
		}
	}
}

// value reads a constant value of a stat.
func (l *linker) value(r reader, st *kernel.Stat, n *node) kernel.Value {
	switch st.Kind {
	case kernel.BoolStat:
		return kernel.Bool(r.flag(n))
	case kernel.TextStat:
		return l.rules.Text(r.text(n))
	case kernel.CostStat:
		return l.rules.CostValue(l.cost(r, n))
	case kernel.DefStat:
		if n.Kind == jsontree.Null {
			return 0
		}
		if e := l.ref(r, cardKind, n); e != nil {
			return l.rules.DefValue(e.def)
		}
		return 0
	default:
		return plainValue(r, st, n)
	}
}

// plainValue reads a number, or a value of an enum.
func plainValue(r reader, st *kernel.Stat, n *node) kernel.Value {
	if st.Kind == kernel.EnumStat {
		i := slices.IndexFunc(st.Choices, func(c string) bool { return fold.Name(c) == fold.Name(n.Text) })
		if i < 0 {
			d := r.errorf(n, "%s is no value of %s", n.Source(), st.ID)
			d.Suggestion = suggest.Question(n.Text, st.Choices)
			if d.Suggestion == "" {
				d.Suggestion = "its values are " + strings.Join(st.Choices, ", ")
			}
		}
		return kernel.Value(max(i, 0))
	}
	if !r.is(n, jsontree.Number) {
		return 0
	}
	f, inRange := n.Float()
	i, whole := n.Int()
	switch {
	case st.Kind == kernel.DecimalStat && inRange:
		return kernel.Decimal(f)
	case st.Kind == kernel.DecimalStat || !whole && (!inRange || f == math.Trunc(f)):
		r.errorf(n, "%s is too large for %s", n.Text, st.ID)
	case !whole:
		r.errorf(n, "%s is a whole number, but this is %s", st.ID, n.Text).
			Suggestion = fmt.Sprintf(`to allow fractions, declare %q: {"type": "decimal"}`, st.ID)
	}
	return kernel.Value(i)
}

// statByKey returns the stat that a key of a card or a position names, if any.
// Unlike other references, a key must be spelt as the stat is declared.
func (l *linker) statByKey(r reader, key *node) *kernel.Stat {
	if !l.statKeys[key.Text] {
		return nil
	}
	found := l.stats.matches(l.owners[key.File], key.Text)
	if len(found) == 0 || found[0].id != key.Text && found[0].value.Qualified() != key.Text {
		return nil
	}
	if len(found) > 1 {
		lookup(l, r, &l.stats, key) // It reports that.
	}
	return found[0].value
}

// checkHolder reports a stat that is given to something that does not have it.
func checkHolder(r reader, key *node, st *kernel.Stat, holder string) {
	if st.Holders&holders[holder] == 0 {
		r.errorf(key, "a %s has no %s", holder, st.ID).Suggestion = fmt.Sprintf(`add %q to the stat's "of"`, holder)
	}
}
