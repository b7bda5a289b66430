package link

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/shape"
)

var (
	durations = map[string]kernel.Duration{
		"forever": kernel.Forever, "end of phase": kernel.EndOfPhase, "end of turn": kernel.EndOfTurn,
		"your next turn": kernel.YourNextTurn, "while here": kernel.WhileHere,
	}
	relations = map[string]kernel.Relation{
		"any": kernel.Anything, "self": kernel.Itself, "another": kernel.Another, "host": kernel.ItsHost,
		"target": kernel.ItsTarget, "you": kernel.Yours, "your other": kernel.YourOther, "opponent": kernel.Theirs,
	}
	owners = map[string]kernel.Relation{
		"any": kernel.Anything, "another": kernel.Another, "host": kernel.ItsHost,
		"you": kernel.Yours, "your other": kernel.YourOther, "opponent": kernel.Theirs,
	}
)

func (l *linker) declareAbility(e *entry) {
	e.ability = &kernel.Ability{Symbol: e.symbol()}
	l.rules.Named = append(l.rules.Named, e.ability)
}

func (l *linker) buildNamedAbility(e *entry) { l.readAbility(e, e.ability) }

// listedAbility reads an item of "abilities": the id of a named ability, or one
// written in place. Definitions that inherit it share it.
func (l *linker) listedAbility(item layer) *kernel.Ability {
	r, n := l.reader(item.owner.id), item.node
	if decode.IsString(n) {
		if e := l.listed(r, abilityKind, n); e != nil {
			return e.ability
		}
		return nil
	}
	if a, ok := l.abilities[n]; ok || !r.Is(n, jsontree.Object) {
		return a
	}
	// Its id is for saves and digests, so it depends on no other definition.
	symbol := kernel.Symbol{Pack: l.owners[n.File].Name(), ID: item.owner.id + "/" + cmp.Or(r.Text(n.Get("id")), "ability")}
	l.abilityIDs[symbol.Qualified()]++
	if n.Get("id") == nil || l.abilityIDs[symbol.Qualified()] > 1 {
		symbol.ID += " " + strconv.Itoa(l.abilityPlace(item))
	}
	a := &kernel.Ability{Symbol: symbol}
	l.abilities[n] = a
	l.readAbility(l.anonymous(abilityKind, item, "id"), a)
	return a
}

// abilityPlace counts an ability's place among those that its pack wrote for
// its definition, from 1.
func (l *linker) abilityPlace(item layer) (place int) {
	f := item.owner.fields.of("abilities")
	for _, v := range append([]layer{f.value}, f.edits...) {
		if v.owner != item.owner || l.owners[v.node.File] != l.owners[item.node.File] {
			continue
		}
		for _, n := range decode.OneOrMany(cmp.Or(v.node.Get("add"), v.node)) {
			place++
			if n == item.node {
				return place
			}
		}
	}
	return place + 1
}

func (l *linker) readAbility(e *entry, a *kernel.Ability) {
	r := l.reader(e.id)
	a.Text, a.Zones = r.Lines(e.get("text")), l.zoneList(r, l.nodes(e, "zone"))
	a.Effect, a.Targets, a.AtOnce = l.body(e, "effect", shape.Effect), l.targets(e), r.Flag(e.get("at_once"))
	forbid := func(why string, keys ...string) {
		for _, key := range keys {
			if e.get(key) != nil {
				r.Errorf(e.fields.of(key).value.key, "%q %s", key, why)
			}
		}
	}
	event := cmp.Or(e.get("on"), e.get("instead"))
	if event == nil {
		if e.kind == abilityKind {
			forbid(`needs an event: add "on" or "instead"`, append(patternKeys, "until", "repeats")...)
		}
		l.readActivated(e, a)
		a.WorksFaceDown = e.kind == abilityKind && l.worksFaceDown(r, e.get(faceDownKey), a.If, a.Effect)
		return
	}
	forbid("is for an activated ability, but this one waits for an event", "cost", "slow", "adds", "countered")
	a.Kind = kernel.Triggered
	if e.get("on") == nil {
		a.Kind = kernel.Replacement
		forbid("is not for a replacement, which happens in the middle of its event", "targets", "at_once")
	} else {
		forbid(`cannot stand beside "on"`, "instead")
	}
	if a.Effect == 0 {
		r.Errorf(e.at, `this ability has no "effect"`)
	}
	a.If = l.body(e, "if", shape.Test)
	a.WorksFaceDown = l.worksFaceDown(r, e.get(faceDownKey), a.If, a.Effect)
	a.Lasts, a.Repeats = decode.Word(r, e.get("until"), durations, kernel.Forever), r.Flag(e.get("repeats"))
	a.When = l.pattern(e, event, nil)
	l.checkPattern(r, a, event)
}

func (l *linker) readActivated(e *entry, a *kernel.Ability) {
	r := l.reader(e.id)
	a.If, a.Countered = l.body(e, "if", shape.Condition), l.body(e, "countered", shape.Effect)
	a.Slow = r.Flag(e.get("slow"))
	if n := e.get("cost"); n != nil {
		a.Cost = l.cost(r, n)
	}
	for _, n := range decode.OneOrMany(e.get("adds")) {
		a.Adds = append(a.Adds, l.amounts(r, n)...)
	}
	if a.Effect == 0 && e.get("adds") == nil && e.kind == abilityKind {
		r.Errorf(e.at, `this ability has no "effect"`)
	}
}

// checkPattern reports an event that can never start the ability.
func (l *linker) checkPattern(r decode.Reader, a *kernel.Ability, at *node) {
	b, kind := &l.rules.Builtin, a.When.Kind
	switch {
	case kind == nil:
	case a.Kind == kernel.Triggered && kind == b.Move:
		r.Errorf(at, `"move" is only for "instead"`).Suggestion = `use "leave" or "enter" for a change of zone, and "shift" for one of position`
	case a.Kind == kernel.Triggered:
	case kind == b.Leave || kind == b.Enter:
		a.When.Kind = b.Move
	case kind != b.Move && kind != b.Draw && kind != b.Counter && !l.isOwnEvent(kind):
		r.Errorf(at, "%q cannot be replaced", at.Text).Suggestion = `"leave", "enter", "draw", "counter" and the pack's own events can`
	}
}

func (l *linker) isOwnEvent(kind *kernel.EventKind) bool {
	return slices.ContainsFunc(l.entries[eventKind].bindings, func(b *binding[*entry]) bool { return b.value.event == kind })
}

// pattern reads the event that an ability waits for. An event that is defined
// by "on" stands for its own pattern, to which the ability's keys add.
func (l *linker) pattern(e *entry, event *node, via []*entry) (p kernel.Pattern) {
	r := l.reader(e.id)
	kind, alias := l.event(r, event)
	p.Kind = kind
	switch {
	case alias != nil && slices.Contains(via, alias):
		r.Errorf(event, "the event %q is defined by itself", alias.id)
	case alias != nil:
		p = l.pattern(alias, alias.get("on"), append(via, alias))
	}
	if n := e.get("from"); n != nil {
		p.From = l.zone(r, n)
	}
	if n := e.get("to"); n != nil {
		p.To = l.zone(r, n)
	}
	if n := e.get("stat"); n != nil {
		p.Stat = lookup(l, r, &l.stats, n)
		if p.Kind != nil && p.Kind != l.rules.Builtin.Change {
			r.Errorf(n, `only the event "change" has a stat`)
		}
	}
	p.With = append(slices.Clip(p.With), l.tags(r, l.nodes(e, "with"))...)
	p.Of, p.By = decode.Word(r, e.get("of"), relations, p.Of), decode.Word(r, e.get("by"), relations, p.By)
	return p
}

// event resolves the name of an event: a pack's own, an action, a phase, or else
// one of the kernel's. "action", "phase" or "event" in front says which.
func (l *linker) event(r decode.Reader, n *node) (event *kernel.EventKind, alias *entry) {
	r.Text(n)
	if !decode.IsString(n) {
		return nil, nil
	}
	m, name, among := l.owners[n.File], n.Text, []*kind{eventKind, actionKind, phaseKind}
	for _, k := range among {
		if rest, ok := strings.CutPrefix(name, k.marker+" "); ok && len(l.entries[k].matches(m, name)) == 0 {
			name, among = rest, []*kind{k}
			break
		}
	}
	var known []string
	found := slices.DeleteFunc(slices.Clone(among), func(k *kind) bool {
		known = append(known, l.entries[k].ids(m)...)
		return len(l.entries[k].matches(m, name)) == 0
	})
	if len(found) > 1 {
		r.Errorf(n, "%q is ambiguous", name).Suggestion = fmt.Sprintf(`write "%s %s" or "%s %s"`, found[0].marker, name, found[1].marker, name)
		return nil, nil
	}
	if len(found) == 1 {
		e, err := l.entries[found[0]].find(m, name)
		if err != nil {
			r.Fail(n.Span, err)
			return nil, nil
		}
		if e.event == nil {
			return nil, e
		}
		return e.event, nil
	}
	for _, k := range l.rules.Events {
		if k.Pack == "" && among[0] == eventKind {
			if k.ID == name {
				return k, nil
			}
			// Nothing triggers on a move, and "leave" and "enter" replace one as well.
			if k != l.rules.Builtin.Move {
				known = append(known, k.ID)
			}
		}
	}
	r.Errorf(n, "unknown event %q", name).Suggestion = cmp.Or(suggest.Question(name, known), "the events are "+strings.Join(known, ", "))
	return nil, nil
}

func (l *linker) newEvent(e *entry, id string) *kernel.EventKind {
	e.event = &kernel.EventKind{Symbol: kernel.Symbol{Pack: e.pack.Name(), ID: id}}
	l.rules.Events = append(l.rules.Events, e.event)
	return e.event
}

func (l *linker) declareEvent(e *entry) {
	checkNameable(l.reader(e.id), e.at, e.id)
	if e.get("on") == nil {
		l.newEvent(e, e.id)
	}
}

func (l *linker) buildEvent(e *entry) {
	r := l.reader(e.id)
	if e.event == nil {
		l.pattern(e, e.get("on"), []*entry{e})
		if e.get("effect") != nil {
			r.Errorf(e.get("effect"), `an event with "on" is another name for that event, and has no effect of its own`)
		}
		return
	}
	for _, key := range patternKeys {
		if n := e.get(key); n != nil {
			r.Errorf(n, `%q narrows another event down, so it needs "on"`, key)
		}
	}
	e.event.Effect = l.body(e, "effect", shape.Effect)
}

// targets reads a list of targets: ids of kinds of target, or specs in place.
func (l *linker) targets(e *entry) (specs []*kernel.TargetSpec) {
	for _, item := range l.list(e, "targets") {
		r, n := l.reader(item.owner.id), item.node
		switch {
		case !decode.IsString(n):
			if r.Is(n, jsontree.Object) {
				specs = append(specs, l.targetSpecs(l.anonymous(targetKind, item))...)
			}
		case len(l.entries[targetKind].matches(l.owners[n.File], n.Text)) > 0 || n.Text != "player" && n.Text != "card":
			if t := l.ref(r, targetKind, n); t != nil {
				specs = append(specs, l.targetSpecs(t)...)
			}
		case n.Text == "player":
			specs = append(specs, &kernel.TargetSpec{Text: n.Text, Players: true})
		default:
			specs = append(specs, &kernel.TargetSpec{Text: n.Text, Zones: l.zonesInPlay()})
		}
	}
	if len(specs) > maxTargets {
		l.reader(e.id).Errorf(e.at, "too many targets: the limit is %d", maxTargets)
	}
	return specs
}

const maxTargets = 8

func (l *linker) zonesInPlay() []*kernel.Zone {
	return slices.DeleteFunc(slices.Clone(l.rules.Zones), func(z *kernel.Zone) bool { return !z.InPlay })
}

func (l *linker) targetSpecs(e *entry) []*kernel.TargetSpec {
	r := l.reader(e.id)
	spec := &kernel.TargetSpec{
		Text: r.Lines(e.get("text")), Zones: l.zoneList(r, l.nodes(e, "zone")),
		Players: r.Flag(e.get("players")), Items: r.Flag(e.get("stack")),
		With: l.tags(r, l.nodes(e, "with")), Without: l.tags(r, l.nodes(e, "without")),
		Whose:  decode.Word(r, e.get("whose"), owners, kernel.Anything),
		Filter: l.body(e, "filter", shape.CardFilter), PlayerFilter: l.body(e, "player_filter", shape.PlayerFilter),
		Optional: r.Flag(e.get("optional")), Distinct: r.Flag(e.get("distinct")),
	}
	if spec.Text == "" && decode.IsString(e.at) {
		spec.Text = e.id
	}
	if len(spec.Zones) == 0 && !spec.Players && !spec.Items {
		spec.Zones = l.zonesInPlay()
	}
	count := r.Number(e.get("count"), 1, maxTargets, 1)
	spec.Distinct = spec.Distinct || count > 1
	return slices.Repeat([]*kernel.TargetSpec{spec}, count)
}
