package link

import (
	"slices"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// Linked is a game and its mods, with every reference resolved. It never
// changes, and is safe for concurrent use.
type Linked struct {
	// Rules is nil if the packs had errors.
	Rules  *kernel.Rules
	Limits body.Limits
	// Packs are in load order, the base game first.
	Packs []*source.Pack
	// Given are those of Packs that Link was given, as opposed to shipped ones
	// that they require.
	Given []*source.Pack

	Symbols   *Symbols
	SourceMap *SourceMap

	units []*body.Unit
}

// Units returns the bodies. That of [kernel.Body] n is at index n-1. After an edit, a
// [Relinker] may leave some numbers vacant, whose units are empty and never run.
func (l *Linked) Units() []*body.Unit { return l.units }

// IsVacant reports whether no definition has the body with a number.
func (l *Linked) IsVacant(b kernel.Body) bool { return l.SourceMap.bodies[b-1].owner.Kind == nil }

// UnitsOf returns the bodies that some of the packs brought.
func (l *Linked) UnitsOf(packs ...*source.Pack) (units []*body.Unit) {
	for i, u := range l.units {
		b := kernel.Body(i + 1)
		if !l.IsVacant(b) && slices.ContainsFunc(packs, func(p *source.Pack) bool { return p.Name() == l.Writer(b) }) {
			units = append(units, u)
		}
	}
	return units
}

// Scopes returns what the bodies of each pack can name.
func (l *Linked) Scopes() []*body.Scope {
	return slices.DeleteFunc(slices.Clone(l.Symbols.scopes), func(s *body.Scope) bool { return s == nil })
}

// Playable reports whether the game has rules with phases.
func (l *Linked) Playable() bool { return len(l.Symbols.Rules.Phases) > 0 }

// Sees reports whether one of the linked packs may name what another declares.
func (l *Linked) Sees(p *source.Pack, other string) bool {
	i := slices.Index(l.Packs, p)
	return i >= 0 && l.Symbols.Packs[i].Sees(l.Symbols.PackNamed(other))
}

// find returns what the definition with an id, in any of the packs, became. With an error
// it is empty.
func (l *Linked) find(k *merge.Kind, id string) (Output, error) {
	e, err := l.Symbols.Defs.Of(k).Find(nil, id)
	if err != nil {
		return Output{}, decode.WithSuggestion(err)
	}
	return *l.Symbols.Output(e), nil
}

// Card finds a card's definition by id, in any of the packs.
func (l *Linked) Card(id string) (*kernel.Def, error) {
	found, err := l.find(merge.Card, id)
	return found.Def, err
}

// Deck finds a deck by id, in any of the packs.
func (l *Linked) Deck(id string) (*kernel.Deck, error) {
	found, err := l.find(merge.Deck, id)
	return found.Deck, err
}

// Table finds a weighted table by id, in any of the packs.
func (l *Linked) Table(id string) (*kernel.RollTable, error) {
	found, err := l.find(merge.Table, id)
	return found.Table, err
}

// Stat finds a stat by id, in any of the packs and in any letter case.
func (l *Linked) Stat(id string) (*kernel.Stat, error) {
	st, err := l.Symbols.Stats.Find(nil, id)
	return st, decode.WithSuggestion(err)
}

// StatOf returns the stat that is the value of a name in bodies, or nil.
func (l *Linked) StatOf(v body.Value) *kernel.Stat {
	st, _ := l.Symbols.Declared(v).(*kernel.Stat)
	return st
}

// DeclaresDefault reports whether a stat's declaration gives it a default, as
// opposed to leaving that to its type.
func (l *Linked) DeclaresDefault(st *kernel.Stat) bool {
	return slices.ContainsFunc(l.Symbols.Stats.Bindings(), func(b *merge.Binding[*kernel.Stat]) bool {
		n := b.Pack.Manifest().Get("stats").Get(b.ID)
		return b.Value == st && (n.Kind != jsontree.Object || n.Get("default") != nil)
	})
}
