package link

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/engine/dice"
	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/shape"
)

// fillScopes gives each pack's bodies their typed names, helpers and literals.
func (l *linker) fillScopes() {
	for _, m := range l.members {
		s := m.scope
		for _, f := range m.Helpers() {
			s.Files = append(s.Files, body.File{Path: f.Path, Text: f.Text})
		}
		for _, other := range m.sees {
			s.Uses = append(s.Uses, other.scope)
		}
		s.Literal = func(kind body.LiteralKind, text string) (body.Value, error) { return l.literal(m, kind, text) }

		addNames(m, l.stats.seenBy(m), func(st *kernel.Stat) body.Name {
			n := l.namer.Stat(st)
			l.statValues[n.Value] = st
			return n
		})
		zones := l.zones.seenBy(m)
		if base := l.members[0]; !m.visible(base) {
			zones = append(l.zones.seenBy(base), zones...)
		}
		addNames(m, zones, l.namer.Zone)
		addNames(m, l.entries[keywordKind].seenBy(m), func(e *entry) body.Name { return l.namer.Tag(e.tag) })
		addNames(m, slices.DeleteFunc(l.entries[phaseKind].seenBy(m), func(b *binding[*entry]) bool {
			return !slices.Contains(l.rules.Phases, b.value.phase)
		}), func(e *entry) body.Name { return l.namer.Phase(e.phase) })
		addNames(m, slices.DeleteFunc(l.entries[eventKind].seenBy(m), func(b *binding[*entry]) bool {
			return b.value.event == nil
		}), func(e *entry) body.Name { return l.namer.Event(e.event) })
		l.addWords(m)
	}
}

// addNames names what packs declare. A pack's own hides another's of the same
// group, which can still be had under a group with its pack's name in front,
// such as HiveStats.
func addNames[T comparable](m *member, bindings []*binding[T], name func(T) body.Name) {
	own := map[string]bool{}
	for _, b := range bindings {
		own[fold.Ident(b.id)] = own[fold.Ident(b.id)] || b.pack == m
	}
	for _, b := range bindings {
		n := name(b.value)
		n.Ident = fold.Ident(b.id)
		if b.pack == m || !own[n.Ident] {
			m.addName(n)
		}
		n.Group, n.Fallback = fold.Ident(b.pack.Name())+n.Group, true
		m.addName(n)
	}
}

func (m *member) addName(n body.Name) {
	m.scope.Names = append(m.scope.Names, n)
	if ident := exported(n.Ident); ident != n.Ident {
		n.Ident = ident
		m.scope.Names = append(m.scope.Names, n)
	}
}

// exported returns a name that can follow a group's. Go takes only one with a
// capital there, which many scripts do not have.
func exported(ident string) string {
	if first, _ := utf8.DecodeRuneInString(ident); !unicode15.IsUpper(first) {
		return "X" + ident
	}
	return ident
}

// qualifiedStat returns the Go name that means exactly one stat to a pack.
func (l *linker) qualifiedStat(m *member, st *kernel.Stat) string {
	if found := l.stats.matches(m, st.ID); len(found) == 1 && found[0].value == st {
		return "Stats." + exported(fold.Ident(st.ID))
	}
	return fold.Ident(st.Pack) + "Stats." + exported(fold.Ident(st.ID))
}

// addWords names the types and the values of enums, which belong to no pack.
func (l *linker) addWords(m *member) {
	add := func(n body.Name, word string) {
		n.Ident = fold.Ident(word)
		if n.Ident != "" {
			m.addName(n)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(l.types)) {
		if d := l.types[key]; d.seenBy(m) || d.mentioned {
			n := l.namer.Tag(d.tag)
			n.Fallback = !d.seenBy(m)
			add(n, d.tag.ID)
		}
	}
	named := map[string]bool{}
	for _, b := range l.stats.seenBy(m) {
		for _, choice := range b.value.Choices {
			if !named[choice] {
				named[choice] = true
				add(l.namer.Enum(choice), choice)
			}
		}
	}
}

// literal resolves a string in a body. It changes nothing, since bodies call it
// while games run.
func (l *linker) literal(m *member, kind body.LiteralKind, text string) (body.Value, error) {
	switch kind {
	case shape.CardLiteral, shape.KindLiteral, shape.LateCardLiteral:
		return l.cardLiteral(m, kind, text)
	case shape.AbilityLiteral, shape.SequelLiteral:
		return l.abilityLiteral(m, kind, text)
	case shape.TableLiteral:
		e, err := l.entries[tableKind].find(m, text)
		if err != nil {
			return nil, err
		}
		return l.namer.Table(e.table), nil
	case shape.CostLiteral:
		c, err := l.parseCost(m, text)
		return l.namer.Cost(c), err
	case shape.BonusLiteral:
		t, stacking := l.bonusType(text)
		return l.namer.Bonus(t, stacking), nil
	case shape.DiceLiteral:
		e, err := dice.Parse(text, m.dialect)
		if err != nil {
			return nil, fmt.Errorf("bad dice %s: %w", unicode15.Quote(text), err)
		}
		return l.namer.Dice(e), nil
	}
	return nil, errors.New("unknown kind of literal " + string(kind))
}

func (l *linker) cardLiteral(m *member, kind body.LiteralKind, text string) (body.Value, error) {
	cards := l.entries[cardKind]
	if kind == shape.LateCardLiteral && len(cards.matches(m, text)) == 0 {
		m = nil
	}
	e, err := cards.find(m, text)
	switch {
	case err != nil && kind == shape.LateCardLiteral:
		return nil, decode.WithSuggestion(err)
	case err != nil:
		return nil, err
	case kind == shape.CardLiteral && e.def.Abstract:
		return nil, errAbstract(e)
	}
	return l.namer.Def(e.def), nil
}

func (l *linker) abilityLiteral(m *member, kind body.LiteralKind, text string) (body.Value, error) {
	e, err := l.entries[abilityKind].find(m, text)
	switch {
	case err != nil:
		return nil, err
	case len(e.ability.Targets) > 0:
		return nil, fmt.Errorf(`the ability %s is given its targets by the body that starts it, so it cannot have "targets"`, unicode15.Quote(text))
	case kind == shape.AbilityLiteral && e.ability.Kind == kernel.Activated:
		return nil, fmt.Errorf(`the ability %s cannot be scheduled: it has no "on" or "instead"`, unicode15.Quote(text))
	case kind == shape.SequelLiteral && e.ability.Kind != kernel.Activated:
		return nil, fmt.Errorf("the ability %s waits for an event, so it cannot follow a sub-game", unicode15.Quote(text))
	}
	return l.namer.Ability(e.ability), nil
}
