package link

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/engine/dice"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// A member is a pack in one link.
type member struct {
	*Pack
	// sees has the packs that this one requires, directly or not, in link order.
	sees    []*member
	scope   *body.Scope
	dialect dice.Dialect
}

// visible reports whether m may name what another pack declares.
func (m *member) visible(other *member) bool { return m == other || slices.Contains(m.sees, other) }

// gather finds the members: the given packs and the shipped ones they require.
func (l *linker) gather(packs []*Pack) map[string]*member {
	r, byName := l.reader(""), map[string]*member{}
	for i := 0; i < len(packs); i++ {
		p := packs[i]
		l.problems = append(l.problems, p.problems...)
		if first := byName[p.name]; first != nil {
			if first.Hash() != p.Hash() {
				r.errorf(p.node.Get("name"), "two different packs are named %q; the other is %s", p.name, first.node.Span)
			}
			continue
		}
		byName[p.name] = &member{Pack: p}
		for _, n := range p.needs {
			given := slices.ContainsFunc(packs, func(q *Pack) bool { return q.name == n.name.Text })
			if n.kind == required && !given && slices.Contains(Shipped(), n.name.Text) {
				if q, err := openShipped(n.name.Text); err == nil {
					packs = append(slices.Clip(packs), q)
				}
			}
		}
	}
	return byName
}

// order puts the packs in link order: each after those it needs, the base game
// as early as it can be, and otherwise by name. It reports whether all that they
// require is there.
func (l *linker) order(packs []*Pack) bool {
	byName, ok := l.gather(packs), true
	var path []*member
	var visit func(m *member)
	visit = func(m *member) {
		if slices.Contains(l.members, m) {
			return
		}
		path = append(path, m)
		for _, n := range slices.SortedStableFunc(slices.Values(m.needs), func(a, b need) int { return cmp.Compare(a.name.Text, b.name.Text) }) {
			other := byName[n.name.Text]
			ok = l.checkNeed(m, n, byName) && ok
			if other == nil || n.kind == incompatible {
				continue
			}
			if i := slices.Index(path, other); i >= 0 {
				cycle := namesOf(append(slices.Clone(path[i:]), other))
				l.reader("").errorf(n.name, "packs require one another in a cycle: %s", strings.Join(cycle, " -> "))
				continue
			}
			visit(other)
			m.sees = append(append(m.sees, other), other.sees...)
		}
		path = path[:len(path)-1]
		direct := m.sees
		m.sees = slices.DeleteFunc(slices.Clone(l.members), func(o *member) bool { return !slices.Contains(direct, o) })
		l.members = append(l.members, m)
	}
	visit(byName[packs[0].name])
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		visit(byName[name])
	}
	l.owners = map[*diag.File]*member{}
	for _, m := range l.members {
		l.owners[m.node.File] = m
		for _, n := range slices.Concat(m.defs, m.tests) {
			l.owners[n.File] = m
		}
	}
	return ok
}

// checkNeed reports false if a required pack is missing.
func (l *linker) checkNeed(m *member, n need, loaded map[string]*member) bool {
	r, other := l.reader(""), loaded[n.name.Text]
	switch fits := other != nil && (n.versions == nil || n.versions.Check(other.version)); {
	case other == nil && n.kind == required:
		known := slices.DeleteFunc(slices.AppendSeq(Shipped(), maps.Keys(loaded)), func(name string) bool { return name == m.name })
		r.errorf(n.name, "%s requires the pack %q, which is not loaded", m.name, n.name.Text).
			Suggestion = cmp.Or(suggest.Question(n.name.Text, known), fmt.Sprintf("name the game first and add its mods: %s --mod %s", n.name.Text, m.root))
		return false
	case fits && n.kind == incompatible:
		r.errorf(n.name, "%s is incompatible with %s %s", m.name, other.name, other.version)
	case other != nil && !fits && n.kind != incompatible:
		r.errorf(n.name, "%s requires %s %s, but that pack has version %s", m.name, other.name, n.versions, other.version)
	}
	return true
}

func namesOf(members []*member) (names []string) {
	for _, m := range members {
		names = append(names, m.name)
	}
	return names
}

// Sees reports whether one of the linked packs may name what another declares.
func (l *Linked) Sees(p *Pack, other string) bool {
	i := slices.Index(l.Packs, p)
	return i >= 0 && (p.name == other || slices.Contains(namesOf(l.l.members[i].sees), other))
}
