package link

import (
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/shape"
)

func (l *linker) declareAction(e *entry) {
	e.ability = &kernel.Ability{Symbol: e.symbol(), Event: l.newEvent(e, "action "+e.id)}
}

func (l *linker) buildAction(e *entry) {
	r, a := l.reader(e.id), e.ability
	l.readAbility(e, a)
	a.With, a.Without = l.tags(r, l.nodes(e, "with")), l.tags(r, l.nodes(e, "without"))
	a.Plays, a.Announce = r.Flag(e.get("plays")), l.body(e, "announce", shape.Effect)
	a.Cards = l.body(e, "cards", shape.List)
	a.Quick = l.tags(r, l.nodes(e, "quick"))
	if len(a.Quick) > 0 && !a.Slow {
		r.Errorf(e.at, `"quick" lists the cards for which a "slow" action is not slow, but this action is not`)
	}
	for _, key := range []string{"plays", "with", "without", "quick", "cards"} {
		if n := e.get(key); n != nil && e.get("zone") == nil {
			r.Errorf(n, `%q concerns a card, so the action needs a "zone" to find its cards in`, key)
		}
	}
	if a.Plays && len(a.Targets) > 0 {
		r.Errorf(e.get("plays"), "an action that plays a card takes that card's targets, and has none of its own")
	}
}

func (l *linker) declarePhase(e *entry) {
	checkNameable(l.reader(e.id), e.at, e.id)
	e.phase = &kernel.Phase{Symbol: e.symbol(), Event: l.newEvent(e, "phase "+e.id)}
}

var actors = map[string]kernel.Actors{"active": kernel.ActivePlayer, "all": kernel.AllPlayers, "others": kernel.OtherPlayers}

func (l *linker) buildPhase(e *entry) {
	r, p := l.reader(e.id), e.phase
	p.If = l.body(e, "if", shape.Condition)
	p.Begin, p.End = l.body(e, "begin", shape.Effect), l.body(e, "end", shape.Effect)
	p.Abilities, p.Pass, p.Main = r.Flag(e.get("abilities")), r.Flag(e.get("pass")), r.Flag(e.get("main"))
	p.Actors = decode.Word(r, e.get("actors"), actors, kernel.ActivePlayer)
	for _, n := range l.nodes(e, "actions") {
		if a := l.listed(r, actionKind, n); a != nil && !slices.Contains(p.Actions, a.ability) {
			p.Actions = append(p.Actions, a.ability)
		}
	}
}

func (l *linker) buildRules(e *entry) {
	r, rules := l.reader(e.id), l.rules
	if first := l.live(rulesKind)[0]; first != e {
		r.Errorf(e.at, "a game has one definition of its rules, and this one's stands at %s", first.at.Span).
			Suggestion = `change them with {"patch": "` + first.pack.Name() + ":" + first.id + `"}`
		return
	}
	rules.Setup, rules.Check = l.body(e, "setup", shape.Effect), l.body(e, "check", shape.Effect)
	rules.Targetable = l.body(e, "targetable", shape.CardFilter)
	rules.Score = l.body(e, "score", shape.Count)
	rules.Legal = l.body(e, "legal", shape.Deck)
	for _, n := range l.nodes(e, "phases") {
		switch p := l.listed(r, phaseKind, n); {
		case p == nil:
		case slices.Contains(rules.Phases, p.phase):
			r.Errorf(n, "the phase %q is listed twice", p.id).Suggestion = `define another that "extends" it`
		default:
			rules.Phases = append(rules.Phases, p.phase)
		}
	}
	for _, n := range l.nodes(e, "decks") {
		if d := l.listed(r, deckKind, n); d != nil {
			rules.DefaultDecks = append(rules.DefaultDecks, d.deck)
		}
	}
	l.readTraits(e, &rules.Traits)
	for _, item := range l.list(e, "abilities") {
		if a := l.listedAbility(item); a != nil && a.Kind == kernel.Activated {
			r.Errorf(item.node, "the rules' abilities wait for events").Suggestion = "make this an action, and list it in a phase"
		}
	}
}
