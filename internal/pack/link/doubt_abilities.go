package link

import (
	"fmt"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// narrowing are the keys by which a trigger says which cards it is about.
var narrowing = []string{"of", "with", "by", "if", "extends"}

// openTriggers warns of a card's trigger on entering or leaving that does not say whose.
func (d *doubter) openTriggers() {
	b := &d.rules.Builtin
	open := func(a *kernel.Ability) bool {
		return a.Kind == kernel.Triggered && (a.When.Kind == b.Enter || a.When.Kind == b.Leave) &&
			a.When.Of == kernel.Anything && a.When.By == kernel.Anything && a.If == 0
	}
	for _, e := range d.cards {
		if !slices.ContainsFunc(e.def.Traits.Abilities, open) {
			continue
		}
		for _, item := range d.list(e, "abilities") {
			a, get := d.abilities[item.node], item.node.Get
			if named := d.referent("abilities", item.node); named != nil {
				a, get = named.ability, named.get
			}
			on := get("on")
			if a == nil || on == nil || !open(a) || slices.ContainsFunc(narrowing, func(key string) bool { return get(key) != nil }) {
				continue
			}
			// Rules text has said whose, and so may the event's own definition.
			_, alias := d.event(d.reader(""), on)
			if _, made := d.made[on]; !made && (alias == nil || alias.get("of") == nil) {
				d.warn(item.owner, on.Span, "%q triggers this for other cards too", on.Text).
					Suggestion = `add "of": "self", or "of": "any" if that is meant`
			}
		}
	}
}

// idleAbilities warns, once, of activated abilities in a game that never offers any.
func (d *doubter) idleAbilities() {
	if slices.ContainsFunc(d.rules.Phases, func(p *kernel.Phase) bool { return p.Abilities }) {
		return
	}
	// Payment uses some of those that add resources, in any phase.
	idle := func(a *kernel.Ability) bool { return a.Kind == kernel.Activated && len(a.Adds) == 0 }
	var cards []*entry
	for _, e := range d.cards {
		if slices.ContainsFunc(e.def.Traits.Abilities, idle) {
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
	d.warn(cards[0], cards[0].at.Span, "no phase offers activated abilities, so this card's cannot be used%s", others).
		Suggestion = `add "abilities": true to a phase; an ability that waits for an event needs "on"`
}
