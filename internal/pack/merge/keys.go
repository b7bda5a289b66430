package merge

import (
	"fmt"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

// eachField calls set for each of an object's keys with the field of e that it
// is for, and reports the keys that are for none.
func (d *Draft) eachField(r decode.Reader, e *Definition, n *jsontree.Node, skip []string, set func(f *Field, v Value, edit bool)) {
	setStat := func(st *kernel.Stat, m jsontree.Member) {
		CheckHolder(r, m.Key, st, "card")
		set(e.stats.at(st), Value{Key: m.Key, Node: m.Value, Owner: e}, false)
	}
	hasStats := slices.Contains(e.Kind.Keys, "stats")
	for _, m := range r.Members(n) {
		key := m.Key.Text
		var st *kernel.Stat
		if hasStats && !slices.Contains(CoreKeys, key) {
			st = d.Stats.ByKey(r, d.Owner(m.Key), m.Key)
		}
		switch {
		case slices.Contains(skip, key):
		case st != nil:
			if n.Get("stats").Get(key) != nil {
				r.Errorf(m.Key, `%q is also given under "stats"`, key)
			}
			setStat(st, m)
		case hasStats && key == "stats":
			for _, s := range r.Members(m.Value) {
				if st := d.Stats.ByKey(r, d.Owner(s.Key), s.Key); st != nil {
					setStat(st, s)
				} else {
					r.Errorf(s.Key, "unknown stat %q", s.Key.Text).Suggest(d.suggestStat(s, nil))
				}
			}
		case slices.Contains(e.Kind.Keys, key) || slices.Contains(CommonKeys, key):
			edit := slices.Contains(e.Kind.Lists, key) && IsEdit(m.Value)
			if edit && slices.ContainsFunc(decode.OneOrMany(m.Value.Get("remove")), func(n *jsontree.Node) bool { return !decode.IsString(n) }) {
				d.RemovesByText = true
			}
			set(e.fields.at(key), Value{Key: m.Key, Node: m.Value, Owner: e}, edit)
		case hasStats:
			r.Errorf(m.Key, "unknown key %q", key).Suggest(d.suggestStat(m, slices.Concat(e.Kind.Keys, CommonKeys)))
		default:
			r.UnknownKey(m.Key, slices.Concat(e.Kind.Keys, CommonKeys))
		}
	}
}

func (d *Draft) suggestStat(unknown jsontree.Member, others []string) suggest.Hint {
	key, m := unknown.Key, d.Owner(unknown.Key)
	if found := d.Stats.Matches(m, key.Text); len(found) > 0 {
		return suggest.Instead(key.Text, found[0].ID)
	}
	if hidden := d.Stats.Matches(nil, key.Text); len(hidden) > 0 {
		return suggest.Hint{Text: fmt.Sprintf(`it is a stat of the pack %s: add that to "requires"`, hidden[0].Pack.Name())}
	}
	return suggest.Correct(key.Text, append(d.Stats.IDs(m), others...)).
		Or(`declare it under "stats" in pack.json, or begin it with "x-" to have it ignored`).
		Declarable(key.Text, decode.StatType(unknown.Value))
}
