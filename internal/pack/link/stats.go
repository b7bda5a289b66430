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
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

var (
	statKinds = map[string]kernel.StatKind{
		"int": kernel.IntStat, "bool": kernel.BoolStat, "text": kernel.TextStat,
		"decimal": kernel.DecimalStat, "enum": kernel.EnumStat, "card": kernel.DefStat,
	}
	statKeys = []string{"type", "default", "values", "of", "sight", "counts", "was"}
	holders  = map[string]kernel.Holders{"card": kernel.OnCards, "player": kernel.OnPlayers, "game": kernel.OnGame}
)

func (l *linker) declareStat(r decode.Reader, m *member, d jsontree.Member) {
	st := &kernel.Stat{Symbol: kernel.Symbol{Pack: m.Name(), ID: d.Key.Text}, Holders: kernel.OnCards | kernel.OnPlayers | kernel.OnGame}
	if n := d.Value; n.Kind != jsontree.Object {
		st.Kind = kindOf(r, n)
	} else {
		r.Only(n, statKeys...)
		readStat(r, st, n)
	}
	if checkNameable(r, d.Key, st.ID) && l.stats.add(r, &binding[*kernel.Stat]{pack: m, id: st.ID, at: d.Key, value: st}) {
		l.rules.Stats, l.cardStats = append(l.rules.Stats, st), l.cardStats || st.Kind == kernel.DefStat
		l.statKeys[st.ID], l.statKeys[st.Qualified()] = true, true
		for _, was := range decode.OneOrMany(d.Value.Get("was")) {
			l.statKeys[was.Text] = true
			l.stats.add(r, &binding[*kernel.Stat]{pack: m, id: was.Text, at: was, value: st, former: true})
		}
	}
}

// kindOf returns the kind of stat that a default declares.
func kindOf(r decode.Reader, n *node) kernel.StatKind {
	switch {
	case n == nil:
	case n.Kind == jsontree.Bool:
		return kernel.BoolStat
	case n.Kind == jsontree.String:
		return kernel.TextStat
	case n.Kind != jsontree.Number:
		r.Errorf(n, "a stat's default is a number, true, false or a string, not %s", n.Kind).
			Suggestion = `for a fixed set of values write {"values": [...]}`
	default:
		// Many tools write a whole number as 20.0.
		if f, _ := n.Float(); f != math.Trunc(f) {
			return kernel.DecimalStat
		}
	}
	return kernel.IntStat
}

func readStat(r decode.Reader, st *kernel.Stat, n *node) {
	values := n.Get("values")
	st.Kind = kernel.EnumStat
	if values == nil {
		st.Kind = kindOf(r, n.Get("default"))
	}
	st.Kind = decode.Word(r, n.Get("type"), statKinds, st.Kind)
	st.Sight = decode.Word(r, n.Get("sight"), sights, kernel.Everyone)
	if of := decode.OneOrMany(n.Get("of")); len(of) > 0 {
		st.Holders = 0
		for _, holder := range of {
			st.Holders |= decode.Word(r, holder, holders, 0)
		}
	}
	for _, was := range decode.OneOrMany(n.Get("was")) {
		st.Was = append(st.Was, r.Text(was))
	}
	for _, v := range decode.OneOrMany(values) {
		if text := r.Text(v); slices.ContainsFunc(st.Choices, func(c string) bool { return fold.Name(c) == fold.Name(text) }) {
			r.Errorf(v, "the value %q is listed twice", text)
		} else {
			st.Choices = append(st.Choices, text)
		}
	}
	if (st.Kind == kernel.EnumStat) != (len(st.Choices) > 0) {
		r.Errorf(n, `an enum needs a list of "values", and no other type of stat has one`)
		st.Kind = kernel.IntStat
	}
}

// finishStats reads the parts of a stat's declaration that refer to others.
func (l *linker) finishStats() {
	r := l.reader("")
	for _, b := range l.stats.bindings {
		st, n := b.value, b.pack.Manifest().Get("stats").Get(b.id)
		if n.Kind != jsontree.Object {
			if n.Kind != jsontree.Null && n.Kind != jsontree.Array {
				st.Default = l.value(r, st, n)
			}
			continue
		}
		if d := n.Get("default"); d != nil {
			st.Default = l.value(r, st, d)
		}
		for _, m := range r.Members(n.Get("counts")) {
			other := lookup(l, r, &l.stats, m.Key)
			if other != nil && (other.Kind != kernel.IntStat || st.Kind != kernel.IntStat || other == st) {
				r.Errorf(m.Key, "a counter is an integer stat that adds to other integer stats")
			} else if other != nil {
				st.Counts = append(st.Counts, kernel.Count{Stat: other, Amount: r.Number(m.Value, math.MinInt32, math.MaxInt32, 0)})
			}
		}
	}
}

// value reads a constant value of a stat.
func (l *linker) value(r decode.Reader, st *kernel.Stat, n *node) kernel.Value {
	switch st.Kind {
	case kernel.BoolStat:
		return kernel.Bool(r.Flag(n))
	case kernel.TextStat:
		return l.rules.Text(r.Text(n))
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
func plainValue(r decode.Reader, st *kernel.Stat, n *node) kernel.Value {
	if st.Kind == kernel.EnumStat {
		i := slices.IndexFunc(st.Choices, func(c string) bool { return fold.Name(c) == fold.Name(n.Text) })
		if i < 0 {
			d := r.Errorf(n, "%s is no value of %s", n.Source(), st.ID)
			d.Suggestion = suggest.Question(n.Text, st.Choices)
			if d.Suggestion == "" {
				d.Suggestion = "its values are " + strings.Join(st.Choices, ", ")
			}
		}
		return kernel.Value(max(i, 0))
	}
	if !r.Is(n, jsontree.Number) {
		return 0
	}
	f, inRange := n.Float()
	i, whole := n.Int()
	switch {
	case st.Kind == kernel.DecimalStat && inRange:
		return kernel.Decimal(f)
	case st.Kind == kernel.DecimalStat || !whole && (!inRange || f == math.Trunc(f)):
		r.Errorf(n, "%s is too large for %s", n.Text, st.ID)
	case !whole:
		r.Errorf(n, "%s is a whole number, but this is %s", st.ID, n.Text).
			Suggestion = fmt.Sprintf(`to allow fractions, declare %q: {"type": "decimal"}`, st.ID)
	}
	return kernel.Value(i)
}

// statByKey returns the stat that a key of a card or a position names, if any.
// Unlike other references, a key must be spelt as the stat is declared.
func (l *linker) statByKey(r decode.Reader, key *node) *kernel.Stat {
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
func checkHolder(r decode.Reader, key *node, st *kernel.Stat, holder string) {
	if st.Holders&holders[holder] == 0 {
		r.Errorf(key, "a %s has no %s", holder, st.ID).Suggestion = fmt.Sprintf(`add %q to the stat's "of"`, holder)
	}
}
