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
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A member is a pack in one link.
type member struct {
	*source.Pack
	// sees has the packs that this one requires, directly or not, in link order.
	sees    []*member
	scope   *body.Scope
	dialect dice.Dialect
}

// visible reports whether m may name what another pack declares.
func (m *member) visible(other *member) bool { return m == other || slices.Contains(m.sees, other) }

// gather finds the members: the given packs and the shipped ones they require.
func (l *linker) gather(packs []*source.Pack) map[string]*member {
	r, byName := l.reader(""), map[string]*member{}
	for i := 0; i < len(packs); i++ {
		p := packs[i]
		l.problems = append(l.problems, p.Problems()...)
		if first := byName[p.Name()]; first != nil {
			if first.Hash() != p.Hash() {
				r.Errorf(p.Manifest().Get("name"), "two different packs are named %q; the other is %s", p.Name(), first.Manifest().Span)
			}
			continue
		}
		byName[p.Name()] = &member{Pack: p}
		for _, n := range p.Dependencies() {
			given := slices.ContainsFunc(packs, func(q *source.Pack) bool { return q.Name() == n.Name.Text })
			if n.Kind == source.Required && !given && slices.Contains(source.Shipped(), n.Name.Text) {
				if q, err := source.OpenShipped(n.Name.Text); err == nil {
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
func (l *linker) order(packs []*source.Pack) bool {
	byName, ok := l.gather(packs), true
	var path []*member
	var visit func(m *member)
	visit = func(m *member) {
		if slices.Contains(l.members, m) {
			return
		}
		path = append(path, m)
		for _, n := range slices.SortedStableFunc(slices.Values(m.Dependencies()), func(a, b source.Dependency) int { return cmp.Compare(a.Name.Text, b.Name.Text) }) {
			other := byName[n.Name.Text]
			ok = l.checkNeed(m, n, byName) && ok
			if other == nil || n.Kind == source.Incompatible {
				continue
			}
			if i := slices.Index(path, other); i >= 0 {
				cycle := namesOf(append(slices.Clone(path[i:]), other))
				l.reader("").Errorf(n.Name, "packs require one another in a cycle: %s", strings.Join(cycle, " -> "))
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
	visit(byName[packs[0].Name()])
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		visit(byName[name])
	}
	l.owners = map[*diag.File]*member{}
	for _, m := range l.members {
		l.owners[m.Manifest().File] = m
		for _, n := range slices.Concat(m.DefinitionFiles(), m.ScenarioFiles()) {
			l.owners[n.File] = m
		}
	}
	return ok
}

// checkNeed reports false if a required pack is missing.
func (l *linker) checkNeed(m *member, n source.Dependency, loaded map[string]*member) bool {
	r, other := l.reader(""), loaded[n.Name.Text]
	switch fits := other != nil && n.Allows(other.Pack); {
	case other == nil && n.Kind == source.Required:
		known := slices.DeleteFunc(slices.AppendSeq(source.Shipped(), maps.Keys(loaded)), func(name string) bool { return name == m.Name() })
		r.Errorf(n.Name, "%s requires the pack %q, which is not loaded", m.Name(), n.Name.Text).
			Suggestion = cmp.Or(suggest.Question(n.Name.Text, known), fmt.Sprintf("name the game first and add its mods: %s --mod %s", n.Name.Text, m.Root()))
		return false
	case fits && n.Kind == source.Incompatible:
		r.Errorf(n.Name, "%s is incompatible with %s %s", m.Name(), other.Name(), other.Version())
	case other != nil && !fits && n.Kind != source.Incompatible:
		r.Errorf(n.Name, "%s requires %s %s, but that pack has version %s", m.Name(), other.Name(), n.Versions, other.Version())
	}
	return true
}

func namesOf(members []*member) (names []string) {
	for _, m := range members {
		names = append(names, m.Name())
	}
	return names
}

// Sees reports whether one of the linked packs may name what another declares.
func (l *Linked) Sees(p *source.Pack, other string) bool {
	i := slices.Index(l.Packs, p)
	return i >= 0 && (p.Name() == other || slices.Contains(namesOf(l.l.members[i].sees), other))
}
