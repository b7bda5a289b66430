package lint

import (
	"fmt"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

// restrictingKeys are the keys by which a trigger says which cards it is about.
var restrictingKeys = []string{"of", "with", "by", "if", "extends"}

// unrestrictedTriggers warns of a card's trigger on entering or leaving that does not say whose.
func (l *linter) unrestrictedTriggers() {
	b := &l.Rules.Builtin
	unrestricted := func(a *kernel.Ability) bool {
		return a.Kind == kernel.Triggered && (a.When.Kind == b.Enter || a.When.Kind == b.Leave) &&
			a.When.Of == kernel.Anything && a.When.By == kernel.Anything && a.If == 0
	}
	for _, e := range l.cards {
		if !slices.ContainsFunc(l.Output(e).Def.Traits.Abilities, unrestricted) {
			continue
		}
		for _, item := range l.Defs.List(e, "abilities") {
			a, get := l.sourceMap.AbilityAt(item.Node), item.Node.Get
			if named := l.Defs.Referent("abilities", item.Node); named != nil {
				a, get = l.Output(named).Ability, named.Get
			}
			on := get("on")
			if a == nil || on == nil || !unrestricted(a) || slices.ContainsFunc(restrictingKeys, func(key string) bool { return get(key) != nil }) {
				continue
			}
			// Rules text has said whose, and so may the event's own definition.
			_, alias, _ := l.Event(on)
			if !l.sourceMap.IsFromText(on) && (alias == nil || alias.Get("of") == nil) {
				l.warn(item.Owner, on.Span, "%q triggers this for other cards too", on.Text).
					Suggestion = `add "of": "self", or "of": "any" if that is meant`
			}
		}
	}
}

// unusableAbilities warns, once, of activated abilities in a game that never offers any.
func (l *linter) unusableAbilities() {
	if slices.ContainsFunc(l.Rules.Phases, func(p *kernel.Phase) bool { return p.Abilities }) {
		return
	}
	// Payment uses some of those that add resources, in any phase.
	needsOffer := func(a *kernel.Ability) bool { return a.Kind == kernel.Activated && len(a.Adds) == 0 }
	var cards []*merge.Definition
	for _, e := range l.cards {
		if slices.ContainsFunc(l.Output(e).Def.Traits.Abilities, needsOffer) {
			cards = append(cards, e)
		}
	}
	if cards == nil {
		return
	}
	others := ""
	if len(cards) > 1 {
		others = fmt.Sprintf(" (%d cards have some)", len(cards))
	}
	l.warn(cards[0], cards[0].At.Span, "no phase offers activated abilities, so this card's cannot be used%s", others).
		Suggestion = `add "abilities": true to a phase; an ability that waits for an event needs "on"`
}
